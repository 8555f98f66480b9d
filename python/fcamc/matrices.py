"""Moves Boolean matrices between NumPy, SciPy, pickles and the engine."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Matrix

if TYPE_CHECKING:
    from scipy.sparse import csr_array

#: The most memory for a dense copy of a matrix.
MAX_DENSE_BYTES = 4_000_000_000


class Table(NamedTuple):
    """What every source of a context boils down to. Missing labels stand for positions."""

    matrix: Matrix
    objects: Iterable[Hashable] | None = None
    attributes: Iterable[Hashable] | None = None


def from_bools(cells: NDArray[np.bool_]) -> Matrix:
    if cells.flags.f_contiguous and not cells.flags.c_contiguous:
        return from_bools(cells.T).transpose()
    height, width = cells.shape
    return Matrix.from_packed(height, width, np.packbits(cells, 1, bitorder="little").tobytes())


def from_lists(width: int, lengths: ArrayLike, columns: ArrayLike) -> Matrix:
    """The matrix whose rows are consecutive runs of `columns`, of the given lengths."""
    return Matrix.from_lists(
        width,
        np.require(lengths, np.uint64, ["C", "A"]),
        np.require(columns, np.uint32, ["C", "A"]),
    )


def check_dense(height: int, width: int, bytes_each: int) -> None:
    if height * width * bytes_each > MAX_DENSE_BYTES:
        raise ValueError(
            f"a dense table of {height:,} x {width:,} is past the limit of "
            f"{MAX_DENSE_BYTES // bytes_each:,} cells; use to_sparse() or a .dat file"
        )


def to_bools(matrix: Matrix) -> NDArray[np.bool_]:
    height, width = matrix.shape
    check_dense(height, width, bytes_each=1)
    return matrix.to_bytes().view(np.bool_).reshape(height, width)


def to_sparse(matrix: Matrix, values: NDArray[Any] | None = None) -> csr_array[Any]:
    """Its cells hold `values`, or else True."""
    from scipy.sparse import csr_array

    starts, columns = matrix.to_lists()
    # SciPy widens the columns too, unless the starts have their type.
    index_type: Any = np.int32 if len(columns) < 2**31 else np.int64
    values = np.ones(len(columns), np.bool_) if values is None else values
    parts = values, columns.view(np.int32), starts.astype(index_type)
    return csr_array(parts, shape=matrix.shape)


def dump(matrix: Matrix) -> tuple[Any, ...]:
    """Plain values for a pickle. Every release reads both forms, whichever storage it prefers."""
    if matrix.is_dense:
        return "bits", *matrix.shape, matrix.to_packed()
    starts, columns = matrix.to_lists()
    return "lists", matrix.shape[1], np.diff(starts), columns


def load(dumped: tuple[Any, ...]) -> Matrix:
    form, *parts = dumped
    return Matrix.from_packed(*parts) if form == "bits" else from_lists(*parts)
