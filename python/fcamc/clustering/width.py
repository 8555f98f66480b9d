"""Clustering by the largest interval concepts of a given width."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _core, frames, inputs
from ..arguments import resolve_seed
from ..frozen import ArrayRecord
from ..labels import ATTRIBUTES, OBJECTS, Labels
from ..widths import Widths, rounding_of, widths_of
from .result import Clustering

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Box(ArrayRecord):
    """The labels of some rows, and their bounds: a row ``[low, high]`` for each column."""

    extent: tuple[Hashable, ...]
    intent: NDArray[np.float64]

    @property
    def support(self) -> int:
        """The number of rows."""
        return len(self.extent)


@dataclass(frozen=True, repr=False, eq=False)
class WidthClustering(Clustering):
    """The result of `cluster_by_width`.

    Attributes
    ----------
    bounds : ndarray of shape (clusters, columns, 2)
        The least and the greatest value of each cluster in each column.
    seed : int
        What gives the same approximate clusters again.
    """

    bounds: NDArray[np.float64]
    seed: int
    _names: tuple[Labels, Labels]

    @cached_property
    def concepts(self) -> tuple[Box, ...]:
        """The box of each cluster. Rows of earlier clusters may lie in it too."""
        return tuple(map(Box, self._extents(self._names[OBJECTS]), self.bounds, strict=True))

    def to_frame(self) -> pd.DataFrame:
        """A row for each cluster, with its ``low``, ``high`` and ``support``."""
        low, high = ((ends.T.copy(), self._names[ATTRIBUTES]) for ends in self.bounds.T)
        return frames.nested(low=low, high=high, support=self.sizes)


def cluster_by_width(
    data: Any,
    delta: Widths,
    *,
    exact: bool | None = None,
    seed: int | np.random.Generator | None = 0,
) -> WidthClustering:
    """Take the box of width `delta` that holds the most rows, remove those, and repeat.

    Of equally large boxes, the one with the least upper bounds goes first, compared from the first
    column on.

    Parameters
    ----------
    data : array, nested lists, or pandas or polars frame
        A row of numbers for each object.
    delta : number, or one for each column
        How far apart two values of a cluster may be. As on paper, 0.1 and 0.4 are within 0.3.
    exact : bool, optional
        Finding a largest box is NP-hard. By default the exact search gives up once it looks like
        more than half a second's work, and an approximate one takes the rows that are left. True
        lifts that limit, and False skips the exact search. Clusters are always within `delta`.
    seed : int or numpy.random.Generator, default 0
        For the approximate search.

    Examples
    --------
    >>> clusters = cluster_by_width([[0.1], [0.9], [0.4], [0.3]], 0.3)
    >>> clusters.labels.tolist(), clusters.exact, clusters.concepts[0]
    ([0, 1, 0, 0], True, Box(extent=(0, 2, 3), intent=array([[0.1, 0.4]])))
    """
    if not (exact is None or isinstance(exact, bool)):
        raise TypeError(f"exact must be True, False or None, not {exact!r}")
    values, names, dtypes, _ = inputs.from_numbers(data)
    widths, seed = widths_of("delta", delta, names[ATTRIBUTES]), resolve_seed(seed)
    columns, limits = values.T.copy(), list(zip(widths, map(rounding_of, dtypes), strict=True))
    order = columns.argsort().view(np.uintp)
    labels, is_exact = _core.cluster_by_width(columns.ravel(), order.ravel(), limits, exact, seed)
    return WidthClustering(labels.view(np.int32), is_exact, hulls(columns, labels), seed, names)


def hulls(columns: NDArray[np.float64], labels: NDArray[Any]) -> NDArray[np.float64]:
    """For each cluster and column, the least and the greatest value."""
    sizes = np.bincount(labels)
    grouped, starts = columns.take(labels.argsort(), axis=1), sizes.cumsum() - sizes
    return np.stack([end.reduceat(grouped, starts, 1).T for end in (np.minimum, np.maximum)], 2)
