"""Decides whether a sheet has a header and a column of labels, or asks."""

import re
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from .sheet import FIRST_ROWS, Options, Sheet
from .words import LABEL_HEADINGS, as_labels, flag_of, is_datum, is_value

_WHOLE = re.compile(r"[0-9]{1,9}")


class Layout(NamedTuple):
    """The rows of data, the heading of each column, and which one labels the rows."""

    body: Sheet
    headings: list[str] | None
    labels: int | None

    @classmethod
    def of(cls, sheet: Sheet, options: Options, has_labels: Callable[[Layout], bool]) -> Layout:
        """`has_labels` decides on the first column, if neither the options nor the header do."""
        has_header = options.has_header
        if has_header is None:
            has_header = _has_header(sheet)
        layout = (
            cls(sheet.body(), as_labels(sheet.row(0)), None)
            if has_header
            else cls(sheet, None, None)
        )
        if options.labels is not None:
            return layout._replace(labels=layout._position(options.labels))
        is_corner_empty = layout.headings is not None and not layout.headings[0]
        return layout._replace(labels=0) if is_corner_empty or has_labels(layout) else layout

    def _position(self, index: Hashable) -> int | None:
        if isinstance(index, bool):
            return 0 if index else None
        if index in (headings := self.headings or []):
            return headings.index(str(index))
        if _WHOLE.fullmatch(str(index)) and int(str(index)) < self.body.width:
            return int(str(index))
        raise ValueError(f"in its header: there is no column {index!r} for the labels")

    @property
    def columns(self) -> list[int]:
        """Those that hold data."""
        return [column for column in range(self.body.width) if column != self.labels]

    @property
    def objects(self) -> list[str] | None:
        if self.labels is None:
            return None
        texts = self.body.texts(self.labels)
        if "" in texts:
            raise ValueError(
                f"line {self.body.line(texts.index(''))}: this row has no label; give it one, "
                "delete it, or set index=False"
            )
        return as_labels(texts)

    @property
    def attributes(self) -> list[str] | None:
        return None if self.headings is None else [self.headings[at] for at in self.columns]

    def place(self, row: int, column: int) -> str:
        name = column + 1 if self.headings is None else repr(self.headings[column])
        return f"line {self.body.line(row)}, column {name}"

    def unclear_labels(self) -> ValueError:
        return ValueError(
            f"{self.place(0, 0)}: the first column may hold labels or data; "
            "set index=True or index=False"
        )


def _has_header(sheet: Sheet) -> bool:
    first = sheet.row(0)
    below = replace(sheet.body(), rows=sheet.rows[1:FIRST_ROWS])
    if sheet.lacks_corner or not len(below.rows):
        return sheet.lacks_corner or not all(map(is_value, first))
    column = cache(lambda at: below.words(at).distinct)
    has_corner = first[0].lower() in LABEL_HEADINGS and first[0] not in column(0)
    if has_corner or any(_is_name_above_data(cell, column(at)) for at, cell in enumerate(first)):
        return True
    columns = list(map(column, range(sheet.width)))
    fits, after_label = list(map(_fits, first, columns, strict=True)), int(not is_value(first[0]))
    if _may_be_numbered(first[after_label:], columns[after_label:]):
        are_flags = all(
            flag_of(cell) is not None for each in columns[after_label:] for cell in each
        )
        if are_flags and flag_of(first[-1]) is None:
            return True
    elif all(fits[1:] or fits):
        return False
    elif 2 * sum(fits) <= len(fits):
        return True
    raise ValueError(
        f"line {sheet.line(0)}: this may be a header or a row of data; "
        "set header=True or header=False"
    )


def _is_name_above_data(cell: str, column: list[str]) -> bool:
    if cell in column or (len(cell) == 1 and column[0].islower()):  # As among one-letter codes.
        return False
    return not is_datum(cell) and 2 * sum(map(is_datum, column)) > len(column)


def _fits(cell: str, column: list[str]) -> bool:
    """Whether `cell` could be one more of `column`."""
    if cell in column or not cell:
        return True
    if flag_of(cell) is not None and not is_value(cell):  # An X, or the heading x above numbers.
        return not any(map(is_value, column)) and all(map(is_datum, column))
    return is_datum(cell) and all(map(is_datum, column))


def _may_be_numbered(cells: list[str], columns: list[list[str]]) -> bool:
    """Whether they rise like positions, years or wavelengths, and unlike what is below them."""
    if not cells or not all(_WHOLE.fullmatch(cell) for cell in cells):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(cells)}
    return min(steps, default=1) > 0 and (
        steps == {1} or all(map(_stands_out, cells, columns, strict=True))
    )


def _stands_out(whole: str, column: list[str]) -> bool:
    others = [int(cell) for cell in column if _WHOLE.fullmatch(cell)]
    if int(whole) <= 1 or 1900 <= int(whole) <= 2100:
        return int(whole) > 1 and not any(1900 <= other <= 2100 for other in others)
    return 2 * len(others) < len(column) or int(whole) > 2 * max(others)
