"""Many concepts of one context."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Self, overload

import numpy as np
from numpy.typing import NDArray

from . import _core, display, matrices
from .arguments import flag, position_in, resolve_seed, thread_count, whole_number
from .concept import COLUMNS, BaseConcept
from .constraints import Constraints, recorded
from .frozen import Frozen, read_only
from .labels import ATTRIBUTES, OBJECTS
from .lattice import Lattice
from .progress import Progress
from .stability import Stability

if TYPE_CHECKING:
    import pandas as pd

    from .structure import Structure

#: The most memory that one call may fill with concepts, or with edges.
MAX_BYTES = 2_000_000_000


class ConceptSet[ConceptT: BaseConcept](Frozen):
    """A sequence of concepts, stored compactly and measured in bulk.

    An integer index gives a `Concept`. A slice, a boolean mask or a list of indices gives a
    `ConceptSet`. Two sets are equal when they have the same concepts in the same order.

    The sets of other structures than a `Context` decode their concepts in ways of their own.

    Examples
    --------
    >>> ctx = Context.from_transactions([["a"], ["a", "b"], ["b", "c"]])
    >>> concepts = ctx.concepts()
    >>> sorted(concept.intent for concept in concepts[concepts.supports == 2])
    [('a',), ('b',)]
    """

    _context: Structure[ConceptT]
    _native: _core.ConceptSet
    _constraints: Constraints = {}  # noqa: RUF012

    def __init__(self, context: Structure[ConceptT], native: _core.ConceptSet) -> None:
        vars(self).update(_context=context, _native=native)

    @property
    def context(self) -> Structure[ConceptT]:
        """The context or other structure that these are concepts of."""
        return self._context

    @property
    def constraints(self) -> Constraints:
        """The constraints that these were listed or drawn with."""
        return recorded(self._constraints)

    def _meeting(self, constraints: Constraints) -> Self:
        vars(self).update(_constraints=constraints)
        return self

    def _part(self, native: _core.ConceptSet) -> Self:
        return type(self)(self._context, native)._meeting(self._constraints)

    @cached_property
    def supports(self) -> NDArray[Any]:
        """The number of objects of each concept."""
        return read_only(self._native.sizes(OBJECTS).view(np.int64))

    @cached_property
    def intent_sizes(self) -> NDArray[Any]:
        """The number of attributes of each concept."""
        return read_only(self._native.sizes(ATTRIBUTES).view(np.int64))

    def extents(self) -> Any:
        """A boolean ``csr_array`` with a row for each concept and a column for each object."""
        return matrices.to_sparse(self._native.members(OBJECTS))

    def intents(self) -> Any:
        """A boolean ``csr_array`` with a row for each concept and a column for each attribute."""
        return matrices.to_sparse(self._native.members(ATTRIBUTES))

    def generators(self, *, threads: int | None = None) -> list[tuple[Hashable, ...]]:
        """For each concept, a part of its intent with the same extent and no attribute to spare.

        For other structures than a `Context`, the attributes are those of ``to_context()``.

        Examples
        --------
        >>> concepts = Context.from_transactions([["a", "b"], ["a", "b"], ["a"]]).concepts()
        >>> concepts[1].intent, concepts.generators()[1]
        (('a', 'b'), ('b',))
        """
        rules = self._native.generators(thread_count(threads))
        return rules.to_tuples(self._context.to_context().attributes)

    def to_frame(self, extents: bool = False) -> pd.DataFrame:
        """A row for each concept, with its ``intent``, ``support`` and, if asked, ``extent``."""
        import pandas as pd

        intents = pd.Series(self._each_intent(), dtype=object)
        columns: dict[str, Any] = {"intent": intents, "support": self.supports}
        if flag("extents", extents):
            columns["extent"] = self._label_tuples(OBJECTS)
        return pd.DataFrame(columns)

    def _each_intent(self) -> NDArray[Any]:
        """An array of Python objects."""
        return self._label_tuples(ATTRIBUTES)

    def _label_tuples(self, axis: int) -> NDArray[Any]:
        tuples = self._native.members(axis).to_tuples(self._context._labels[axis].all)
        return np.fromiter(tuples, object, len(self))

    def lattice(
        self, *, threads: int | None = None, progress: bool | None = None
    ) -> Lattice[ConceptT]:
        """The order between these concepts alone. A repeated concept counts once."""
        with Progress(len(self), "concepts", progress) as report:
            distinct, edges = self._native.lattice(MAX_BYTES, thread_count(threads), report)
        concepts = self if distinct is None else self._part(distinct)
        return Lattice(concepts, edges.view(np.int32).reshape(-1, 2))

    def cover(self, k: int) -> Self:
        """Up to `k` of these concepts, each covering the most ones that those before it leave.

        Ties go to the earliest, and it stops once no concept adds anything. For other structures
        than a `Context`, the ones are those of ``to_context()``.

        Examples
        --------
        >>> ctx = Context.from_transactions([["a", "b"], ["a", "b"], ["b", "c"]])
        >>> [concept.intent for concept in ctx.concepts().cover(2)]
        [('a', 'b'), ('b', 'c')]
        """
        return self._part(self._native.cover(whole_number("k", k)))

    def delta(
        self, *, threads: int | None = None, progress: bool | None = None
    ) -> NDArray[np.int64]:
        """For each concept, the fewest objects that it loses to a lower neighbour.

        The neighbours are those in the whole lattice. The bottom has none, and gets its support.
        """
        with Progress(len(self), "concepts", progress) as report:
            return read_only(self._native.deltas(thread_count(threads), report).view(np.int64))

    def stability(
        self,
        *,
        trials: int = 4096,
        seed: int | np.random.Generator | None = 0,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Stability:
        """For each concept, the share of the subsets of its extent that have just its intent.

        It is exact where that is cheap. Elsewhere it has bounds, and is estimated from `trials`
        random subsets that depend only on the concept and the seed.

        Examples
        --------
        >>> concepts = Context.from_transactions([["a"], ["a", "b"], ["a", "b"]]).concepts()
        >>> concepts.stability().value.tolist()
        [0.5, 1.0]
        """
        trials, seed = whole_number("trials", trials, least=1), resolve_seed(seed)
        with Progress(len(self), "concepts", progress) as report:
            fields = self._native.stabilities(trials, seed, thread_count(threads), report)
        value, low, high, error = fields.reshape(-1, 4).T
        return Stability(value, low, high, error, seed)

    def index(self, concept: ConceptT) -> int:
        """The position of `concept`. Raises `ValueError` if it is not here."""
        if not isinstance(concept, BaseConcept):
            raise TypeError(f"expected a Concept, not {concept!r}")
        position = self._native.position(concept._native_in(self._context))
        if position is None:
            raise ValueError(f"{concept} is not in this set")
        return position

    def __contains__(self, concept: object) -> bool:
        native = concept._find_in(self._context) if isinstance(concept, BaseConcept) else None
        return native is not None and self._native.position(native) is not None

    def __len__(self) -> int:
        return len(self._native)

    def __iter__(self) -> Iterator[ConceptT]:
        return map(self._at, range(len(self)))

    @property
    def _at(self) -> Callable[[int], ConceptT]:
        """It does not refer to `self`, so that a cache of it makes no cycle."""
        decode, get = self._context._concept, self._native.get
        return lambda position: decode(get(position))

    @cached_property
    def _recent(self) -> Callable[[int], ConceptT]:
        """A sample draws the same few concepts again and again, and they keep their labels."""
        return lru_cache(maxsize=16)(self._at)

    def _each_at(self, positions: NDArray[np.int32]) -> Iterator[ConceptT]:
        """Repeated positions share one `Concept`, so that its labels are looked up once."""
        return map(cache(self._at), positions.data)

    @overload
    def __getitem__(self, key: slice | Sequence[int] | NDArray[Any]) -> Self: ...
    @overload
    def __getitem__(self, key: int | np.integer[Any]) -> ConceptT: ...
    def __getitem__(self, key: Any) -> ConceptT | Self:
        if not isinstance(key, slice) and np.ndim(key) == 0:
            return self._recent(position_in(len(self), key, "concepts"))
        positions = np.arange(len(self), dtype=np.uint32)[key]
        if positions.ndim != 1:
            raise IndexError("a ConceptSet takes a one-dimensional mask or list of indices")
        return self._part(self._native.select(np.ascontiguousarray(positions)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ConceptSet):
            return NotImplemented
        return self._context == other._context and self._native == other._native

    def __hash__(self) -> int:
        return hash((self._context, len(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        closed = matrices.dump(self._native.narrow_sides())
        return _unpickle, (self._context, self._context._native.narrow, closed, self._constraints)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {display.counted(len(self), 'concept')}>"

    def _repr_html_(self) -> str:
        return self._html(repr(self))

    def _html(self, caption: str) -> str:
        rows = ((at, *concept._summary()) for at, concept in enumerate(self[: display.MOST_LINES]))
        return display.html_table(caption[1:-1], ("", *COLUMNS), rows)


def _unpickle(
    context: Structure[Any],
    axis: int,
    closed: tuple[Any, ...],
    constraints: Constraints,
) -> ConceptSet[Any]:
    concepts = context._concept_set(context._native.concept_set(axis, matrices.load(closed)))
    return concepts._meeting(constraints)
