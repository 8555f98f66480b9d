"""Finds the table in a delimited text: its separator, and the titles and margins around it."""

import re
import sys
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import Grid
from ..display import counted
from .words import LABEL_HEADINGS, flag_of, is_datum, is_value, says_no

#: In order of preference, as a file with semicolons or tabs may have decimal commas as well.
_SEPARATORS = "\t;,|"
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*+"')
_DECLARED = re.compile(r"sep=(.)[ \t]*(?=\n)", re.IGNORECASE)
#: So many rows are looked at to choose a separator or to recognise a header.
FIRST_ROWS, _FIRST_CHARACTERS = 200, 50_000


class Options(NamedTuple):
    """See `read_table`, whose `index` is `labels` here."""

    header: bool | Literal["auto"] | None = "auto"
    labels: bool | Hashable | None = None
    separator: str | None = None

    @property
    def has_header(self) -> bool | None:
        """None if the file must tell. As in pandas, the option None is no, and 0 is line one."""
        if isinstance(self.header, str) and self.header == "auto":
            return None
        if self.header is None or isinstance(self.header, bool):
            return bool(self.header)
        if self.header != 0:
            raise TypeError(f"header must be True, False or 'auto', not {self.header!r}")
        return True


class Words(NamedTuple):
    """The place of each of some cells among the distinct ones, and those."""

    places: NDArray[np.uint32]
    distinct: list[str]


class Outlines(NamedTuple):
    """For each row: its line, its length, its cells with text, and the place after the last."""

    lines: NDArray[np.uint32]
    lengths: NDArray[np.uint32]
    filled: NDArray[np.uint32]
    used: NDArray[np.uint32]

    @classmethod
    def of(cls, grid: Grid) -> Outlines:
        return cls(*grid.outlines())

    def usual_length(self) -> int:
        """Of equally common lengths the greatest, as titles and headers may fall short."""
        counts = np.bincount(self.lengths[self.filled > 0], minlength=1)
        return len(counts) - 1 - int(counts[::-1].argmax())


