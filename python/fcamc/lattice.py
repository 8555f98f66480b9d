"""Concepts with the cover edges between them."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import display, graphs
from .concept import BaseConcept
from .frozen import ArrayRecord
from .labels import ATTRIBUTES, OBJECTS

if TYPE_CHECKING:
    import networkx as nx
    from matplotlib.axes import Axes

    from .concept_set import ConceptSet


@dataclass(frozen=True, repr=False, eq=False)
class Lattice[ConceptT: BaseConcept](ArrayRecord):
    """The order of some concepts. Unless they are all of them, it need not be a lattice.

    Attributes
    ----------
    concepts : ConceptSet
        The concepts, each once.
    edges : ndarray of shape (k, 2)
        The indices of each lower and upper concept with none of `concepts` between them.

    Examples
    --------
    >>> lattice = Context.from_transactions({"x": ["a"], "y": ["a", "b"]}).lattice()
    >>> lattice.edges.tolist(), lattice.attribute_labels, lattice.object_labels
    ([[1, 0]], (('a',), ('b',)), (('x',), ('y',)))
    """

    concepts: ConceptSet[ConceptT]
    edges: NDArray[np.int32]

    @cached_property
    def top(self) -> ConceptT | None:
        """The concept above all others here, if there is one."""
        return self._only_one_not_among(self.edges[:, 0])

    @cached_property
    def bottom(self) -> ConceptT | None:
        """The concept below all others here, if there is one."""
        return self._only_one_not_among(self.edges[:, 1])

    def _only_one_not_among(self, indices: NDArray[np.int32]) -> ConceptT | None:
        others = np.flatnonzero(np.bincount(indices, minlength=len(self)) == 0)
        return self.concepts[int(others[0])] if len(others) == 1 else None

    @cached_property
    def attribute_labels(self) -> tuple[tuple[Hashable, ...], ...]:
        """For each concept, its attributes that no concept above it has.

        Like `object_labels`, these are the labels of the structure's ``to_context()``.
        """
        return self._reduced_labels(ATTRIBUTES)

    @cached_property
    def object_labels(self) -> tuple[tuple[Hashable, ...], ...]:
        """For each concept, its objects that no concept below it has."""
        return self._reduced_labels(OBJECTS)

    def _reduced_labels(self, axis: int) -> tuple[tuple[Hashable, ...], ...]:
        own = self.concepts._native.own_members(axis, self.edges.ravel().view(np.uint32))
        return tuple(own.to_tuples(self.concepts.context.to_context()._labels[axis].all))

    def to_networkx(self) -> nx.DiGraph[Any]:
        """A graph of indices in `concepts`, with an edge from each lower to each upper one.

        Each node has its ``intent`` and its ``support``.
        """
        return graphs.to_networkx(self)

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Draw the Hasse diagram with reduced labels on `ax`, or on new axes, and return them.

        It needs the ``plot`` extra, and takes up to 300 concepts.
        """
        from .plots import hasse

        return hasse.plot(self, ax)

    def to_dot(self) -> str:
        """The line diagram with reduced labels, in Graphviz's DOT language."""
        return graphs.to_dot(self)

    def __len__(self) -> int:
        return len(self.concepts)

    def __repr__(self) -> str:
        edges = display.counted(len(self.edges), "edge")
        return f"<Lattice: {display.counted(len(self), 'concept')}, {edges}>"

    def _repr_html_(self) -> str:
        return self.concepts._html(repr(self))
