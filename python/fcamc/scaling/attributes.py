"""The attributes that a scale has given to one column, and which of them each cell has."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from .columns import Column
from .values import Quantities

#: Each row has the attributes from a start up to an end, for each of a few such pairs.
type Runs = list[tuple[Any, Any]]


class Attributes(ABC):
    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def conditions(self) -> list[str]:
        """What follows the heading in the name of each attribute."""

    @abstractmethod
    def runs(self, column: Column) -> Runs: ...


@dataclass(frozen=True)
class Categories(Attributes):
    """``=`` for each category, and then perhaps ``!=``, which any other value has."""

    names: list[str]
    negated: bool

    def __len__(self) -> int:
        return len(self.names) * (1 + self.negated)

    def conditions(self) -> list[str]:
        return [sign + name for sign in ("=", "!=")[: 1 + self.negated] for name in self.names]

    def runs(self, column: Column) -> Runs:
        count = len(self.names)
        # A missing cell has the code -1 and any other value `count`, which leave a run empty.
        codes = column.codes(self.names, other=count)
        start, end = np.maximum(codes, 0), np.minimum(codes + 1, count)
        if not self.negated:
            return [(start, end)]
        last = np.where(codes < 0, count, 2 * count)
        return [(start, end), (np.full(len(codes), count), count + start), (count + end, last)]


@dataclass(frozen=True)
class Levels(Attributes):
    """Perhaps ``<=`` for each of some categories in order, and then ``>=``."""

    names: list[str]
    both_ways: bool

    def __len__(self) -> int:
        return len(self.names) * (1 + self.both_ways)

    def conditions(self) -> list[str]:
        return [sign + name for sign in ("<=", ">=")[not self.both_ways :] for name in self.names]

    def runs(self, column: Column) -> Runs:
        codes = column.codes(self.names)
        ends = (codes + (len(self) - len(self.names) + 1)) * (codes >= 0)
        return [(np.maximum(codes, 0) * self.both_ways, ends)]


@dataclass(frozen=True)
class Thresholds(Attributes):
    """``<=`` for each of `at_most`, and then ``>=`` for each of `at_least`. Both rise."""

    at_most: Quantities
    at_least: Quantities

    def __len__(self) -> int:
        return len(self.at_most.values) + len(self.at_least.values)

    def conditions(self) -> list[str]:
        sides = ("<=", self.at_most), (">=", self.at_least)
        return [sign + name for sign, thresholds in sides for name in thresholds.names()]

    def runs(self, column: Column) -> Runs:
        if not len(self) or not len((cells := column.quantities[0]).values):
            return []
        if cells.kind != self.at_least.kind:
            column.fail(f"it holds {cells.kind}, but its thresholds are {self.at_least.kind}")
        values, at_most, at_least = _alike(cells.values, self.at_most.values, self.at_least.values)
        run = _places(at_most, values, "left"), len(at_most) + _places(at_least, values, "right")
        if (is_there := column.quantities[1]) is None:
            return [run]
        starts, ends = np.zeros((2, len(column)), np.intp)
        starts[is_there], ends[is_there] = run
        return [(starts, ends)]


class Flag(Thresholds):
    """A single threshold that goes without saying."""

    def conditions(self) -> list[str]:
        return [""]


def _places(thresholds: NDArray[Any], values: NDArray[Any], side: Literal["left", "right"]) -> Any:
    """As `searchsorted`. On a long column, comparing with a few thresholds in turn is faster."""
    if len(thresholds) > 40 or len(values) < 5000:
        return thresholds.searchsorted(values, side)
    places, passes = (
        np.zeros(len(values), np.uint8),
        np.greater if side == "left" else np.greater_equal,
    )
    for threshold in thresholds[:, None]:
        places += passes(values, threshold).view(np.uint8)
    return places.astype(np.uint32)


def _alike(*arrays: NDArray[Any]) -> list[NDArray[Any]]:
    """Floats compare in the narrowest of their types, so that 5.1 equals 5.1 in any of them."""
    dtypes = {array.dtype for array in arrays}
    if len(dtypes) == 1 or any(dtype.kind != "f" for dtype in dtypes):
        return list(arrays)
    with np.errstate(over="ignore"):
        return [array.astype(min(dtypes), copy=False) for array in arrays]
