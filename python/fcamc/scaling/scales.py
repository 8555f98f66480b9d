"""The scales that a column can be given."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

import numpy as np

from ..arguments import flag, whole_number
from ..labels import as_sequence, is_missing
from .attributes import Attributes, Categories, Flag, Levels, Thresholds
from .columns import Column
from .cuts import ends_of_bins
from .values import Quantities, as_quantities, is_number, name_of

BINS = 16


class Scale(ABC):
    """A way to turn the values of one column into attributes."""

    @abstractmethod
    def _fit(self, column: Column) -> Attributes: ...


@dataclass(frozen=True, kw_only=True)
class Nominal(Scale):
    """An attribute such as ``odor=none`` for each value.

    Parameters
    ----------
    negations : bool, default False
        Whether to add ``odor!=none`` and so on. A value that was never seen has all of those.
    min_count : int, default 1
        A value that fewer rows have gets no attribute.
    """

    negations: bool = False
    min_count: int = 1

    def __post_init__(self) -> None:
        flag("negations", self.negations)
        whole_number("min_count", self.min_count, least=1)

    def _fit(self, column: Column) -> Attributes:
        names = [name for name, rows in column.counts.items() if rows >= self.min_count]
        return Categories(_in_order(names, column), self.negations)


@dataclass(frozen=True)
class Dichotomic(Scale):
    """Two attributes for a column of two values, such as ``flies=False`` and ``flies=True``."""

    def _fit(self, column: Column) -> Attributes:
        names = {"False", "True"} if column.is_boolean else set(column.names)
        if len(names) > 2:
            column.fail(f"a dichotomic scale takes two values, but it has {len(names):,}")
        return Categories(_in_order(names, column), negated=False)


@dataclass(frozen=True)
class Ordinal(Scale):
    """An attribute such as ``age>=40`` for each threshold.

    Parameters
    ----------
    thresholds : sequence, optional
        Numbers or dates, or else all categories of the column from the least to the greatest.
    bins : int, default 16
        Without `thresholds`, each value is one. If there are more values than this, they go into
        so many bins that are about equally full, and the ends of those are the thresholds.
    """

    thresholds: Sequence[Any] | None = None
    _: KW_ONLY
    bins: int = BINS

    _BOTH_WAYS: ClassVar[bool] = False

    def __post_init__(self) -> None:
        whole_number("bins", self.bins, least=1)
        if (given := self.thresholds) is not None:
            if isinstance(given, str) or not isinstance(given, Iterable):
                raise TypeError(
                    f"thresholds must be a list, not {given!r}; for a number, use bins="
                )
            object.__setattr__(self, "thresholds", tuple(as_sequence(given)))
            if not self.thresholds or any(map(is_missing, self.thresholds)):
                raise ValueError(f"thresholds must hold values, and no missing one: {given!r}")

    def _fit(self, column: Column) -> Attributes:
        names = list(map(name_of, self.thresholds or ()))
        if self.thresholds is None:
            if column.levels is not None:
                return Levels(column.levels, self._BOTH_WAYS)
            values, zone = column.quantities[0]
            lows, highs = ends_of_bins(values, self.bins)
        else:
            given = as_quantities(np.array(self.thresholds, object), names)
            if given is None or (given.kind == "numbers" and isinstance(self.thresholds[0], str)):
                return self._levels(column, list(dict.fromkeys(names)))
            lows = highs = np.unique(given.values)
            zone = given.zone
        return Thresholds(
            Quantities(highs if self._BOTH_WAYS else highs[:0], zone), Quantities(lows, zone)
        )

    def _levels(self, column: Column, levels: list[str]) -> Levels:
        known = set(levels)
        for name in column.names:
            if name not in known:
                column.fail(f"{name!r} is not among the levels {levels}", column.first_row_of(name))
        return Levels(levels, self._BOTH_WAYS)


@dataclass(frozen=True)
class Interordinal(Ordinal):
    """Like `Ordinal`, with ``age<=40`` as well, so that an intent can hold any interval."""

    _BOTH_WAYS: ClassVar[bool] = True


class Presence(Scale):
    """One attribute, named as the column, for the cells that are true or at least 1."""

    def _fit(self, column: Column) -> Attributes:
        one = np.ones(1, np.int64)
        return Flag(Quantities(one[:0]), Quantities(one))


def _in_order(names: Iterable[str], column: Column) -> list[str]:
    """As the column declares them, or else numbers by value and then text."""
    if column.levels is not None:
        return list(filter(set(names).__contains__, column.levels))
    return sorted(names, key=lambda name: (float(name) if is_number(name) else np.inf, name))
