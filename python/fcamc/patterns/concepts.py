"""Pattern concepts, one at a time and in bulk."""

from __future__ import annotations

import reprlib
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..concept import BaseConcept
from ..concept_set import ConceptSet
from ..labels import OBJECTS

if TYPE_CHECKING:
    from ..structure import Structure
    from .structure import Described

#: The positions of some objects.
type Members = NDArray[np.intp]


class PatternConcept(BaseConcept):
    """Some objects and the meet of their descriptions, such that no other object fits that."""

    _context: Described[Any]

    def __init__(self, context: Described[Any], source: _core.Concept | Members) -> None:
        """`source` is the encoded concept, or the extent. Each gives the other on demand."""
        name = "_native" if isinstance(source, _core.Concept) else "_members"
        vars(self).update({"_context": context, name: source})

    @cached_property
    def extent(self) -> tuple[Hashable, ...]:
        """The labels of the objects, in the order of the structure."""
        return self._context._labels[OBJECTS].at(self._members.tolist())

    @cached_property
    def intent(self) -> Any:
        """The pattern."""
        if "_native" in vars(self):
            return self._context._decode(self._native)
        return self._context._meet_of(self._members)

    @cached_property
    def support(self) -> int:
        """The number of objects."""
        if "_native" in vars(self):
            return self._context._native.size(self._native, OBJECTS)
        return len(self._members)

    def add_object(self, label: Hashable) -> Self:
        """The least concept above this one that has the object."""
        added = np.append(self._members, self._context._labels[OBJECTS].position(label))
        closed: Self = self._context._close(added)
        return closed

    @cached_property
    def _members(self) -> Members:
        return self._context._native.positions(self._native, OBJECTS).astype(np.intp)

    @cached_property
    def _native(self) -> _core.Concept:
        return self._context._native.concept(OBJECTS, self._members.tolist())

    @cached_property
    def _key(self) -> Hashable:
        return self._members.tobytes()

    def _find_in(self, context: Structure[Any]) -> _core.Concept | None:
        return self._native if self._is_of(context) else None

    def _shared_with(self, other: Self) -> Members:
        return np.intersect1d(self._members, other._members, assume_unique=True)

    def _is_below(self, other: Self) -> bool:
        return len(self._shared_with(other)) == len(self._members)

    def _join(self, other: Self) -> Any:
        return self._context._close(np.concatenate([self._members, other._members]))

    def _meet(self, other: Self) -> Self:
        return type(self)(self._context, self._shared_with(other))

    def _shown(self, axis: int) -> str:
        if axis == OBJECTS:
            return self._context._labels[OBJECTS].shown(self._members)
        return self._shown_intent()

    def _shown_intent(self) -> str:
        return reprlib.repr(self.intent)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._context, self._members)


class PatternConceptSet[ConceptT: PatternConcept](ConceptSet[ConceptT]):
    """A `ConceptSet` whose intents are patterns."""

    _context: Described[ConceptT]

    @property
    def intent_sizes(self) -> NoReturn:
        """Raises `TypeError`."""
        raise TypeError("a pattern is no set of attributes, so intent_sizes has no meaning here")

    def intents(self) -> Any:
        """A list with the pattern of each concept."""
        return [self._context._decode(self._native.get(at)) for at in range(len(self))]

    def _each_intent(self) -> NDArray[Any]:
        return np.fromiter(self.intents(), object, len(self))
