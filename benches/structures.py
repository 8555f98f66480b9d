"""Times fuzzy contexts and pattern structures beside their peers and their own encodings."""

import operator
from collections.abc import Callable, Iterator, Sized
from functools import partial
from statistics import median
from typing import Any

import numpy as np
import pandas as pd

import datasets
from fcamc import Coupling, FuzzyContext, IntervalStructure, PatternStructure, Structure
from interval_peers import with_fcapy, with_paspailleur
from listing import Peer
from report import print_header, print_row, timed


def cobre32() -> pd.DataFrame:
    return pd.read_csv(datasets.path("fuzzy", "cobre32.csv"), index_col=0)


def compare(name: str, build: Callable[[], Structure[Any]], **peers: Callable[[], Sized]) -> None:
    seconds, intents = timed(lambda: build().concepts(threads=1).intents())
    times = {"pyfim": Peer(build().to_context(), 0).list_seconds()}
    for peer, job in peers.items():
        times[peer], theirs = timed(job)
        assert len(theirs) == len(intents)
    for peer, theirs_seconds in times.items():
        milliseconds = (f"{1000 * each:,.1f}" for each in (seconds, theirs_seconds))
        ratio = f"**{theirs_seconds / seconds:,.1f}**"
        print_row(name, f"{len(intents):,}", peer, *milliseconds, ratio)


def decoded() -> None:
    print_header("Input", "Concepts", "Peer", "Ours, ms", "Peer, ms", "Ratio")
    iris, seeds = datasets.measurements("iris.csv")[:120:3], datasets.measurements("seeds.csv")
    peers = {"fcapy": partial(with_fcapy, iris), "paspailleur": partial(with_paspailleur, iris)}
    compare("intervals of 40 iris rows", partial(IntervalStructure, iris), **peers)
    compare("intervals of seeds in 3 bins", partial(IntervalStructure, seeds, bins=3))
    compare("cobre32, Gödel", partial(FuzzyContext, cobre32(), "godel"))
    quarters = np.random.default_rng(0).integers(0, 5, (60, 9)) / 4
    compare("60 x 9 quarters, Łukasiewicz", partial(FuzzyContext, quarters, "lukasiewicz"))


def structures() -> Iterator[tuple[str, Structure[Any]]]:
    fuzzy = FuzzyContext(cobre32(), "lukasiewicz")
    yield "cobre32, Łukasiewicz", fuzzy
    yield "cobre32, crisply generated", fuzzy.crisply_generated()
    yield "intervals of iris", IntervalStructure(datasets.measurements("iris.csv"))
    sets = [frozenset(np.flatnonzero(row)) for row in datasets.random(100, 12, 0.5).to_numpy()]
    yield "100 sets under intersection", PatternStructure(sets, operator.and_)


def encodings() -> None:
    def seconds(structure: Structure[Any], n: int) -> float:
        return timed(lambda: structure.sample(n, Coupling(), seed=1, threads=1))[0]

    print_header("Structure", "100 draws", "100,000 draws")
    for name, structure in structures():
        ratios = (
            median(seconds(structure, n) / seconds(structure.to_context(), n) for _ in range(5))
            for n in (100, 100_000)
        )
        print_row(name, *(f"{ratio:.2f}" for ratio in ratios))


SECTIONS: dict[str, Callable[[], None]] = {"decoded": decoded, "encodings": encodings}
