"""An estimate of the number of concepts."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from . import display
from .arguments import whole_number
from .constraints import Constraints
from .frozen import ArrayRecord

if TYPE_CHECKING:
    import pandas as pd

    from ._core import _EstimateParts


@dataclass(frozen=True, repr=False, eq=False)
class CountEstimate(ArrayRecord):
    """The result of `estimate_count`. Its counts are Python integers, so none can overflow.

    Attributes
    ----------
    value : int
        The estimate, which is unbiased.
    low, high : int
        A 95% interval. `high` is infinity if the runs disagree too much to give one.
    exact : bool
        Whether the concepts were counted, so that all three are equal.
    seed, constraints
        What gives the same estimate again.
    """

    value: int
    low: int
    high: int | float
    exact: bool
    seed: int
    #: Each support with its count, from the highest down.
    _parts: tuple[tuple[int, int], ...]
    constraints: Constraints = field(compare=False)

    @classmethod
    def _of(cls, parts: _EstimateParts, seed: int, constraints: Constraints) -> CountEstimate:
        value, low, high, exact, by_support = parts
        # Rounding the running total keeps counts below one half from getting lost.
        totals = [0, *accumulate(_fixed(*count) for _, count in reversed(by_support))]
        rounded = list(map(_rounded, totals))
        supports = (support for support, _ in reversed(by_support))
        counts = zip(supports, (b - a for a, b in pairwise(rounded)), strict=True)
        ends = _rounded(_fixed(*low)), math.inf if high is None else _rounded(_fixed(*high))
        found = tuple(count for count in counts if count[1])
        return cls(_rounded(_fixed(*value)), *ends, exact, seed, found, constraints)

    @property
    def log10(self) -> float:
        """The decimal logarithm of `value`."""
        return math.log10(self.value) if self.value else -math.inf

    @cached_property
    def by_support(self) -> Mapping[int, int]:
        """The estimated number of concepts with each support. A fuzzy one is rounded down."""
        return MappingProxyType(dict(reversed(self._parts)))

    def at_least(self, min_support: int) -> int:
        """The estimated number of concepts with `min_support` or more."""
        least = whole_number("min_support", min_support)
        return sum(count for support, count in self._parts if support >= least)

    def min_support_for(self, concepts: int) -> int:
        """The least `min_support` that is estimated to leave at most so many `concepts`."""
        room = whole_number("concepts", concepts)
        for support, count in self._parts:
            if (room := room - count) < 0:
                return support + 1
        return 0

    def to_frame(self) -> pd.DataFrame:
        """A row for each ``support``, highest first: its ``concepts``, and those ``at_least``."""
        import pandas as pd

        supports, counts = ([part[at] for part in self._parts] for at in (0, 1))
        dtype: Any = "int64" if self.value < 2**62 else object
        columns = {"concepts": counts, "at_least": list(accumulate(counts))}
        return pd.DataFrame(columns, pd.Index(supports, name="support"), dtype=dtype)

    def __str__(self) -> str:
        if self.exact:
            return f"exactly {display.counted(self.value, 'concept')}"
        value, low, high = map(_rough, (self.value, self.low, self.high))
        return f"about {value} concepts (95% interval {low} to {high})"

    def __repr__(self) -> str:
        return f"<CountEstimate: {self}>"

    def _repr_html_(self) -> str:
        every = self._parts[:: len(self._parts) // display.MOST_LINES + 1]
        rows = ((support, _rough(self.at_least(support))) for support, _ in every)
        return display.html_table(repr(self)[1:-1], ("min_support", "concepts"), rows)


def _fixed(mantissa: float, exponent: int) -> int:
    """The number with 52 binary places."""
    digits = int(mantissa * 2**52)
    return digits << exponent if exponent >= 0 else digits >> -exponent


def _rounded(fixed: int) -> int:
    return (fixed + 2**51) >> 52


def _rough(count: float) -> str:
    from decimal import Decimal

    if count == math.inf:
        return "infinity"
    return f"{count:,}" if count < 100_000 else f"{Decimal(count):.2e}".replace("e+", "e")
