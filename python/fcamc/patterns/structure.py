"""What all pattern structures share: derivations that need no encoding."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import NDArray

from .. import _core, matrices
from ..arguments import one_of
from ..encoded import Encoded
from ..labels import OBJECTS, Selection
from .concepts import Members, PatternConcept, PatternConceptSet
from .keys import key_of


class Described[ConceptT: PatternConcept](Encoded[ConceptT]):
    """Objects with descriptions. The encoding has the same objects, and patterns as attributes.

    A subclass fills in the three abstract methods, and overrides others only to be faster or to
    take more constraints. It is immutable, so its constructor writes its data and `_labels`, from
    `labels.both_axes`, with ``vars(self).update``.
    """

    _CONSTRAINTS: ClassVar[tuple[str, ...]] = ("min_support", "nontrivial")
    _CONCEPT: ClassVar[type[PatternConcept]] = PatternConcept

    def intent(self, objects: Selection) -> Any:
        """The meet of the descriptions of `objects`."""
        return self._meet_of(self._members(objects))

    def extent(self, pattern: Any) -> tuple[Hashable, ...]:
        """The objects whose description fits `pattern`."""
        return self._labels[OBJECTS].where(self._fitting(self._checked(pattern)))

    def concept(self, *, objects: Selection = None, pattern: Any = None) -> ConceptT:
        """The least concept with all of `objects`, or that of all objects that fit `pattern`."""
        axis, given = one_of(objects=objects, pattern=pattern)
        if axis == OBJECTS:
            return self._close(self._members(given))
        return self._concept(np.flatnonzero(self._fitting(self._checked(given))))

    @property
    def top(self) -> ConceptT:
        """The concept of all objects."""
        return self._concept(np.arange(self.shape[OBJECTS]))

    @property
    def bottom(self) -> ConceptT:
        """The least concept, which mostly has no objects."""
        return self._close(self._members(()))

    def _names(self, axis: int) -> Iterable[Hashable]:
        return self._labels[OBJECTS].names if axis == OBJECTS else self._patterns()

    def _members(self, objects: Selection) -> Members:
        return np.array(self._labels[OBJECTS].positions(objects), np.intp)

    def _close(self, members: Members) -> ConceptT:
        return self._concept(np.flatnonzero(self._fitting(self._meet_of(members))))

    def _checked(self, pattern: Any) -> Any:
        """A pattern from the user, as `_fitting` takes it."""
        return pattern

    @abstractmethod
    def _meet_of(self, members: Members) -> Any:
        """The most specific pattern that all `members` fit. `members` may be empty."""

    @abstractmethod
    def _fitting(self, pattern: Any) -> NDArray[np.bool_]:
        """Whether each object fits `pattern`."""

    @abstractmethod
    def _patterns(self) -> Iterable[Hashable]:
        """The attributes of the encoding. Each extent is the set of all that fit some of them."""

    @cached_property
    def _native(self) -> _core.Context:
        extents = list(map(self._fitting, self._patterns()))
        cells = np.array(extents, np.bool_).reshape(len(extents), self.shape[OBJECTS])
        return _core.Context(matrices.from_bools(cells.T))

    def _decode(self, native: _core.Concept) -> Any:
        """The intent of an encoded concept."""
        return self._meet_of(self._native.positions(native, OBJECTS).astype(np.intp))

    def _concept(self, native: _core.Concept | Members) -> ConceptT:
        return cast(ConceptT, self._CONCEPT(self, native))

    def _concept_set(self, native: _core.ConceptSet) -> PatternConceptSet[ConceptT]:
        return PatternConceptSet(self, native)

    def _has_the_cells_of(self, other: Self) -> bool:
        each = np.arange(self.shape[OBJECTS])[:, None]
        ours, theirs = (key_of(list(map(side._meet_of, each))) for side in (self, other))
        return ours == theirs and self._native == other._native
