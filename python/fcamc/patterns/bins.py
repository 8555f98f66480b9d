"""The bins of the columns of an interval structure."""

import sys
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core

#: Values by end (low and high, or one that is both), column and row.
type Ends = NDArray[np.float64]

#: A copy of about so many values stays in the cache, and its memory is used again.
_SORTED_AT_ONCE = 100_000


class Bins(NamedTuple):
    """The least and the greatest value in each bin. Unless values were merged, they are equal."""

    lows: NDArray[np.float64]
    highs: NDArray[np.float64]


def bins_of(ends: Ends, most: int = sys.maxsize) -> list[Bins]:
    """A bin for each distinct value or, if those are too many, bins that are about as full."""
    sides, width, height = ends.shape
    bins: list[Bins] = []
    step = 1 + _SORTED_AT_ONCE // (1 + sides * height)
    for first in range(0, width, step):
        columns = np.concatenate(ends[:, first : first + step], axis=1)
        columns.sort()
        bins += map(Bins._make, _core.bin_columns(columns.ravel(), len(columns), most))
    return bins


def widened(ends: Ends, bins: list[Bins]) -> Ends:
    """Each low end goes to the start of its bin, and each high one to the end."""
    return _core.widen(bins, ends[0].ravel(), ends[-1].ravel()).reshape(2, *ends.shape[1:])
