"""The grades of a fuzzy context: which fractions its floats stand for."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import display
from ..arguments import whole_number
from ..frozen import ArrayRecord
from ..inputs.cells import NOISE, NOISE_32, as_degrees, as_floats
from ..widths import rounding_of

type Degrees = NDArray[np.float64]

#: Scales of up to this many steps are inferred, and finer ones only if they are decimal.
_MOST_STEPS = 10_000
_ALL_STEPS = np.concatenate([np.arange(1, _MOST_STEPS + 1), 10 ** np.arange(5, 10)])
#: In a table with no scale, single cells may still be thousandths, thirds or sevenths.
_COMMON_STEPS = 126_000


@dataclass(frozen=True, repr=False, eq=False)
class Scale(ArrayRecord):
    """The `grades` rise from 0 to 1. Unless `steps` is None, they are multiples of 1 / steps.

    A float within `tolerance` of such a multiple stands for it.
    """

    grades: Degrees
    steps: int | None
    tolerance: float

    @classmethod
    def inferred(cls, degrees: Degrees, tolerance: float, fill: bool) -> Scale:
        """The grades that occur in `degrees`, or with `fill` the least even scale that has them."""
        found = np.union1d(degrees, [0.0, 1.0]) + 0.0
        steps, tolerance = _find_steps(found, tolerance)
        if steps is None:
            return cls(np.unique(_snapped(found, _COMMON_STEPS, NOISE)), None, tolerance)
        is_filled = fill and steps <= _MOST_STEPS
        numerators = np.arange(steps + 1) if is_filled else np.unique(np.rint(found * steps))
        return cls(numerators / steps, steps, tolerance)

    @classmethod
    def given(cls, grades: Any, tolerance: float) -> Scale:
        """Takes the number of steps, or the grades."""
        if not isinstance(grades, Iterable):
            steps = whole_number("grades", grades, least=1, most=1_000_000)
            return cls(np.arange(steps + 1) / steps, steps, tolerance)
        own = cls.inferred(*read_degrees("grades", list(grades)), fill=False)
        return cls(own.grades, own.steps, tolerance)

    @property
    def is_even(self) -> bool:
        return self.steps == len(self.grades) - 1

    def snap(self, degrees: Degrees, tolerance: float) -> Degrees:
        """Takes the noise out of `degrees`, and leaves those that are off the scale as they are."""
        if self.steps is None:
            return degrees
        return _snapped(degrees, self.steps, max(tolerance, self.tolerance))

    def clean(self, cells: Degrees, tolerance: float = 0) -> Degrees:
        """Like `snap`, for degrees that no derivation has given, whose last bit may change."""
        return self.snap(cells, tolerance) if self.steps else _snapped(cells, _COMMON_STEPS, NOISE)

    def round(self, degrees: Degrees) -> Degrees:
        """The nearest grades. A degree halfway between two goes up."""
        halfway = (self.grades[:-1] + self.grades[1:]) / 2
        return self.grades[halfway.searchsorted(degrees + self.tolerance, "right")]

    def level(self, name: str, value: float) -> float:
        """The float to compare cells with, so that those that print as `value` reach it."""
        if np.ndim(value):
            raise TypeError(f"{name} must be one degree, not {value!r}")
        level = float(self.clean(*read_degrees(name, [value]))[0])
        is_raw_float32 = self.steps is None and self.tolerance > NOISE
        return min(level, float(np.float32(level))) if is_raw_float32 else level

    def text(self, degree: float) -> str:
        """Such as 0.3 or 1/3."""
        decimal = display.number(degree)
        if self.steps is None or len(decimal) < 12:
            return decimal
        fraction = Fraction(degree).limit_denominator(_MOST_STEPS)
        return str(fraction) if float(fraction) == degree else decimal

    def __str__(self) -> str:
        if len(self.grades) <= 6:
            return f"grades {', '.join(map(self.text, self.grades))}"
        first = ", ".join(map(self.text, self.grades[:3]))
        return f"{len(self.grades):,} {'' if self.is_even else 'uneven '}grades {first}, ..., 1"


def tolerance_of(dtypes: Iterable[np.dtype[Any]]) -> float:
    """How far a degree may be from what it stands for, in the coarsest of `dtypes`."""
    return max([NOISE, *(rounding_of(dtype) / 2 for dtype in set(dtypes))])


def read_degrees(name: str, given: ArrayLike) -> tuple[Degrees, float]:
    """A flat sequence of degrees, and its tolerance."""
    values = np.asarray(given)
    if values.ndim != 1:
        raise TypeError(f"{name} must be a flat sequence of degrees, not {given!r}")

    def place(at: int) -> str:
        return name if len(values) == 1 else f"{name}, entry {at}"

    degrees = as_degrees(as_floats(values, place), [values.dtype], place)
    return degrees, tolerance_of([values.dtype])


def _find_steps(degrees: Degrees, tolerance: float) -> tuple[int | None, float]:
    """The least even scale that has `degrees`, and the tolerance that it takes."""
    attempts = [(_ALL_STEPS[:100], NOISE), (_ALL_STEPS[100:], NOISE)]
    if tolerance > NOISE or (degrees.astype(np.float32) == degrees).all():
        attempts.append((_ALL_STEPS[:1000], NOISE_32))
    # On a finer scale than these, any number would be near a grade.
    attempts.append((_ALL_STEPS[: _ALL_STEPS.searchsorted(int(1 / (16 * tolerance)))], tolerance))
    for candidates, allowed in attempts:
        if steps := _fewest_steps(degrees, candidates, allowed):
            return steps, max(tolerance, allowed)
    return None, tolerance


def _fewest_steps(degrees: Degrees, candidates: NDArray[Any], tolerance: float) -> int | None:
    while len(candidates):
        is_near = _is_near(degrees, candidates[0], tolerance)
        if is_near.all():
            return int(candidates[0])
        candidates = candidates[_is_near(degrees[is_near.argmin()], candidates, tolerance)]
    return None


def _snapped(degrees: Degrees, steps: int, tolerance: float) -> Degrees:
    if ((grades := np.rint(degrees * steps) / steps) == degrees).all():
        return grades
    return np.where(_is_near(degrees, steps, tolerance), grades, degrees)


def _is_near(degrees: Any, steps: Any, tolerance: float) -> NDArray[np.bool_]:
    grades = np.rint(degrees * steps) / steps
    # What 1 - 0.7 - 0.3 leaves has only a few bits, unlike a degree that is really so small.
    may_be_noise = (grades > 0) | (np.rint(bits := degrees / (tolerance / 1024)) == bits)
    is_near: NDArray[np.bool_] = (np.abs(degrees - grades) <= tolerance) & may_be_noise
    return is_near
