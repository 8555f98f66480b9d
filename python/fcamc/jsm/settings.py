"""What is asked of hypotheses, checked and in the form that the engine reads."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from ..arguments import real_number, whole_number

MOST_COVERS = 10_000


class Settings(NamedTuple):
    min_support: int
    tolerance: float | None
    most: int
    covers: int
    columns: Sequence[int]
    seed: int


def limit(max_hypotheses: int | None, default: int = sys.maxsize) -> int:
    if max_hypotheses is None:
        return default
    return whole_number("max_hypotheses", max_hypotheses, least=1)


def share(tolerance: float | None) -> float | None:
    if tolerance is None:
        return None
    if not 0 <= (value := real_number("tolerance", tolerance)) < 1:
        raise ValueError(f"tolerance is a share of at least 0 and below 1, not {tolerance}")
    return value
