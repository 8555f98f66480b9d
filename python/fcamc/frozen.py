"""What keeps contexts and results immutable."""

from dataclasses import dataclass, fields
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray


def read_only[Array: NDArray[Any]](array: Array) -> Array:
    array.setflags(write=False)
    return array


class Frozen:
    """Refuses assignments. A constructor, like `cached_property`, writes to `vars(self)`."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name!r}: a {type(self).__name__} is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"cannot delete {name!r}: a {type(self).__name__} is immutable")


@dataclass(frozen=True, repr=False, eq=False)
class ArrayRecord:
    """A dataclass whose arrays compare by value and are read-only, also after a pickle."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                read_only(value)

    def _values(self) -> tuple[Any, ...]:
        return tuple(getattr(self, field.name) for field in fields(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return all(
            np.array_equal(ours, theirs) if isinstance(ours, np.ndarray) else ours == theirs
            for field, ours, theirs in zip(
                fields(self), self._values(), other._values(), strict=True
            )
            if field.compare
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._values()
