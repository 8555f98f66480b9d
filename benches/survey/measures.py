"""Measures of some concepts, and the order between them."""

from collections.abc import Iterator

import networkx as nx
import numpy as np
from numpy.typing import NDArray

import fcamc

from .inputs import Input
from .jobs import Job

_TRIALS, _NEGLIGIBLE_LOSS = 256, 84


def jobs(data: Input) -> Iterator[Job]:
    concepts = data.sample.concepts[data.sample.concepts.supports > 1]
    yield from _of_many(data, concepts[:200])
    yield from _of_few(data, concepts[:10])


def _of_many(data: Input, concepts: fcamc.ConceptSet[fcamc.Concept]) -> Iterator[Job]:
    columns, intents = np.ascontiguousarray(data.cells.T), concepts.intents().toarray()

    def extents() -> NDArray[np.bool_]:
        return np.array([columns[intent].all(axis=0) for intent in intents])

    yield Job("`supports`", lambda: concepts[:].supports, lambda: extents().sum(axis=1))
    yield Job("`extents`", concepts.extents, lambda: np.nonzero(extents()))

    def cover() -> int:
        left, sides, chosen = columns.copy(), list(zip(intents, extents(), strict=True)), []
        for _ in range(3):
            gains = [np.count_nonzero(left[intent] & extent) for intent, extent in sides]
            chosen.append(int(np.argmax(gains)))
            intent, extent = sides[chosen[-1]]
            left[intent] &= ~extent
        return chosen[-1]

    yield Job("`cover`", lambda: concepts.index(concepts.cover(3)[-1]), cover)

    def edges() -> NDArray[np.intp]:
        ones = intents.astype(np.float32)
        is_below = (ones @ ones.T == ones.sum(axis=1)) & ~np.eye(len(ones), dtype=bool)
        below = is_below.astype(np.float32)
        return np.argwhere(is_below & (below @ below == 0))

    yield Job("`lattice`", lambda: len(concepts[:].lattice(threads=1).edges), lambda: len(edges()))

    def graph() -> object:
        result: nx.DiGraph[int] = nx.DiGraph()
        for at, (intent, extent) in enumerate(zip(intents, extents(), strict=True)):
            result.add_node(at, intent=tuple(data.labels[1][intent]), support=extent.sum())
        result.add_edges_from(edges().tolist())
        return result

    yield Job("`to_networkx`", lambda: concepts[:].lattice(threads=1).to_networkx(), graph)


def _of_few(data: Input, concepts: fcamc.ConceptSet[fcamc.Concept]) -> Iterator[Job]:
    cells, columns = data.cells, np.ascontiguousarray(data.cells.T)
    intents = concepts.intents().toarray()

    def lacking(intent: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For the objects of the extent, which of the other attributes they lack."""
        return np.asarray(~cells[columns[intent].all(axis=0)][:, ~intent])

    def delta(intent: NDArray[np.bool_]) -> int:
        rows = cells[columns[intent].all(axis=0)]
        return int(len(rows) - rows.sum(axis=0)[~intent].max(initial=0))

    yield Job(
        "`delta`", lambda: concepts.delta(threads=1).tolist(), lambda: list(map(delta, intents))
    )

    def stability(intent: NDArray[np.bool_]) -> float:
        """Like ours, it leaves out the attributes that too many objects lack to matter."""
        losses = lacking(intent)
        losses = losses[:, losses.sum(axis=0) <= _NEGLIGIBLE_LOSS]
        losses = losses[losses.any(axis=1)].astype(np.float32)
        subsets = np.random.default_rng(1).random((_TRIALS, len(losses)), np.float32).round()
        return float((subsets @ losses).all(axis=1).mean())

    yield Job(
        "`stability`",
        lambda: concepts.stability(trials=_TRIALS, threads=1),
        lambda: list(map(stability, intents)),
    )

    def generator(intent: NDArray[np.bool_]) -> object:
        kept = set(np.flatnonzero(intent).tolist())
        support = columns[intent].all(axis=0).sum()
        for attribute in list(kept):
            if columns[list(kept - {attribute})].all(axis=0).sum() == support:
                kept.remove(attribute)
        return kept

    yield Job(
        "`generators`",
        lambda: len(concepts.generators(threads=1)),
        lambda: len(list(map(generator, intents))),
    )

    def neighbors() -> int:
        packed = np.ascontiguousarray(np.packbits(lacking(intents[0]).T, axis=1))
        distinct = np.unique(packed.view(f"V{packed.shape[1]}")).view(np.uint8)
        losses = np.unpackbits(distinct.reshape(-1, packed.shape[1]), axis=1).astype(np.float32)
        return int(((losses @ losses.T == losses.sum(axis=1)).sum(axis=1) == 1).sum())

    yield Job("`lower_neighbors`", lambda: len(concepts[0].lower_neighbors()), neighbors)
