"""What every structure can do once it is encoded as a binary context: list, count and sample."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Any, ClassVar, Self, Unpack

import numpy as np

from . import _core, display
from .arguments import BUDGET, flag, real_number, resolve_seed, thread_count, whole_number, work_in
from .concept import BaseConcept
from .concept_set import MAX_BYTES, ConceptSet
from .constraints import Constraints, Least, objects_in, recorded, resolve
from .estimate import CountEstimate
from .frozen import Frozen
from .labels import ATTRIBUTES, OBJECTS, Labels
from .lattice import Lattice
from .methods import Chain, CoupledChain, Method, check_method
from .progress import Progress
from .sample import Sample
from .walk import Walk

if TYPE_CHECKING:
    from distributed import Client

    from .context import Context

#: The ones times the narrow side, at which one path through the search takes too long.
_MOST_TO_ESTIMATE = 20_000_000_000


class Structure[ConceptT: BaseConcept](Frozen, ABC):
    """Data that has a lattice of concepts: a binary or fuzzy context, or a pattern structure.

    Each kind encodes itself for the one engine, and decodes the concepts that come back.
    """

    #: The names of the constraints that have a meaning here.
    _CONSTRAINTS: ClassVar[tuple[str, ...]]
    #: How else to get fewer concepts, as a sentence after a space.
    _OTHER_REMEDY: ClassVar[str] = ""
    #: The user's rows and columns.
    _labels: tuple[Labels, Labels]

    if TYPE_CHECKING:

        @cached_property
        def _native(self) -> _core.Context:
            """The encoding. Unless it is the data, nothing builds it before the engine needs it."""

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of objects and of attributes."""
        return len(self._labels[OBJECTS]), len(self._labels[ATTRIBUTES])

    @property
    def objects(self) -> tuple[Hashable, ...]:
        """The labels of the objects."""
        return self._labels[OBJECTS].all

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        """The labels of the attributes."""
        return self._labels[ATTRIBUTES].all

    @property
    @abstractmethod
    def top(self) -> ConceptT:
        """The greatest concept."""

    @property
    @abstractmethod
    def bottom(self) -> ConceptT:
        """The least concept."""

    @abstractmethod
    def to_context(self) -> Context:
        """The binary context that has the same lattice, and that the chains run on."""

    def concepts(
        self,
        *,
        threads: int | None = None,
        progress: bool | None = None,
        **constraints: Unpack[Constraints],
    ) -> ConceptSet[ConceptT]:
        """All concepts that meet the constraints, in an order that the threads do not change.

        A constraint that has no meaning for a structure raises `TypeError`.

        Parameters
        ----------
        min_support : int or float, optional
            The fewest objects: an int is their number and a float their share. It is 0 by
            default, or 1 beside any of the next four, which an empty extent would pass.
        min_intent : int, optional
            The fewest attributes.
        containing : attribute labels, optional
            Attributes that the intent must have.
        avoiding : structure of the same kind, optional
            Counter-examples, none of which may have the whole intent. Attributes match by label.
        max_width : number, or one for each column, optional
            For an `IntervalStructure`, the longest side of the intent.
        nontrivial : bool, default False
            Whether to leave out the top and the bottom.
        threads, progress : optional
            As for `sample`.

        Raises
        ------
        TooManyConceptsError
            If they would take more than 2 GB, or a third of the free memory.

        Examples
        --------
        >>> ctx = Context.from_transactions([["a"], ["a", "b"], ["b", "c"]])
        >>> [concept.intent for concept in ctx.concepts(min_support=2)]
        [(), ('a',), ('b',)]
        """
        return self._list(constraints, threads, progress, to_order=False)

    def _list(
        self, constraints: Constraints, threads: int | None, progress: bool | None, to_order: bool
    ) -> ConceptSet[ConceptT]:
        constraints = recorded(constraints)
        wanted, threads = resolve(self, constraints), thread_count(threads)
        with self._quoting_an_estimate(wanted), Progress(None, "concepts", progress) as report:
            found = self._native.concepts(wanted, MAX_BYTES, to_order, threads, report)
        return self._concept_set(found)._meeting(constraints)

    def iter_concepts(
        self,
        batch_size: int = 100_000,
        *,
        threads: int | None = None,
        **constraints: Unpack[Constraints],
    ) -> Iterator[ConceptSet[ConceptT]]:
        """The same as `concepts`, in batches that are found on demand, however many there are.

        Examples
        --------
        >>> ctx = Context.from_transactions([["a"], ["a", "b"], ["b", "c"]])
        >>> [len(batch) for batch in ctx.iter_concepts(batch_size=4)]
        [4, 2]
        """
        size, threads = whole_number("batch_size", batch_size, least=1), thread_count(threads)
        constraints = recorded(constraints)
        batches = self._native.batches(resolve(self, constraints), MAX_BYTES)
        # Unlike a generator or `iter(call, None)`, a map loses nothing if threads share it.
        found = map(batches.next, repeat(size), repeat(threads))
        return map(lambda batch: self._concept_set(batch)._meeting(constraints), found)  # noqa: C417

    def count(
        self,
        *,
        threads: int | None = None,
        progress: bool | None = None,
        client: Client | None = None,
        **constraints: Unpack[Constraints],
    ) -> int:
        """The length of `concepts`, found without storing them.

        It raises `TooManyConceptsError` once it is sure that there are over a million million.
        """
        constraints = recorded(constraints)
        wanted, threads = resolve(self, constraints), thread_count(threads)
        with (
            self._farm(client, constraints) as farm,
            self._quoting_an_estimate(wanted),
            Progress(None, "concepts", progress) as report,
        ):
            return self._native.count(wanted, threads, report, farm)

    def estimate_count(
        self,
        seed: int | np.random.Generator | None = None,
        rtol: float = 0.05,
        *,
        budget: float = BUDGET,
        threads: int | None = None,
        progress: bool | None = None,
        client: Client | None = None,
        **constraints: Unpack[Constraints],
    ) -> CountEstimate:
        """About how many `concepts` there are, however many, in all and by support.

        Parameters
        ----------
        seed, threads, progress, client : optional
            As for `sample`.
        rtol : float, default 0.05
            How far the ends of the 95% interval should be from the estimate, as a share of it.
        budget : float, default 3
            About the most seconds of one core. If the concepts can be counted in that time, they
            are. Work is counted and not timed, so a seed always gives the same result.

        Examples
        --------
        >>> import numpy as np
        >>> round(Context(~np.eye(100, dtype=bool)).estimate_count(seed=1).log10, 1)
        30.1
        """
        if not 0 < real_number("rtol", rtol) < 1:
            raise ValueError(f"rtol must lie strictly between 0 and 1, not {rtol}")
        constraints = recorded(constraints)
        wanted, threads = resolve(self, constraints), thread_count(threads)
        settings = float(rtol), work_in(budget), resolve_seed(seed)
        with (
            self._farm(client, constraints) as farm,
            Progress(None, "concepts", progress) as report,
        ):
            parts = _core.estimate_count(
                self._native, wanted, self._support, settings, threads, report, farm
            )
        return CountEstimate._of(parts, settings[2], constraints)

    def _farm(
        self, client: object, constraints: Constraints, method: Method | None = None
    ) -> AbstractContextManager[object]:
        if client is None:
            return nullcontext()
        from .farm import Farm, Job

        chain = method if isinstance(method, Chain) else None
        return closing(Farm(client, Job(self, constraints, chain)))

    @contextmanager
    def _quoting_an_estimate(self, wanted: _core.Constraints) -> Iterator[None]:
        try:
            yield
        except _core.TooManyConceptsError as error:
            message = f"{error}.{self._OTHER_REMEDY}{self._rough_count(wanted)}"
            raise _core.TooManyConceptsError(message) from None

    def _rough_count(self, wanted: _core.Constraints) -> str:
        """A sentence after a space, if a moment is enough to tell."""
        if self._native.ones * min(self._native.shape) > _MOST_TO_ESTIMATE:
            return ""
        settings = 0.2, work_in(0.1), 0
        parts = _core.estimate_count(self._native, wanted, None, settings, None, None, None)
        estimate = CountEstimate._of(parts, 0, Constraints())
        return f" There are {estimate}" if estimate.high < math.inf else ""

    def lattice(
        self,
        *,
        threads: int | None = None,
        progress: bool | None = None,
        **constraints: Unpack[Constraints],
    ) -> Lattice[ConceptT]:
        """The `concepts` that meet the constraints, with the cover edges between them."""
        concepts = self._list(constraints, threads, progress, to_order=True)
        return concepts.lattice(threads=threads, progress=progress)

    def sample(
        self,
        n: int,
        method: Method,
        seed: int | np.random.Generator | None = None,
        distinct: bool = False,
        threads: int | None = None,
        progress: bool | None = None,
        *,
        client: Client | None = None,
        **constraints: Unpack[Constraints],
    ) -> Sample[ConceptT]:
        """Draw `n` random concepts from the law of `method`, given the constraints of `concepts`.

        Parameters
        ----------
        n : int
            The number of draws, at most a billion.
        method : Uniform, Weighted, Coupling, Stationary, Monotonic or NonMonotonic
            The law to draw from. For many different concepts, take `Uniform`.
        seed : int or numpy.random.Generator, optional
            The same seed gives the same draws on any number of threads. By default a fresh one is
            chosen, and the result records it.
        distinct : bool, default False
            Whether to skip each draw that repeats an earlier one, and go on until there are `n`.
        threads : int, optional
            The most threads to use; by default, one for each core.
        progress : bool, optional
            Whether to show a progress bar. By default, a run of over a second shows one in a
            terminal or a notebook.
        client : dask.distributed.Client, optional
            Its workers make the draws, and the result is the same as without them.

        Raises
        ------
        SamplingError
            If there are too few such concepts, or a chain meets them too seldom.

        Examples
        --------
        >>> ctx = Context([[1, 0], [0, 0]])
        >>> ctx.sample(10_000, Coupling(), seed=1)
        <Sample: 10,000 draws of Coupling(), seed 1; 3 distinct, 84.1% top or bottom>
        """
        check_method(method)
        n, seed, distinct = whole_number("n", n), resolve_seed(seed), flag("distinct", distinct)
        constraints = recorded(constraints)
        wanted, threads = resolve(self, constraints), thread_count(threads)
        with self._farm(client, constraints, method) as farm:
            request = _core.Request(n, seed, wanted, distinct, threads, farm)
            outcome = method._draw(self, request, progress)
        return Sample._of(self, outcome, method, seed, distinct, constraints)

    def walk(
        self, method: Chain, seed: int | np.random.Generator | None, draw: int = 0
    ) -> Walk[ConceptT]:
        """The states that draw number `draw` of ``sample(n, method, seed)`` goes through.

        Examples
        --------
        >>> ctx = Context([[1, 0], [0, 0]])
        >>> lower, upper = ctx.walk(Coupling(), seed=1, draw=3)[-1]
        >>> lower == upper == ctx.sample(4, Coupling(), seed=1)[3]
        True
        """
        check_method(method)
        if not isinstance(method, Chain):
            raise TypeError(f"{method} is no chain, so it has no walk")
        draw, seed = whole_number("draw", draw), resolve_seed(seed)
        concepts, states, axes, positions = method._chain(self).walk(self._native, seed, draw)
        rows = states.view(np.int32).reshape(-1, 2 if isinstance(method, CoupledChain) else 1)
        return Walk(self._concept_set(concepts), rows, axes, positions, method, seed, draw)

    @abstractmethod
    def _concept(self, native: _core.Concept) -> ConceptT: ...

    def _concept_set(self, native: _core.ConceptSet) -> ConceptSet[ConceptT]:
        return ConceptSet(self, native)

    @property
    def _support(self) -> _core.Decoder | None:
        """Gives the support of an encoded concept, if that is not its number of objects."""
        return None

    def _neighbors(self, concept: BaseConcept, axis: int) -> ConceptSet[ConceptT]:
        return self._concept_set(self._native.neighbors(concept._native_in(self), axis))

    def _least(self, axis: int, size: float) -> Least:
        """Encodes a least size of the extent or the intent. One that is no int is a share."""
        return Least(size if isinstance(size, int) else objects_in(size, self.shape[axis]))

    def _containing(self, wanted: Any) -> list[int]:
        """The encoded attributes that `containing` stands for, where that is a constraint."""
        raise NotImplementedError

    def _counter_examples(self, given: Constraints) -> _core.Context | None:
        """Rows over the encoded attributes, none of which may have a whole intent."""
        if given.get("avoiding") is not None:
            raise NotImplementedError
        return None

    @abstractmethod
    def _has_the_cells_of(self, other: Self) -> bool: ...

    @cached_property
    def _identity(self) -> object:
        """Shared by structures that were found equal, so that their concepts compare quickly."""
        return object()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        if self._identity is not other._identity:
            if self._labels != other._labels or not self._has_the_cells_of(other):
                return False
            vars(other)["_identity"] = self._identity
        return True

    def __hash__(self) -> int:
        return hash(self.shape)

    def _html(self, cells: Callable[[int, int], Iterable[object]]) -> str:
        """The corner of the table. `cells(row, width)` gives the first cells of a row."""
        objects, attributes = (labels.names[: display.MOST_LINES] for labels in self._labels)
        rows = ((label, *cells(row, len(attributes))) for row, label in enumerate(objects))
        return display.html_table(repr(self)[1:-1], ("", *attributes), rows)
