"""Where the thresholds of a column go: at the ends of bins, or where they suit known classes."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import bin_starts


class Classes(NamedTuple):
    """For each row, the number of its class and a weight that makes all classes weigh alike."""

    numbers: NDArray[np.uint32]
    weights: NDArray[np.intp]
    total: int

    @classmethod
    def of(cls, numbers: NDArray[np.uint32]) -> Classes:
        sizes = np.bincount(numbers)
        return cls(numbers, (len(numbers) // np.maximum(sizes, 1))[numbers], len(sizes))

    def where(self, mask: NDArray[np.bool_] | None) -> Classes:
        return self if mask is None else Classes(self.numbers[mask], self.weights[mask], self.total)


def ends_of_bins(values: NDArray[Any], bins: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The least and the greatest value in each of at most so many equally full `bins`."""
    distinct, counts = np.unique(values, return_counts=True)
    starts = bin_starts(counts.astype(np.uint64), bins).view(np.intp)
    return distinct[starts], distinct[np.roll(starts, -1) - 1]


def cuts(values: NDArray[Any], classes: Classes, bins: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The thresholds for ``<=``, and those for ``>=``. They lie between values."""
    order = values.argsort()
    values, numbers = values[order], classes.numbers[order]
    is_gap = values[1:] != values[:-1]
    gaps = np.flatnonzero(is_gap)
    if len(gaps) >= bins:
        weights = np.add.reduceat(classes.weights[order], np.append(0, gaps + 1))
        gaps = gaps[bin_starts(weights.astype(np.uint64), bins)[1:] - 1]
        borders = np.flatnonzero(numbers[1:] != numbers[:-1])
        # Few borders mean that this column alone tells the classes apart, so each one counts.
        if len(borders) <= max(bins // 4, 2 * classes.total):
            gaps = np.union1d(gaps, borders[is_gap[borders]])
    return _between(values[gaps], values[gaps + 1])


def _between(lows: NDArray[Any], highs: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Round numbers near the middle of each gap, so that a new value joins the nearer side."""
    if lows.dtype.kind in "mM":
        return lows, highs
    with np.errstate(all="ignore"):
        middles, gaps = lows / 2.0 + highs / 2.0, highs / 1.0 - lows / 1.0
        if lows.dtype.kind != "f" or not (np.fmod(lows, 1).any() or np.fmod(highs, 1).any()):
            at_most = np.floor(middles).astype(lows.dtype)
            at_least = at_most + 1
        else:
            factors = 10.0 ** np.ceil(-np.log10(gaps.astype(float) / 2)).clip(0)
            at_most = at_least = (np.round(middles * factors) / factors + 0).astype(lows.dtype)
    fits = (lows <= at_most) & (at_most < highs) & (lows < at_least) & (at_least <= highs)
    return np.where(fits, at_most, lows), np.where(fits, at_least, highs)
