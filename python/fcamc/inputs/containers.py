"""The containers that a table can come in, whatever its cells are."""

from __future__ import annotations

import sys
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Sized
from numbers import Number
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import matrices
from .._core import Matrix
from ..display import counted

if TYPE_CHECKING:
    import narwhals as nw

#: Describes a cell, given its index in the values being checked.
type Place = Callable[..., str]


class Contents(NamedTuple):
    """A table taken out of its container. Missing labels stand for positions.

    It has either `blocks` of columns, or else `sparse` rows with no zeros and no repeats.
    """

    shape: tuple[int, int]
    blocks: Sequence[NDArray[Any]] = ()
    sparse: Any = None
    objects: Iterable[Hashable] | None = None
    attributes: Iterable[Hashable] | None = None

    def each_block(self, place: Place) -> Iterable[tuple[NDArray[Any], Place]]:
        """There is one block, or one for each column, and `place` is shifted to suit it."""
        for at, block in enumerate(self.blocks):
            yield block, lambda row, column, *_, at=at: place(row, at + column)

    def sparse_place(self, place: Place) -> Place:
        """The `place` of an entry of ``sparse.data``."""
        starts, columns = self.sparse.indptr, self.sparse.indices
        return lambda at: place(int(starts.searchsorted(at, "right")) - 1, int(columns[at]))

    def sparse_cells(self) -> Matrix:
        return matrices.from_lists(self.shape[1], np.diff(self.sparse.indptr), self.sparse.indices)


def unpack(data: Any, advice: str, most_axes: int = 2) -> Contents:
    """`advice` is for those who pass something that has no rows and columns."""
    if is_pandas(data):
        return _from_pandas(data)
    if is_frame(data):
        return _from_other_frame(data)
    table = data if is_sparse(data) else _as_array(data, advice)
    if not 2 <= table.ndim <= most_axes:
        raise ValueError(
            "expected a two-dimensional table of objects by attributes, but this "
            f"{type(data).__name__} has shape {table.shape}; {advice}"
        )
    if is_sparse(data):
        return Contents(data.shape, sparse=_canonical(data))
    return Contents(table.shape[:2], [table])


def is_frame(data: object) -> bool:
    return hasattr(type(data), "columns")


def is_pandas(data: object) -> bool:
    return _is_instance(data, "pandas", "DataFrame")


def is_mapping(data: object) -> bool:
    """One of SciPy's sparse formats is a dict, but a table all the same."""
    return isinstance(data, Mapping) and not is_sparse(data)


def is_sparse(data: object) -> bool:
    return _is_instance(data, "scipy.sparse", "sparray", "spmatrix")


def _is_instance(data: object, module: str, *classes: str) -> bool:
    """Checks without importing: nobody holds an object of a library that was never loaded."""
    return any(isinstance(data, getattr(sys.modules.get(module), name, ())) for name in classes)


def _as_array(data: Any, advice: str) -> NDArray[Any]:
    if isinstance(data, list | tuple):
        return _from_rows(data, advice) if data else np.empty((0, 0))
    if _is_instance(data, "numpy.ma", "MaskedArray") and np.ma.is_masked(data):
        return np.asarray(data.astype(float).filled(np.nan))
    return np.asarray(data)


def _from_rows(rows: Sequence[Any], advice: str) -> NDArray[Any]:
    lengths = [len(row) if isinstance(row, Sized) else 1 for row in rows]
    if len(set(lengths)) > 1:
        odd = next(row for row, length in enumerate(lengths) if length != lengths[0])
        raise ValueError(
            f"row {odd} has {counted(lengths[odd], 'cell')}, but row 0 has {lengths[0]}; {advice}"
        )
    try:
        array = np.asarray(rows)
    except ValueError:  # Some cells hold sequences.
        return np.asarray(rows, dtype=object)
    # One string among numbers turns them all into strings, which would hide the culprit.
    return np.asarray(rows, dtype=object) if array.dtype.kind in "US" else array


def _canonical(data: Any) -> Any:
    Matrix.check_shape(*data.shape)
    rows = data.tocsr()
    if not (rows.has_canonical_format and rows.data.all()):
        # Repeated entries add up, as everywhere in SciPy. The copy keeps the user's matrix intact.
        rows = rows.copy()
        rows.sum_duplicates()
        rows.eliminate_zeros()
    return rows


def _from_pandas(frame: Any) -> Contents:
    import pandas as pd

    dtypes = set(frame.dtypes.tolist())
    empty = Contents(frame.shape, (), None, row_labels(frame), frame.columns)
    if dtypes and all(isinstance(d, pd.SparseDtype) and _is_zero(d.fill_value) for d in dtypes):
        return empty._replace(sparse=_canonical(frame.sparse.to_coo()))
    if len(dtypes) <= 1 and all(isinstance(dtype, np.dtype) for dtype in dtypes):
        return empty._replace(blocks=[frame.to_numpy()])
    return empty._replace(blocks=_each_apart(column for _, column in frame.items()))


def row_labels(frame: Any) -> Iterable[Hashable] | None:
    """The index of a pandas frame, unless it holds the positions."""
    import pandas as pd

    index: pd.Index[Any] = frame.index
    has_positions = isinstance(index, pd.RangeIndex) and index.equals(pd.RangeIndex(len(frame)))
    return None if has_positions else index


def _is_zero(value: Any) -> bool:
    return isinstance(value, Number | np.bool_) and not value


def any_frame(data: Any) -> nw.DataFrame[Any]:
    import narwhals as nw

    frame = nw.from_native(data)
    if not isinstance(frame, nw.DataFrame):
        raise TypeError("a lazy frame has no cells yet; call .collect() on it first")
    return frame


def _from_other_frame(data: Any) -> Contents:
    frame = any_frame(data)
    blocks = _each_apart(map(frame.get_column, frame.columns)) or [np.empty(frame.shape)]
    return Contents(frame.shape, blocks, attributes=frame.columns)


def _each_apart(columns: Iterable[Any]) -> list[NDArray[Any]]:
    """The common type of the columns would be slow Python objects."""
    return [column.to_numpy()[:, None] for column in columns]
