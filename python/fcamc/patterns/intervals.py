"""The interval pattern structure of a numeric table."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core, display, inputs
from ..arguments import advising, whole_number
from ..constraints import Constraints, columns_by_label, counter_examples
from ..frozen import read_only
from ..inputs.numbers import ends_of
from ..labels import ATTRIBUTES, Names, both_axes
from ..widths import Widths, rounding_of, widths_of
from .bins import Bins, Ends, bins_of, widened
from .concepts import Members
from .interval_concepts import IntervalConcept, IntervalConceptSet
from .structure import Described

#: As a cell it fits every box, and as a box it holds nothing.
_EMPTY = (np.inf, -np.inf)


class IntervalStructure(Described[IntervalConcept]):
    """Objects that are points or boxes. The meet of some is the least box around them.

    A pattern is an array with a row ``[low, high]`` for each column, or a mapping from some
    columns to such pairs. Derivations and single concepts work on the data itself, at any size.

    Parameters
    ----------
    data : array, nested lists, or pandas or polars frame
        A row for each object. A cell is a number, a pair ``[low, high]`` or a pandas interval.
    bins : int, optional
        Splits each column into at most so many bins that are about equally full, and widens each
        value to the least and the greatest one in its bin. That keeps the lattice smaller.
    objects, attributes : sequence of hashable values, optional
        The labels of the rows and columns. By default they are those of the frame, or positions.

    Examples
    --------
    >>> iv = IntervalStructure([[0.1, 0.6], [1, 0.2], [0.8, 0.3]])
    >>> iv.concept(objects=[0, 1])
    <IntervalConcept: extent {0, 1, 2}, intent {0: [0.1, 1], 1: [0.2, 0.6]}>
    >>> sorted(concept.extent for concept in iv.concepts(max_width=0.2))
    [(0,), (1,), (1, 2), (2,)]
    """

    _CONSTRAINTS = ("min_support", "max_width", "avoiding", "nontrivial")
    _CONCEPT = IntervalConcept
    _OTHER_REMEDY = " Both max_width= and bins= also leave fewer."
    _ends: Ends
    #: None if no bins were asked for.
    _merged: list[Bins] | None
    _dtypes: Sequence[np.dtype[Any]]

    def __init__(
        self,
        data: Any,
        bins: int | None = None,
        *,
        objects: Names = None,
        attributes: Names = None,
    ) -> None:
        most = None if bins is None else whole_number("bins", bins, least=1)
        values, labels, dtypes, _ = inputs.from_intervals(data, objects, attributes)
        ends = np.ascontiguousarray(values.T)
        merged = None if most is None else bins_of(ends, most)
        ends = ends if merged is None else widened(ends, merged)
        vars(self).update(_labels=labels, _ends=ends, _merged=merged, _dtypes=dtypes)

    def to_numpy(self) -> NDArray[Any]:
        """An array of shape (objects, columns, 2), with each cell as an interval."""
        return read_only(self._ends[[0, -1]].T.astype(self._dtype))

    @cached_property
    def _dtype(self) -> np.dtype[Any]:
        """Bounds keep the type of a table of floats."""
        (dtype, *others) = set(self._dtypes)
        return dtype if dtype.kind == "f" and not others else np.dtype(np.float64)

    def _meet_of(self, members: Members) -> NDArray[Any]:
        # NumPy is quick only if the longer axis is the inner one.
        is_wide = len(members) < self._ends.shape[1]
        chosen = self._ends.T[members].T if is_wide else self._ends.take(members, axis=2)
        sides = chosen[0].min(axis=1, initial=np.inf), chosen[-1].max(axis=1, initial=-np.inf)
        return read_only(np.stack(sides, axis=1, dtype=self._dtype))

    def _fitting(self, pattern: NDArray[Any]) -> NDArray[np.bool_]:
        is_inside = (self._ends[0] >= pattern[:, :1]) & (self._ends[-1] <= pattern[:, 1:])
        return np.asarray(is_inside.all(axis=0))

    def _checked(self, pattern: Any) -> NDArray[np.float64]:
        columns = self._labels[ATTRIBUTES]
        if hasattr(pattern, "keys"):
            given = {columns.position(label): ends_of(side) for label, side in pattern.items()}
            pattern = [given.get(at, (-np.inf, np.inf)) for at in range(len(columns))]
        expected = f"a pattern is a [low, high] pair for each of {len(columns)} columns"
        with advising(expected):
            bounds = np.array(pattern, np.float64)
        if bounds.shape != (len(columns), 2):
            raise ValueError(f"{expected}, but this one has shape {bounds.shape}")
        for name, side, dtype in zip(columns.names, bounds, self._dtypes, strict=True):
            if not (side[0] <= side[1] or tuple(side) == _EMPTY):
                raise ValueError(f"column {name!r}: {side.tolist()} is no interval")
            # A bound of 0.3 must hold a float32 of 0.3, which is a little more.
            with np.errstate(over="ignore"):
                side[:] = side.astype(dtype) if dtype.kind == "f" else side
        return bounds

    @cached_property
    def _bins(self) -> list[Bins]:
        return self._merged or bins_of(self._ends)

    @cached_property
    def _native(self) -> _core.Context:
        return self._encode(self._ends)

    def _encode(self, ends: Ends) -> _core.Context:
        """Each column has its ``>=`` attributes and then its ``<=``. No row has the very last."""
        sizes = [len(bins.lows) for bins in self._bins]
        height, width, start = ends.shape[2], 2 * sum(sizes) + 1, 0
        with advising("pass bins= to keep fewer values of each column, such as bins=20"):
            _core.Matrix.check_scaled(height, width, height * sum(sizes))
            runs = np.empty((len(sizes), 4, height), np.uint32)
            for run, bins, low, high in zip(runs, self._bins, ends[0], ends[-1], strict=True):
                middle, end = start + len(bins.lows), start + 2 * len(bins.lows)
                run[0], run[1] = start, start + bins.lows.searchsorted(low, "right")
                run[2], run[3] = middle + bins.highs.searchsorted(high), end
                start = end
            columns = list(runs.reshape(4 * len(sizes), height))
            matrix = _core.Matrix.from_columns_of_runs(height, width, columns)
        return _core.Context(matrix)

    def _patterns(self) -> Iterable[Hashable]:
        for at, stem in enumerate(self._labels[ATTRIBUTES].stems):
            for sign, values in zip((">=", "<="), self._bins[at], strict=True):
                yield from (f"{stem}{sign}{text}" for text in self._numbers(at, values))
        yield "nothing"

    @cached_property
    def _decoder(self) -> _core.Decoder:
        """It reads the bounds of each column, and last whether the extent is empty."""
        ladders = [side for bins in self._bins for side in (bins.lows, bins.highs[::-1].copy())]
        return _core.Ladders(ATTRIBUTES, [*ladders, np.ones(1)]).decoder()

    def _bounds(self, decoded: NDArray[np.float64]) -> NDArray[Any]:
        rows = decoded.reshape(-1, 2 * self.shape[ATTRIBUTES] + 1)
        bounds = rows[:, :-1].reshape(len(rows), self.shape[ATTRIBUTES], 2)
        bounds[rows[:, -1] > 0] = _EMPTY
        return read_only(bounds.astype(self._dtype, copy=False))

    def _decode(self, native: _core.Concept) -> Any:
        return self._bounds(self._decoder.one(self._native, native))[0]

    def _concept_set(self, native: _core.ConceptSet) -> IntervalConceptSet:
        return IntervalConceptSet(self, native)

    def _counter_examples(self, given: Constraints) -> _core.Context | None:
        others, widths = counter_examples(given, IntervalStructure), given.get("max_width")
        parts = [] if widths is None else self._too_wide(widths)
        if others is not None:
            parts.append(others._ends[[0, -1]][:, columns_by_label(self, others)])
        return self._encode(np.concatenate(parts, axis=2)) if parts else None

    def _too_wide(self, widths: Widths) -> list[Ends]:
        """For each column, rows with its least intervals that are too wide and no other cells."""
        parts = []
        for at, width in enumerate(widths_of("max_width", widths, self._labels[ATTRIBUTES])):
            bins = self._bins[at]
            beyond = _core.reach(bins, width, rounding_of(self._dtypes[at])).astype(np.intp)
            is_least = np.diff(beyond, append=len(beyond)) > 0
            part = np.empty((2, self.shape[ATTRIBUTES], is_least.sum()))
            part[0], part[1] = _EMPTY
            part[:, at] = bins.lows[is_least], bins.highs[beyond[is_least]]
            parts.append(part)
        return parts

    def _has_the_cells_of(self, other: Self) -> bool:
        pairs = zip(self._bins, other._bins, strict=True)
        is_same = np.array_equal(self._ends[[0, -1]], other._ends[[0, -1]])
        return is_same and all(np.array_equal(ours, theirs) for ours, theirs in pairs)

    def __reduce__(self) -> tuple[Any, ...]:
        names = (labels.names for labels in self._labels)
        return _unpickle, (self._ends, self._merged, self._dtypes, *names)

    def _numbers(self, column: int, values: NDArray[Any]) -> Iterable[str]:
        dtype = self._dtypes[column]
        return map(display.number, values.astype(dtype) if dtype.kind == "f" else values)

    def _text(self, column: int, ends: NDArray[Any]) -> str:
        return f"[{', '.join(self._numbers(column, ends))}]"

    def __repr__(self) -> str:
        sides = map(display.counted, self.shape, ("object", "column"), strict=True)
        return f"<IntervalStructure: {', '.join(sides)}>"

    def _repr_html_(self) -> str:
        def cells(row: int, width: int) -> Iterable[str]:
            return map(self._text, range(width), self._ends[[0, -1], :width, row].T, strict=True)

        return self._html(cells)


def _unpickle(
    ends: Ends, bins: list[Bins] | None, dtypes: list[np.dtype[Any]], *names: Names
) -> IntervalStructure:
    structure = IntervalStructure.__new__(IntervalStructure)
    labels = both_axes((ends.shape[2], ends.shape[1]), *names)
    vars(structure).update(_labels=labels, _ends=ends, _merged=bins, _dtypes=dtypes)
    return structure
