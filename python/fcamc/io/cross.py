"""Cross tables in CSV or TSV: a row for each object, with a yes or no in each column."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import matrices
from .._core import Matrix
from ..labels import Labels
from ..matrices import Table
from .layout import Layout
from .sheet import Options, Sheet
from .words import LABEL_HEADINGS, NUMBER, as_cell, flag_of, says_no

SUFFIXES = ()


def parse(text: str, options: Options) -> Table:
    return from_sheet(Sheet.of(text, options), options)


def from_sheet(sheet: Sheet, options: Options) -> Table:
    layout = Layout.of(sheet, options, _has_labels)
    places, words = _factorize(layout)
    if layout.labels is None and not says_no(words):
        # Without labels, that is how an object with no attributes looks among X and empty cells.
        above = sheet.line(0) - (layout.headings is None)
        layout = layout._replace(body=layout.body.with_empty_rows(above))
        places, words = _factorize(layout)
    flags, has_gaps = list(map(flag_of, words)), says_no(words)
    is_wrong = [
        flag is None or (has_gaps and not word) for flag, word in zip(flags, words, strict=True)
    ]
    if any(is_wrong):
        row, at = divmod(int(np.array(is_wrong)[places].argmax()), places.shape[1])
        column = layout.columns[at]
        raise ValueError(
            f"{layout.place(row, column)}: {_complaint(words[places[row, at]], layout, column)}"
        )
    return Table(
        matrices.from_bools(np.array(flags, bool).take(places)), layout.objects, layout.attributes
    )


def _factorize(layout: Layout) -> tuple[NDArray[Any], list[str]]:
    """The distinct cells of data, after a table of the place of each cell among them."""
    body, skipped = layout.body, int(layout.labels == 0)
    places, words = body.words(skipped, body.width)
    places = places.reshape(len(body.rows), body.width - skipped)
    if not layout.labels:
        return places, words
    used, kept = np.unique(np.delete(places, layout.labels, axis=1), return_inverse=True)
    return kept.reshape(len(body.rows), body.width - 1), [words[at] for at in used]


def _has_labels(layout: Layout) -> bool:
    if layout.body.width == 1:
        return False
    if None in map(flag_of, layout.body.first().words(0).distinct):
        return True
    if None in map(flag_of, words := layout.body.words(0).distinct):
        return True
    if layout.headings is not None and layout.headings[0].lower() in LABEL_HEADINGS:
        return True
    if layout.headings is not None and words == ["0", "1"] and len(layout.body.rows) == 2:
        raise layout.unclear_labels()
    return False


def _complaint(word: str, layout: Layout, column: int) -> str:
    if word in ("", "?"):
        return f"{word!r} is a missing value; fill it in, or use fcamc.read_table and fcamc.scale"
    if layout.body.width == 1:
        return f"{word[:40]!r} is not a yes/no value; if it is several cells, set separator="
    if (
        layout.labels is None
        and len(layout.body.words(column).distinct) == len(layout.body.rows) > 2
    ):
        return f"{word[:40]!r} is not a yes/no value; for a column of labels, set index={column}"
    kind = "numbers" if NUMBER.fullmatch(word) else "many-valued cells"
    return (
        f"{word[:40]!r} is not a yes/no value, so this seems to be a table of {kind}; read it with "
        "fcamc.read_table, for fcamc.scale, FuzzyContext or IntervalStructure"
    )


def render(matrix: Matrix, objects: Labels, attributes: Labels, options: Options) -> str:
    separator = options.separator or ","
    names, headings = (labels_as_cells(labels) for labels in (objects, attributes))
    if not headings:
        raise ValueError(
            "a cross table cannot hold a context with no attributes; write a .cxt file"
        )
    cells = matrices.to_bools(matrix)
    rows = np.full((len(names), 2 * len(headings)), ord(separator), np.uint8)
    rows[:, 1::2] = cells.view(np.uint8) + ord("0")
    tails = rows.view(f"S{rows.shape[1]}").ravel().tolist()
    lines = map(str.__add__, names, map(bytes.decode, tails), strict=True)
    return "\n".join([separator.join(["", *headings]), *lines, ""])


def labels_as_cells(labels: Labels) -> list[str]:
    names = list(map(str, labels.names))
    for name in names:
        if not name or "\r" in name:
            raise ValueError(
                f"a CSV file cannot hold the {labels.kind} {name!r}: a label must not be empty or "
                "have a carriage return"
            )
    return list(map(as_cell, names))
