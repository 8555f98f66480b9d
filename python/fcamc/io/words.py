"""What the text of one cell can mean, and how to write a label so that it stays text."""

import re

from ..labels import GAPS

YES = frozenset(["1", "x", "×", "✓", "✔", "true", "t", "yes", "y", "wahr", "vrai"])  # noqa: RUF001
NO = frozenset(["0", "false", "f", "no", "n", "falsch", "faux"])
BLANK = frozenset(["", ".", "-"])
#: Headings, in lower case, of a first column that holds labels.
LABEL_HEADINGS = frozenset(
    ["", "#", "id", "index", "name", "object", "objects", "row", "unnamed: 0"]
)

_BIT = re.compile(r"[01]([.,]0+)?(e[+-]?0+)?")

NUMBER = re.compile(r"[+-]?[0-9][0-9.,]*(e[+-]?[0-9]+)?|[+-]?[.,][0-9]+", re.IGNORECASE)
#: Spreadsheets run such a cell as a formula, unless an apostrophe stands before it.
_FORMULA = re.compile(r"'*\s*[=+@-]")
_NEEDS_QUOTES = re.compile(r'[",;|\t\n\r]|^[\s#]|\s$')


def flag_of(cell: str) -> bool | None:
    word = _plain(cell)
    return True if word in YES else False if word in NO or word in BLANK else None


def says_no(cells: list[str]) -> bool:
    """Whether one of them does so in so many words, so that an empty cell beside it is a gap."""
    return not NO.isdisjoint(map(_plain, cells))


def _plain(cell: str) -> str:
    word = cell.strip().lower()
    return word[0] if _BIT.fullmatch(word) else word


def is_value(cell: str) -> bool:
    """Whether it is a number, or a yes or no that is longer than the letter of a heading."""
    word = cell.strip().lower()
    return NUMBER.fullmatch(word) is not None or word in ("true", "false", "yes", "no")


def is_datum(cell: str) -> bool:
    """Whether it could be a cell of a table of numbers, or of yes and no."""
    return is_value(cell) or flag_of(cell) is not None or cell == "?" or cell in GAPS


def as_cell(text: str) -> str:
    """`text` for a CSV file, where no spreadsheet will take it for a formula."""
    if _FORMULA.match(text) and not NUMBER.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def as_labels(cells: list[str]) -> list[str]:
    return list(map(as_label, cells)) if "'" in "".join(cells) else cells


def as_label(cell: str) -> str:
    """Takes off the apostrophe that `as_cell` adds."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
