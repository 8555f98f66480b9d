"""What all pattern structures share: derivations that need no encoding."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..arguments import one_of
from ..encoded import Encoded
from ..labels import OBJECTS, Selection
from .concepts import Members, PatternConcept

_Concept = TypeVar("_Concept", bound=PatternConcept)


class Described(Encoded[_Concept]):
    """Objects with descriptions. The encoding has the same objects, and patterns as attributes."""

    def intent(self, objects: Selection) -> Any:
        """The meet of the descriptions of `objects`."""
        return self._meet_of(self._members(objects))

    def extent(self, pattern: Any) -> tuple[Hashable, ...]:
        """The objects whose description fits `pattern`."""
        return self._labels[OBJECTS].where(self._fitting(self._checked(pattern)))

    def concept(self, *, objects: Selection = None, pattern: Any = None) -> _Concept:
        """The least concept with all of `objects`, or that of all objects that fit `pattern`."""
        axis, given = one_of(objects=objects, pattern=pattern)
        if axis == OBJECTS:
            return self._close(self._members(given))
        return self._concept(np.flatnonzero(self._fitting(self._checked(given))))

    @property
    def top(self) -> _Concept:
        """The concept of all objects."""
        return self._concept(np.arange(self.shape[OBJECTS]))

    @property
    def bottom(self) -> _Concept:
        """The least concept, which mostly has no objects."""
        return self._close(self._members(()))

    def _names(self, axis: int) -> Iterable[Hashable]:
        return self._labels[OBJECTS].names if axis == OBJECTS else self._patterns()

    def _members(self, objects: Selection) -> Members:
        return np.array(self._labels[OBJECTS].positions(objects), np.intp)

    def _close(self, members: Members) -> _Concept:
        return self._concept(np.flatnonzero(self._fitting(self._meet_of(members))))

    def _checked(self, pattern: Any) -> Any:
        """A pattern from the user, as `_fitting` takes it."""
        return pattern

    @abstractmethod
    def _meet_of(self, members: Members) -> Any: ...

    @abstractmethod
    def _fitting(self, pattern: Any) -> NDArray[np.bool_]: ...

    @abstractmethod
    def _patterns(self) -> Iterable[Hashable]:
        """The attributes of the encoding."""

    @abstractmethod
    def _decode(self, native: _core.Concept) -> Any:
        """The intent of an encoded concept."""

    @abstractmethod
    def _concept(self, native: _core.Concept | Members) -> _Concept: ...
