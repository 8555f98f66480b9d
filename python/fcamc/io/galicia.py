"""Galicia's format: two counts, then sections for the objects, the attributes and the relation."""

import re

from ..matrices import Table
from .lines import COUNT, Lines

SUFFIXES = (".slf",)
SIGNATURE = re.compile(r"\s*\[Lattice\]", re.IGNORECASE)
DESCRIPTION = "a Galicia file"


def parse(text: str, _: object) -> Table:
    lines = Lines(text)
    _expect(lines, 0, "[Lattice]")
    counts = lines.text(1), lines.text(2)
    if not all(map(COUNT.fullmatch, counts)):
        raise lines.error(1, "expected the number of objects, then that of attributes")
    height, width = map(int, counts)
    attributes, relation = 4 + height, 5 + height + width
    lines.require(relation + 1 + (height if width else 0), height, width)
    for at, heading in (3, "[Objects]"), (attributes, "[Attributes]"), (relation, "[Relation]"):
        _expect(lines, at, heading)
    cells = lines.cells(relation + 1, height, width, b"10", is_spaced=True)
    return Table(cells, lines.texts(4, height), lines.texts(attributes + 1, width))


def _expect(lines: Lines, at: int, heading: str) -> None:
    if (found := lines.text(at)).lower() != heading.lower():
        raise lines.error(at, f"expected {heading}, but found {found[:40]!r}")
