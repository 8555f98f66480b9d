"""The binary context, where everything starts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from . import _core, display, inputs, matrices
from .arguments import one_of
from .concept import Concept
from .constraints import Constraints, counter_examples
from .frozen import read_only
from .labels import ATTRIBUTES, OBJECTS, Labels, Selection, both_axes
from .matrices import Table
from .structure import Structure

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

    from .io import Source


class Context(Structure[Concept]):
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

    _CONSTRAINTS = ("min_support", "min_intent", "containing", "avoiding", "nontrivial")

    def __init__(
        self,
        data: Any,
        objects: Iterable[Hashable] | None = None,
        attributes: Iterable[Hashable] | None = None,
    ) -> None:
        table = data if isinstance(data, Table) else inputs.from_cross_table(data)
        objects = table.objects if objects is None else objects
        attributes = table.attributes if attributes is None else attributes
        labels = both_axes(table.matrix.shape, objects, attributes)
        vars(self).update(_native=_core.Context(table.matrix), _labels=labels)

    @classmethod
    def _labelled(
        cls, native: _core.Context, objects: Iterable[Hashable], attributes: Iterable[Hashable]
    ) -> Context:
        """It shares its cells with another context, or with the encoding of a structure."""
        context = cls.__new__(cls)
        vars(context).update(_native=native, _labels=both_axes(native.shape, objects, attributes))
        return context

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

    @cached_property
    def T(self) -> Context:
        """The context with objects and attributes exchanged."""
        objects, attributes = self._labels
        return Context._labelled(self._native.transposed(), attributes.names, objects.names)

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
        return self._derive(OBJECTS, objects)

    def extent(self, attributes: Selection) -> tuple[Hashable, ...]:
        """The objects that have all of `attributes`."""
        return self._derive(ATTRIBUTES, attributes)

    def _derive(self, axis: int, members: Selection) -> tuple[Hashable, ...]:
        own, other = self._labels[axis], self._labels[1 - axis]
        return self._native.derive(axis, own.positions(members), other.given)

    def implies(self, premise: Selection, conclusion: Selection) -> bool:
        """Whether every object with all attributes of `premise` has all of `conclusion`."""
        positions = self._labels[ATTRIBUTES].positions
        return self._native.implies(positions(premise), positions(conclusion))

    def concept(self, *, objects: Selection = None, attributes: Selection = None) -> Concept:
        """The least concept with all of `objects`, or the greatest with all of `attributes`."""
        axis, labels = one_of(objects=objects, attributes=attributes)
        return Concept(self, self._native.concept(axis, self._labels[axis].positions(labels)))

    def to_context(self) -> Context:
        """A binary context is its own encoding."""
        return self

    def _concept(self, native: _core.Concept) -> Concept:
        return Concept(self, native)

    def _containing(self, wanted: Selection) -> list[int]:
        return self._labels[ATTRIBUTES].positions(wanted)

    def _counter_examples(self, given: Constraints) -> _core.Context | None:
        """They lack any attribute that they do not name."""
        others = counter_examples(given, Context)
        return None if others is None else others._over(self._labels[ATTRIBUTES])

    def _over(self, attributes: Labels) -> _core.Context:
        """These objects over the attributes of another context, of which they may lack some."""
        own = self._labels[ATTRIBUTES]
        if own == attributes:
            return self._native
        shared = [label for label in attributes.names if label in own]
        if not shared:
            raise ValueError("attributes match by label, but the two contexts have none in common")
        matches = dict(zip(attributes.positions(shared), own.positions(shared), strict=True))
        return self._native.over_attributes(list(map(matches.get, range(len(attributes)))))

    def restrict(self, objects: Selection = None, attributes: Selection = None) -> Context:
        """The context of some objects and attributes, by default all. They keep their order.

        Examples
        --------
        >>> Context([[1, 0], [0, 1], [1, 1]]).restrict(objects=[2, 0]).extent(1)
        (2,)
        """
        return self._part(*map(_in_order, self._labels, (objects, attributes), strict=True))

    def clarify(self) -> Context:
        """Keep only the first of equal rows, and of equal columns. The lattice keeps its shape."""
        return self._part(*map(self._native.representatives, (OBJECTS, ATTRIBUTES)))

    def reduce(self) -> Context:
        """Clarify, and drop the rows and columns that are intersections of others.

        That leaves the least context with a lattice of the same shape.
        """
        return self._part(*map(self._native.irreducibles, (OBJECTS, ATTRIBUTES)))

    def _part(self, objects: NDArray[np.uint32], attributes: NDArray[np.uint32]) -> Context:
        names = map(_names_at, self._labels, (objects, attributes), strict=True)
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

    def write(self, path: Source, format: str | None = None) -> None:
        """Write a file that `read_context` reads. A failure leaves an existing file as it was.

        `path` may be an open file, and one that ends in ``.gz`` is packed. Cross tables and pairs
        have tabs if it ends in ``.tsv``.
        """
        from . import io

        io.write(path, format, self._native.matrix(OBJECTS), *self._labels)

    def _has_the_cells_of(self, other: Self) -> bool:
        return self._native == other._native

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
        def cells(row: int, width: int) -> list[str]:
            intent = set(self._native.derive(OBJECTS, [row]))
            return ["X" if column in intent else "" for column in range(width)]

        return self._html(cells)


def _in_order(labels: Labels, wanted: Selection) -> NDArray[np.uint32]:
    if wanted is None:
        return np.arange(len(labels), dtype=np.uint32)
    is_wanted = np.zeros(len(labels), np.bool_)
    is_wanted[np.fromiter(labels.positions(wanted), np.intp)] = True
    return np.flatnonzero(is_wanted).astype(np.uint32)


def _names_at(labels: Labels, rising: NDArray[np.uint32]) -> Iterable[Hashable]:
    return labels.names if len(rising) == len(labels) else labels.at(rising.tolist())


def read_context(
    path: Source,
    format: str | None = None,
    *,
    header: bool | Literal["auto"] | None = "auto",
    index: bool | Hashable | None = None,
    separator: str | None = None,
    encoding: str | None = None,
) -> Context:
    """Read a context from a file. Where it has two readings, the error says what to set.

    Parameters
    ----------
    path : str, path or open file
        It may be packed with gzip.
    format : str, optional
        "burmeister", "fimi", "spmf", "conexp" or "galicia"; or for CSV and TSV "cross", "pairs",
        or "csv" for either. By default the suffix tells, or else how the text begins.
    header, index, separator, encoding : optional
        As for `read_table`.
    """
    from . import io

    return Context(io.read(path, format, encoding, io.Options(header, index, separator)))


def _unpickle(
    cells: tuple[Any, ...], objects: Iterable[Hashable], attributes: Iterable[Hashable]
) -> Context:
    return Context(Table(matrices.load(cells), objects, attributes))
