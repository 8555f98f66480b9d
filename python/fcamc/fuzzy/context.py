"""The fuzzy context."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self

import numpy as np

from .. import _core, display, inputs, matrices
from ..arguments import advising, one_of
from ..concept import Concept
from ..constraints import Constraints, Least, columns_by_label, counter_examples
from ..context import Context
from ..frozen import read_only
from ..labels import ATTRIBUTES, KINDS, OBJECTS, Labels, Names, Selection, both_axes
from ..matrices import Table
from . import cuts
from .concepts import FuzzyConcept
from .generated import By, CrisplyGenerated, axis_of
from .proto import Contracted, ProtoConcept, ProtoConcepts
from .scale import Degrees, Scale, tolerance_of
from .sets import FuzzySet, crisp_set, fuzzy_set
from .structure import Encoding, FuzzyStructure

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

type Logic = Literal["lukasiewicz", "godel", "product"]

_LOGICS: tuple[Logic, ...] = ("lukasiewicz", "godel", "product")


class FuzzyContext(FuzzyStructure):
    """The degrees, from 0 to 1, to which objects have attributes.

    Parameters
    ----------
    data : array, nested lists, scipy.sparse matrix, or pandas or polars frame
        A row for each object and a column for each attribute.
    logic : {"lukasiewicz", "godel", "product"}
        How degrees combine.
    grades : int or sequence of degrees, optional
        The scale, to which the data is then rounded: its number of steps (10 for tenths), or its
        degrees. By default it is inferred, and nothing is rounded.
    objects, attributes : sequence of hashable values, optional
        The labels. By default they are those of the frame, or else the positions.

    Examples
    --------
    >>> fz = FuzzyContext([[0.1, 0.6, 0.5], [1, 0.2, 0.4], [0.8, 0.3, 0]], "lukasiewicz")
    >>> fz.intent([0.3, 0.9, 1])
    array([0.8, 0.3, 0. ])
    >>> fz.count(), fz.crisply_generated().count(), len(fz.proto_concepts())
    (418, 8, 17)
    """

    _logic: Logic
    _scale: Scale

    def __init__(
        self,
        data: Any,
        logic: Logic,
        grades: int | Iterable[float] | None = None,
        *,
        objects: Names = None,
        attributes: Names = None,
    ) -> None:
        logic = _logic_named(logic)
        values, labels, dtypes, cells = inputs.from_degrees(data, objects, attributes)
        if grades is None:
            found = np.unique(_core.without_most_repeats(values))
            scale = Scale.inferred(found, tolerance_of(dtypes), fill=logic == "lukasiewicz")
            values = values if (scale.clean(found) == found).all() else scale.clean(values)
        else:
            scale = Scale.given(grades, tolerance_of(dtypes))
            values = scale.round(values)
        self._fill(labels, cells, values, logic, scale)

    def _fill(
        self,
        labels: tuple[Labels, Labels],
        cells: _core.Matrix | None,
        values: Degrees,
        logic: Logic,
        scale: Scale,
    ) -> None:
        vars(self).update(_labels=labels, _logic=logic, _scale=scale)
        table = _core.FuzzyContext(self.shape, cells, values, _LOGICS.index(logic), scale.steps)
        vars(self).update(_table=table)

    @property
    def logic(self) -> Logic:
        """How degrees combine."""
        return self._logic

    @property
    def grades(self) -> Degrees:
        """The scale, from 0 to 1."""
        return self._scale.grades

    def intent(self, degrees: FuzzySet) -> Degrees:
        """The degree to which all of a fuzzy set of objects have each attribute.

        The set is a degree for each object in order, a mapping from some of their labels to
        degrees, or a set of labels, which then have degree 1. Strings need no set.
        """
        return read_only(self._table.derive(OBJECTS, self._degrees(OBJECTS, degrees)))

    def extent(self, degrees: FuzzySet) -> Degrees:
        """The degree to which each object has all of a fuzzy set of attributes."""
        return read_only(self._table.derive(ATTRIBUTES, self._degrees(ATTRIBUTES, degrees)))

    def concept(
        self, *, objects: FuzzySet | None = None, attributes: FuzzySet | None = None
    ) -> FuzzyConcept:
        """The closure of a fuzzy set of objects or of attributes, given as for `intent`."""
        axis, degrees = one_of(objects=objects, attributes=attributes)
        return self._close(axis, self._degrees(axis, degrees))

    def crisp_closure(
        self, *, objects: Selection = None, attributes: Selection = None
    ) -> tuple[Hashable, ...]:
        """The labels that have degree 1 in the closure of a crisp set."""
        axis, labels = one_of(objects=objects, attributes=attributes)
        closure = self._close(axis, self._crisp(axis, labels))._side(axis)
        return self._labels[axis].where(closure == 1)

    def crisply_generated(self, by: By = "objects") -> CrisplyGenerated:
        """The structure of the concepts that are closures of crisp sets of one side."""
        return CrisplyGenerated(self, by)

    def cut(self, level: float) -> Context:
        """The binary context of the cells with `level` or more."""
        cells = cuts.cells_from(self, self._scale.level("level", level))
        return Context(Table(cells, *(labels.names for labels in self._labels)))

    def proto_concepts(
        self, min_level: float = 0, *, threads: int | None = None, progress: bool | None = None
    ) -> ProtoConcepts:
        """The concepts of all cuts from `min_level` up, each once at its highest level.

        The highest levels come first. It raises `TooManyConceptsError` as `concepts` does.
        """
        return cuts.search(self, min_level, (), threads, progress)

    def proto_concept(self, concept: Concept) -> ProtoConcept:
        """The proto-fuzzy concept that a concept of a `cut` belongs to."""
        return cuts.at_its_highest(self, concept)

    def contraction(self, attributes: Selection, min_level: float = 0) -> list[Contracted]:
        """The extent and level of each proto-fuzzy concept that has all of `attributes`."""
        found = cuts.search(self, min_level, attributes, None, None)
        return list(map(Contracted, found._tuples(OBJECTS), found.levels.tolist(), strict=True))

    def is_whole_intent(self, attributes: Selection, level: float) -> bool:
        """Whether no other attribute reaches `level` on all objects on which `attributes` do."""
        intent, level = self._crisp(ATTRIBUTES, attributes) > 0, self._scale.level("level", level)
        extent = cuts.derive(self, ATTRIBUTES, intent) >= level
        return np.array_equal(cuts.derive(self, OBJECTS, extent) >= level, intent)

    def from_proto(self, proto: ProtoConcept, by: By = "attributes") -> FuzzyConcept:
        """The concept that the intent of `proto` generates, or with ``by="objects"`` its extent.

        Its other side reaches the level of `proto` on just the other side of `proto`.
        """
        if not isinstance(proto, ProtoConcept):
            raise TypeError(f"expected a ProtoConcept, not {proto!r}")
        side = (proto.extent, proto.intent)[axis_of(by)]
        return self.crisply_generated(by).concept(**{by: list(side)})

    def to_proto(self, concept: FuzzyConcept) -> list[ProtoConcept]:
        """The proto-fuzzy concepts of a crisply generated one, highest first.

        If attributes generate it, there is one for each degree in its extent, with the objects that
        reach that degree. If objects do, the same holds for its intent.
        """
        return cuts.of_generated(self, concept)

    def to_numpy(self) -> Degrees:
        """The degrees as a read-only array."""
        matrices.check_dense(*self.shape, bytes_each=8)
        return read_only(self.to_sparse().toarray())

    def to_sparse(self) -> csr_array[np.float64]:
        """The degrees as a sparse matrix."""
        cells, values = self._table.parts()
        return matrices.to_sparse(cells, values)

    def to_frame(self) -> pd.DataFrame:
        """The degrees as a pandas frame, with the labels."""
        import pandas as pd

        index, columns = (labels.to_index() for labels in self._labels)
        return pd.DataFrame(self.to_numpy(), index, columns, copy=True)

    def _crisp(self, axis: int, labels: Selection) -> Degrees:
        return crisp_set(self._labels[axis], labels)

    def _degrees(self, axis: int, given: FuzzySet) -> Degrees:
        return fuzzy_set(self._labels[axis], self._scale, given)

    @property
    def _fuzzy(self) -> FuzzyContext:
        return self

    def _close(self, axis: int, degrees: Degrees) -> FuzzyConcept:
        extent = degrees if axis == OBJECTS else self._table.derive(ATTRIBUTES, degrees)
        return FuzzyConcept(self, self._table.derive(OBJECTS, extent))

    @cached_property
    def _encoding(self) -> Encoding:
        if self._logic == "product":
            raise ValueError(
                "under product logic the lattice of all fuzzy concepts is infinite; use "
                "crisply_generated() or proto_concepts(), or another logic"
            )
        if self._logic == "lukasiewicz" and not self._scale.is_even:
            raise ValueError(
                "under Łukasiewicz logic the lattice of all fuzzy concepts needs an even scale, "
                f"and this context has {self._scale}; pass grades=10 to round to tenths, or use "
                "crisply_generated()"
            )
        with advising("pass grades= to round to fewer grades, or use crisply_generated()"):
            matrix, objects, attributes = self._table.encode_all(self.grades[1:])
        return Encoding(_core.Context(matrix), (objects, attributes))

    def _least_sum(self, axis: int, least: float) -> Least:
        """An encoded member adds one step to the sum, so on an even scale counting is enough."""
        members = math.ceil(least / np.diff(self.grades).max() * (1 - 1e-9))
        return Least(members, () if self._scale.is_even else super()._least_sum(axis, least).floors)

    def _with_our_columns(self, given: Constraints) -> FuzzyContext | None:
        others = counter_examples(given, FuzzyContext)
        if others is None or others._labels[ATTRIBUTES] == self._labels[ATTRIBUTES]:
            return others
        return FuzzyContext(others.to_sparse()[:, columns_by_label(self, others)], others.logic)

    def _has_the_cells_of(self, other: Self) -> bool:
        return np.array_equal(self.grades, other.grades) and self._table == other._table

    def __reduce__(self) -> tuple[Any, ...]:
        (cells, values), names = self._table.parts(), (labels.names for labels in self._labels)
        return _unpickle, (matrices.dump(cells), values, self._logic, self._scale, *names)

    @property
    def _description(self) -> str:
        sides = map(display.counted, self.shape, KINDS, strict=True)
        return f"{', '.join(sides)}, {self._logic} logic, {self._scale}"

    def __repr__(self) -> str:
        return f"<FuzzyContext: {self._description}>"

    def _first_cells(self, row: int, width: int) -> Iterable[str]:
        degrees = cuts.derive(self, OBJECTS, np.arange(self.shape[OBJECTS]) == row)
        return map(self._scale.text, degrees[:width])

    def _repr_html_(self) -> str:
        return self._html(self._first_cells)


def _logic_named(name: object) -> Logic:
    plain = str(name).casefold().replace("ł", "l").replace("ö", "o").replace("oe", "o")
    if plain not in _LOGICS:
        raise ValueError(f"logic must be 'lukasiewicz', 'godel' or 'product', not {name!r}")
    return plain


def _unpickle(
    dumped: tuple[Any, ...], values: Degrees, logic: Logic, scale: Scale, *names: Names
) -> FuzzyContext:
    fuzzy, cells = FuzzyContext.__new__(FuzzyContext), matrices.load(dumped)
    fuzzy._fill(both_axes(cells.shape, *names), cells, values, logic, scale)
    return fuzzy
