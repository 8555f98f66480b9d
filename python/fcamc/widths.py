"""How far apart the values of each column may be."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arguments import real_number
from .labels import Labels

#: One width for all columns, or one for each: by position or by label.
type Widths = float | Sequence[float] | NDArray[Any] | Mapping[Hashable, float]


def widths_of(name: str, given: Widths, columns: Labels) -> list[float]:
    """A width for each column. One that a mapping leaves out has no limit."""
    pairs: Any = given[()] if isinstance(given, np.ndarray) else given
    if hasattr(pairs, "keys"):
        by_position = {columns.position(label): width for label, width in pairs.items()}
        each = [by_position.get(at, np.inf) for at in range(len(columns))]
    elif isinstance(pairs, Iterable) and not isinstance(pairs, str):
        each = list(pairs)
    else:
        return [_width(name, pairs)] * len(columns)
    if len(each) != len(columns):
        raise ValueError(
            f"{name} has {len(each)} entries, but the table has {len(columns)} columns"
        )
    return [_width(name, width) for width in each]


def _width(name: str, given: object) -> float:
    if not (width := real_number(name, given)) >= 0:
        raise ValueError(f"{name} must be at least 0, not {width}")
    return width


@cache
def rounding_of(dtype: np.dtype[Any]) -> float:
    """The relative error of a number that came in this type. Integers have none."""
    if dtype.kind not in "fO":
        return 0.0
    return float(np.finfo(dtype if dtype.kind == "f" else np.float64).eps)
