"""Numbers the distinct values of a column in their sorted order."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from itertools import count
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..labels import as_sequence, is_missing
from .containers import is_frame


class BadLabel(Exception):
    """The label at a position cannot name anything. Only the caller knows what place that is."""

    def __init__(self, position: int, complaint: str) -> None:
        self.position, self.complaint = position, complaint


def number_column(name: str, column: Any) -> tuple[NDArray[np.uint32], list[Hashable]]:
    """The position of each value among the distinct ones, and those in sorted order."""
    if isinstance(column, str | bytes) or is_frame(column) or getattr(column, "ndim", 1) != 1:
        raise TypeError(f"{name} must be the values of one column, such as table['item']")
    if isinstance(column, set | frozenset):
        raise TypeError(f"{name} must come in an order, and a set has none")
    try:
        return _number_array(column) if hasattr(column, "dtype") else number(as_sequence(column))
    except BadLabel as bad:
        raise ValueError(f"{name}, row {bad.position}: {bad.complaint}") from None


def _number_array(column: Any) -> tuple[NDArray[np.uint32], list[Hashable]]:
    """Like `number`, but only the distinct values become Python objects."""
    import pandas as pd

    values = column if isinstance(column, pd.Series | pd.Index) else np.asarray(column)
    try:
        codes, distinct = pd.factorize(values)
        if codes.min(initial=0) < 0:  # It is slower to keep missing values, which are an error.
            codes, distinct = pd.factorize(values, use_na_sentinel=False)
    except TypeError:  # Some value is not hashable, and the slow way finds out which.
        return number(as_sequence(values))
    try:
        numbers, labels = number(_as_labels(column, distinct))
    except BadLabel as bad:
        raise BadLabel(int((codes == bad.position).argmax()), bad.complaint) from None
    return numbers.take(codes), labels


def _as_labels(column: Any, distinct: Any) -> Sequence[Any]:
    """NumPy has no dates and no time zones, so such labels come from pandas or polars."""
    import pandas as pd

    if hasattr(column, "gather"):
        return as_sequence(column.unique(maintain_order=True))
    return as_sequence(pd.Index(distinct) if distinct.dtype.kind in "mM" else distinct)


def number(values: Sequence[Any]) -> tuple[NDArray[np.uint32], list[Hashable]]:
    """The distinct values in sorted order, after the position of each value among them."""
    distinct: dict[Any, int] = defaultdict(count().__next__)
    try:
        places = np.fromiter(map(distinct.__getitem__, values), np.uint32, len(values))
    except TypeError:
        at = next(at for at, value in enumerate(values) if not _is_hashable(value))
        raise BadLabel(at, f"{values[at]!r} is not hashable, so it cannot be a label") from None
    if set(map(type, distinct)) in ({str}, {int}):
        labels = sorted(distinct)
    elif any(map(is_missing, distinct)):
        at = next(at for at, value in enumerate(values) if is_missing(value))
        raise BadLabel(at, f"{values[at]} is a missing value, not a label; drop it first")
    else:
        labels = _sorted([_plain(label) for label in distinct])
    numbers = np.empty(len(labels), np.uint32)
    numbers[np.fromiter(map(distinct.__getitem__, labels), np.intp)] = np.arange(len(labels))
    return numbers[places], labels


def _is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _plain(label: Any) -> Any:
    if isinstance(label, np.str_):
        return str.__str__(label)  # Unlike `item`, this keeps a NUL at the end.
    return label.item() if isinstance(label, np.integer | np.floating) else label


def _sorted(labels: list[Any]) -> list[Any]:
    """In their own order if they are of one type that has a total one, as dates do."""
    if len(set(map(type, labels))) == 1 and not isinstance(labels[0], Iterable):
        with suppress(TypeError):
            return sorted(labels)
    return sorted(labels, key=_order)


def _order(label: Any) -> tuple[Any, ...]:
    """A total order on labels of mixed types, which never depends on how a set iterates."""
    if isinstance(label, Real):
        return 0, label
    if isinstance(label, str):
        return 1, label
    if isinstance(label, tuple):
        return 2, [_order(part) for part in label]
    if isinstance(label, frozenset):
        return 3, sorted(map(_order, label))
    return 4, type(label).__name__, str(label)
