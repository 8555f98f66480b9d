"""What the estimators that take raw tables share: from ``X`` to attributes."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import matrices
from .._core import Matrix
from ..context import Context
from ..inputs.containers import is_frame, is_sparse
from ..labels import ATTRIBUTES, OBJECTS, Labels, Selection
from ..scaling import Scales, Scaling
from ..scaling.scales import Presence
from ..scaling.tables import MixedTable


class TabularEstimator(BaseEstimator):  # type: ignore[misc]
    """``X`` is scaled, unless its columns are attributes already. Then ``scaling_`` is None."""

    scales: Scales
    missing: Selection
    bins: int

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        inputs = tags.input_tags
        inputs.allow_nan = inputs.sparse = inputs.string = True
        return tags

    def _fit_input(self, X: Any) -> Any:
        X = _checked(X)
        validate_data(self, _header(X), skip_check_array=True)
        self._has_names = isinstance(X, Context) or is_frame(X)
        return X

    def _fit_context(self, X: Any, negations: bool, min_count: int, classes: Any = None) -> Context:
        """`X` has been through `_fit_input`."""
        if isinstance(X, Context) and self.scales is not None:
            raise ValueError("a Context has its attributes already, so scales must be None")
        if isinstance(X, Context) or (self.scales is None and is_sparse(X) and _is_binary(X.data)):
            context = X if isinstance(X, Context) else Context(X)
            self.scaling_, self._columns = None, context._labels[ATTRIBUTES]
            return context
        table = _mixed(X)
        are_flags = self.scales is None and not negations and all(map(_is_binary, table.values))
        self._columns = table.headings
        self.scaling_ = Scaling(
            table,
            Presence() if are_flags else self.scales,
            self.missing,
            bins=self.bins,
            negations=negations,
            min_count=min_count,
            classes=classes,
        )
        return self.scaling_.transform(table)

    def _cells(self, X: Any) -> tuple[Matrix, Labels]:
        """The attributes of new rows, and their labels. Named columns may come in any order."""
        check_is_fitted(self)
        X = _checked(X)
        by_name = self._has_names and (isinstance(X, Context) or is_frame(X))
        if not by_name:
            validate_data(self, _header(X), skip_check_array=True, reset=False)
        if self.scaling_ is not None:
            table = _mixed(X)
            return self.scaling_._cells(table), table.objects
        context = X if isinstance(X, Context) else Context(X >= 1 if is_sparse(X) else X)
        native = context._over(self._columns) if by_name else context._native
        return native.matrix(OBJECTS), context._labels[OBJECTS]

    def _attribute_names(self, headings: Iterable[Hashable] | None = None) -> tuple[str, ...]:
        stems = self._columns.stems if headings is None else map(str, headings)
        return tuple(stems) if self.scaling_ is None else self.scaling_._named(stems)


def _checked(X: Any) -> Any:
    """Frames keep their types, and lists theirs, where `check_array` would make all cells alike."""
    if isinstance(X, Context) or is_frame(X):
        if 0 in getattr(X, "shape", ()):
            raise ValueError(f"X must have a row and a column, but its shape is {X.shape}")
        return X
    array = check_array(X, accept_sparse="csr", dtype=None, ensure_all_finite=False)
    is_mixed = isinstance(X, list | tuple) and array.dtype.kind in "US"
    return np.array(X, dtype=object) if is_mixed else array


def _header(X: Any) -> Any:
    """Something whose columns scikit-learn can count and name."""
    return np.empty((0, X.shape[1])) if isinstance(X, Context) else X


def _is_binary(column: Any) -> bool:
    cells = np.asarray(column)
    return cells.dtype.kind in "biuf" and bool(((cells == 0) | (cells == 1)).all())


def _mixed(X: Any) -> MixedTable:
    if is_sparse(X):
        if X.shape[0] * X.shape[1] * X.dtype.itemsize > matrices.MAX_DENSE_BYTES / 4:
            raise ValueError(
                f"a sparse table of numbers is made dense to be scaled, and {X.shape[0]:,} x "
                f"{X.shape[1]:,} is too large for that; pass `X > 0` instead"
            )
        X = X.toarray()
    return MixedTable.of(X)
