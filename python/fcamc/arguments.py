"""Checks of the plain arguments that many calls share."""

import operator
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Real
from typing import Any, SupportsIndex

import numpy as np

_LARGEST = 2**63 - 1
#: About what one core of a modest machine does.
_WORK_PER_SECOND = 450_000_000
#: The default for `work_in`.
BUDGET = 3.0


def whole_number(name: str, value: SupportsIndex, least: int = 0, most: int = _LARGEST) -> int:
    """`value` as an int, if it is one and lies in the range."""
    is_scalar = hasattr(value, "__index__") and getattr(value, "ndim", 0) == 0
    is_other_array = isinstance(value, np.ndarray) and value.dtype.kind not in "iu"
    if isinstance(value, bool | np.bool_) or is_other_array or not is_scalar:
        raise TypeError(f"{name} must be an integer, not {value!r}")
    number = operator.index(value)
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} must be at most {most:,}, not {number:,}")
    return number


def real_number(name: str, value: object) -> float:
    """`value` as the float that it prints as, so that a float32 of 0.7 is not below 0.7."""
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    try:
        return float(str(value) if isinstance(value, np.floating) else value)
    except OverflowError:
        raise ValueError(f"{name} is too large for a float") from None


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def work_in(budget: float) -> int:
    """So many seconds, in the units of work that the engine counts."""
    if not (seconds := real_number("budget", budget)) >= 0:
        raise ValueError(f"budget must be at least 0 seconds, not {budget}")
    return int(min(seconds * _WORK_PER_SECOND, 2 * sys.maxsize + 1))


def one_of(**given: Any) -> tuple[int, Any]:
    """The position and the value of the only argument that is not None."""
    found = [(at, value) for at, value in enumerate(given.values()) if value is not None]
    if len(found) != 1:
        raise TypeError(f"pass exactly one of {' and '.join(name + '=' for name in given)}")
    return found[0]


@contextmanager
def advising(advice: str) -> Iterator[None]:
    """Adds what to do, which the engine cannot know, to a `ValueError` from it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{error}; {advice}") from None


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, least=1)


def resolve_seed(seed: int | np.random.Generator | None) -> int:
    """The integer that reproduces a run."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) & _LARGEST
    if hasattr(seed, "__index__"):
        return whole_number("seed", seed, most=2**64 - 1)
    if isinstance(seed, np.random.Generator):
        return int(seed.integers(_LARGEST))
    raise TypeError(f"seed must be an integer, a NumPy Generator or None, not {seed!r}")


def position_in(length: int, index: SupportsIndex, items: str) -> int:
    """`index` as a position in a sequence of `items`; a negative one counts from the end."""
    position = whole_number("an index", index, least=-_LARGEST)
    if not -length <= position < length:
        raise IndexError(f"index {position} is out of range for {length} {items}")
    return position % length
