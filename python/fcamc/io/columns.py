"""Gives each column of a sheet its type: numbers, booleans or text."""

import re
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..labels import GAPS
from .layout import Layout
from .sheet import Words
from .words import as_label

type Decimal = Literal[".", ","] | None


def _written_with(decimal: str, grouping: str) -> re.Pattern[str]:
    groups = rf"[1-9][0-9]{{0,2}}([{grouping} '\xa0\u202f][0-9]{{3}})+"
    fraction = rf"[{decimal}][0-9]+"
    return re.compile(
        rf"[+\u2212-]?(({groups}|0|[1-9][0-9]{{0,17}})({fraction})?|{fraction})([eE][+-]?[0-9]+)?"
    )


_NUMBERS = {".": _written_with(".", ","), ",": _written_with(",", ".")}


def read_columns(layout: Layout, missing: list[str], decimal: Decimal) -> list[Any]:
    body, columns = layout.body, layout.columns
    found = body.grid.numbers(body.rows, [body.start + at for at in columns], missing + GAPS)
    plain = dict(zip(columns, found, strict=True))

    def words_of(columns: list[int]) -> dict[int, Words]:
        return dict(zip(columns, body.words_by_column(columns), strict=True))

    others = words_of([at for at, found in plain.items() if not found])
    has_points = [at for at, found in plain.items() if found and not found[1]]
    mark = decimal or _decimal_of(layout, others, has_points, missing)
    if mark == ",":  # Points may now group thousands.
        others |= words_of(has_points)

    def column(at: int) -> Any:
        if at in others and (numbers := _as_numbers(others[at], mark, missing)) is not None:
            return numbers
        if found := plain[at]:
            return found[0].astype(np.int64) if found[1] else found[0]
        return _as_text(others[at], missing)

    return list(map(column, layout.columns))


def _decimal_of(
    layout: Layout, others: dict[int, Words], has_points: list[int], missing: list[str]
) -> str:
    """One mark holds for a whole file, so a column that has only one reading decides."""
    unclear = None
    for at, (places, words) in others.items():
        marks = [mark for mark in _NUMBERS if _are_numbers(words, mark, missing)]
        if len(marks) == 1:
            return marks[0]
        if marks and (word := next((word for word in words if "," in word), None)):
            unclear = (
                unclear
                or f"{layout.place(int((places == words.index(word)).argmax()), at)}: {word!r}"
            )
    if unclear and not any(
        not _are_numbers(layout.body.words(at).distinct, ",", missing) for at in has_points
    ):
        raise ValueError(
            f"{unclear} may be a fraction or thousands; set decimal=',' or decimal='.'"
        )
    return "."


def _are_numbers(words: list[str], decimal: str, missing: list[str]) -> bool:
    gaps, is_number = {*missing, *GAPS}, _NUMBERS[decimal].fullmatch
    return all(word in gaps or is_number(word) for word in words)


def _as_numbers(column: Words, decimal: str, missing: list[str]) -> NDArray[Any] | None:
    if not _are_numbers(column.distinct, decimal, missing):
        return None
    plain = str.maketrans({**dict.fromkeys(".,' \xa0\u202f"), decimal: ".", "\u2212": "-"})
    gaps = {*missing, *GAPS}
    texts = ["nan" if word in gaps else word.translate(plain) for word in column.distinct]
    try:
        return np.array(list(map(int, texts)), np.int64)[column.places]
    except ValueError, OverflowError:
        # A float would lose digits of a long integer, which is a code more likely than a number.
        has_long = any(text.isdigit() and len(text) > 15 for text in texts)
        return None if has_long else np.array(list(map(float, texts)))[column.places]


def _as_text(column: Words, missing: list[str]) -> Any:
    import pandas as pd

    truths = [{"true": True, "false": False}.get(word.lower()) for word in column.distinct]
    gaps = [word in missing for word in column.distinct]
    if all((truth is None) == gap for truth, gap in zip(truths, gaps, strict=True)):
        return (
            pd.array(truths, "boolean")[column.places]
            if any(gaps)
            else np.array(truths, bool)[column.places]
        )
    texts = [
        None if gap else as_label(word) for word, gap in zip(column.distinct, gaps, strict=True)
    ]
    return pd.array(texts, pd.StringDtype(na_value=np.nan)).take(column.places)
