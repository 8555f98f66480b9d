"""The command line, a thin layer on the API; see docs/command-line.md."""

import os
import re
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import click

from .commands import commands

#: What the API raises for bad input, as opposed to a fault of its own.
_REFUSALS = (ValueError, TypeError, KeyError, OSError, MemoryError, RuntimeError)
#: Its messages name functions and arguments, which are options here.
_TRANSLATIONS = (
    (r"\b(header|index)=True", r"--\1"),
    (r"\b(header|index)=False", r"--no-\1"),
    (r"^delta\b", "--width"),
    (r"\bindex=", "--index-column "),
    (r"(read it with|use|for) fcamc\.read_table.*", "use --as scaled, fuzzy or intervals"),
    (r"Context\(context\.to_sparse\(\)\)", "--drop-labels"),
    (r"\b(min|max|p)_(support|intent|width|steps|object)\b", r"--\1-\2"),
    (r"\b(format|separator|encoding|decimal|missing|grades|bins)=", r"--\1 "),
)


def main(arguments: Sequence[str] | None = None) -> None:
    """An error is one line and a status that is not zero."""
    warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
    try:
        # Without this, a closed pipe would be noticed by click, which takes it for a failure.
        with commands.make_context(
            "fcamc", list(sys.argv[1:] if arguments is None else arguments)
        ) as context:
            commands.invoke(context)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except click.exceptions.Exit as done:
        sys.exit(done.exit_code)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except KeyboardInterrupt:
        _fail("interrupted", 130)
    except _REFUSALS as error:
        _fail(_as_for_a_shell(error), 1)


def _as_for_a_shell(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    text = str(error.args[0] if isinstance(error, KeyError) else error)
    for pattern, replacement in _TRANSLATIONS:
        text = re.sub(pattern, replacement, text)
    return text


def _say(message: str) -> None:
    click.echo(f"fcamc: {' '.join(message.split())}", err=True)


def _fail(message: str, status: int) -> NoReturn:
    _say(message)
    sys.exit(status)
