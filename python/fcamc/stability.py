"""The stabilities of many concepts, and how well each is known."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import display
from .frozen import ArrayRecord, read_only

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ("value", "low", "high", "error", "exact")


@dataclass(frozen=True, repr=False, eq=False)
class Stability(ArrayRecord):
    """Arrays with an entry for each concept of a `ConceptSet`.

    Attributes
    ----------
    value : ndarray
        The stability or, where that is not exact, an estimate of it.
    low, high : ndarray
        Bounds that always hold. They are no confidence interval.
    error : ndarray
        The standard error of `value`.
    seed : int
        What gives the same estimates again.
    """

    value: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]
    error: NDArray[np.float64]
    seed: int

    @cached_property
    def exact(self) -> NDArray[np.bool_]:
        """Whether each value is exact, up to the rounding of floats."""
        exact: NDArray[np.bool_] = self.low == self.high
        return read_only(exact)

    def to_frame(self) -> pd.DataFrame:
        """A row for each concept, and a column for each array."""
        import pandas as pd

        return pd.DataFrame({name: getattr(self, name) for name in _COLUMNS})

    def __len__(self) -> int:
        return len(self.value)

    def __repr__(self) -> str:
        return f"<Stability: {display.counted(len(self), 'concept')}, {self.exact.sum():,} exact>"

    def _repr_html_(self) -> str:
        rows = zip(range(len(self)), *(getattr(self, name) for name in _COLUMNS), strict=True)
        return display.html_table(
            repr(self)[1:-1], ("", *_COLUMNS), islice(rows, display.MOST_LINES)
        )
