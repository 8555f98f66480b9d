"""A single concept: what those of all structures share, and that of a binary context."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from . import _core, display
from .frozen import Frozen
from .labels import ATTRIBUTES, OBJECTS

if TYPE_CHECKING:
    from .concept_set import ConceptSet
    from .context import Context
    from .structure import Structure

#: The headings for `BaseConcept._summary`.
COLUMNS = ("support", "intent", "extent")


class BaseConcept(Frozen, ABC):
    """An ``extent`` and an ``intent`` that derive each other.

    Concepts are ordered by extent, so ``c <= d`` says that ``c`` is the more special one;
    ``c | d`` is their join and ``c & d`` their meet.
    """

    _context: Structure[Any]

    @property
    def context(self) -> Structure[Self]:
        """The context or other structure that this is a concept of."""
        return self._context

    @property
    @abstractmethod
    def support(self) -> float:
        """The size of the extent."""

    def upper_neighbors(self) -> ConceptSet[Self]:
        """The concepts just above this one, largest first. No lattice is built."""
        return self._context._neighbors(self, OBJECTS)

    def lower_neighbors(self) -> ConceptSet[Self]:
        """The concepts just below this one, largest first. No lattice is built."""
        return self._context._neighbors(self, ATTRIBUTES)

    def __or__(self, other: Self) -> Self:
        return self._join(other) if self._mixes_with(other) else NotImplemented

    def __and__(self, other: Self) -> Self:
        return self._meet(other) if self._mixes_with(other) else NotImplemented

    def __le__(self, other: Self) -> bool:
        return self._is_below(other) if self._mixes_with(other) else NotImplemented

    def __lt__(self, other: Self) -> bool:
        if not self._mixes_with(other):
            return NotImplemented
        return self._is_below(other) and self._key != other._key

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._key == other._key and other._is_of(self._context)

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        sides = f"extent {self._shown(OBJECTS)}, intent {self._shown(ATTRIBUTES)}"
        return f"<{type(self).__name__}: {sides}>"

    def _repr_html_(self) -> str:
        return display.html_table(type(self).__name__, COLUMNS, [self._summary()])

    def _summary(self) -> tuple[float, str, str]:
        return self.support, self._shown(ATTRIBUTES), self._shown(OBJECTS)

    def _mixes_with(self, other: object) -> bool:
        if isinstance(other, BaseConcept):
            other._check_is_of(self._context)
        return isinstance(other, BaseConcept)

    def _is_of(self, context: Structure[Any]) -> bool:
        return self._context is context or self._context == context

    def _check_is_of(self, context: Structure[Any]) -> None:
        if not self._is_of(context):
            raise ValueError(
                f"concepts of different contexts cannot be mixed: {self._context} and {context}"
            )

    @abstractmethod
    def _find_in(self, context: Structure[Any]) -> _core.Concept | None:
        """This concept in the encoding of `context`, if that has it."""

    def _native_in(self, context: Structure[Any]) -> _core.Concept:
        self._check_is_of(context)
        native = self._find_in(context)
        if native is None:
            raise ValueError(f"{self} is not in the lattice of {context}")
        return native

    @property
    @abstractmethod
    def _key(self) -> Hashable:
        """What tells the concepts of one structure apart."""

    @abstractmethod
    def _is_below(self, other: Self) -> bool: ...
    @abstractmethod
    def _join(self, other: Self) -> Self: ...
    @abstractmethod
    def _meet(self, other: Self) -> Self: ...
    @abstractmethod
    def _shown(self, axis: int) -> str: ...


class Concept(BaseConcept):
    """A set of objects and all the attributes they share, such that no other object has them all.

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

    @cached_property
    def extent(self) -> tuple[Hashable, ...]:
        """The labels of the objects, in the order of the context."""
        return self._side(OBJECTS)

    @cached_property
    def intent(self) -> tuple[Hashable, ...]:
        """The labels of the attributes, in the order of the context."""
        return self._side(ATTRIBUTES)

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

    @property
    def _key(self) -> Hashable:
        return self._native

    def _find_in(self, context: Structure[Any]) -> _core.Concept | None:
        return self._native if self._is_of(context) else None

    def _is_below(self, other: Concept) -> bool:
        return self._native <= other._native

    def _join(self, other: Self) -> Self:
        return type(self)(self._context, self._context._native.join(self._native, other._native))

    def _meet(self, other: Self) -> Self:
        return type(self)(self._context, self._context._native.meet(self._native, other._native))

    def _shown(self, axis: int) -> str:
        context = self._context
        return context._labels[axis].shown(context._native.positions(self._native, axis))

    def _side(self, axis: int) -> tuple[Hashable, ...]:
        context = self._context
        return context._native.members(self._native, axis, context._labels[axis].given)

    def _members(self, axis: int) -> tuple[int, ...]:
        return self._context._native.members(self._native, axis)

    def __reduce__(self) -> tuple[Any, ...]:
        axis = self._context._native.narrow
        return _unpickle, (self._context, axis, self._members(axis))


def _unpickle(context: Context, axis: int, members: Sequence[int]) -> Concept:
    return Concept(context, context._native.concept(axis, members))
