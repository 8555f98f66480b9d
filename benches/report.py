"""Measures times, and prints them in Markdown tables row by row."""

import time
from collections.abc import Callable, Sequence
from statistics import geometric_mean, median
from typing import Any

#: A job is repeated up to this often, but not once it has taken this many seconds in all.
ROUNDS, PATIENCE = 5, 3.0


def timed(job: Callable[[], Any]) -> tuple[float, Any]:
    """The median time, and the result."""
    times: list[float] = []
    while len(times) < ROUNDS and sum(times) < PATIENCE:
        result, started = None, time.perf_counter()
        result = job()
        times.append(time.perf_counter() - started)
    return median(times), result


def print_header(*headings: str) -> None:
    print_row(*headings)
    print_row("---", *["--:"] * (len(headings) - 1))


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def summary(ratios: Sequence[float]) -> str:
    return f"{geometric_mean(ratios):.1f}, least {min(ratios):.1f}"
