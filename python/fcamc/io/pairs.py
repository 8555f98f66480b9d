"""Lists of pairs in CSV or TSV: an object and one of its attributes on each line."""

import numpy as np

from .._core import Matrix
from ..labels import Labels
from ..matrices import Table
from .cross import labels_as_cells
from .sheet import Options, Sheet, Words
from .words import LABEL_HEADINGS, as_labels, is_value

SUFFIXES = ()

_ATTRIBUTE_HEADINGS = frozenset(
    ["attribute", "attributes", "item", "items", "product", "property", "tag"]
)


def parse(text: str, options: Options) -> Table:
    return from_sheet(Sheet.of(text, options), options)


def from_sheet(sheet: Sheet, options: Options) -> Table:
    """Labels are in the order of first mention. One with an empty partner is only declared."""
    if sheet.width != 2:
        raise ValueError(
            f"line {sheet.line(0)}: a pair has two cells, but this row has {sheet.width}"
        )
    has_header = _has_header(sheet) if options.has_header is None else options.has_header
    words = (sheet.body() if has_header else sheet).words_by_column([0, 1])
    if any("" in each.distinct for each in words):
        words = _without_gaps(words)
    (rows, objects), (columns, attributes) = words
    cells = Matrix.from_cells(len(objects), len(attributes), rows, columns)
    return Table(cells, as_labels(objects), as_labels(attributes))


def _without_gaps(columns: list[Words]) -> list[Words]:
    are_labels = [np.array(list(map(bool, each.distinct)), bool) for each in columns]
    is_pair = are_labels[0][columns[0].places] & are_labels[1][columns[1].places]
    return [
        Words(is_label.cumsum(dtype=np.uint32)[places[is_pair]] - 1, list(filter(None, distinct)))
        for (places, distinct), is_label in zip(columns, are_labels, strict=True)
    ]


def _has_header(sheet: Sheet) -> bool:
    first = sheet.row(0)
    is_named = first[0].lower() in LABEL_HEADINGS - {""}, first[1].lower() in _ATTRIBUTE_HEADINGS
    if all(is_named):
        return True
    columns = [words.distinct for words in sheet.body().words_by_column([0, 1])]
    if any(cell in column for cell, column in zip(first, columns, strict=True)):
        return False
    for cell, column in zip(first, columns, strict=True):
        if column and all(map(is_value, column)):
            return not is_value(cell)
    if any(is_named):
        return True
    raise ValueError(
        f"line {sheet.line(0)}: this may be a header or a pair; set header=True or header=False"
    )


def render(matrix: Matrix, objects: Labels, attributes: Labels, options: Options) -> str:
    separator = options.separator or ","
    names, headings = (np.array(_distinct(labels), object) for labels in (objects, attributes))
    starts, columns = matrix.to_lists()
    lengths = np.diff(starts).astype(np.intp)
    # An object with no attributes gets the empty one, which comes after the others.
    columns = np.insert(columns, starts[:-1][lengths == 0].astype(np.intp), len(headings))
    lines = (names + separator).repeat(np.maximum(lengths, 1)) + np.append(headings, "")[columns]
    unused = separator + headings[np.bincount(columns, minlength=len(headings) + 1)[:-1] == 0]
    return "\n".join([f"object{separator}attribute", *lines, *unused, ""])


def _distinct(labels: Labels) -> list[str]:
    cells, seen = labels_as_cells(labels), set()
    for cell in cells:
        if cell in seen:
            raise ValueError(f"a list of pairs would merge the {labels.kind}s labelled {cell}")
        seen.add(cell)
    return cells
