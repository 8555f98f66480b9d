"""Tables of yes and no: arrays, nested lists, sparse matrices and data frames."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping, Sequence, Sized
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import matrices
from .._core import Matrix
from ..display import counted
from ..labels import as_sequence
from ..matrices import Table
from .cells import Place, as_bools


def from_cross_table(data: Any) -> Table:
    if _is_instance(data, "pandas", "DataFrame"):
        return _from_pandas(data)
    if is_frame(data):
        return _from_other_frame(data)
    if is_sparse(data):
        return Table(_from_sparse(data, _position))
    return Table(matrices.from_bools(as_bools(_as_array(data), _position)))


def is_frame(data: object) -> bool:
    return hasattr(type(data), "columns")


def is_sparse(data: object) -> bool:
    return _is_instance(data, "scipy.sparse", "sparray", "spmatrix")


def _is_instance(data: object, module: str, *classes: str) -> bool:
    """Checks without importing: nobody holds an object of a library that was never loaded."""
    return any(isinstance(data, getattr(sys.modules.get(module), name, ())) for name in classes)


def _position(row: int, column: int) -> str:
    return f"row {row}, column {column}"


def _as_array(data: Any) -> NDArray[Any]:
    if isinstance(data, str | os.PathLike):
        raise TypeError("Context takes a table of cells; to read a file, use fcamc.read_context")
    if isinstance(data, Mapping):
        raise TypeError("Context takes a table of cells; for a dict, use Context.from_transactions")
    if isinstance(data, list | tuple):
        _check_row_lengths(data)
        array = np.asarray(data) if data else np.empty((0, 0))
        # One string among numbers turns them all into strings, which would hide the culprit.
        array = np.asarray(data, dtype=object) if array.dtype.kind in "US" else array
    elif _is_instance(data, "numpy.ma", "MaskedArray") and np.ma.is_masked(data):
        array = data.astype(float).filled(np.nan)
    else:
        array = np.asarray(data)
    if array.ndim != 2:
        raise ValueError(
            "a context needs a two-dimensional table of objects by attributes, but this "
            f"{type(data).__name__} has shape {array.shape}; for lists of items, use "
            "Context.from_transactions"
        )
    return array


def _check_row_lengths(rows: Sequence[Any]) -> None:
    lengths = [len(row) if isinstance(row, Sized) else 1 for row in rows]
    if len(set(lengths)) > 1:
        odd = next(row for row, length in enumerate(lengths) if length != lengths[0])
        raise ValueError(
            f"row {odd} has {counted(lengths[odd], 'cell')}, but row 0 has {lengths[0]}; "
            "for lists of items, use Context.from_transactions"
        )


def _from_sparse(data: Any, place: Place) -> Matrix:
    if data.ndim != 2:
        raise ValueError(f"a context needs a two-dimensional table, not one of shape {data.shape}")
    height, width = data.shape
    Matrix.check_shape(height, width)
    rows = data.tocsr()
    if not (rows.has_canonical_format and rows.data.all()):
        # Repeated entries add up, as everywhere in SciPy. The copy keeps the user's matrix intact.
        rows = rows.copy()
        rows.sum_duplicates()
        rows.eliminate_zeros()
    as_bools(
        rows.data,
        lambda at: place(int(rows.indptr.searchsorted(at, "right")) - 1, int(rows.indices[at])),
    )
    return matrices.from_lists(width, np.diff(rows.indptr), rows.indices)


def _from_pandas(frame: Any) -> Table:
    import pandas as pd

    def place(row: int, column: int) -> str:
        (name,), (heading,) = as_sequence(frame.index[[row]]), as_sequence(frame.columns[[column]])
        return f"row {name!r}, column {heading!r}"

    dtypes = set(frame.dtypes)
    if dtypes and all(isinstance(d, pd.SparseDtype) and _is_zero(d.fill_value) for d in dtypes):
        matrix = _from_sparse(frame.sparse.to_coo(), place)
    elif len(dtypes) == 1 and isinstance(dtypes.pop(), np.dtype):
        matrix = matrices.from_bools(as_bools(frame.to_numpy(), place))
    else:
        matrix = _from_columns(len(frame), [column for _, column in frame.items()], place)
    has_positions = isinstance(frame.index, pd.RangeIndex) and frame.index.equals(
        pd.RangeIndex(len(frame))
    )
    return Table(matrix, None if has_positions else frame.index, frame.columns)


def _is_zero(value: Any) -> bool:
    return isinstance(value, Number | np.bool_) and not value


def _from_other_frame(data: Any) -> Table:
    import narwhals as nw

    frame = nw.from_native(data)
    if not isinstance(frame, nw.DataFrame):
        raise TypeError("a lazy frame has no cells yet; call .collect() on it first")
    names = frame.columns
    columns = [frame.get_column(name) for name in names]
    matrix = _from_columns(len(frame), columns, lambda row, at: f"row {row}, column {names[at]!r}")
    return Table(matrix, None, names)


def _from_columns(height: int, columns: Sequence[Any], place: Place) -> Matrix:
    """Converts each column on its own, because their common type would be slow Python objects."""
    cells = np.empty((len(columns), height), np.bool_)
    for at, column in enumerate(columns):
        cells[at] = as_bools(column.to_numpy(), lambda row, at=at: place(row, at))
    return matrices.from_bools(cells.T)
