"""Checks that cells say yes or no, and explains the first one that does not."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from numbers import Number, Real
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..labels import is_missing

_REAL = (Real, Decimal, np.bool_)

#: Describes a cell, given its index in the values being checked.
Place: TypeAlias = Callable[..., str]


def as_bools(values: NDArray[Any], place: Place) -> NDArray[np.bool_]:
    if values.dtype == np.bool_:
        return values
    numbers = values if values.dtype.kind in "iufc" else _as_numbers(values)
    ones: NDArray[np.bool_] = numbers == 1
    valid = numbers == 0
    valid |= ones
    if not valid.all():
        index = tuple(map(int, np.unravel_index(valid.argmin(), valid.shape)))
        raise ValueError(f"{place(*index)}: {_complaint(values.item(index))}")
    return ones


def _as_numbers(values: NDArray[Any]) -> NDArray[np.float64]:
    """Whatever is not a real number, such as the text "1", becomes NaN."""
    numbers = np.full(values.shape, np.nan)
    if values.dtype == object:
        real = {kind for kind in set(map(type, values.flat)) if issubclass(kind, _REAL)}
        kinds = map(type, values.flat)
        is_real = np.fromiter(map(real.__contains__, kinds), bool).reshape(values.shape)
        numbers[is_real] = values[is_real]
    return numbers


def _complaint(value: Any) -> str:
    if is_missing(value):
        return f"{value} is a missing value; fill such cells with 0 or 1 first"
    if isinstance(value, Number):
        return f"{value} is neither 0 nor 1; for counts or weights, pass `X > threshold`"
    return (
        f"{value!r} is neither a boolean nor 0 or 1; pass names as objects=, compare text as in "
        "`X == 'yes'`, or turn categories into columns with pandas.get_dummies"
    )
