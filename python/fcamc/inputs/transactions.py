"""Data that lists only what is there: the items of each object, or pairs of the two."""

import io
import os
from collections.abc import Hashable, Iterable, Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import matrices
from .._core import Matrix, check_room
from ..labels import as_sequence
from ..matrices import Table
from .containers import is_frame, is_sparse
from .numbering import BadLabel, number, number_column


def from_transactions(rows: Any) -> Table:
    _refuse_other_inputs(rows)
    objects = None
    if callable(getattr(rows, "keys", None)):
        objects = as_sequence(rows.keys())
        rows = rows.values() if isinstance(rows, Mapping) else rows
    baskets = list(map(_basket, as_sequence(rows)))
    lengths = np.fromiter(map(len, baskets), np.int64, len(baskets))

    def place(row: int) -> str:
        return f"row {row if objects is None else objects[row]!r}"

    if any(issubclass(kind, Mapping) for kind in set(map(type, baskets))):
        row = next(row for row, basket in enumerate(baskets) if isinstance(basket, Mapping))
        raise TypeError(f"{place(row)}: expected a collection of items, not a mapping")
    check_room(16 * int(lengths.sum()))  # A pointer and two positions for each item.
    try:
        columns, attributes = number(list(chain.from_iterable(baskets)))
    except BadLabel as bad:
        row = int(lengths.cumsum().searchsorted(bad.position, "right"))
        raise ValueError(f"{place(row)}: {bad.complaint}") from None
    if _are_cells(attributes, lengths):
        raise TypeError("these rows hold cells, not items; for a cross table, use Context(data)")
    return Table(matrices.from_lists(len(attributes), lengths, columns), objects, attributes)


def _are_cells(items: list[Hashable], lengths: NDArray[np.int64]) -> bool:
    if items and all(isinstance(item, bool | np.bool_) for item in items):
        return True
    return items == [0, 1] and bool(2 < lengths.min() == lengths.max())


def _refuse_other_inputs(rows: Any) -> None:
    if hasattr(rows, "ngroups"):
        raise TypeError("expected rows of items, not a groupby; add .agg(list), or use from_pairs")
    if is_frame(rows) or is_sparse(rows):
        raise TypeError(
            f"a {type(rows).__name__} is no list of transactions; use Context(data) for a cross "
            "table, or Context.from_pairs for two columns of a long table"
        )
    if isinstance(rows, str | bytes | os.PathLike | io.IOBase):
        raise TypeError("expected rows of items; to read a file, use fcamc.read_context")
    if not isinstance(rows, Iterable):
        raise TypeError(f"expected rows of items, not {rows!r}")
    if isinstance(rows, set | frozenset):
        raise TypeError("transactions must come in an order, and a set has none")


def _basket(row: Any) -> Any:
    return row if isinstance(row, (list, set, Mapping)) else as_sequence(row)


def from_pairs(objects: Iterable[Hashable], attributes: Iterable[Hashable]) -> Table:
    rows, object_labels = number_column("objects", objects)
    columns, attribute_labels = number_column("attributes", attributes)
    if len(rows) != len(columns):
        raise ValueError(
            f"objects has {len(rows)} entries and attributes has {len(columns)}, but they must be "
            "two columns of one table"
        )
    matrix = Matrix.from_cells(len(object_labels), len(attribute_labels), rows, columns)
    return Table(matrix, object_labels, attribute_labels)
