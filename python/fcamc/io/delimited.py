"""A CSV or TSV file that may be a cross table or a list of pairs."""

from ..matrices import Table
from . import cross, pairs
from .cross import render
from .sheet import Options, Sheet
from .words import NUMBER, flag_of

__all__ = ["parse", "render"]

SUFFIXES = (".csv", ".tsv", ".tab")


def parse(text: str, options: Options) -> Table:
    sheet = Sheet.of(text, options)
    is_pairs = sheet.width == 2 and options.labels is None and _is_pairs(sheet)
    return (pairs if is_pairs else cross).from_sheet(sheet, options)  # type: ignore[no-any-return]


def _is_pairs(sheet: Sheet) -> bool:
    if not sheet.row(0)[0]:
        return False
    if _can_only_be_pairs(sheet.body().first()) or _can_only_be_pairs(sheet.body()):
        return True
    (_, firsts), (_, seconds) = sheet.body().words_by_column([0, 1])
    are_flags = _are_flags(seconds)
    if (are_flags and firsts and _are_flags(firsts)) or not (
        are_flags or all(map(str.isdigit, seconds))
    ):
        return False
    other = "format='cross'" if are_flags else "use fcamc.read_table"
    raise ValueError(
        f"line {sheet.line(0)}: this may be a list of pairs, or a table with one column; "
        f"set format='pairs' or {other}"
    )


def _can_only_be_pairs(body: Sheet) -> bool:
    """If that holds for some rows, it holds for all."""
    (_, firsts), (_, seconds) = body.words_by_column([0, 1])
    is_one_number_each = len(firsts) == len(body.rows) and all(map(NUMBER.fullmatch, seconds))
    return not (_are_flags(seconds) or is_one_number_each)


def _are_flags(words: list[str]) -> bool:
    return None not in map(flag_of, words)
