"""The Dunn index."""

import math
from collections.abc import Hashable, Iterable
from typing import Any

from .. import _core, inputs
from ..inputs.numbering import number_column
from .result import Clustering


def dunn_index(data: Any, labels: Iterable[Hashable] | Clustering) -> float:
    """The least distance between two clusters over the greatest within one. Higher is better.

    Distances are Euclidean, and between single rows. With fewer than two clusters the index is
    NaN. It is 0 if two clusters share a point, and else infinite if each is a single point.

    Parameters
    ----------
    data : array, nested lists, or pandas or polars frame
        A row of numbers for each object.
    labels : sequence of hashable values, or Clustering
        The cluster of each row. No label is special, not even -1.

    Examples
    --------
    >>> dunn_index([[0], [1], [5], [7]], ["a", "a", "b", "b"])
    2.0
    """
    values = inputs.from_numbers(data).values
    numbers, names = number_column(
        "labels", labels.labels if isinstance(labels, Clustering) else labels
    )
    if len(numbers) != len(values):
        raise ValueError(f"the table has {len(values)} rows, but there are {len(numbers)} labels")
    if len(names) < 2:
        return math.nan
    # A power of two changes no ratio, and keeps the squares of huge or tiny values in range.
    values *= 2.0 ** -max(math.frexp(max(values.max(), -values.min()))[1], -1000)
    separation, diameter = _core.cluster_distances(values.shape[1], values.ravel(), numbers)
    return separation / diameter if diameter else math.inf if separation else 0.0
