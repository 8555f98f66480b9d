"""Checks that cells hold what they must, and explains the first one that does not."""

from collections.abc import Callable, Iterable
from numbers import Complex, Number, Real
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..labels import is_missing
from .containers import Place

#: What a few operations on degrees can leave behind, as in 1 - 0.8 + 0.1.
NOISE, NOISE_32 = (4 * float(np.finfo(kind).eps) for kind in (np.float64, np.float32))


def as_bools(values: NDArray[Any], place: Place) -> NDArray[np.bool_]:
    if values.dtype == np.bool_:
        return values
    # Without its sign, a negative byte is more than 1 too.
    if values.dtype in (np.int8, np.uint8) and values.view(np.uint8).max(initial=0) <= 1:
        return values.view(np.bool_)
    numbers = values if values.dtype.kind in "iufc" else _as_numbers(values)
    ones: NDArray[np.bool_] = numbers == 1
    valid = numbers == 0
    valid |= ones
    require(valid, values, place, _why_no_bool)
    return ones


def as_floats(
    values: NDArray[Any], place: Place, order: Literal["K", "F"] = "K"
) -> NDArray[np.float64]:
    """A copy with the same values, which must be finite."""
    numbers = (
        values.astype(np.float64, order) if values.dtype.kind in "biuf" else _as_numbers(values)
    )
    require(np.isfinite(numbers), values, place, _why_no_number)
    if values.dtype.kind in "iuO" and np.abs(numbers).max(initial=0) >= 2**53:
        is_kept = numbers.astype(object) == values.astype(object)
        advice = "{} has more digits than a float holds; subtract an offset from its column"
        require(is_kept, values, place, advice.format)
    return numbers


def as_degrees(
    numbers: NDArray[np.float64], dtypes: Iterable[np.dtype[Any]], place: Place
) -> NDArray[np.float64]:
    """Moves the `numbers` that noise has put just outside 0 to 1 back in."""
    if 0 <= numbers.min(initial=0) <= numbers.max(initial=1) <= 1:
        return numbers
    noise = NOISE_32 if np.dtype(np.float32) in set(dtypes) else NOISE
    is_degree = (numbers >= -noise) & (numbers <= 1 + noise)
    require(is_degree, numbers, place, "{} is no degree from 0 to 1".format)
    return numbers.clip(0, 1, out=numbers)


def require(
    valid: NDArray[np.bool_], values: NDArray[Any], place: Place, complaint: Callable[[Any], str]
) -> None:
    if not valid.all():
        index = tuple(map(int, np.unravel_index(valid.argmin(), valid.shape)))
        raise ValueError(f"{place(*index)}: {complaint(_plain(values[index]))}")


def _plain(value: Any) -> Any:
    is_numpy = isinstance(value, np.ndarray | np.generic) and value.dtype.kind not in "mM"
    return value.tolist() if is_numpy else value


def _as_numbers(values: NDArray[Any]) -> NDArray[np.float64]:
    """Whatever is not a real number, such as the text "1", becomes NaN."""
    numbers = np.full(values.shape, np.nan)
    if values.dtype == object:
        real = {kind for kind in set(map(type, values.flat)) if _is_real(kind)}
        kinds = map(type, values.flat)
        is_real = np.fromiter(map(real.__contains__, kinds), bool).reshape(values.shape)
        numbers[is_real] = values[is_real]
    return numbers


def _is_real(kind: type) -> bool:
    """A `Decimal` is a number that is neither real nor complex."""
    return issubclass(kind, Real | np.bool_) or (
        issubclass(kind, Number) and not issubclass(kind, Complex)
    )


def _why_no_number(value: Any) -> str:
    if is_missing(value):
        return f"{value} is a missing value; fill or drop such cells first"
    if _is_real(type(value)):
        return f"{value} is not finite"
    return f"{value!r} is not a number; convert such cells, or move names to the index of a frame"


def _why_no_bool(value: Any) -> str:
    if is_missing(value):
        return f"{value} is a missing value; fill such cells with 0 or 1 first"
    if isinstance(value, Number):
        return f"{value} is neither 0 nor 1; for counts or weights, pass `X > threshold`"
    return (
        f"{value!r} is neither a boolean nor 0 or 1; pass names as objects=, compare text as in "
        "`X == 'yes'`, or turn categories into attributes with fcamc.scale"
    )
