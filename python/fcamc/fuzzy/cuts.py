"""The cuts of a fuzzy context, and how their concepts relate to the crisply generated ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..arguments import thread_count
from ..concept import Concept
from ..concept_set import MAX_BYTES
from ..labels import ATTRIBUTES, OBJECTS, Selection
from ..progress import Progress
from .concepts import FuzzyConcept
from .generated import CrisplyGenerated
from .proto import ProtoConcept, ProtoConcepts
from .scale import Degrees

if TYPE_CHECKING:
    from .context import FuzzyContext


def cells_from(fuzzy: FuzzyContext, level: float) -> _core.Matrix:
    if level > 0:
        return fuzzy._table.cut(level)
    height, width = fuzzy.shape
    return _core.Matrix.from_columns_of_runs(
        height, width, [np.full(height, end, np.uint32) for end in (0, width)]
    )


def search(
    fuzzy: FuzzyContext,
    min_level: float,
    containing: Selection,
    threads: int | None,
    progress: bool | None,
) -> ProtoConcepts:
    wanted = fuzzy._labels[ATTRIBUTES].positions(containing)
    level, threads = fuzzy._scale.level("min_level", min_level), thread_count(threads)
    with Progress(None, "concepts", progress) as report:
        parts = fuzzy._table.proto_concepts(level, wanted, MAX_BYTES, threads, report)
    return ProtoConcepts._of(fuzzy, *parts)


def derive(fuzzy: FuzzyContext, axis: int, members: NDArray[np.bool_]) -> Degrees:
    """The least degree that `members` have with each element of the other side."""
    return fuzzy._table.derive(axis, members.astype(np.float64))


def at_its_highest(fuzzy: FuzzyContext, concept: Concept) -> ProtoConcept:
    if not isinstance(concept, Concept):
        raise TypeError(f"expected a Concept of a cut, not {concept!r}")
    if concept._context._labels == fuzzy._labels:
        extent, intent = (
            np.isin(np.arange(size), concept._members(axis))
            for axis, size in enumerate(fuzzy.shape)
        )
        least = derive(fuzzy, OBJECTS, extent)
        level = float(least[intent].min(initial=1))
        is_closed = np.array_equal(derive(fuzzy, ATTRIBUTES, intent) >= level, extent)
        if is_closed and np.array_equal(least >= level, intent):
            return ProtoConcept(concept.extent, concept.intent, level)
    raise ValueError(f"{concept} is no concept of a cut of {fuzzy}")


def of_generated(fuzzy: FuzzyContext, concept: FuzzyConcept) -> list[ProtoConcept]:
    if not isinstance(concept, FuzzyConcept):
        raise TypeError(f"expected a crisply generated FuzzyConcept, not {concept!r}")
    concept._check_is_of(fuzzy)
    family = concept._context
    for axis in [family._axis] if isinstance(family, CrisplyGenerated) else [ATTRIBUTES, OBJECTS]:
        degrees = concept._side(1 - axis)
        if np.array_equal(derive(fuzzy, axis, concept._side(axis) == 1), degrees):
            distinct, counts = np.unique(degrees, return_counts=True)
            _core.check_room(8 * int(counts[::-1].cumsum().sum()))
            levels = distinct[::-1].tolist()
            return [_with_closed(fuzzy, 1 - axis, degrees >= level, level) for level in levels]
    raise ValueError(f"{concept} is not crisply generated")


def _with_closed(
    fuzzy: FuzzyContext, axis: int, members: NDArray[np.bool_], level: float
) -> ProtoConcept:
    sides = {axis: members, 1 - axis: derive(fuzzy, axis, members) >= level}
    extent, intent = (fuzzy._labels[at].where(sides[at]) for at in (OBJECTS, ATTRIBUTES))
    return ProtoConcept(extent, intent, level)
