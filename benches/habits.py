"""Times reading files, starting up, the command line, and Dask."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd

import datasets
import fcamc
from report import print_header, print_row, timed


def split_and_int(path: Path) -> list[list[int]]:
    with path.open() as file:
        return [[int(item) for item in line.split()] for line in file]


def compare(
    job: str, ours: Callable[[], Any], peer: str, theirs: Callable[[], Any], rounds: int = 7
) -> None:
    """The two take turns, after one round that warms them up."""

    def once(call: Callable[[], Any]) -> float:
        started = perf_counter()
        call()
        return perf_counter() - started

    times = [(once(ours), once(theirs)) for _ in range(rounds + 1)][1:]
    own, other = map(median, zip(*times, strict=True))
    print_row(job, f"{1000 * own:,.1f}", peer, f"**{other / own:.2f}**")


def on_files() -> None:
    from fcapy.context import FormalContext

    print_header("Job", "ms", "Peer", "Ratio")
    for name in "retail.dat", "connect.dat":
        path = datasets.path("fimi", name)
        compare(
            name,
            partial(fcamc.read_context, path),
            "`split` and `int`",
            partial(split_and_int, path),
        )
    path = datasets.path("cxt", "hse_mushroom.cxt")
    compare(
        path.name,
        partial(fcamc.read_context, path),
        "fcapy",
        partial(FormalContext.read_cxt, str(path)),
    )
    path = datasets.path("tables", "adult.csv")
    compare(path.name, partial(fcamc.read_table, path), "pandas", partial(pd.read_csv, path))
    with tempfile.TemporaryDirectory() as folder:
        path, random = Path(folder, "table.csv"), np.random.default_rng(0)
        pd.DataFrame(random.random((500_000, 8)).round(6)).add_prefix("x").to_csv(path, index=False)
        compare(
            "500,000 x 8 numbers",
            partial(fcamc.read_table, path),
            "pandas",
            partial(pd.read_csv, path),
            3,
        )
        datasets.random(50_000, 100, 0.3).write(path)
        compare(
            "50,000 x 100 cross table",
            partial(fcamc.read_context, path),
            "pandas",
            partial(pd.read_csv, path),
            3,
        )


def python(*arguments: str) -> Callable[[], Any]:
    return partial(
        subprocess.run,
        [sys.executable, *arguments],
        check=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def on_startup() -> None:
    print_header("A new process", "ms", "Peer", "Ratio")
    compare(
        "`import fcamc`",
        python("-c", "import fcamc"),
        "`import numpy`",
        python("-c", "import numpy"),
        31,
    )
    path = str(datasets.path("fimi", "mushroom.dat"))
    start = f"import fcamc, sys; ctx = fcamc.read_context({path!r}); "
    for command, call in (
        ("count", "print(ctx.count())"),
        ("concepts", "ctx.concepts().to_frame().to_csv(sys.stdout)"),
        (
            "sample -m coupling -n 1000000",
            "ctx.sample(10**6, fcamc.Coupling()).to_frame().to_csv(sys.stdout)",
        ),
    ):
        ours = python("-m", "fcamc", *command.split(), path)
        compare(
            f"`fcamc {command}`, mushroom",
            ours,
            "the API and pandas",
            python("-c", start + call),
            3,
        )


def on_dask() -> None:
    from distributed import Client, LocalCluster

    print_header("Job", "One thread, s", "Two workers, s", "Ratio")
    connect, chess = datasets.fimi("connect"), datasets.fimi("chess")
    jobs: dict[str, Callable[..., Any]] = {
        "`sample`, connect": partial(connect.sample, 6_000_000, fcamc.Coupling(), seed=1),
        "`count`, chess, support 100": partial(chess.count, min_support=100),
        "`estimate_count`, connect": partial(connect.estimate_count, 1, rtol=0.001, budget=20),
    }
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        for name, job in jobs.items():
            (near, expected), (far, found) = (
                timed(partial(job, threads=1)),
                timed(partial(job, threads=1, client=client)),
            )
            assert found == expected
            print_row(name, f"{near:.1f}", f"{far:.1f}", f"**{near / far:.2f}**")


SECTIONS: dict[str, Callable[[], None]] = {
    "files": on_files,
    "startup": on_startup,
    "dask": on_dask,
}
