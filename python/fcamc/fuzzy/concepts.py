"""Fuzzy concepts, one at a time and in bulk."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core, display, frames
from ..concept import BaseConcept
from ..concept_set import MAX_BYTES, ConceptSet
from ..frozen import read_only
from ..labels import ATTRIBUTES, OBJECTS
from .scale import Degrees

if TYPE_CHECKING:
    import pandas as pd

    from ..structure import Structure
    from .structure import FuzzyStructure


class FuzzyConcept(BaseConcept):
    """A degree for each object and for each attribute, such that each side derives the other.

    The concepts of a fuzzy context mix with its crisply generated ones, which are among them.

    Examples
    --------
    >>> fz = FuzzyContext([[0.1, 0.6, 0.5], [1, 0.2, 0.4], [0.8, 0.3, 0]], "lukasiewicz")
    >>> concept = fz.concept(objects=[0, 1, 0])
    >>> concept.extent, concept.intent, concept.support
    (array([0.1, 1. , 0.6]), array([1. , 0.2, 0.4]), 1.7)
    """

    _context: FuzzyStructure
    #: Only a concept that came from the engine has it.
    _native: _core.Concept

    def __init__(self, context: FuzzyStructure, source: _core.Concept | Degrees) -> None:
        """`source` is the encoded concept, or the intent."""
        if isinstance(source, _core.Concept):
            vars(self).update(_context=context, _native=source)
        else:
            vars(self).update(_context=context, intent=read_only(source + 0.0))

    @cached_property
    def extent(self) -> Degrees:
        """The degree of each object, in the order of the context."""
        return read_only(self._context._table.derive(ATTRIBUTES, self.intent))

    @cached_property
    def intent(self) -> Degrees:
        """The degree of each attribute, in the order of the context."""
        return read_only(
            self._context._decoder(ATTRIBUTES).one(self._context._native, self._native)
        )

    @cached_property
    def support(self) -> float:
        """The sum of the degrees of the extent."""
        return self._context._table.size(self.extent)

    def add_object(self, label: Hashable) -> FuzzyConcept:
        """The least concept above this one that has the object to degree 1."""
        return self._step(OBJECTS, label)

    def add_attribute(self, label: Hashable) -> FuzzyConcept:
        """The greatest concept below this one that has the attribute to degree 1."""
        return self._step(ATTRIBUTES, label)

    def _step(self, axis: int, label: Hashable) -> FuzzyConcept:
        degrees = self._side(axis).copy()
        degrees[self._context._labels[axis].position(label)] = 1
        return self._context._close(axis, degrees)

    def _side(self, axis: int) -> Degrees:
        return self.extent if axis == OBJECTS else self.intent

    @cached_property
    def _key(self) -> Hashable:
        return self.intent.tobytes()

    def _is_below(self, other: Self) -> bool:
        return bool((self.intent >= other.intent).all())

    def _join(self, other: Self) -> Any:
        return self._intersect(ATTRIBUTES, other)

    def _meet(self, other: Self) -> Any:
        return self._intersect(OBJECTS, other)

    def _intersect(self, axis: int, other: Self) -> FuzzyConcept:
        """Concepts of different families meet and join among all fuzzy concepts."""
        family = self._context if self._context == other._context else self._context._fuzzy
        return family._close(axis, np.minimum(self._side(axis), other._side(axis)))

    def _is_of(self, context: Structure[Any]) -> bool:
        return self._context._fuzzy == getattr(context, "_fuzzy", None)

    def _find_in(self, context: Any) -> _core.Concept | None:
        if "_native" in vars(self) and self._context == context:
            return self._native
        return context._encoded(self) if self._is_of(context) else None

    def _shown(self, axis: int) -> str:
        degrees, text = self._side(axis), self._context._fuzzy._scale.text
        members = np.flatnonzero(degrees)
        first = members[: display.MOST_LABELS].tolist()
        pairs = zip(self._context._labels[axis].at(first), degrees[first], strict=True)
        return "{" + display.listing((f"{a!r}: {text(b)}" for a, b in pairs), len(members)) + "}"

    def __reduce__(self) -> tuple[Any, ...]:
        return FuzzyConcept, (self._context, self.intent)


class FuzzyConceptSet(ConceptSet[FuzzyConcept]):
    """A `ConceptSet` that decodes to degrees. An array of them may take 2 GB."""

    _context: FuzzyStructure

    @cached_property
    def supports(self) -> Degrees:
        """The sum of the degrees of each extent."""
        return self._sizes(OBJECTS)

    @cached_property
    def intent_sizes(self) -> Degrees:
        """The sum of the degrees of each intent."""
        return self._sizes(ATTRIBUTES)

    def extents(self) -> Degrees:
        """An array with a row for each concept and a column for each object."""
        return read_only(self._degrees(OBJECTS))

    def intents(self) -> Degrees:
        """An array with a row for each concept and a column for each attribute."""
        return read_only(self._degrees(ATTRIBUTES))

    def to_frame(self, extents: bool = False) -> pd.DataFrame:
        """A row for each concept, with its ``intent``, ``support`` and, if asked, ``extent``.

        ``frame["intent"]`` has a column for each attribute; ``frame["extent"]``, for each object.
        """
        objects, attributes = self._context._labels
        extent = {"extent": (self._degrees(OBJECTS), objects)} if extents else {}
        intent = self._degrees(ATTRIBUTES), attributes
        return frames.nested(intent=intent, support=self.supports, **extent)

    def delta(self, **_: object) -> NoReturn:
        """Raises `TypeError`."""
        raise TypeError("delta counts whole objects, so it has no meaning for fuzzy concepts")

    def stability(self, **_: object) -> NoReturn:
        """Raises `TypeError`."""
        raise TypeError("stability counts whole objects, so it has no meaning for fuzzy concepts")

    def _each_intent(self) -> NDArray[Any]:
        return np.fromiter(self.intents(), object, len(self))

    def _degrees(self, axis: int) -> Degrees:
        values = self._context._decoder(axis).all(self._native, MAX_BYTES)
        return values.reshape(len(self), self._context.shape[axis])

    def _sizes(self, axis: int) -> Degrees:
        return read_only(self._context._size_decoder(axis).all(self._native, MAX_BYTES))
