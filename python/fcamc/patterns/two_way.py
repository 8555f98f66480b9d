"""Two-way pattern structures, where both sides are patterns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np

from ..arguments import one_of
from ..fuzzy import FuzzyContext
from ..fuzzy.scale import Degrees
from ..labels import ATTRIBUTES, OBJECTS
from .keys import key_of


class TwoWayConcept(NamedTuple):
    """An element of the first lattice and one of the second that derive each other."""

    extent: Any
    intent: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple) and key_of(tuple(self)) == key_of(tuple(other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(key_of(tuple(self)))


@dataclass(frozen=True)
class TwoWayPatternStructure:
    """Two lattices, each of whose elements is described by some elements of the other.

    It has derivations and closure, but no binary encoding, so it cannot list or sample.

    Parameters
    ----------
    delta1, delta2 : callable
        `delta1` takes an element of the first lattice, and returns one or more of the second.
        `delta2` does the reverse.
    meet1, meet2 : callable
        The meet of two elements of the first lattice, and of the second.

    Examples
    --------
    >>> fz = FuzzyContext([[0.1, 0.6], [1, 0.2]], "lukasiewicz")
    >>> TwoWayPatternStructure.from_fuzzy(fz).concept(extent=[0, 1])
    TwoWayConcept(extent=array([0.1, 1. ]), intent=array([1. , 0.2]))
    """

    delta1: Callable[[Any], Iterable[Any]]
    delta2: Callable[[Any], Iterable[Any]]
    meet1: Callable[[Any, Any], Any]
    meet2: Callable[[Any, Any], Any]

    def __post_init__(self) -> None:
        for name, function in vars(self).items():
            if not callable(function):
                raise TypeError(f"{name} must be a function, not {function!r}")

    @classmethod
    def from_fuzzy(cls, fuzzy: FuzzyContext) -> TwoWayPatternStructure:
        """The structure on fuzzy sets whose concepts are those of `fuzzy`.

        A fuzzy set of objects is described by their rows, each shifted by the object's degree.
        """
        if not isinstance(fuzzy, FuzzyContext):
            raise TypeError(f"expected a FuzzyContext, not {type(fuzzy).__name__}")
        rows, columns = (partial(_shifted, fuzzy, axis) for axis in (OBJECTS, ATTRIBUTES))
        return cls(rows, columns, np.minimum, np.minimum)

    def intent(self, extent: Any) -> Any:
        """The meet of the descriptions of an element of the first lattice."""
        return _meet_of(self.meet2, self.delta1(extent), "delta1")

    def extent(self, intent: Any) -> Any:
        """The meet of the descriptions of an element of the second lattice."""
        return _meet_of(self.meet1, self.delta2(intent), "delta2")

    def concept(self, *, extent: Any = None, intent: Any = None) -> TwoWayConcept:
        """The closure of an element of the first lattice, or of the second.

        It raises `ValueError` if deriving once more changes it, as no Galois connection does.
        """
        axis, given = one_of(extent=extent, intent=intent)
        there, back = (self.intent, self.extent) if axis == OBJECTS else (self.extent, self.intent)
        derived = there(given)
        closed = back(derived)
        if key_of(there(closed)) != key_of(derived):
            raise ValueError(
                f"delta1 and delta2 form no Galois connection: {given!r} derives {derived!r}, "
                f"but its closure {closed!r} does not"
            )
        return TwoWayConcept(closed, derived) if axis == OBJECTS else TwoWayConcept(derived, closed)


def _meet_of(meet: Callable[[Any, Any], Any], descriptions: Iterable[Any], name: str) -> Any:
    rest, nothing = iter(descriptions), object()
    if (first := next(rest, nothing)) is nothing:
        raise ValueError(f"{name} returned nothing; for no description, return the lattice's top")
    return reduce(meet, rest, first)


def _shifted(fuzzy: FuzzyContext, axis: int, given: Any) -> Iterator[Degrees]:
    degrees = fuzzy._degrees(axis, given)
    for member in range(max(len(degrees), 1)):
        yield fuzzy._table.derive(axis, degrees * (np.arange(len(degrees)) == member))
