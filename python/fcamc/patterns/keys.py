"""Tells whether two of a user's patterns are equal, and finds one among many."""

from collections.abc import Hashable, Mapping, Set
from dataclasses import dataclass
from typing import Any


def key_of(pattern: Any) -> Hashable:
    """A hashable value that is equal for equal patterns, be they sets, lists, dicts or arrays."""
    try:
        hash(pattern)
    except TypeError:
        return _key_of_unhashable(pattern)
    hashable: Hashable = pattern
    return hashable


def _key_of_unhashable(pattern: Any) -> Hashable:
    if isinstance(pattern, Set):
        return frozenset(pattern)
    if isinstance(pattern, Mapping):
        return frozenset(map(key_of, pattern.items()))
    if isinstance(pattern, list | tuple):
        return tuple(map(key_of, pattern))
    return key_of(pattern.tolist()) if hasattr(pattern, "tolist") else _Compared(pattern)


@dataclass(frozen=True, repr=False)
class _Compared:
    """All of these have one hash, so a search compares them one by one."""

    pattern: Any

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return repr(self.pattern)
