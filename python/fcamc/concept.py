"""A single formal concept."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _core, display
from .frozen import Frozen
from .labels import ATTRIBUTES, OBJECTS

if TYPE_CHECKING:
    from .concept_set import ConceptSet
    from .context import Context


class Concept(Frozen):
    """A set of objects and all the attributes they share, such that no other object has them all.

    Concepts come from a `Context`. They are ordered by extent, so ``c <= d`` says that ``c`` is
    the more special one; ``c | d`` is their join and ``c & d`` their meet.

    Examples
    --------
    >>> ctx = Context.from_transactions({"duck": ["flies", "swims"], "owl": ["flies", "hunts"]})
    >>> duck = ctx.concept(objects="duck")
    >>> duck.add_object("owl")
    <Concept: extent {'duck', 'owl'}, intent {'flies'}>
    >>> duck <= ctx.top
    True
    """

    _context: Context
    _native: _core.Concept

    def __init__(self, context: Context, native: _core.Concept) -> None:
        vars(self).update(_context=context, _native=native)

    @property
    def context(self) -> Context:
        """The context that this is a concept of."""
        return self._context

    @cached_property
    def extent(self) -> tuple[Hashable, ...]:
        """The labels of the objects, in the order of the context."""
        return self._context._labels[OBJECTS].at(self._members(OBJECTS))

    @cached_property
    def intent(self) -> tuple[Hashable, ...]:
        """The labels of the attributes, in the order of the context."""
        return self._context._labels[ATTRIBUTES].at(self._members(ATTRIBUTES))

    @cached_property
    def support(self) -> int:
        """The number of objects."""
        return self._context._native.size(self._native, OBJECTS)

    def add_object(self, label: Hashable) -> Concept:
        """The Close-by-One step up: the least concept above this one that has the object."""
        return self._step(OBJECTS, label)

    def add_attribute(self, label: Hashable) -> Concept:
        """The Close-by-One step down: the greatest concept below this one with the attribute."""
        return self._step(ATTRIBUTES, label)

    def _step(self, axis: int, label: Hashable) -> Concept:
        position = self._context._labels[axis].position(label)
        return Concept(self._context, self._context._native.step(self._native, axis, position))

    def upper_neighbors(self) -> ConceptSet:
        """The concepts just above this one, largest support first. No lattice is built."""
        return self._context._neighbors(self, OBJECTS)

    def lower_neighbors(self) -> ConceptSet:
        """The concepts just below this one, largest support first. No lattice is built."""
        return self._context._neighbors(self, ATTRIBUTES)

    def __or__(self, other: Concept) -> Concept:
        if not isinstance(other, Concept):
            return NotImplemented
        joined = self._context._native.join(self._native, other._native_in(self._context))
        return Concept(self._context, joined)

    def __and__(self, other: Concept) -> Concept:
        if not isinstance(other, Concept):
            return NotImplemented
        met = self._context._native.meet(self._native, other._native_in(self._context))
        return Concept(self._context, met)

    def __le__(self, other: Concept) -> bool:
        if not isinstance(other, Concept):
            return NotImplemented
        return self._native <= other._native_in(self._context)

    def __lt__(self, other: Concept) -> bool:
        if not isinstance(other, Concept):
            return NotImplemented
        return self._native < other._native_in(self._context)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Concept):
            return NotImplemented
        return self._native == other._native and self._context == other._context

    def __hash__(self) -> int:
        return hash(self._native)

    def __reduce__(self) -> tuple[Any, ...]:
        axis = self._context._native.narrow
        return _unpickle, (self._context, axis, self._members(axis))

    def __repr__(self) -> str:
        return f"<Concept: extent {self._shown(OBJECTS)}, intent {self._shown(ATTRIBUTES)}>"

    def _repr_html_(self) -> str:
        return display.html_table("Concept", COLUMNS, [self._summary()])

    def _summary(self) -> tuple[int, str, str]:
        return self.support, self._shown(ATTRIBUTES), self._shown(OBJECTS)

    def _shown(self, axis: int) -> str:
        members = self._members(axis)
        first = self._context._labels[axis].at(members[: display.MOST_LABELS])
        return "{" + display.listing(map(repr, first), len(members)) + "}"

    def _members(self, axis: int) -> list[int]:
        return self._context._native.members(self._native, axis)

    def _native_in(self, context: Context) -> _core.Concept:
        if self._context != context:
            raise ValueError(
                f"concepts of different contexts cannot be mixed: {self._context} and {context}"
            )
        return self._native


#: The headings for `Concept._summary`.
COLUMNS = ("support", "intent", "extent")


def _unpickle(context: Context, axis: int, members: list[int]) -> Concept:
    return Concept(context, context._native.concept(axis, members))
