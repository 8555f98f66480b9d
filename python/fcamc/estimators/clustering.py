"""Clustering by width as an estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from .._core import nearest_boxes
from ..clustering import cluster_by_width
from ..inputs.containers import is_frame
from ..labels import ATTRIBUTES
from ..widths import Widths, widths_of
from .conventions import RandomState, seed_from, threads_from


class IntervalClustering(ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """Takes the box of width `delta` that holds the most rows, removes those, and repeats.

    Parameters
    ----------
    delta : number, or one for each column, default 1
    exact : bool, optional
        As for `fcamc.cluster_by_width`.
    random_state : int, RandomState or Generator, default 0
        For the approximate search.
    n_jobs : int, optional
        The most threads for `predict`. None is one, and -1 is one for each core.

    Attributes
    ----------
    labels_ : ndarray
        The cluster of each row.
    bounds_ : ndarray of shape (clusters, columns, 2)
        The least and the greatest value of each cluster in each column.
    clustering_ : fcamc.WidthClustering

    Examples
    --------
    >>> IntervalClustering(0.3).fit_predict([[0.1], [0.9], [0.4], [0.3]]).tolist()
    [0, 1, 0, 0]
    """

    def __init__(
        self,
        delta: Widths = 1.0,
        *,
        exact: bool | None = None,
        random_state: RandomState = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.delta = delta
        self.exact = exact
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: object = None) -> Self:
        """Cluster the rows of `X`."""
        numbers = validate_data(self, X)
        table, seed = X if is_frame(X) else numbers, seed_from(self.random_state)
        self.clustering_ = cluster_by_width(table, self.delta, exact=self.exact, seed=seed)
        headings = self.clustering_._names[ATTRIBUTES]
        self._widths = np.clip(widths_of("delta", self.delta, headings), 1e-100, 1e100)
        self.labels_, self.bounds_ = self.clustering_.labels.copy(), self.clustering_.bounds
        return self

    def predict(self, X: Any) -> NDArray[np.int32]:
        """The first box that holds each row, or else the one it overshoots by the fewest widths."""
        check_is_fitted(self)
        rows, threads = validate_data(self, X, reset=False), threads_from(self.n_jobs)
        values, bounds = rows.astype(np.float64, copy=False).ravel(), self.bounds_.ravel()
        return nearest_boxes(values, bounds, self._widths.tolist(), threads).view(np.int32)
