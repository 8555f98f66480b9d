"""Peak memory of some jobs. Run with the name of one, it prints that figure in megabytes."""

import ctypes
import gc
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import datasets
import fcamc


def _megabytes(field: str) -> float:
    """`VmRSS` is the memory in use and `VmHWM` its peak. This needs Linux."""
    status = Path("/proc/self/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6


def added_by(job: Callable[[], object]) -> float:
    """The most megabytes that a call takes at once. Freed memory must not hide any of them."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    Path("/proc/self/clear_refs").write_text("5")  # This resets the peak.
    before = _megabytes("VmRSS")
    job()
    return _megabytes("VmHWM") - before


def _added_on_mushroom(job: Callable[[fcamc.Context], object]) -> float:
    return added_by(partial(job, datasets.fimi("mushroom")))


def _whole_process(context: fcamc.Context) -> float:
    context.sample(1_000_000, fcamc.Coupling(), seed=1)
    return _megabytes("VmHWM")


JOBS: dict[str, Callable[[], float]] = {
    "10 million draws from mushroom, added": lambda: _added_on_mushroom(
        lambda context: context.sample(10_000_000, fcamc.Coupling(), seed=1)
    ),
    "all concepts of mushroom, added": lambda: _added_on_mushroom(fcamc.Context.concepts),
    "retail and a million draws, whole process": lambda: _whole_process(datasets.fimi("retail")),
    "2,000,000 x 300,000 with 20 million ones and a million draws, whole process": lambda: (
        _whole_process(fcamc.Context(datasets.skewed_matrix(2_000_000, 300_000, 10)))
    ),
}


def measure(job: str) -> float:
    return float(subprocess.check_output([sys.executable, __file__, job]))


if __name__ == "__main__":
    print(JOBS[sys.argv[1]]())
