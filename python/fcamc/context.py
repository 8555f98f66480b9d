"""The binary context, where everything starts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _core, display, inputs, io, matrices
from .arguments import resolve_seed, thread_count, whole_number
from .concept import Concept
from .concept_set import MAX_BYTES, ConceptSet
from .constraints import Constraints, resolve
from .frozen import Frozen, read_only
from .labels import ATTRIBUTES, OBJECTS, Labels, Selection
from .lattice import Lattice
from .matrices import Table
from .methods import Coupling, Method, chain_of
from .progress import Progress
from .sample import Sample
from .walk import Walk

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array


class Context(Frozen):
    """A formal context: which objects have which attributes.

    Two contexts are equal when they have the same cells and labels in the same order.

    Parameters
    ----------
    data : array, nested lists, scipy.sparse matrix, or pandas or polars frame
        A row for each object and a column for each attribute, holding booleans or 0 and 1.
    objects, attributes : sequence of hashable values, optional
        The labels. By default they are those of the frame, or else the positions.

    Examples
    --------
    >>> ctx = Context([[1, 1, 0], [1, 0, 1]], ["duck", "owl"], ["flies", "swims", "hunts"])
    >>> ctx.intent(["duck", "owl"])
    ('flies',)
    >>> ctx.implies("hunts", "flies")
    True
    """

    _native: _core.Context
    _labels: tuple[Labels, Labels]
    #: Shared by contexts that were found equal, so that their concepts compare quickly.
    _identity: object

    def __init__(
        self,
        data: Any,
        objects: Iterable[Hashable] | None = None,
        attributes: Iterable[Hashable] | None = None,
    ) -> None:
        table = data if isinstance(data, Table) else inputs.from_cross_table(data)
        height, width = table.matrix.shape
        labels = (
            Labels(OBJECTS, height, table.objects if objects is None else objects),
            Labels(ATTRIBUTES, width, table.attributes if attributes is None else attributes),
        )
        vars(self).update(_native=_core.Context(table.matrix), _labels=labels, _identity=object())

    @classmethod
    def from_transactions(cls, rows: Iterable[Selection] | Mapping[Any, Selection]) -> Context:
        """Build a context from the attributes of each object. The attributes are sorted.

        The keys of a mapping, or the index of a pandas Series, label the objects.

        Examples
        --------
        >>> Context.from_transactions([{"milk", "bread"}, {"tea"}]).attributes
        ('bread', 'milk', 'tea')
        """
        return cls(inputs.from_transactions(rows))

    @classmethod
    def from_pairs(cls, objects: Iterable[Hashable], attributes: Iterable[Hashable]) -> Context:
        """Build a context from two columns of a long table. Both sides are sorted.

        Examples
        --------
        >>> Context.from_pairs([7, 7, 3], ["milk", "tea", "tea"]).extent("tea")
        (3, 7)
        """
        return cls(inputs.from_pairs(objects, attributes))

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

    @cached_property
    def T(self) -> Context:
        """The context with objects and attributes exchanged."""
        objects, attributes = self._labels
        return Context(Table(self._native.matrix(ATTRIBUTES), attributes.names, objects.names))

    @property
    def top(self) -> Concept:
        """The concept of all objects."""
        return Concept(self, self._native.top())

    @property
    def bottom(self) -> Concept:
        """The concept of all attributes."""
        return Concept(self, self._native.bottom())

    def intent(self, objects: Selection) -> tuple[Hashable, ...]:
        """The attributes that all of `objects` share."""
        shared = self._native.derive(OBJECTS, self._labels[OBJECTS].positions(objects))
        return self._labels[ATTRIBUTES].at(shared)

    def extent(self, attributes: Selection) -> tuple[Hashable, ...]:
        """The objects that have all of `attributes`."""
        having = self._native.derive(ATTRIBUTES, self._labels[ATTRIBUTES].positions(attributes))
        return self._labels[OBJECTS].at(having)

    def implies(self, premise: Selection, conclusion: Selection) -> bool:
        """Whether every object with all attributes of `premise` has all of `conclusion`."""
        positions = self._labels[ATTRIBUTES].positions
        return self._native.implies(positions(premise), positions(conclusion))

    def concept(self, *, objects: Selection = None, attributes: Selection = None) -> Concept:
        """The least concept with all of `objects`, or the greatest with all of `attributes`."""
        if (objects is None) == (attributes is None):
            raise TypeError("concept() takes exactly one of objects= and attributes=")
        axis, labels = (ATTRIBUTES, attributes) if objects is None else (OBJECTS, objects)
        return Concept(self, self._native.concept(axis, self._labels[axis].positions(labels)))

    def _neighbors(self, concept: Concept, axis: int) -> ConceptSet:
        return ConceptSet(self, self._native.neighbors(concept._native, axis))

    def concepts(
        self,
        *,
        threads: int | None = None,
        progress: bool | None = None,
        **constraints: Unpack[Constraints],
    ) -> ConceptSet:
        """All concepts that meet the constraints, in an order that the threads do not change.

        Parameters
        ----------
        min_support : int or float, optional
            The fewest objects: an int is their number and a float their share. It is 0 by
            default, or 1 beside any of the next three, which an empty extent would pass.
        min_intent : int, optional
            The fewest attributes.
        containing : attribute labels, optional
            Attributes that the intent must have.
        avoiding : Context, optional
            Counter-examples, none of which may have the whole intent. Attributes match by label.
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
    ) -> ConceptSet:
        wanted, threads = resolve(self, constraints), thread_count(threads)
        with Progress(None, "concepts", progress) as report:
            found = self._native.concepts(wanted, MAX_BYTES, to_order, threads, report)
        return ConceptSet(self, found)

    def iter_concepts(
        self,
        batch_size: int = 100_000,
        *,
        threads: int | None = None,
        **constraints: Unpack[Constraints],
    ) -> Iterator[ConceptSet]:
        """The same as `concepts`, in batches that are found on demand, however many there are.

        Examples
        --------
        >>> ctx = Context.from_transactions([["a"], ["a", "b"], ["b", "c"]])
        >>> [len(batch) for batch in ctx.iter_concepts(batch_size=4)]
        [4, 2]
        """
        size, threads = whole_number("batch_size", batch_size, least=1), thread_count(threads)
        batches = self._native.batches(resolve(self, constraints), MAX_BYTES)
        return map(partial(ConceptSet, self), iter(partial(batches.next, size, threads), None))

    def count(
        self,
        *,
        threads: int | None = None,
        progress: bool | None = None,
        **constraints: Unpack[Constraints],
    ) -> int:
        """The length of `concepts`, found without storing them.

        It raises `TooManyConceptsError` once it is sure that there are over a million million.
        """
        wanted, threads = resolve(self, constraints), thread_count(threads)
        with Progress(None, "concepts", progress) as report:
            return self._native.count(wanted, threads, report)

    def lattice(
        self,
        *,
        threads: int | None = None,
        progress: bool | None = None,
        **constraints: Unpack[Constraints],
    ) -> Lattice:
        """The `concepts` that meet the constraints, with the cover edges between them."""
        concepts = self._list(constraints, threads, progress, to_order=True)
        return concepts.lattice(threads=threads, progress=progress)

    def sample(
        self,
        n: int,
        method: Method,
        seed: int | np.random.Generator | None = None,
        *,
        threads: int | None = None,
        progress: bool | None = None,
    ) -> Sample:
        """Draw `n` independent random concepts.

        Parameters
        ----------
        n : int
            The number of draws, at most a billion.
        method : Coupling, Monotonic or NonMonotonic
            The law to draw from.
        seed : int or numpy.random.Generator, optional
            Draw ``i`` depends only on the context, the method, the seed and ``i``. By default a
            fresh seed is chosen, and the result records it.
        threads : int, optional
            The most threads to use; by default, one for each core.
        progress : bool, optional
            Whether to show a progress bar. By default, a run of over a second shows one in a
            terminal or a notebook.

        Examples
        --------
        >>> ctx = Context([[1, 0], [0, 0]])
        >>> ctx.sample(10_000, Coupling(), seed=1)
        <Sample: 10,000 draws of Coupling(), seed 1; 3 distinct, 84.1% top or bottom>
        """
        n, chain = whole_number("n", n), chain_of(method, self)
        threads, seed = thread_count(threads), resolve_seed(seed)
        with Progress(n, "draws", progress) as report:
            concepts, counts, draws, steps = self._native.sample(chain, n, seed, threads, report)
        arrays = counts.view(np.int64), draws.view(np.int32), steps.view(np.int64)
        return Sample(ConceptSet(self, concepts), *arrays, method, seed)

    def walk(self, method: Method, seed: int | np.random.Generator | None, draw: int = 0) -> Walk:
        """The states that draw number `draw` of ``sample(n, method, seed)`` goes through.

        Examples
        --------
        >>> ctx = Context([[1, 0], [0, 0]])
        >>> lower, upper = ctx.walk(Coupling(), seed=1, draw=3)[-1]
        >>> lower == upper == ctx.sample(4, Coupling(), seed=1)[3]
        True
        """
        chain, draw, seed = chain_of(method, self), whole_number("draw", draw), resolve_seed(seed)
        concepts, states, axes, positions = self._native.walk(chain, seed, draw)
        rows = states.view(np.int32).reshape(-1, 2 if isinstance(method, Coupling) else 1)
        return Walk(ConceptSet(self, concepts), rows, axes, positions, method, seed, draw)

    def restrict(self, objects: Selection = None, attributes: Selection = None) -> Context:
        """The context of some objects and attributes, by default all. They keep their order.

        Examples
        --------
        >>> Context([[1, 0], [0, 1], [1, 1]]).restrict(objects=[2, 0]).extent(1)
        (2,)
        """
        return self._part(
            *(
                range(len(labels)) if wanted is None else sorted(set(labels.positions(wanted)))
                for labels, wanted in zip(self._labels, (objects, attributes), strict=True)
            )
        )

    def clarify(self) -> Context:
        """Keep only the first of equal rows, and of equal columns. The lattice keeps its shape."""
        return self._part(*map(self._native.representatives, (OBJECTS, ATTRIBUTES)))

    def reduce(self) -> Context:
        """Clarify, and drop the rows and columns that are intersections of others.

        That leaves the least context with a lattice of the same shape.
        """
        return self._part(*map(self._native.irreducibles, (OBJECTS, ATTRIBUTES)))

    def _part(self, objects: Sequence[int], attributes: Sequence[int]) -> Context:
        names = map(Labels.at, self._labels, (objects, attributes))
        return Context(Table(self._native.restrict(objects, attributes), *names))

    def to_numpy(self) -> NDArray[np.bool_]:
        """The cells as a read-only boolean array."""
        return read_only(matrices.to_bools(self._native.matrix(OBJECTS)))

    def to_sparse(self) -> csr_array[np.bool_]:
        """The cells as a boolean sparse matrix."""
        return matrices.to_sparse(self._native.matrix(OBJECTS))

    def to_frame(self) -> pd.DataFrame:
        """The cells as a pandas frame of booleans, with the labels."""
        import pandas as pd

        index, columns = (labels.to_index() for labels in self._labels)
        cells = matrices.to_bools(self._native.matrix(OBJECTS))
        return pd.DataFrame(cells, index, columns, copy=False)

    def write(self, path: io.FilePath, format: str | None = None) -> None:
        """Write a file that `read_context` reads. A failure leaves an existing file as it was."""
        io.write(path, format, self._native.matrix(OBJECTS), *self._labels)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Context):
            return NotImplemented
        if self._identity is not other._identity:
            if self._native != other._native or self._labels != other._labels:
                return False
            vars(other)["_identity"] = self._identity
        return True

    def __hash__(self) -> int:
        return hash((self.shape, self._native.ones))

    def __reduce__(self) -> tuple[Any, ...]:
        names = (labels.names for labels in self._labels)
        return _unpickle, (matrices.dump(self._native.matrix(OBJECTS)), *names)

    def __repr__(self) -> str:
        height, width = self.shape
        return (
            f"<Context: {display.counted(height, 'object')}, "
            f"{display.counted(width, 'attribute')}, {display.counted(self._native.ones, 'one')}>"
        )

    def _repr_html_(self) -> str:
        objects, attributes = (labels.names[: display.MOST_LINES] for labels in self._labels)
        intents = (set(self._native.derive(OBJECTS, [row])) for row in range(len(objects)))
        rows = (
            (label, *("X" if column in intent else "" for column in range(len(attributes))))
            for label, intent in zip(objects, intents, strict=True)
        )
        return display.html_table(repr(self)[1:-1], ("", *attributes), rows)


def read_context(
    path: io.FilePath, format: str | None = None, *, encoding: str | None = None
) -> Context:
    """Read a context from a file.

    Parameters
    ----------
    path : str or path
        The file.
    format : {"burmeister", "fimi"}, optional
        By default, ``.cxt`` and ``.ctx`` files are Burmeister's and ``.dat`` files are FIMI's.
    encoding : str, optional
        Needed only if it is not UTF-8, UTF-16 or Windows-1252.
    """
    return Context(io.read(path, format, encoding))


def _unpickle(
    cells: tuple[Any, ...], objects: Iterable[Hashable], attributes: Iterable[Hashable]
) -> Context:
    return Context(Table(matrices.load(cells), objects, attributes))
