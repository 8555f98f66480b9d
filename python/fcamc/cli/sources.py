"""The options that say how to read a file, and what to make of it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

import fcamc

from .. import io
from ..context import Context, read_context
from ..structure import Structure

if TYPE_CHECKING:
    import pandas as pd

Command = Callable[..., Any]
SAVED = ".fcamc"


def options(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


TABLE = options(
    click.argument("file"),
    click.option("--header/--no-header", default=None, help="Whether a CSV file has a header."),
    click.option("--index/--no-index", default=None, help="Whether its first column holds labels."),
    click.option("--index-column", metavar="COLUMN", help="The name or position of the labels."),
    click.option("--separator", help="Its separator, if that is not one of , ; | or tab."),
    click.option("--decimal", type=click.Choice([".", ","]), help="Its decimal mark."),
    click.option("--missing", multiple=True, help="A cell that is a missing value.  [default: ?]"),
    click.option(
        "--drop", multiple=True, metavar="COLUMN", help="A column of a table to leave out."
    ),
    click.option("--encoding", help="Needed only beyond UTF-8, UTF-16 and Windows-1252."),
)
STRUCTURE = options(
    TABLE,
    click.option("--format", help=f"One of {', '.join(io.FORMATS)}.  [default: by suffix]"),
    click.option(
        "--as",
        "kind",
        type=click.Choice(["binary", "scaled", "fuzzy", "intervals"]),
        help="What the cells are: yes and no, anything, degrees or numbers.  [default: binary]",
    ),
    click.option("--logic", help="For degrees: lukasiewicz, godel or product. Implies --as fuzzy."),
    click.option("--grades", type=int, help="Round degrees to so many steps."),
    click.option("--bins", type=int, help="Put the numbers of each column into so many bins."),
)


@dataclass(frozen=True)
class Source:
    file: str
    header: bool | None
    index: bool | None
    index_column: str | None
    separator: str | None
    decimal: Any
    missing: tuple[str, ...]
    drop: tuple[str, ...]
    encoding: str | None
    format: str | None = None
    kind: str | None = None
    logic: Any = None
    grades: int | None = None
    bins: int | None = None

    @property
    def is_saved(self) -> bool:
        return self.file.lower().endswith(SAVED)

    def table(self, file: str | None = None) -> pd.DataFrame:
        if self.is_saved:
            raise click.UsageError(f"this takes a CSV table, not a {SAVED} file")
        missing, layout = self.missing or "?", self._layout
        table = io.read_table(self._opened(file), missing=missing, decimal=self.decimal, **layout)
        headings = {str(heading): heading for heading in table.columns}
        if unknown := [name for name in self.drop if name not in headings]:
            raise click.UsageError(f"--drop: there is no column {unknown[0]!r}")
        return table.drop(columns=[headings[name] for name in self.drop])

    def structures(self, *others: str) -> list[Structure[Any]]:
        """That of the file, and then those of `others` over the same attributes."""
        kind = self._kind()
        if kind != "scaled":
            return [self._structure(file, kind) for file in (self.file, *others)]
        tables = [self.table(file) for file in (self.file, *others)]
        bins: dict[str, Any] = {} if self.bins is None else {"bins": self.bins}
        scaling = fcamc.Scaling(tables[0], missing=None, **bins)
        return list(map(scaling.transform, tables))

    def _structure(self, file: str, kind: str) -> Structure[Any]:
        if file.lower().endswith(SAVED):
            if not isinstance(saved := fcamc.load(file), Structure):
                raise ValueError(f"{file} holds a {type(saved).__name__}, which is no structure")
            return saved
        if kind == "fuzzy":
            return fcamc.FuzzyContext(self.table(file), self.logic, self.grades)
        if kind == "intervals":
            return fcamc.IntervalStructure(self.table(file), self.bins)
        context: Context = read_context(self._opened(file), self.format, **self._layout)
        return context

    def _kind(self) -> str:
        """An option that would have no effect is an error."""
        kind = self.kind or ("fuzzy" if self.logic else "binary")
        tables = ("scaled", "fuzzy", "intervals")
        fits: dict[str, tuple[str, ...]] = {
            "logic": ("fuzzy",),
            "grades": ("fuzzy",),
            "bins": ("scaled", "intervals"),
        }
        fits |= dict.fromkeys(("missing", "drop", "decimal"), tables) | {"format": ("binary",)}
        if self.is_saved and kind != "binary":
            raise click.UsageError(
                f"a {SAVED} file says itself what it holds; leave out --as and --logic"
            )
        for name, kinds in fits.items():
            if getattr(self, name) not in (None, ()) and kind not in kinds:
                raise click.UsageError(f"--{name} goes with --as {' or '.join(kinds)}")
        if kind == "fuzzy" and self.logic is None:
            raise click.UsageError("--as fuzzy needs --logic lukasiewicz, godel or product")
        return kind

    def _opened(self, file: str | None) -> io.Source:
        return sys.stdin.buffer if (file or self.file) == "-" else file or self.file

    @property
    def _layout(self) -> dict[str, Any]:
        header = "auto" if self.header is None else self.header
        separator = "\t" if self.separator in ("tab", r"\t") else self.separator
        return {
            "header": header,
            "index": self.index_column or self.index,
            "separator": separator,
            "encoding": self.encoding,
        }


def with_source(command: Command) -> Command:
    """Gathers the options of `TABLE` or `STRUCTURE` into the first argument."""

    @wraps(command)
    def run(**given: Any) -> Any:
        own = {field.name: given.pop(field.name) for field in fields(Source) if field.name in given}
        return command(Source(**own), **given)

    return run
