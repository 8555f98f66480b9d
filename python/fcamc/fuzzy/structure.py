"""What a fuzzy context shares with its crisply generated families: an encoding by ladders."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .. import _core
from ..arguments import real_number
from ..constraints import Constraints, Least
from ..context import Context
from ..encoded import Encoded
from ..labels import ATTRIBUTES, OBJECTS
from .concepts import FuzzyConcept, FuzzyConceptSet
from .scale import Degrees

if TYPE_CHECKING:
    from .context import FuzzyContext


class Encoding(NamedTuple):
    """Each side decodes from its own ladders or, if it has none, from those of the other side."""

    native: _core.Context
    ladders: tuple[_core.Ladders, _core.Ladders]


class FuzzyStructure(Encoded[FuzzyConcept]):
    """A lattice of fuzzy concepts."""

    _CONSTRAINTS = Context._CONSTRAINTS
    _OTHER_REMEDY = " Rounding with grades= also leaves fewer."
    _table: _core.FuzzyContext

    @property
    @abstractmethod
    def _fuzzy(self) -> FuzzyContext: ...

    @property
    @abstractmethod
    def _encoding(self) -> Encoding: ...

    @abstractmethod
    def _close(self, axis: int, degrees: Degrees) -> FuzzyConcept:
        """The concept of this lattice that a fuzzy set of objects or of attributes leads to."""

    @property
    def top(self) -> FuzzyConcept:
        """The concept that has all objects to degree 1."""
        return self._close(OBJECTS, np.ones(self.shape[OBJECTS]))

    @property
    def bottom(self) -> FuzzyConcept:
        """The concept that has all attributes to degree 1."""
        return self._close(ATTRIBUTES, np.ones(self.shape[ATTRIBUTES]))

    def _names(self, axis: int) -> Iterable[Hashable]:
        if not self._has_ladders(axis):
            return self._labels[axis].names
        values, text = self._encoding.ladders[axis].values, cache(self._fuzzy._scale.text)
        stems = enumerate(self._labels[axis].stems)
        return [f"{stem}>={text(grade)}" for at, stem in stems for grade in values(at)]

    @cached_property
    def _native(self) -> _core.Context:
        return self._encoding.native

    def _has_ladders(self, axis: int) -> bool:
        return self._encoding.ladders[axis].side == axis

    def _decoder(self, axis: int) -> _core.Decoder:
        return self._table.degree_decoder(axis, self._encoding.ladders[axis])

    @property
    def _support(self) -> _core.Decoder:
        return self._size_decoder(OBJECTS)

    def _size_decoder(self, axis: int) -> _core.Decoder:
        return self._table.size_decoder(axis, self._encoding.ladders[axis])

    def _concept(self, native: _core.Concept) -> FuzzyConcept:
        return FuzzyConcept(self, native)

    def _concept_set(self, native: _core.ConceptSet) -> FuzzyConceptSet:
        return FuzzyConceptSet(self, native)

    def _encoded(self, concept: FuzzyConcept) -> _core.Concept | None:
        """A concept of the same fuzzy context may be off the grades, or of another family."""
        ladders = self._encoding.ladders[ATTRIBUTES]
        native = self._native.concept(ladders.side, ladders.reaching(concept._side(ladders.side)))
        return native if self._concept(native) == concept else None

    def _least(self, axis: int, size: float) -> Least:
        if not size:
            return Least(0)
        # A share of the objects is rounded, and a sum that it equals on paper must reach it.
        is_share = not isinstance(size, int)
        least = real_number("size", size) * self.shape[axis] * (1 - 1e-12) if is_share else size
        return self._least_sum(axis, min(least, self.shape[axis] + 1))

    def _least_sum(self, axis: int, least: float) -> Least:
        return Least(0, (self._table.floor(axis, self._encoding.ladders[axis], least),))

    def _containing(self, wanted: Any) -> list[int]:
        """It names attributes that are wanted to degree 1, or maps them to degrees."""
        fuzzy = self._fuzzy
        read = fuzzy._degrees if hasattr(wanted, "keys") else fuzzy._crisp
        degrees = read(ATTRIBUTES, wanted)
        if self._has_ladders(ATTRIBUTES):
            return self._encoding.ladders[ATTRIBUTES].reaching(degrees)
        if (degrees % 1).any():
            raise TypeError('with by="attributes", containing takes no degrees between 0 and 1')
        return np.flatnonzero(degrees).tolist()

    def _counter_examples(self, given: Constraints) -> _core.Context | None:
        others = self._fuzzy._with_our_columns(given)
        if others is None:
            return None
        if not self._has_ladders(ATTRIBUTES):
            raise TypeError('with by="attributes", avoiding is no constraint')
        return _core.Context(others._table.encode_rows(self._encoding.ladders[ATTRIBUTES]))
