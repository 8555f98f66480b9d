"""Clustering by the concepts of falling cuts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ..arguments import whole_number
from ..display import counted
from ..fuzzy import FuzzyContext, ProtoConcept, ProtoConcepts
from ..labels import ATTRIBUTES, OBJECTS, as_sequence
from .result import Clustering

if TYPE_CHECKING:
    import pandas as pd

_TENTHS = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1)


@dataclass(frozen=True, repr=False, eq=False)
class CutClustering(Clustering):
    """The result of `cluster_by_cuts`. It is always exact."""

    #: Their extents would be those in the whole table.
    _described: ProtoConcepts

    @property
    def levels(self) -> NDArray[np.float64]:
        """The level of the cut that each cluster was taken from."""
        return self._described.levels

    @cached_property
    def concepts(self) -> tuple[ProtoConcept, ...]:
        """The rows of each cluster, the attributes that they have in its cut, and its level."""
        extents = self._extents(self._described.context._labels[OBJECTS])
        intents = self._described._tuples(ATTRIBUTES)
        return tuple(map(ProtoConcept, extents, intents, self.levels.tolist(), strict=True))

    def to_frame(self) -> pd.DataFrame:
        """A row for each cluster, with its ``intent``, ``level`` and ``support``."""
        return self._described.to_frame()


def cluster_by_cuts(data: Any, k: int, *, levels: Iterable[float] = _TENTHS) -> CutClustering:
    """In ever lower cuts, take concepts with `k` or more attributes and remove their rows.

    Within a cut, the largest intent goes first, then the largest extent, then the earliest row.

    Parameters
    ----------
    data : FuzzyContext, or a table of degrees as it takes them
        A row for each object.
    k : int
        The fewest attributes of a cluster, from 1 to the number of columns.
    levels : sequence of degrees, default 0.9, 0.8, ..., 0.1
        The cuts. The one at 0 always follows, and takes all rows that are left.

    Examples
    --------
    >>> clusters = cluster_by_cuts([[0.9, 0.1], [0.5, 0.6], [1, 0.3]], k=1)
    >>> clusters.labels.tolist(), clusters.concepts[0]
    ([0, 1, 0], ProtoConcept(extent=(0, 2), intent=(0,), level=0.9))
    """
    fuzzy = data if isinstance(data, FuzzyContext) else FuzzyContext(data, "godel")
    k, width = whole_number("k", k, least=1), fuzzy.shape[ATTRIBUTES]
    if k > width:
        raise ValueError(f"k is {k}, but the table has only {counted(width, 'column')}")
    cuts = {fuzzy._scale.level("levels", level) for level in as_sequence(levels)}
    falling = sorted(cuts - {0}, reverse=True)
    labels, parts = fuzzy._table.cluster_by_cuts(k, falling)
    return CutClustering(labels.view(np.int32), True, ProtoConcepts._of(fuzzy, *parts))
