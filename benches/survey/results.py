"""Finding concepts, and what can be done with many of them."""

from __future__ import annotations

import pickle
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from typing import Any

import fim
import numpy as np
import pandas as pd
from numpy.typing import NDArray

import fcamc

from .inputs import Input
from .jobs import Job

#: Each leaves some thousands of concepts, and costs the peer no more than seconds.
_MIN_SUPPORTS = {"tall": 0.03, "wide": 0.3, "sparse": 0.002, "dense": 0.785}
_FEW = 200


def jobs(data: Input) -> Iterator[Job]:
    yield from _searching(data)
    method = fcamc.Monotonic(3, p_object=0.01, start="top")
    sample = data.context.sample(5_000 * data.times, method, seed=1, min_support=1)
    yield from _decoding(data, sample)
    yield from _measuring(data, sample.concepts[:_FEW])


def least_support(data: Input) -> int:
    return max(1, int(_MIN_SUPPORTS.get(data.kind, 0) * data.shape[0]))


def _searching(data: Input) -> Iterator[Job]:
    context, csr, least = data.context, data.csr, least_support(data)
    rows = [row.tolist() for row in np.split(csr.indices, csr.indptr[1:-1])]
    options = {"target": "c", "supp": -least}
    top = not context.top.intent  # pyfim leaves out the empty set.
    yield Job(
        "`count`",
        lambda: context.count(min_support=least, threads=1),
        lambda: top + round(sum(fim.fpgrowth(rows, report="#", **options).values())),
    )
    yield Job(
        "`concepts` as a frame",
        lambda: context.concepts(min_support=least, threads=1).to_frame(),
        lambda: pd.DataFrame(fim.fpgrowth(rows, **options), columns=["intent", "support"]),
    )


def _tuples(labels: NDArray[Any], rows: Any) -> list[tuple[Any, ...]]:
    members = labels[rows.indices].tolist()
    return [tuple(members[start:end]) for start, end in pairwise(rows.indptr.tolist())]


def _decoding(data: Input, sample: fcamc.Sample[fcamc.Concept]) -> Iterator[Job]:
    """The plain version holds the intents as a sparse matrix, and their supports."""
    concepts, attributes = sample.concepts, data.labels[1]
    intents, supports, draws = concepts.intents(), concepts.supports, sample.draws
    steps = np.asarray(sample.steps)

    def frame() -> pd.DataFrame:
        return pd.DataFrame({"intent": _tuples(attributes, intents), "support": supports})

    yield Job(
        "a loop over intents",
        lambda: [concept.intent for concept in concepts],
        lambda: [tuple(attributes[intents.indices[a:b]]) for a, b in pairwise(intents.indptr)],
    )
    yield Job("`to_frame` of concepts", concepts.to_frame, frame)
    yield Job(
        "`to_frame` of a sample",
        sample.to_frame,
        lambda: frame().take(draws).reset_index().assign(steps=steps),
    )
    plain = data.csr, data.labels, intents, draws, steps
    yield Job(
        "pickling a sample",
        lambda: pickle.loads(pickle.dumps(sample)),
        lambda: pickle.loads(pickle.dumps(plain)),
    )

    def save_and_load() -> object:
        fcamc.save(sample, file := BytesIO())
        return fcamc.load(BytesIO(file.getvalue()))

    def with_numpy() -> object:
        arrays = data.csr.indices, data.csr.indptr, intents.indices, intents.indptr
        np.savez(
            file := BytesIO(), *arrays, draws, steps, *(each.astype(str) for each in data.labels)
        )
        return dict(np.load(BytesIO(file.getvalue())))

    yield Job("`save` and `load`", save_and_load, with_numpy)


def _measuring(data: Input, concepts: fcamc.ConceptSet[fcamc.Concept]) -> Iterator[Job]:
    cells, columns = data.cells, np.ascontiguousarray(data.cells.T)
    intents = concepts.intents().toarray()

    def extents(count: int = _FEW) -> NDArray[np.bool_]:
        return np.array([columns[intent].all(axis=0) for intent in intents[:count]])

    yield Job("`supports`", lambda: concepts[:].supports, lambda: extents().sum(axis=1))
    yield Job("`extents`", concepts.extents, lambda: np.nonzero(extents()))

    def deltas() -> list[int]:
        counts = ((cells[extent].sum(axis=0), extent.sum()) for extent in extents(20))
        return [size - own[own < size].max(initial=0) for own, size in counts]

    few = concepts[:20]
    if data.kind != "tiny":  # The plain version has no answer for the bottom.
        yield Job("`delta`", lambda: few.delta(threads=1).tolist(), deltas)

    def edges() -> int:
        ones = intents.astype(np.float32)
        is_below = (ones @ ones.T == ones.sum(axis=1)) & ~np.eye(len(ones), dtype=bool)
        below = is_below.astype(np.float32)
        return int((is_below & (below @ below == 0)).sum())

    yield Job("`lattice`", lambda: len(concepts[:].lattice(threads=1).edges), edges)
