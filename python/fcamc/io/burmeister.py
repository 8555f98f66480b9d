"""Burmeister's format: `B`, a title, two counts, the labels, and rows of `X` and `.`."""

from __future__ import annotations

import re
from itertools import compress, count

import numpy as np
from numpy.typing import NDArray

from .. import matrices
from .._core import Matrix
from ..display import counted
from ..labels import Labels
from ..matrices import Table

SUFFIXES: tuple[str, ...] = (".cxt", ".ctx")

_COUNT = re.compile(r"[0-9]{1,18}")


def parse(text: str) -> Table:
    all_lines = list(map(str.strip, text.split("\n")))
    lines, numbers = list(filter(None, all_lines)), list(compress(count(1), all_lines))
    start, height, width = _header(lines, numbers)
    first_row, end = start + height + width, start + _body_length(height, width)
    if len(lines) < end:
        raise ValueError(
            f"line {numbers[-1]}: the file ends early; a {height} x {width} context needs "
            f"{counted(end - len(lines), 'more line')} with text"
        )
    cells = _cells(lines[first_row:end], numbers[first_row:end], width).reshape(height, width)
    if len(lines) > end:
        raise ValueError(f"line {numbers[end]}: the file goes on after its {height} rows")
    objects, attributes = lines[start : start + height], lines[start + height : first_row]
    return Table(matrices.from_bools(cells), objects, attributes)


def _header(lines: list[str], numbers: list[int]) -> tuple[int, int, int]:
    """The index of the first label, and the numbers of objects and attributes."""
    if not lines or lines[0].upper() != "B":
        found = repr(lines[0][:40]) if lines else "nothing"
        raise ValueError(
            f"line {numbers[0] if lines else 1}: a Burmeister file starts with 'B', "
            f"but this one starts with {found}"
        )
    # A title is optional, and may be a number just as the first label may.
    may_have_title = numbers[1:2] == [numbers[0] + 1]
    readings = [
        (at + 2, int(lines[at]), int(lines[at + 1]))
        for at in ((2, 1) if may_have_title else (1, 2))
        if at + 1 < len(lines) and all(map(_COUNT.fullmatch, lines[at : at + 2]))
    ]
    if not readings:
        raise ValueError(
            f"line {numbers[0] + 2}: expected the number of objects, then that of attributes"
        )
    return min(readings, key=lambda read: read[0] + _body_length(*read[1:]) != len(lines))


def _body_length(height: int, width: int) -> int:
    """The number of labels and rows. Rows without cells are empty lines, which do not count."""
    return height + width + (height if width else 0)


def _cells(rows: list[str], numbers: list[int], width: int) -> NDArray[np.bool_]:
    for row, number in zip(rows, numbers, strict=True):
        if len(row) != width:
            raise ValueError(
                f"line {number}: the row {row[:40]!r} has {len(row)} cells, "
                f"but there are {width} attributes"
            )
    symbols = np.frombuffer("".join(rows).encode("ascii", "replace").upper(), np.uint8)
    crosses: NDArray[np.bool_] = symbols == ord("X")
    valid = crosses | (symbols == ord("."))
    if not valid.all():
        at, column = divmod(int(valid.argmin()), width)
        raise ValueError(
            f"line {numbers[at]}: cell {column + 1} is {rows[at][column]!r}, not 'X' or '.'"
        )
    return crosses


def render(matrix: Matrix, objects: Labels, attributes: Labels) -> str:
    cells = matrices.to_bools(matrix)
    rows = np.full((len(objects), len(attributes) + 1), ord("\n"), np.uint8)
    rows[:, :-1] = np.where(cells, np.uint8(ord("X")), np.uint8(ord(".")))
    head = ["B", "", str(len(objects)), str(len(attributes)), ""]
    return "\n".join([*head, *_names(objects), *_names(attributes), rows.tobytes().decode()])


def _names(labels: Labels) -> list[str]:
    names = list(map(str, labels.names))
    for name in names:
        if name != name.strip() or len(name.splitlines()) != 1:
            raise ValueError(
                f"a Burmeister file cannot hold the {labels.kind} {name!r}: a label must be one "
                "line, not empty, with no space at either end"
            )
    return names
