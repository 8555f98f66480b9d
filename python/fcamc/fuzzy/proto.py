"""Proto-fuzzy concepts: the concepts of the cuts of a fuzzy context."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from .. import _core, display, matrices
from ..arguments import position_in
from ..frozen import ArrayRecord
from ..labels import ATTRIBUTES, OBJECTS
from .scale import Degrees

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

    from .context import FuzzyContext

#: Iteration decodes about so many objects at a time.
_BATCH = 1_000_000


class ProtoConcept(NamedTuple):
    """A concept of the cut at `level`: all of `extent` have all of `intent` to that degree."""

    extent: tuple[Hashable, ...]
    intent: tuple[Hashable, ...]
    level: float

    @property
    def support(self) -> int:
        """The number of objects."""
        return len(self.extent)


class Contracted(NamedTuple):
    """What is left of a proto-fuzzy concept in a contraction."""

    extent: tuple[Hashable, ...]
    level: float


@dataclass(frozen=True, repr=False, eq=False)
class ProtoConcepts(ArrayRecord):
    """A sequence of `ProtoConcept`, indexed like a `ConceptSet`. Extents are derived on demand.

    Attributes
    ----------
    context : FuzzyContext
        What these are concepts of.
    levels, supports : ndarray
        The level of each concept, and its number of objects.
    """

    context: FuzzyContext
    levels: Degrees
    supports: NDArray[np.int64]
    #: The intents, as the two index arrays of a CSR matrix.
    _starts: NDArray[np.intp]
    _columns: NDArray[np.uint32]

    @classmethod
    def _of(
        cls, context: FuzzyContext, intents: _core.Matrix, levels: Degrees, supports: NDArray[Any]
    ) -> ProtoConcepts:
        starts, columns = intents.to_lists()
        return cls(context, levels, supports.astype(np.int64), starts.view(np.intp), columns)

    @property
    def intent_sizes(self) -> NDArray[np.intp]:
        """The number of attributes of each concept."""
        return np.diff(self._starts)

    def extents(self) -> csr_array[np.bool_]:
        """A sparse matrix with a row for each concept and a column for each object."""
        return matrices.to_sparse(self._members(OBJECTS))

    def intents(self) -> csr_array[np.bool_]:
        """A sparse matrix with a row for each concept and a column for each attribute."""
        return matrices.to_sparse(self._members(ATTRIBUTES))

    def to_frame(self, extents: bool = False) -> pd.DataFrame:
        """A row for each concept: its ``intent``, ``level``, ``support`` and maybe ``extent``."""
        import pandas as pd

        columns: dict[str, Any] = {"intent": pd.Series(self._tuples(ATTRIBUTES), dtype=object)}
        columns |= {"level": self.levels, "support": self.supports}
        if extents:
            columns["extent"] = pd.Series(self._tuples(OBJECTS), dtype=object)
        return pd.DataFrame(columns)

    def _members(self, axis: int) -> _core.Matrix:
        intents = matrices.from_lists(self.context.shape[1], self.intent_sizes, self._columns)
        if axis == ATTRIBUTES:
            return intents
        _core.check_members(int(self.supports.sum()))
        return self.context._table.extents_at(intents, self.levels)

    def _tuples(self, axis: int) -> list[tuple[Hashable, ...]]:
        return self._members(axis).to_tuples(self.context._labels[axis].all)

    def _select(self, positions: NDArray[np.intp]) -> ProtoConcepts:
        sizes = self._starts[positions + 1] - self._starts[positions]
        starts = np.concatenate([[0], sizes.cumsum()])
        cells = np.arange(starts[-1]) + np.repeat(self._starts[positions] - starts[:-1], sizes)
        levels, supports = self.levels[positions], self.supports[positions]
        return ProtoConcepts(self.context, levels, supports, starts, self._columns[cells])

    def _decoded(self, positions: range) -> Iterator[ProtoConcept]:
        part = self._select(np.array(positions, np.intp))
        return map(
            ProtoConcept,
            *map(part._tuples, (OBJECTS, ATTRIBUTES)),
            part.levels.tolist(),
            strict=True,
        )

    def __len__(self) -> int:
        return len(self.levels)

    def __iter__(self) -> Iterator[ProtoConcept]:
        size, positions = 1 + _BATCH // (1 + sum(self.context.shape)), range(len(self))
        batches = (positions[start : start + size] for start in positions[::size])
        return chain.from_iterable(map(self._decoded, batches))

    @overload
    def __getitem__(self, key: slice | Sequence[int] | NDArray[Any]) -> ProtoConcepts: ...
    @overload
    def __getitem__(self, key: int | np.integer[Any]) -> ProtoConcept: ...
    def __getitem__(self, key: Any) -> ProtoConcept | ProtoConcepts:
        if isinstance(key, slice) or np.ndim(key) == 1:
            return self._select(np.arange(len(self))[key])
        position = position_in(len(self), key, "concepts")
        return next(self._decoded(range(position, position + 1)))

    def __repr__(self) -> str:
        levels = display.counted(len(np.unique(self.levels)), "level")
        return f"<ProtoConcepts: {display.counted(len(self), 'concept')} at {levels}>"

    def _repr_html_(self) -> str:
        rows = self[: display.MOST_LINES].to_frame().itertuples()
        return display.html_table(repr(self)[1:-1], ("", "intent", "level", "support"), rows)
