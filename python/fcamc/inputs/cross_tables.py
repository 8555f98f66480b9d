"""Tables of yes and no: arrays, nested lists, sparse matrices and data frames."""

import os
from typing import Any

import numpy as np

from .. import matrices
from ..labels import as_sequence
from ..matrices import Table
from .cells import as_bools
from .containers import is_mapping, unpack


def from_cross_table(data: Any) -> Table:
    if isinstance(data, str | os.PathLike):
        raise TypeError("Context takes a table of cells; to read a file, use fcamc.read_context")
    if is_mapping(data):
        raise TypeError("Context takes a table of cells; for a dict, use Context.from_transactions")
    table = unpack(data, "for lists of items, use Context.from_transactions")

    def place(row: int, column: int) -> str:
        name = row if table.objects is None else as_sequence(table.objects)[row]
        heading = column if table.attributes is None else as_sequence(table.attributes)[column]
        return f"row {name!r}, column {heading!r}"

    if table.sparse is not None:
        as_bools(table.sparse.data, table.sparse_place(place))
        return Table(table.sparse_cells(), table.objects, table.attributes)
    blocks = [as_bools(*block) for block in table.each_block(place)]
    cells = blocks[0] if len(blocks) == 1 else np.concatenate([block.T for block in blocks]).T
    return Table(matrices.from_bools(cells), table.objects, table.attributes)
