"""Tables of numbers, degrees or mixed columns in CSV or TSV."""

from __future__ import annotations

from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ..labels import GAPS, Selection, as_sequence, is_code
from .columns import Decimal, read_columns
from .files import Source, naming, read_text
from .formats import FORMATS, by_signature
from .layout import Layout
from .sheet import Options, Sheet
from .words import LABEL_HEADINGS, NUMBER, is_datum, is_value

if TYPE_CHECKING:
    import pandas as pd

_FIRST_ROWS = 20
_TOTALS = ("total", "totals", "grand total", "sum", "summe")


def read_table(
    path: Source,
    header: bool | Literal["auto"] | None = "auto",
    index: bool | Hashable | None = None,
    missing: Selection = "?",
    *,
    separator: str | None = None,
    decimal: Decimal = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV or TSV file as a pandas frame. Where it has two readings, the error says so.

    Parameters
    ----------
    path : str, path or open file
        It may be packed with gzip.
    header : bool, default "auto"
        Whether the first row, below any title, names the columns.
    index : bool, or the name or position of a column, optional
        Whether the first column labels the rows, or which one does. Labels stay text as typed.
    missing : str or list of str, default "?"
        Cells that are missing values, besides empty ones, and ``NA`` and the like among numbers.
    separator : str, optional
        Needed only if it is not a comma, semicolon, tab or ``|``. With " ", any run of spaces.
    decimal : "." or ",", optional
        Needed only if all numbers with a comma look like 1,234.
    encoding : str, optional
        Needed only if it is not UTF-8, UTF-16 or Windows-1252.

    Examples
    --------
    >>> import io
    >>> read_table(io.StringIO("Ratings\\n;warm;wet\\n007;0,5;1\\nNA;0,25;?"))
         warm  wet
    007  0.50  1.0
    NA   0.25  NaN
    """
    import pandas as pd

    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}")
    markers = ["", *map(str, () if missing is None else as_sequence(missing))]
    options = Options(header, index, separator)
    with naming(path):
        text = read_text(path, encoding)
        if seeming := by_signature(text):
            raise ValueError(
                f"line 1: this seems to be {FORMATS[seeming].DESCRIPTION}, not a table"
            )
        sheet = Sheet.of(text, options)
        _refuse_split_fractions(sheet, options)
        layout = Layout.of(sheet, options, partial(_has_labels, markers))
        _refuse_second_header(layout, {"?", *markers, *GAPS})
        columns, objects = read_columns(layout, markers, decimal), layout.objects
        _refuse_totals(layout, columns)
    frame = pd.DataFrame(dict(enumerate(columns)), range(len(layout.body.rows)), copy=False)
    if layout.labels is not None:
        name = layout.headings[layout.labels] if layout.headings else ""
        frame.index = pd.Index(objects or [], name=name or None)
    frame.columns = pd.Index(layout.attributes or range(frame.shape[1]))
    return frame


def _refuse_second_header(layout: Layout, gaps: set[str]) -> None:
    """Such a row, or one of units, would turn every column of numbers into text."""
    rows = [layout.body.row(at) for at in range(min(len(layout.body.rows), _FIRST_ROWS))]
    if layout.headings is None or len(rows) < 3:
        return
    words = []
    for top, *rest in zip(*rows, strict=True):
        below = [cell for cell in rest if cell not in gaps]
        if top not in gaps and len(below) > 1 and all(map(NUMBER.fullmatch, below)):
            if NUMBER.fullmatch(top):
                return
            words.append(top)
    if len(words) > 1 or (words and "" in rows[0]):
        raise ValueError(
            f"line {layout.body.line(0)}: with {words[0]!r} above numbers, this seems to be a "
            "second header or a row of units; keep only one such row, or name a gap in missing="
        )


def _refuse_totals(layout: Layout, columns: list[Any]) -> None:
    if len(layout.body.rows) > 2 and layout.body.row(-1)[0].lower().rstrip(":") in _TOTALS:
        numbers = (column for column in columns if column.dtype.kind in "if")
        if any(column[-1] and np.isclose(np.nansum(column[:-1]), column[-1]) for column in numbers):
            raise ValueError(f"line {layout.body.line(-1)}: this is a row of totals; delete it")


def _refuse_split_fractions(sheet: Sheet, options: Options) -> None:
    """A bare decimal comma gives each row one cell more than the header, just as labels do."""
    if sheet.lacks_corner and sheet.separator == "," and options.labels is None:
        last_two = sheet.body().words(sheet.width - 2, sheet.width).distinct
        if all(cell.lstrip("-").isdigit() for cell in last_two):
            raise ValueError(
                f"line {sheet.line(0)}: the header is a cell short, so the rows may have labels or "
                "a decimal comma; set index=True or separator=';'"
            )


def _has_labels(markers: list[str], layout: Layout) -> bool:
    body = layout.body
    if body.width < 2 or not len(body.rows):
        return False
    if layout.headings is None or layout.headings[0].lower() not in LABEL_HEADINGS:
        rows = [body.row(at) for at in range(min(len(body.rows), _FIRST_ROWS))]
        if _count_up([row[0] for row in rows]):
            raise layout.unclear_labels()
        if not _are_names_beside_values(rows, markers):
            return False
    labels = body.words(0).distinct
    return len(labels) == len(body.rows) and set(markers).isdisjoint(labels)


def _count_up(cells: list[str]) -> bool:
    starts = (0, 1) if len(cells) > 3 else ()
    return any(cells == [str(start + at) for at in range(len(cells))] for start in starts)


def _are_names_beside_values(rows: list[list[str]], markers: list[str]) -> bool:
    names = [row[0] for row in rows if not is_datum(row[0]) or is_code(row[0])]
    gaps = {*markers, *GAPS}
    others = (cell for row in rows for cell in row[1:] if cell not in gaps)
    return 2 * len(names) > len(rows) and all(map(is_value, others))
