"""Counting, listing and drawing the concepts of each kind of structure."""

from collections.abc import Iterator
from operator import and_
from typing import Any

import fim
import numpy as np
import pandas as pd
from numpy.typing import NDArray

import fcamc

from .inputs import Input
from .jobs import Job

_DRAWS = 1_000


def jobs(data: Input) -> Iterator[Job]:
    yield from _binary(data)
    yield from _walking(data)
    yield from _cuts(data)
    yield from _patterns(data)


def _rows(cells: Any) -> list[list[int]]:
    return [np.flatnonzero(row).tolist() for row in cells]


def _binary(data: Input) -> Iterator[Job]:
    context, rows, least = data.context, _rows(data.cells), data.least_support
    ours: dict[str, Any] = {"min_support": least, "threads": 1}
    top = not context.top.intent  # pyfim leaves out the empty set.

    def listed() -> Any:
        return fim.fpgrowth(rows, target="c", supp=-least)

    def counted() -> int:
        return top + round(sum(fim.fpgrowth(rows, target="c", supp=-least, report="#").values()))

    def drawn() -> object:
        concepts = listed()
        chosen = np.random.default_rng(1).integers(len(concepts), size=_DRAWS).tolist()
        return pd.DataFrame([concepts[at] for at in chosen], columns=["intent", "support"])

    yield Job("`count`", lambda: context.count(**ours), counted)
    yield Job("`estimate_count`", lambda: context.estimate_count(1, **ours).value, counted)
    yield Job(
        "`concepts` as a frame",
        lambda: context.concepts(**ours).to_frame(),
        lambda: pd.DataFrame(listed(), columns=["intent", "support"]),
    )
    yield Job(
        "`iter_concepts`",
        lambda: sum(map(len, context.iter_concepts(1_000, **ours))),
        lambda: top + len(listed()),
    )
    yield Job(
        "`Uniform` draws as a frame",
        lambda: context.sample(_DRAWS, fcamc.Uniform(), 1, **ours).to_frame(),
        drawn,
    )


def _walking(data: Input) -> Iterator[Job]:
    cells, columns, steps = data.cells, np.ascontiguousarray(data.cells.T), 100

    def walk() -> object:
        random, states = np.random.default_rng(1), [np.ones(len(columns), bool)]
        for is_object in random.random(steps) < 0.5:
            if is_object:
                states.append(states[-1] & cells[random.integers(len(cells))])
            else:
                extent = columns[states[-1]].all(axis=0) & columns[random.integers(len(columns))]
                states.append(cells[extent].all(axis=0))
        return states

    yield Job("`walk`", lambda: data.context.walk(fcamc.Monotonic(steps, p_object=0.5), 1), walk)


def _corner(table: NDArray[Any], times: int) -> NDArray[Any]:
    """Its short side is so short that all concepts can be listed."""
    return table[: 500 * times, :8] if len(table) > table.shape[1] else table[:8, : 50 * times]


def _cuts(data: Input) -> Iterator[Job]:
    degrees = _corner(data.degrees, data.times)
    fuzzy = fcamc.FuzzyContext(degrees, "godel")

    cuts = [_rows(degrees >= level) for level in np.unique(degrees[degrees > 0])]
    yield Job(
        "`proto_concepts` as a frame",
        lambda: fuzzy.proto_concepts(threads=1).to_frame(),
        lambda: pd.DataFrame([each for rows in cuts for each in fim.fpgrowth(rows, "c", -1)]),
    )
    points = data.degrees[: 600 * data.times]

    def by_cuts() -> NDArray[np.intp]:
        labels, cluster = np.full(len(points), -1), 0
        for level in np.arange(9, -1, -1) / 10:
            left = np.flatnonzero(labels < 0)
            rows, groups, counts = np.unique(
                points[left] >= level, axis=0, return_inverse=True, return_counts=True
            )
            sizes = rows.sum(axis=1)
            order = np.lexsort((-counts, -sizes))[: (sizes >= 2).sum()]
            numbers = np.full(len(rows), -1)
            numbers[order] = cluster + np.arange(len(order))
            labels[left], cluster = numbers[groups], cluster + len(order)
        return labels

    yield Job(
        "`cluster_by_cuts`",
        lambda: len(fcamc.cluster_by_cuts(points, 2)),
        lambda: int(by_cuts().max() + 1),
    )


def _patterns(data: Input) -> Iterator[Job]:
    sets = list(map(frozenset, _rows(_corner(data.cells, data.times))))

    def closed() -> int:
        """Each pattern with its extent, as the bits of a number."""
        found: dict[frozenset[int], int] = {}
        for at, row in enumerate(sets):
            for pattern, extent in [(row, 0), *((row & old, bits) for old, bits in found.items())]:
                found[pattern] = found.get(pattern, 0) | extent | 1 << at
        return len(found)

    yield Job(
        "a `PatternStructure`",
        lambda: fcamc.PatternStructure(sets, and_).count(min_support=1),
        closed,
    )
    structure = fcamc.PatternStructure(sets, and_)

    def concept() -> tuple[int, ...]:
        pattern = sets[1] & sets[5]
        return tuple(at for at, row in enumerate(sets) if pattern & row == pattern)

    yield Job("its `concept`", lambda: structure.concept(objects=[1, 5]).extent, concept)
