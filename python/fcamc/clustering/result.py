"""What the results of both methods share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _core, display
from ..frozen import ArrayRecord, read_only
from ..labels import Labels

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class Clustering(ArrayRecord, ABC):
    """A partition of the rows. Its length is the number of clusters.

    Attributes
    ----------
    labels : ndarray
        The cluster of each row. Clusters are numbered from 0 in the order in which they were taken.
    exact : bool
        Whether each cluster is known to be the best one among the rows that were left.
    concepts : tuple
        For each cluster, the concept of the rows that were left whose extent it is.
    """

    labels: NDArray[np.int32]
    exact: bool

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        """The number of rows in each cluster."""
        return read_only(np.bincount(self.labels))

    @abstractmethod
    def to_frame(self) -> pd.DataFrame:
        """A row for each cluster, with its description and its ``support``."""

    def plot(
        self, data: Any, columns: Sequence[Hashable] | None = None, *, ax: Axes | None = None
    ) -> Axes:
        """Draw the rows of `data` in two `columns`, by default the first, with each cluster's box.

        `data` is the table that was clustered. It needs the ``plot`` extra, and returns the axes.
        """
        from ..plots import clusters

        return clusters.plot(self, data, columns, ax)

    def _extents(self, objects: Labels) -> list[tuple[Hashable, ...]]:
        rows = np.arange(len(self.labels), dtype=np.uint32)
        members = _core.Matrix.from_cells(len(self), len(rows), self.labels.view(np.uint32), rows)
        return members.to_tuples(objects.all)

    def __len__(self) -> int:
        return len(self.sizes)

    def __repr__(self) -> str:
        rows, clusters = map(
            display.counted, (len(self.labels), len(self)), ("row", "cluster"), strict=True
        )
        manner = "exact" if self.exact else "approximate"
        return f"<{type(self).__name__}: {rows} in {clusters}, {manner}>"

    def _repr_html_(self) -> str:
        frame = self.to_frame().iloc[: display.MOST_LINES, -display.MOST_LINES :]
        names = (name if isinstance(name, tuple) else (name,) for name in frame.columns)
        header = (" ".join(map(str, name)) for name in names)
        return display.html_table(repr(self)[1:-1], ("", *header), frame.itertuples())
