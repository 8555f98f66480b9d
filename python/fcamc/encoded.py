"""The base of every structure that is not a binary context itself."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

from . import display
from .concept import BaseConcept
from .context import Context
from .labels import ATTRIBUTES, OBJECTS
from .structure import Structure


class Encoded[ConceptT: BaseConcept](Structure[ConceptT]):
    """A subclass sets `_labels` and `_CONSTRAINTS`, and fills in the abstract members.

    The two that matter are `_native`, its encoding, and `_concept`, which decodes a concept. If
    its extents are plain sets of objects, `patterns.structure.Described` supplies both.
    """

    def to_context(self) -> Context:
        """The binary context with the same lattice, and attributes such as ``warm>=0.3``."""
        return self._binary

    @cached_property
    def _binary(self) -> Context:
        return Context._labelled(self._native, self._names(OBJECTS), self._names(ATTRIBUTES))

    @abstractmethod
    def _names(self, axis: int) -> Iterable[Hashable]:
        """The labels of the encoding. They are made only for those who ask."""

    def __getstate__(self) -> dict[str, Any]:
        """What is cached is found again, and the encoding could not be pickled."""
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {display.counted(self.shape[OBJECTS], 'object')}>"