@dataclass(frozen=True)
class Sheet:
    """Some `rows` of a grid that have text, between two columns. The first may be a header."""

    grid: Grid
    separator: str
    outlines: Outlines
    rows: NDArray[np.uint32]
    start: int
    end: int
    #: Whether the first row lacks the cell above the first column, so that it is a header.
    lacks_corner: bool = False

    @classmethod
    def of(cls, text: str, options: Options) -> Sheet:
        separator = options.separator
        if declared := _DECLARED.match(text):
            separator, text = separator or declared[1], text[declared.end() :]
        separator = separator or _separator_of(text)
        grid = Grid(text, _code_of(separator), sys.maxsize)
        outlines = Outlines.of(grid)
        rows = np.flatnonzero(outlines.filled).astype(np.uint32)
        if not len(rows):
            raise ValueError("line 1: the file is empty")
        sheet = cls(grid, separator, outlines, rows, 0, outlines.usual_length())
        return sheet._below_titles(options.has_header)._checked()._without_margins()

    @property
    def width(self) -> int:
        return self.end - self.start

    def row(self, at: int) -> list[str]:
        if at == 0 and self.lacks_corner:
            return ["", *self.grid.row(self.rows[0], self.start, self.end - 1)]
        return self.grid.row(self.rows[at], self.start, self.end)

    def line(self, at: int) -> int:
        return int(self.outlines.lines[self.rows[at]])

    def body(self) -> Sheet:
        return replace(self, rows=self.rows[1:], lacks_corner=False)

    def first(self) -> Sheet:
        """Enough rows to tell what kind of table this is."""
        return replace(self, rows=self.rows[:FIRST_ROWS])

    def words(self, start: int, end: int | None = None) -> Words:
        """Those of one column or, row by row, of all up to `end`."""
        end = start + 1 if end is None else end
        return Words(*self.grid.words(self.rows, self.start + start, self.start + end))

    def words_by_column(self, columns: Iterable[int]) -> list[Words]:
        found = self.grid.words_by_column(self.rows, [self.start + at for at in columns])
        return list(map(Words._make, found))

    def texts(self, column: int) -> list[str]:
        return self.grid.column(self.rows, self.start + column)

    def with_empty_rows(self, after_line: int) -> Sheet:
        """Also the rows of nothing but separators."""
        lines, lengths, filled, _ = self.outlines
        is_row = (lines > after_line) & ((filled > 0) | (lengths >= max(self.end, 2)))
        return replace(self, rows=np.flatnonzero(is_row).astype(np.uint32))

    def _below_titles(self, has_header: bool | None) -> Sheet:
        sheet, used = self, int(self.outlines.used[self.rows].max())
        while len(sheet.rows) > 1 and sheet._starts_with_title(min(used, self.end)):
            if has_header is False and self.outlines.lengths[sheet.rows[0]] >= self.end:
                break  # With no header to follow it, this is a row with gaps.
            sheet = sheet.body()
        is_short = self.outlines.lengths[sheet.rows[0]] == self.end - 1
        return replace(sheet, lacks_corner=bool(is_short) and has_header is not False)

    def _starts_with_title(self, table_width: int) -> bool:
        """A title is narrower than the table. So are some headers and rows, which must be kept."""
        line, length, filled, used = (int(each[self.rows[0]]) for each in self.outlines)
        if used >= table_width and (filled > 1 or table_width <= 2):
            return False
        is_set_apart = self.line(1) > line + 1 or self.row(0)[0].startswith("#")
        if not self._holds_data(1):  # The header seems to come next.
            has_names_next = not any(map(is_value, self.row(1)[1:])) and self._holds_data(2)
            return filled == 1 or is_set_apart or has_names_next
        if length < self.end - 1:
            return filled == 1 or is_set_apart
        # This may be a header with no corner, or an object with no X.
        below = self.row(1)[1:]
        has_only_crosses = None not in map(flag_of, below) and not says_no(below)
        return length >= self.end and filled == 1 and not has_only_crosses

    def _holds_data(self, at: int) -> bool:
        if at >= len(self.rows):
            return False
        first, *rest = self.row(at)
        if not any(rest):  # This is an object with no X, or else one more title.
            return bool(self.outlines.lengths[self.rows[at]] >= self.end)
        below = self.row(at + 1)[1:] if at + 1 < len(self.rows) else []
        are_letters_above_values = not any(map(is_value, rest)) and any(map(is_value, below))
        is_header = are_letters_above_values or first.lower() in LABEL_HEADINGS - {""}
        return not is_header and all(map(is_datum, rest))

    def _checked(self) -> Sheet:
        lengths, used = self.outlines.lengths[self.rows], self.outlines.used[self.rows]
        if self.lacks_corner:
            lengths[0] += 1
        if (is_wrong := (lengths < self.end) | (used > self.end)).any():
            at = int(is_wrong.argmax())
            found = counted(int(lengths[at]), "cell")
            raise ValueError(
                f"line {self.line(at)}: this row has {found}, but most have {self.end}"
            )
        return self

    def _without_margins(self) -> Sheet:
        used = self.outlines.used[self.rows]
        lacks_corner = self.lacks_corner and bool(used.max() == self.end)
        if self.lacks_corner and not lacks_corner:
            self._check_that_rows_just_end_in_a_separator()
        sheet = replace(self, end=int(used.max()), lacks_corner=lacks_corner)
        while len(self.rows) > 1 and not lacks_corner and sheet._starts_empty():
            sheet = replace(sheet, start=sheet.start + 1)
        return sheet

    def _check_that_rows_just_end_in_a_separator(self) -> None:
        """Among X and empty cells, an empty last column could also be an attribute."""
        has_gaps = (self.outlines.filled[self.rows[1:]] < self.end - 1).any()
        is_corner = self.row(0)[1].lower() in LABEL_HEADINGS
        if has_gaps and not is_corner and not is_datum(self.row(1)[0]):
            raise ValueError(
                f"line {self.line(0)}: the header is a cell short and the last column is empty, so "
                "the names could be off by one; add a separator at the start or the end of it"
            )

    def _starts_empty(self) -> bool:
        return not (self.row(0)[0] or self.row(1)[0]) and self.words(0).distinct == [""]


def _separator_of(text: str) -> str:
    """The one that cuts most rows into the same number of cells."""
    end = text.find("\n", _FIRST_CHARACTERS)
    start = text if end < 0 else text[:end]
    start = _QUOTED.sub("text", start) if '"' in start else start
    scores = {separator: _evenness(start, separator) for separator in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    # Where none fits, the commonest gives the error that tells most.
    return best if scores[best] else max(",;\t", key=text[:10_000].count)


def _evenness(text: str, separator: str) -> float:
    """The share of the first rows that have several cells: the usual number, or one fewer."""
    try:
        outlines = Outlines.of(Grid(text, ord(separator), FIRST_ROWS))
    except ValueError:
        return 0
    lengths, usual = outlines.lengths[outlines.filled > 0], outlines.usual_length()
    fits = (lengths == usual) | (lengths == max(usual - 1, 2))
    return float(fits.mean()) if usual > 1 else 0


def _code_of(separator: str) -> int:
    if (
        not isinstance(separator, str)
        or len(separator) != 1
        or not separator.isascii()
        or separator in '"\n\r'
    ):
        raise TypeError(f"separator must be one character, such as ';', not {separator!r}")
    return ord(separator)
