"""Writes records to standard output as they come: as a table, CSV or JSON Lines."""

import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any

import click

from ..display import number
from ..io.words import as_cell
from .records import Group, Records

OUTPUT = click.option(
    "--output",
    "-o",
    type=click.Choice(["table", "csv", "jsonl"]),
    help="The form of the output.  [default: table on a terminal, else csv]",
)

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
#: A column of a table is padded to at most this many characters, so one long cell shifts no others.
_WIDEST = 60


def write(batches: Iterable[Records], output: str | None) -> None:
    """There is at least one batch. The first one sets the header and the widths."""
    output = output or ("table" if sys.stdout.isatty() else "csv")
    reconfigure = getattr(sys.stdout, "reconfigure", lambda **_: None)
    reconfigure(**({"errors": "backslashreplace"} if output == "table" else {"encoding": "utf-8"}))
    for lines in {"table": _table, "csv": _csv, "jsonl": _jsonl}[output](batches):
        if text := "\n".join(lines):
            sys.stdout.write(text + "\n")
            sys.stdout.flush()


def printable(text: str) -> str:
    """A label must not be able to steer the terminal."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def _flat(records: Records) -> Iterator[tuple[str, list[Any]]]:
    for name, part in records.items():
        if isinstance(part, Group):
            yield from zip(
                (f"{name}:{heading}" for heading in part.headings), part.columns, strict=True
            )
        else:
            yield name, part


def _cells(column: list[Any], escape: Callable[[str], str]) -> list[str]:
    first = column[0] if column else None
    if isinstance(first, tuple):
        try:
            return list(map(escape, map(", ".join, column)))
        except TypeError:  # Some labels are not text.
            name = cache(str)
            return [escape(", ".join(map(name, labels))) for labels in column]
    if isinstance(first, float):
        return list(map(cache(number), column))
    return list(map(str, column) if isinstance(first, int) else map(escape, map(str, column)))


def _csv(batches: Iterable[Records]) -> Iterator[Iterable[str]]:
    for at, records in enumerate(batches):
        headings, columns = zip(*_flat(records), strict=True)
        if at == 0:
            yield [",".join(map(as_cell, headings))]
        yield map(",".join, zip(*(_cells(column, as_cell) for column in columns), strict=True))


def _table(batches: Iterable[Records]) -> Iterator[Iterable[str]]:
    template = None
    for records in batches:
        # Lists of labels go last, where their length does no harm.
        flat = sorted(
            _flat(records), key=lambda each: bool(each[1]) and isinstance(each[1][0], tuple)
        )
        cells = [_cells(column, printable) for _, column in flat]
        if template is None:
            headings = [printable(heading) for heading, _ in flat]
            widths = (
                min(max(map(len, [h, *own])), _WIDEST)
                for h, own in zip(headings, cells, strict=True)
            )
            sides = (
                ">" if column and isinstance(column[0], int | float) else "<" for _, column in flat
            )
            template = "  ".join(map("{{:{}{}}}".format, sides, widths, strict=True))
            yield [template.format(*headings).rstrip()]
        yield map(str.rstrip, map(template.format, *cells, strict=True))


def _jsonl(batches: Iterable[Records]) -> Iterator[Iterable[str]]:
    encode = json.JSONEncoder(ensure_ascii=False, default=str).encode
    for records in batches:
        rows = zip(*map(_json_values, records.values()), strict=True)
        yield (encode(dict(zip(records, row, strict=True))) for row in rows)


def _json_values(part: list[Any] | Group) -> Iterable[Any]:
    """JSON has no NaN and no infinity, so those are null."""
    if isinstance(part, Group):
        keys, rows = (
            list(map(str, part.headings)),
            zip(*map(_json_values, part.columns), strict=True),
        )
        return (dict(zip(keys, row, strict=True)) for row in rows)
    if part and isinstance(part[0], float):
        return [value if math.isfinite(value) else None for value in part]
    return part
