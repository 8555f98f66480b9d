"""Runs jobs on every input, and prints one table of them."""

import os
import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

import memory
from report import print_header, print_row

from .inputs import KINDS, Input

#: The two take turns until they have had this many seconds, or this many turns.
SECONDS, TURNS = 0.25, 200


class Job(NamedTuple):
    """If both return an int, a tuple, a list or an array, those must be equal."""

    name: str
    ours: Callable[[], Any]
    theirs: Callable[[], Any]


class Times(NamedTuple):
    ours: float
    theirs: float


def survey(jobs: Callable[[Input], Iterator[Job]]) -> None:
    """`FCAMC_JOBS` may be a pattern for the names and kinds to run; their times are then shown."""
    pattern = os.environ.get("FCAMC_JOBS", "")
    times: dict[str, dict[str, list[Times]]] = defaultdict(lambda: defaultdict(list))
    peaks: dict[str, list[tuple[float, ...]]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        for kind, size in ((kind, size) for kind in KINDS for size in (1, 10)):
            for job in jobs(Input(kind, size, Path(folder))):
                if re.search(pattern, name := f"{job.name}, {kind}, {size}x"):
                    times[job.name][kind].append(taken := _timed(job))
                    if size == 10 and not pattern:
                        peaks[job.name].append(tuple(map(memory.added_by, job[1:])))
                    if pattern:
                        print_row(name, *(f"{1000 * each:,.3f} ms" for each in taken))
    print_header("Job", *KINDS, "Growth", "MB")
    for name, by_kind in times.items():
        ratios = (" / ".join(map(_ratio, by_kind[kind])) for kind in KINDS)
        growth = max(each[-1].ours / each[0].ours for each in by_kind.values() if each)
        most = (f"{max(side):,.0f}" for side in zip(*peaks[name], strict=True))
        print_row(name, *ratios, f"{growth:.0f}", " / ".join(most))


def _ratio(times: Times) -> str:
    ratio = times.theirs / times.ours
    return f"{ratio:,.0f}" if ratio >= 9.95 else f"{ratio:.1f}"


def _timed(job: Job) -> Times:
    turns: list[Times] = []
    while len(turns) < TURNS and sum(map(sum, turns)) < SECONDS * (1 if len(turns) > 2 else 8):
        (ours, found), (theirs, expected) = _once(job.ours), _once(job.theirs)
        assert turns or _agree(found, expected), job.name
        turns.append(Times(ours, theirs))
    return Times(*map(median, zip(*turns, strict=True)))


def _once(call: Callable[[], Any]) -> tuple[float, Any]:
    started = perf_counter()
    result = call()
    return perf_counter() - started, result


def _agree(found: Any, expected: Any) -> bool:
    if isinstance(found, np.ndarray) and isinstance(expected, np.ndarray):
        return found.shape == expected.shape and np.allclose(found, expected)
    is_comparable = type(found) is type(expected) and isinstance(found, int | tuple | list)
    return not is_comparable or bool(found == expected)
