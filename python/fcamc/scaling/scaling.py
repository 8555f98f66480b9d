"""A scale for each column, fitted to one table and applied to any."""

from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from .._core import Matrix
from ..arguments import advising
from ..context import Context
from ..display import counted
from ..frozen import Frozen
from ..inputs.numbering import number_column
from ..labels import Labels, Selection
from ..matrices import Table
from .attributes import Attributes
from .automatic import Automatic
from .columns import Column, Markers
from .cuts import Classes
from .scales import BINS, Scale
from .tables import MixedTable

type Scales = Mapping[Any, Scale | str | Iterable[Any] | None] | Scale | str | None


class Scaling(Frozen):
    """The attributes that `scale` gives a table, kept so that new rows get the same ones.

    Parameters
    ----------
    table : pandas or polars frame, array or nested lists
        A row for each object.
    scales : mapping from columns to scales, or one scale for all, optional
        A scale is `Nominal`, `Dichotomic`, `Ordinal` or `Interordinal`, or such a name in lower
        case, or a list of interordinal thresholds. None leaves a column out. By default, numbers
        and dates are interordinal, ordered categories ordinal, booleans dichotomic, and all else
        nominal.
    missing : value or list of values, default "?"
        Cells that have no attribute of their column, besides NaN, None and empty text.
    bins : int, default 16
        As for `Ordinal`.
    negations : bool, default False
        Whether categories get ``!=`` too, if there are 3 to 32, and ordered ones ``<=``.
    min_count : int, default 1
        As for `Nominal`.
    classes : sequence of labels, optional
        The class of each row. The default thresholds then suit a classifier: they lie between
        values, give each class as many bins, and include the borders between classes if few.

    Examples
    --------
    >>> import pandas as pd
    >>> scaling = Scaling(pd.DataFrame({"age": [31, 58], "job": ["cook", "vet"]}), {"age": [40]})
    >>> scaling.attributes
    ('age<=40', 'age>=40', 'job=cook', 'job=vet')
    >>> scaling.transform(pd.DataFrame({"job": ["pilot"], "age": [44]})).intent(0)
    ('age>=40',)
    """

    _headings: Labels
    _is_of_frame: bool
    _missing: Markers
    #: By the position of each column that was not left out.
    _fitted: dict[int, Attributes]

    def __init__(
        self,
        table: Any,
        scales: Scales = None,
        missing: Selection = "?",
        *,
        bins: int = BINS,
        negations: bool = False,
        min_count: int = 1,
        classes: Iterable[Hashable] | None = None,
    ) -> None:
        table, markers = MixedTable.of(table), Markers.of(missing)
        _refuse_repeats(table.headings)
        known = None if classes is None else _classes(classes, len(table.objects))
        chosen = _choose(table.headings, scales, Automatic(bins, negations, min_count, known))
        fitted = {at: scale._fit(table.column(at, markers)) for at, scale in chosen.items()}
        vars(self).update(
            _headings=table.headings, _is_of_frame=table.is_frame, _missing=markers, _fitted=fitted
        )

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        """The names of the attributes, column by column."""
        return self._named(self._headings.stems)

    def _named(self, stems: Iterable[str]) -> tuple[str, ...]:
        stems = list(stems)
        each = ((stems[at], fitted.conditions()) for at, fitted in self._fitted.items())
        return tuple(stem + condition for stem, conditions in each for condition in conditions)

    @property
    def sources(self) -> tuple[Hashable, ...]:
        """For each attribute, the column that it comes from."""
        counts = [len(fitted) for fitted in self._fitted.values()]
        return self._headings.at(np.repeat(list(self._fitted), counts).tolist())

    def transform(self, table: Any) -> Context:
        """The context of the rows of `table`.

        Columns match by name if both tables are frames, and by position otherwise. A category that
        the first table did not have gets no ``=`` attribute.
        """
        table = MixedTable.of(table)
        return Context(Table(self._cells(table), table.objects.names, self.attributes))

    def _cells(self, table: MixedTable) -> Matrix:
        ends, width = [], 0
        for at, fitted in self._fitted.items():
            for run in fitted.runs(self._column(table, at)):
                ends += [np.add(end, width, dtype=np.uint32, casting="unsafe") for end in run]
            width += len(fitted)
        with advising("use fewer bins, or leave out columns with many categories"):
            return Matrix.from_columns_of_runs(len(table.objects), width, ends)

    def _column(self, table: MixedTable, at: int) -> Column:
        if self._is_of_frame and table.is_frame:
            heading = self._headings.names[at]
            if heading not in table.headings:
                raise ValueError(f"the table lacks column {heading!r}, which the scaling has")
            at = table.headings.position(heading)
        elif len(table.headings) != len(self._headings):
            columns = counted(len(table.headings), "column")
            raise ValueError(f"the table has {columns}, but the scaling has {len(self._headings)}")
        return table.column(at, self._missing)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._headings, self._is_of_frame, self._missing, self._fitted)

    def __repr__(self) -> str:
        columns = counted(len(self._fitted), "column")
        return f"<Scaling: {columns}, {counted(len(self.attributes), 'attribute')}>"


def scale(
    table: Any,
    scales: Scales = None,
    missing: Selection = "?",
    *,
    bins: int = BINS,
    negations: bool = False,
    min_count: int = 1,
) -> Context:
    """The binary context of a table with mixed columns. See `Scaling` for the parameters.

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"odor": ["none", "foul", "?"], "rings": [1, 2, 2]})
    >>> scale(table).intent([1, 2])
    ('rings<=2', 'rings>=1', 'rings>=2')
    """
    table = MixedTable.of(table)
    scaling = Scaling(table, scales, missing, bins=bins, negations=negations, min_count=min_count)
    return scaling.transform(table)


def _unpickle(*parts: Any) -> Scaling:
    scaling = Scaling.__new__(Scaling)
    vars(scaling).update(
        zip(("_headings", "_is_of_frame", "_missing", "_fitted"), parts, strict=True)
    )
    return scaling


def _classes(labels: Iterable[Hashable], rows: int) -> Classes:
    numbers, _ = number_column("classes", labels)
    if len(numbers) != rows:
        raise ValueError(f"the table has {counted(rows, 'row')}, but classes has {len(numbers):,}")
    return Classes.of(numbers)


def _refuse_repeats(headings: Labels) -> None:
    seen: set[str] = set()
    for stem in headings.stems:
        if stem in seen:
            raise ValueError(f"more than one column is called {stem!r}; rename or drop one")
        seen.add(stem)


def _choose(headings: Labels, scales: Scales, automatic: Automatic) -> dict[int, Scale]:
    if scales is None or isinstance(scales, str | Scale):
        return dict.fromkeys(range(len(headings)), automatic.resolve(scales or automatic))
    if not isinstance(scales, Mapping):
        raise TypeError(f"scales must map columns to scales, or be one scale, not {scales!r}")
    try:
        given = {headings.position(heading): scale for heading, scale in scales.items()}
    except KeyError as error:
        raise KeyError(error.args[0].replace("attribute", "column", 1)) from None
    each = ((at, given.get(at, automatic)) for at in range(len(headings)))
    return {at: automatic.resolve(scale) for at, scale in each if scale is not None}
