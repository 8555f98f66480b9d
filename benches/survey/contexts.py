"""Building a context, taking it apart again, and single derivations."""

import pickle
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.preprocessing import MultiLabelBinarizer

from fcamc import Context

from .inputs import Input
from .jobs import Job


def jobs(data: Input) -> Iterator[Job]:
    yield from _building(data)
    yield from _converting(data)
    yield from _deriving(data)


def _bitsets(cells: NDArray[Any]) -> object:
    """Checked, and packed by row and by column."""
    ones = cells if cells.dtype == bool else cells == 1
    assert cells.dtype == bool or (ones | (cells == 0)).all()
    return np.packbits(ones, axis=1), np.packbits(ones.T, axis=1)


def _lists(cells: Any) -> object:
    """By row and by column."""
    return cells.tocsr(copy=True), cells.tocsc()


def _building(data: Input) -> Iterator[Job]:
    cells, csr, (objects, attributes) = data.cells, data.csr, data.labels
    yield Job("from booleans", lambda: Context(cells), lambda: _bitsets(cells))
    bits = cells.astype(np.int8)
    yield Job("from 0 and 1", lambda: Context(bits), lambda: _bitsets(bits))
    yield Job("from a sparse matrix", lambda: Context(csr), lambda: _lists(csr))
    frame = pd.DataFrame(cells, objects, attributes)
    yield Job(
        "from a frame",
        lambda: Context(frame),
        lambda: (_bitsets(frame.to_numpy()), frame.index.tolist(), frame.columns.tolist()),
    )
    rows = [attributes[row].tolist() for row in np.split(csr.indices, csr.indptr[1:-1])]
    yield Job(
        "`from_transactions`",
        lambda: Context.from_transactions(rows),
        lambda: _lists(MultiLabelBinarizer(sparse_output=True).fit_transform(rows)),
    )
    pairs = [labels[at] for labels, at in zip(data.labels, csr.nonzero(), strict=True)]

    def from_pairs() -> object:
        places = tuple(pd.factorize(column, sort=True)[0] for column in pairs)
        return _lists(csr_array((csr.data, places)))

    yield Job("`from_pairs`", lambda: Context.from_pairs(*pairs), from_pairs)


def _converting(data: Input) -> Iterator[Job]:
    context, cells, csr, labels = data.context, data.cells, data.csr, data.labels
    packed, width = np.packbits(cells, axis=1), data.shape[1]

    def unpacked() -> NDArray[np.bool_]:
        return np.unpackbits(packed, axis=1, count=width).view(bool)

    yield Job("`to_numpy`", context.to_numpy, unpacked)
    yield Job(
        "`to_sparse`",
        context.to_sparse,
        csr.copy if data.kind == "sparse" else lambda: csr_array(cells),
    )
    yield Job("`to_frame`", context.to_frame, lambda: pd.DataFrame(unpacked(), *labels))
    plain = csr if data.kind == "sparse" else cells
    yield Job(
        "pickling",
        lambda: pickle.loads(pickle.dumps(context)),
        lambda: pickle.loads(pickle.dumps((plain, labels))),
    )
    frame, some = pd.DataFrame(cells, *labels), [each[::2].tolist() for each in labels]
    yield Job("`restrict`", lambda: context.restrict(*some), lambda: frame.loc[*some])

    def firsts(cells: NDArray[np.bool_]) -> NDArray[np.intp]:
        rows = np.ascontiguousarray(np.packbits(cells, axis=1))
        return np.sort(np.unique(rows.view(f"V{rows.shape[1]}"), return_index=True)[1])

    yield Job("`clarify`", context.clarify, lambda: cells[firsts(cells)][:, firsts(cells.T)])

    def irreducible(cells: NDArray[np.bool_]) -> int:
        rows = cells[firsts(cells)]
        lines, count = np.packbits(rows, axis=1), 0
        columns = np.ascontiguousarray(np.packbits(rows.T, axis=1))
        for at, row in enumerate(rows):
            larger = np.unpackbits(np.bitwise_and.reduce(columns[row]), count=len(rows)).view(bool)
            larger[at] = False
            count += (
                np.unpackbits(np.bitwise_and.reduce(lines[larger]))[: len(row)].sum() > row.sum()
            )
        return int(count)

    part = context.restrict(*(each[: 2_000 * data.times] for each in labels))
    corner = part.to_numpy()
    yield Job(
        "`reduce`",
        lambda: part.reduce().shape,
        lambda: (irreducible(corner), irreducible(corner.T)),
    )


def _deriving(data: Input) -> Iterator[Job]:
    context, cells, (objects, attributes) = data.context, data.cells, data.labels
    columns = np.ascontiguousarray(cells.T)
    rows, places = ({label: at for at, label in enumerate(each)} for each in data.labels)
    two, pair = objects[[1, 5]].tolist(), attributes[cells[1]][:2].tolist()

    def having(wanted: list[str]) -> NDArray[np.bool_]:
        return np.asarray(columns[[places[label] for label in wanted]].all(axis=0))

    yield Job(
        "`intent`",
        lambda: context.intent(two),
        lambda: tuple(attributes[cells[[rows[label] for label in two]].all(axis=0)].tolist()),
    )
    yield Job(
        "`extent`", lambda: context.extent(pair), lambda: tuple(objects[having(pair)].tolist())
    )
    yield Job(
        "`implies`",
        lambda: context.implies(pair[:1], pair[1:]),
        lambda: bool((having(pair[:1]) <= having(pair[1:])).all()),
    )
    yield Job(
        "`concept`",
        lambda: context.concept(attributes=pair).intent,
        lambda: tuple(attributes[cells[having(pair)].all(axis=0)].tolist()),
    )
    a, b = (context.concept(attributes=[label]) for label in pair)
    extents = [having([label]) for label in pair]
    yield Job(
        "a meet",
        lambda: (a & b).intent,
        lambda: tuple(attributes[cells[extents[0] & extents[1]].all(axis=0)].tolist()),
    )
