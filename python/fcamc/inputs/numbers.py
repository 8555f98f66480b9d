"""Tables of numbers: degrees, measurements and intervals."""

import os
from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core import Matrix
from ..labels import ATTRIBUTES, OBJECTS, Labels, Names, both_axes
from .cells import as_degrees, as_floats, require
from .containers import Contents, Place, is_mapping, unpack


class Numbers(NamedTuple):
    """Finite floats that nobody else holds, and the type that each column came in."""

    values: NDArray[np.float64]
    labels: tuple[Labels, Labels]
    dtypes: list[np.dtype[Any]]
    #: For a sparse table, the cells that `values` belong to.
    cells: Matrix | None = None


def from_numbers(data: Any) -> Numbers:
    """The values have a row for each object."""
    table, labels = _unpack(data, None, None)
    blocks = [as_floats(*block) for block in _dense_blocks(table, labels)]
    return Numbers(_side_by_side(blocks), labels, _dtypes(table))


def from_degrees(data: Any, objects: Names, attributes: Names) -> Numbers:
    """The values go row by row, and leave out the zeros of a sparse table."""
    table, labels = _unpack(data, objects, attributes)
    place: Place = partial(_place, labels)
    cells = None
    if table.sparse is None:
        values = _side_by_side([as_floats(*block) for block in table.each_block(place)])
    else:
        place, cells = table.sparse_place(place), table.sparse_cells()
        values = as_floats(table.sparse.data, place)
    dtypes = _dtypes(table)
    return Numbers(as_degrees(values, dtypes, place).ravel(), labels, dtypes, cells)


def from_intervals(data: Any, objects: Names, attributes: Names) -> Numbers:
    """The values have a third axis: low and high, or just one entry if all cells are numbers."""
    table, labels = _unpack(data, objects, attributes, most_axes=3)
    blocks = [_as_ends(*block) for block in _dense_blocks(table, labels)]
    values = _side_by_side(np.broadcast_arrays(*blocks))
    if values.shape[2] == 2:
        is_ordered = values[..., 0] <= values[..., 1]
        require(is_ordered, values, partial(_place, labels), "in {}, low is above high".format)
    return Numbers(values, labels, _dtypes(table))


def _unpack(
    data: Any, objects: Names, attributes: Names, most_axes: int = 2
) -> tuple[Contents, tuple[Labels, Labels]]:
    if hasattr(data, "to_context") and hasattr(data, "to_frame"):
        data = data.to_frame()
    if hasattr(data, "to_context") or isinstance(data, str | os.PathLike) or is_mapping(data):
        raise TypeError(f"expected an array or a data frame, not a {type(data).__name__}")
    table = unpack(data, "each object is one row, with a cell in every column", most_axes)
    objects = table.objects if objects is None else objects
    attributes = table.attributes if attributes is None else attributes
    return table, both_axes(table.shape, objects, attributes)


def _place(labels: tuple[Labels, Labels], row: int, column: int) -> str:
    return f"row {labels[OBJECTS].names[row]!r}, column {labels[ATTRIBUTES].names[column]!r}"


def _dense_blocks(
    table: Contents, labels: tuple[Labels, Labels]
) -> Iterable[tuple[NDArray[Any], Place]]:
    if table.sparse is not None:
        raise TypeError("here a 0 is a value like any other, so make this sparse table dense first")
    if not table.shape[1]:
        raise ValueError("the table has no columns")
    return table.each_block(partial(_place, labels))


def _side_by_side(blocks: Any) -> NDArray[np.float64]:
    joined: NDArray[np.float64] = blocks[0] if len(blocks) == 1 else np.concatenate(blocks, axis=1)
    return joined


def _dtypes(table: Contents) -> list[np.dtype[Any]]:
    if table.sparse is not None:
        return [table.sparse.dtype] * table.shape[1]
    return list(chain.from_iterable([block.dtype] * block.shape[1] for block in table.blocks))


def _as_ends(block: NDArray[Any], place: Place) -> NDArray[np.float64]:
    if block.ndim == 2 and block.dtype == object:
        block = np.stack(np.frompyfunc(ends_of, 1, 2)(block), axis=2)
    elif block.ndim == 2:
        block = block[..., None]
    elif block.shape[2] != 2:
        raise ValueError(f"{place(0, 0)}: an interval has two ends, not {block.shape[2]}")
    return as_floats(block, place, "F")  # A structure keeps them by column.


def ends_of(cell: Any) -> tuple[Any, Any]:
    if isinstance(cell, tuple | list | np.ndarray) and np.shape(cell) == (2,):
        return cell[0], cell[1]
    return getattr(cell, "left", cell), getattr(cell, "right", cell)
