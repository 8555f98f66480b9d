"""Interval concepts: boxes, and the objects in them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import display, frames
from ..concept_set import MAX_BYTES
from ..labels import ATTRIBUTES, OBJECTS
from .concepts import PatternConcept, PatternConceptSet

if TYPE_CHECKING:
    import pandas as pd

    from .intervals import IntervalStructure


class IntervalConcept(PatternConcept):
    """Some objects and the least box around them, such that no other object lies in it.

    The ``intent`` has a row ``[low, high]`` for each column. Without objects, that is
    ``[inf, -inf]``.
    """

    _context: IntervalStructure

    def _shown_intent(self) -> str:
        if not self.support:
            return "empty"
        names = self._context._labels[ATTRIBUTES].names[: display.MOST_LABELS]
        sides = map(self._context._text, range(len(names)), self.intent[: len(names)], strict=True)
        pairs = (f"{name!r}: {side}" for name, side in zip(names, sides, strict=True))
        return "{" + display.listing(pairs, len(self.intent)) + "}"


class IntervalConceptSet(PatternConceptSet[IntervalConcept]):
    """A `ConceptSet` that decodes to bounds. An array of them may take 2 GB."""

    _context: IntervalStructure

    def intents(self) -> NDArray[Any]:
        """An array of shape (concepts, columns, 2), with the low and the high bounds."""
        return self._context._bounds(self._context._decoder.all(self._native, MAX_BYTES))

    def to_frame(self, extents: bool = False) -> pd.DataFrame:
        """A row for each concept, with its ``low``, ``high``, ``support`` and maybe ``extent``.

        ``frame["low"]`` and ``frame["high"]`` have the columns of the data.
        """
        bounds, columns = self.intents().copy(), self._context._labels[ATTRIBUTES]
        extent = {"extent": self._label_tuples(OBJECTS)} if extents else {}
        low, high = (bounds[..., 0], columns), (bounds[..., 1], columns)
        return frames.nested(low=low, high=high, support=self.supports, **extent)


def is_crisply_closed(concept: IntervalConcept) -> bool:
    """Whether the extent of an interval concept is crisply closed, with the data read as degrees.

    It is when no row outside it is at or above all its lower bounds. An empty extent is when no
    row is all ones.

    Examples
    --------
    >>> iv = IntervalStructure([[0.2, 0.3], [0.5, 0.9]])
    >>> is_crisply_closed(iv.concept(objects=0)), is_crisply_closed(iv.concept(objects=1))
    (False, True)
    """
    if not isinstance(concept, IntervalConcept):
        raise TypeError(f"expected a concept of an IntervalStructure, not {concept!r}")
    above = np.full(concept.intent.shape, np.inf)
    above[:, 0] = concept.intent[:, 0] if concept.support else 1
    return int(concept._context._fitting(above).sum()) == concept.support
