"""The names of the objects or of the attributes. The engine knows only their positions."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from itertools import islice
from numbers import Integral
from typing import TYPE_CHECKING, Any, Final

import numpy as np
from numpy.typing import NDArray

from ._core import are_plain
from .display import MOST_LABELS, counted, listing

if TYPE_CHECKING:
    import pandas as pd

OBJECTS: Final = 0
ATTRIBUTES: Final = 1
KINDS: Final = ("object", "attribute")

#: A collection of labels, or a single one.
type Selection = Iterable[Hashable] | Hashable
#: The labels of an axis in order, or None for its positions.
type Names = Iterable[Hashable] | None

#: What programs write for a number that is missing. Among text, these are text.
GAPS: Final = ["NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan"]

_BOOLS: Final = (bool, np.bool_)
_REPEATED: Final = -1
#: Comparing with more labels than this would keep the user waiting for an error.
_MOST_COMPARED: Final = 20_000


def as_sequence(labels: Any) -> Sequence[Any]:
    """A collection of labels as Python values. A string or a number is a single label."""
    if isinstance(labels, list | tuple | range):
        return labels
    if isinstance(labels, str | bytes) or not isinstance(labels, Iterable):
        return [labels]
    # NumPy would turn dates with nanoseconds into integers.
    is_temporal = isinstance(labels, np.ndarray) and labels.dtype.kind in "mM"
    for method in () if is_temporal else ("tolist", "to_list", "to_pylist"):
        if hasattr(type(labels), method):
            return as_sequence(getattr(labels, method)())
    return list(labels)


def is_missing(value: Any) -> bool:
    """Whether `value` is None, or a NaN, NA or NaT of Python, NumPy or pandas."""
    if value is None or type(value).__name__ == "NAType":
        return True
    return not isinstance(value, Iterable) and bool(value != value)


def is_code(text: str) -> bool:
    """Whether it is a number with zeros in front, such as 007, which arithmetic would lose."""
    return len(text) > 1 and text[0] == "0" and text.isascii() and text.isdigit()


class Labels:
    """The labels along one axis of a context. Positions take no memory until they are listed."""

    def __init__(self, axis: int, count: int, names: Names) -> None:
        self.kind = KINDS[axis]
        self.names = range(count) if names is None else self._checked(names, count)
        #: As the engine takes them: None stands for the positions.
        self.given = self.names if isinstance(self.names, tuple) else None

    def _checked(self, labels: Iterable[Hashable], count: int) -> Sequence[Hashable]:
        if isinstance(labels, set | frozenset):
            raise TypeError(f"{self.kind}s must come in an order, and a set has none")
        names = as_sequence(labels)
        if len(names) != count:
            raise ValueError(
                f"the data has {counted(count, self.kind)}, but {self.kind}s= holds "
                f"{counted(len(names), 'label')}"
            )
        if names == range(count):
            return names
        if are_plain(names := tuple(names)):
            return names
        try:
            hash(names)
        except TypeError as error:
            raise TypeError(f"{self.kind} labels must be hashable: {error}") from None
        # NaN equals nothing, so a context with such a label would not equal its own copy.
        return tuple(None if is_missing(name) else name for name in names)

    def __reduce__(self) -> tuple[Any, ...]:
        return Labels, (KINDS.index(self.kind), len(self), self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Labels) and (self.names == other.names or self.all == other.all)

    @cached_property
    def all(self) -> tuple[Hashable, ...]:
        return tuple(self.names)

    def to_index(self) -> pd.Index[Any]:
        import pandas as pd

        names: Any = self.names
        index: pd.Index[Any] = pd.Index(names, tupleize_cols=False)
        return index

    def at(self, positions: Iterable[int]) -> tuple[Hashable, ...]:
        if isinstance(self.names, range):
            return tuple(positions)
        return tuple(map(self.names.__getitem__, positions))

    def where(self, mask: NDArray[np.bool_]) -> tuple[Hashable, ...]:
        return self.at(np.flatnonzero(mask).tolist())

    def shown(self, positions: Any) -> str:
        """A short text for the set of the labels at a sequence of `positions`."""
        first = self.at(map(int, positions[:MOST_LABELS]))
        return "{" + listing(map(repr, first), len(positions)) + "}"

    @property
    def stems(self) -> Iterable[str]:
        """How the name of a scaled object or attribute begins. A bare position would not do."""
        prefix = {"object": "row", "attribute": "col"}[self.kind] * isinstance(self.names, range)
        return (f"{prefix}{name}" for name in self.names)

    def __contains__(self, label: Hashable) -> bool:
        return self._find(label) is not None

    def positions(self, labels: Selection) -> list[int]:
        if isinstance(labels, tuple) and self._has_tuples and labels in self._positions:
            return [self.position(labels)]
        wanted = tuple(as_sequence(labels))
        return self._all_at_once(wanted) or [self.position(label) for label in wanted]

    def _all_at_once(self, wanted: tuple[Any, ...]) -> list[int] | None:
        """None if one of them needs a closer look."""
        if self.given is None:
            are_ints = set(map(type, wanted)) == {int}
            return (
                list(wanted) if are_ints and min(wanted) >= 0 and max(wanted) < len(self) else None
            )
        if not are_plain(wanted) or len(self._positions) < len(self.given):
            return None
        try:
            return list(map(self._positions.__getitem__, wanted))
        except KeyError:
            return None

    def position(self, label: Hashable) -> int:
        if not isinstance(label, Hashable):
            raise TypeError(f"expected an {self.kind} label, not {label!r}")
        position = self._find(label)
        if isinstance(label, _BOOLS) and not (
            position is not None and isinstance(self.names[position], _BOOLS)
        ):
            raise TypeError(
                f"expected {self.kind} labels, not a boolean mask; select them with "
                f"itertools.compress(context.{self.kind}s, mask)"
            )
        if position is None:
            raise KeyError(f"there is no {self.kind} {label!r}{self._hint(label)}")
        if position == _REPEATED:
            raise ValueError(f"{label!r} is the label of more than one {self.kind}")
        return position

    def _find(self, label: Hashable) -> int | None:
        if not isinstance(self.names, range):
            return self._positions.get(label)
        return int(label) if isinstance(label, Integral) and 0 <= int(label) < len(self) else None

    @cached_property
    def _positions(self) -> dict[Hashable, int]:
        positions = dict(zip(self.names, range(len(self)), strict=True))
        if len(positions) < len(self):
            repeats = [name for at, name in enumerate(self.names) if positions[name] != at]
            positions.update(dict.fromkeys(repeats, _REPEATED))
        return positions

    @cached_property
    def _has_tuples(self) -> bool:
        return not isinstance(self.names, range) and tuple in map(type, self.names)

    def _hint(self, label: Hashable) -> str:
        from difflib import get_close_matches

        if not self.names:
            return ""
        if isinstance(self.names, range):
            return f"; the labels are the positions 0 to {len(self) - 1}"
        wanted = str(label).casefold()
        by_text = {str(name).casefold(): name for name in self.names}
        compared = [wanted] if wanted in by_text else list(islice(by_text, _MOST_COMPARED))
        (nearest,) = get_close_matches(wanted, compared, n=1, cutoff=0)
        return f"; the nearest is {by_text[nearest]!r}"


def both_axes(shape: tuple[int, int], objects: Names, attributes: Names) -> tuple[Labels, Labels]:
    return Labels(OBJECTS, shape[0], objects), Labels(ATTRIBUTES, shape[1], attributes)
