"""Rules: short sets of attributes that stand for concepts."""

from collections.abc import Hashable, Iterable

from ._core import Matrix


def texts(rules: Matrix, attributes: Iterable[Hashable]) -> list[str]:
    """Each rule as people read it."""
    return [" and ".join(rule) or "always" for rule in rules.to_tuples(tuple(map(str, attributes)))]
