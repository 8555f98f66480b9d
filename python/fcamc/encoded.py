"""The base of every structure that is not a binary context itself."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterable
from functools import cached_property

from .concept import ConceptT
from .context import Context
from .labels import ATTRIBUTES, OBJECTS
from .structure import Structure


class Encoded(Structure[ConceptT]):
    """A subclass sets `_labels` and `_CONSTRAINTS`, and fills in the abstract members.

    The two that matter are `_native`, its encoding, and `_concept`, which decodes a concept.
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
