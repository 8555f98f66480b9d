"""The scale that a column gets by default, or by name."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..labels import as_sequence
from .attributes import Attributes, Levels, Thresholds
from .columns import Column
from .cuts import Classes, cuts
from .scales import Dichotomic, Interordinal, Nominal, Ordinal, Scale
from .values import Quantities

#: Past so many categories, being in none but one says too little to be worth an attribute.
_MOST_NEGATED = 32
#: If most rows have a category of their own, they look like identifiers. Dropping the first number
#: of those deserves a word, and keeping more than the second is refused.
_MANY_CATEGORIES, _MOST_UNASKED = 50, 1000


@dataclass(frozen=True)
class Automatic(Scale):
    """Chooses by the type of the column. See `Scaling` for the fields."""

    bins: int
    negations: bool
    min_count: int
    classes: Classes | None

    def __post_init__(self) -> None:
        """These check the fields, even if the table has no column that would use them."""
        Ordinal(bins=self.bins)
        Nominal(negations=self.negations, min_count=self.min_count)

    def _fit(self, column: Column) -> Attributes:
        if column.levels is not None:
            return Levels(column.levels, both_ways=self.negations)
        if column.is_boolean:
            return Dichotomic()._fit(column)
        if column.is_quantitative:
            return self._thresholds(column)
        return self._categories(column)

    def _thresholds(self, column: Column) -> Attributes:
        if self.classes is None:
            return Interordinal(bins=self.bins)._fit(column)
        (values, zone), is_there = column.quantities
        at_most, at_least = cuts(values, self.classes.where(is_there), self.bins)
        return Thresholds(Quantities(at_most, zone), Quantities(at_least, zone))

    def _categories(self, column: Column) -> Attributes:
        counts = column.counts
        count = sum(rows >= self.min_count for rows in counts.values())
        if len(counts) - count >= max(_MANY_CATEGORIES, len(column) / 2):
            warnings.warn(
                f"column {column.heading!r} is mostly ignored, as most rows have a text of their "
                f"own, such as {column.names[0]!r}; drop it if it holds identifiers, or convert it "
                "if it holds numbers or dates",
                stacklevel=2,
            )
        if count > max(_MOST_UNASKED, len(column) / 2):
            column.fail(
                f"with {count:,} values in {len(column):,} rows, it looks like identifiers; make "
                f"it the index, leave it out with scales={{{column.heading!r}: None}}, or keep it "
                "with 'nominal' there"
            )
        negations = self.negations and 2 < count <= _MOST_NEGATED
        return Nominal(negations=negations, min_count=self.min_count)._fit(column)

    def resolve(self, given: Any) -> Scale:
        """The scale that a name or a list of thresholds stands for."""
        if isinstance(given, Scale):
            return given
        if isinstance(given, Iterable) and not isinstance(given, str):
            return Interordinal(as_sequence(given))
        named: dict[str, Scale] = {
            "nominal": Nominal(negations=self.negations, min_count=self.min_count),
            "dichotomic": Dichotomic(),
            "ordinal": Ordinal(bins=self.bins),
            "interordinal": Interordinal(bins=self.bins),
        }
        if not isinstance(given, str) or given not in named:
            raise ValueError(
                f"a scale is {', '.join(map(repr, named))}, a list of thresholds, an object such "
                f"as fcamc.Ordinal(), or None to leave the column out, not {given!r}"
            )
        return named[given]
