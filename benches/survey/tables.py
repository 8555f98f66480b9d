"""Fuzzy contexts, intervals, scaling and the Dunn index."""

import pickle
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.spatial.distance import cdist, pdist

import fcamc

from .inputs import Input
from .jobs import Job

_SHORT_CHAIN = fcamc.Monotonic(3, p_object=0.99)


def jobs(data: Input) -> Iterator[Job]:
    yield from _fuzzy(data)
    yield from _intervals(data)
    yield Job("`scale`", lambda: fcamc.scale(data.mixed), lambda: _scaled(data.mixed))
    points = data.points
    labels = np.digitize(points.sum(axis=1), np.quantile(points.sum(axis=1), [0.4, 0.6, 0.8]))
    yield Job(
        "`dunn_index`",
        lambda: np.array(fcamc.dunn_index(points, labels)),
        lambda: np.array(_dunn([points[labels == each] for each in np.unique(labels)])),
    )


def _fuzzy(data: Input) -> Iterator[Job]:
    degrees = data.degrees

    def checked() -> object:
        assert ((degrees >= 0) & (degrees <= 1)).all()
        return degrees.copy(), np.unique(degrees)

    def intent(extent: NDArray[Any]) -> NDArray[Any]:
        return np.asarray((1 - extent[:, None] + degrees).min(axis=0, initial=1))

    def extent(intent: NDArray[Any]) -> NDArray[Any]:
        return np.asarray((1 - intent + degrees).min(axis=1, initial=1))

    fuzzy, some = fcamc.FuzzyContext(degrees, "lukasiewicz"), degrees[:, 0].copy()
    yield Job("`FuzzyContext`", lambda: fcamc.FuzzyContext(degrees, "lukasiewicz"), checked)
    yield Job("a fuzzy `intent`", lambda: fuzzy.intent(some), lambda: intent(some))
    yield Job("a fuzzy `extent`", lambda: fuzzy.extent(degrees[1]), lambda: extent(degrees[1]))
    yield Job("`cut`", lambda: fuzzy.cut(0.5), lambda: fcamc.Context(degrees >= 0.5))
    concepts = fuzzy.crisply_generated().sample(50, _SHORT_CHAIN, seed=1).concepts
    intents = concepts.intents()
    yield Job("fuzzy `extents`", concepts.extents, lambda: np.array(list(map(extent, intents))))


def _intervals(data: Input) -> Iterator[Job]:
    numbers = data.numbers

    def hull(rows: Any) -> NDArray[Any]:
        return np.stack([numbers[rows].min(axis=0), numbers[rows].max(axis=0)], axis=1)

    def inside(box: NDArray[Any]) -> tuple[int, ...]:
        is_inside = ((box[:, 0] <= numbers) & (numbers <= box[:, 1])).all(axis=1)
        return tuple(np.flatnonzero(is_inside).tolist())

    def binned() -> object:
        ends = np.quantile(numbers, np.linspace(0, 1, 9), axis=0).T
        return [own[own.searchsorted(x)] for own, x in zip(ends, numbers.T, strict=True)]

    exact = fcamc.IntervalStructure(numbers)
    yield Job("`IntervalStructure` in bins", lambda: fcamc.IntervalStructure(numbers, 8), binned)
    yield Job(
        "an interval `concept`",
        lambda: exact.concept(objects=[1, 3, 5]).extent,
        lambda: inside(hull([1, 3, 5])),
    )
    yield Job(
        "pickling intervals",
        lambda: pickle.loads(pickle.dumps(fcamc.IntervalStructure(numbers))),
        lambda: pickle.loads(pickle.dumps(numbers.copy())),
    )
    numbers = data.degrees
    concepts = fcamc.IntervalStructure(numbers).sample(200, _SHORT_CHAIN, 1, min_support=1).concepts
    extents = np.split((found := concepts.extents()).indices, found.indptr[1:-1])
    yield Job("interval `intents`", concepts.intents, lambda: np.array(list(map(hull, extents))))
    yield Job(
        "a loop over those",
        lambda: np.array([concept.intent for concept in concepts]),
        lambda: np.array(list(map(hull, extents))),
    )


def _scaled(table: pd.DataFrame) -> object:
    """Interordinal scales with 16 bins and nominal ones, with their names."""
    parts, names = [], []
    for heading, column in table.items():
        if column.dtype.kind == "f":
            values = column.to_numpy()
            ends = np.unique(np.quantile(values, np.linspace(0, 1, 17)))
            parts += [values <= ends[1:, None], values >= ends[:-1, None]]
            names += [f"{heading}{sign}{end}" for sign in ("<=", ">=") for end in ends.tolist()[1:]]
        else:
            codes, words = column.factorize(sort=True)
            parts.append(codes == np.arange(len(words))[:, None])
            names += [f"{heading}={word}" for word in words]
    return fcamc.Context(np.concatenate(parts).T, attributes=names)


def _dunn(clusters: list[NDArray[Any]]) -> float:
    pairs = ((a, b) for at, a in enumerate(clusters) for b in clusters[:at])
    diameter = max(pdist(cluster).max(initial=0) for cluster in clusters)
    return float(min(cdist(a, b).min() for a, b in pairs) / diameter)
