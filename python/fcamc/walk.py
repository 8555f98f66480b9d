"""The path of one draw of a chain."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import display, frames
from .arguments import position_in
from .concept import BaseConcept
from .concept_set import ConceptSet
from .frozen import ArrayRecord
from .labels import KINDS
from .methods import Method

if TYPE_CHECKING:
    import pandas as pd

type State[ConceptT] = ConceptT | tuple[ConceptT, ConceptT]


@dataclass(frozen=True, repr=False, eq=False)
class Walk[ConceptT: BaseConcept](ArrayRecord):
    """A sequence of states: the start, then the state after each step, idle ones included.

    A state is a `Concept` or, for a coupled chain, the pair of the lower and the upper one.

    Attributes
    ----------
    concepts : ConceptSet
        The distinct concepts, in the order in which they were first visited.
    states : ndarray
        Indices in `concepts`: a row for each state, with one column, or two for a pair.
    method, seed, draw
        Which draw of which sample this is.
    """

    concepts: ConceptSet[ConceptT]
    states: NDArray[np.int32]
    _axes: NDArray[np.uint8]
    _positions: NDArray[np.uint32]
    method: Method
    seed: int
    draw: int

    @cached_property
    def elements(self) -> tuple[tuple[str, Hashable], ...]:
        """What each step picked: ``("object", label)`` or ``("attribute", label)``.

        It is empty on a context with a single concept, where there is nowhere to go.
        """
        labels = self.concepts.context.to_context()._labels
        element = cache(lambda axis, position: (KINDS[axis], labels[axis].names[position]))
        return tuple(map(element, self._axes.data, self._positions.data, strict=True))

    def to_frame(self) -> pd.DataFrame:
        """A row for each state: the ``kind`` and ``element`` that led to it, and what it is.

        That is its ``intent`` and ``support``, prefixed ``lower_`` and ``upper_`` for a pair.
        """
        import pandas as pd

        picked = pd.DataFrame(list(self.elements), columns=["kind", "element"], dtype=object)
        picked = picked.set_axis(picked.index + 1).reindex(range(len(self)))
        concepts, parts = self.concepts.to_frame(), []
        prefixes = ("lower_", "upper_") if self.states.shape[1] == 2 else ("",)
        for prefix, states in zip(prefixes, self.states.T, strict=True):
            part = concepts.take(states).reset_index(drop=True)
            parts.append(part.rename(columns=prefix.__add__, level=0))
        first = frames.extended(parts[0][[]], kind=picked["kind"], element=picked["element"])
        return pd.concat([first, *parts], axis=1).rename_axis("step")

    def __len__(self) -> int:
        return len(self.states)

    def __iter__(self) -> Iterator[State[ConceptT]]:
        return self._states_at(self.states)

    @overload
    def __getitem__(self, key: slice) -> list[State[ConceptT]]: ...
    @overload
    def __getitem__(self, key: SupportsIndex) -> State[ConceptT]: ...
    def __getitem__(self, key: Any) -> State[ConceptT] | list[State[ConceptT]]:
        if isinstance(key, slice):
            return list(self._states_at(self.states[key]))
        return next(self._states_at(self.states[[position_in(len(self), key, "states")]]))

    def _states_at(self, states: NDArray[np.int32]) -> Iterator[State[ConceptT]]:
        ends = [self.concepts._each_at(column) for column in states.T]
        return zip(ends[0], ends[1], strict=True) if len(ends) == 2 else ends[0]

    def __repr__(self) -> str:
        return (
            f"<Walk: draw {self.draw} of {self.method}, seed {self.seed}; "
            f"{display.counted(len(self) - 1, 'step')} through "
            f"{display.counted(len(self.concepts), 'concept')}>"
        )

    def _repr_html_(self) -> str:
        first = (
            state if isinstance(state, tuple) else (state,) for state in self[: display.MOST_LINES]
        )
        rows = ((step, *ends) for step, ends in enumerate(first))
        header = ("lower", "upper") if self.states.shape[1] == 2 else ("state",)
        return display.html_table(repr(self)[1:-1], ("step", *header), rows)
