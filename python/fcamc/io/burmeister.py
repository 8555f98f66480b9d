"""Burmeister's format: `B`, a title, two counts, the labels, and rows of `X` and `.`."""

import re

import numpy as np

from .. import matrices
from .._core import Matrix
from ..labels import Labels
from ..matrices import Table
from .lines import COUNT, Lines, one_line_each

SUFFIXES = (".cxt", ".ctx")
SIGNATURE = re.compile(r"\s*B[ \t]*\n(.*\n)?\s*\d+[ \t]*\n\s*\d+[ \t]*\n\s*\n", re.IGNORECASE)
DESCRIPTION = "a Burmeister file"


def parse(text: str, _: object) -> Table:
    lines = Lines(text)
    start, height, width = _header(lines)
    lines.require(start + _body_length(height, width), height, width)
    cells = lines.cells(start + height + width, height, width, b"X.", is_spaced=False)
    return Table(cells, lines.texts(start, height), lines.texts(start + height, width))


def _header(lines: Lines) -> tuple[int, int, int]:
    """The index of the first label, and the numbers of objects and attributes."""
    texts = lines.texts(0, 4)
    if not texts or texts[0].upper() != "B":
        found = repr(texts[0][:40]) if texts else "nothing"
        raise lines.error(0, f"a Burmeister file starts with 'B', but this one starts with {found}")
    # A title is optional, and may be a number just as the first label may.
    may_have_title = lines.number(1) == lines.number(0) + 1
    readings = [
        (at + 2, int(texts[at]), int(texts[at + 1]))
        for at in ((2, 1) if may_have_title else (1, 2))
        if at + 1 < len(texts) and all(map(COUNT.fullmatch, texts[at : at + 2]))
    ]
    if not readings:
        raise ValueError(
            f"line {lines.number(0) + 2}: expected the number of objects, then that of attributes"
        )
    return min(readings, key=lambda read: read[0] + _body_length(*read[1:]) != len(lines))


def _body_length(height: int, width: int) -> int:
    """The number of labels and rows. Rows without cells are empty lines, which do not count."""
    return height + width + (height if width else 0)


def render(matrix: Matrix, objects: Labels, attributes: Labels, _: object) -> str:
    cells = matrices.to_bools(matrix)
    rows = np.full((len(objects), len(attributes) + 1), ord("\n"), np.uint8)
    rows[:, :-1] = cells.view(np.uint8) * (ord("X") - ord(".")) + ord(".")
    head = ["B", "", str(len(objects)), str(len(attributes)), ""]
    names = (*one_line_each(objects, "a Burmeister"), *one_line_each(attributes, "a Burmeister"))
    return "\n".join([*head, *names, rows.tobytes().decode()])
