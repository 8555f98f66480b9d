"""Times both clustering methods beside scikit-learn's complete linkage."""

import runpy
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import AgglomerativeClustering

import datasets
from fcamc import cluster_by_cuts, cluster_by_width, dunn_index
from report import print_header, print_row, timed

EXPERIMENT = Path(__file__).parent.parent / "examples" / "clustering_experiment.py"
HEADINGS = "Input", "Clusters", "Exact", "ms", "Peer's clusters", "Ratio"


def linkage(table: NDArray[np.float64], delta: float) -> tuple[float, int]:
    """Its threshold is exclusive, and 0.4 - 0.1 is a little more than 0.3."""
    model = AgglomerativeClustering(
        None, metric="chebyshev", linkage="complete", distance_threshold=delta + 1e-9
    )
    return timed(partial(model.fit, table))[0], model.n_clusters_


def compare(name: str, job: Callable[[], Any], peer: tuple[float, int]) -> None:
    seconds, clusters = timed(job)
    ours = f"{len(clusters):,}", "yes" if clusters.exact else "no", f"{1000 * seconds:,.1f}"
    print_row(name, *ours, f"{peer[1]:,}", f"**{peer[0] / seconds:,.1f}**")


def on_tenths() -> None:
    print_header(*HEADINGS)
    table = runpy.run_path(str(EXPERIMENT))["ratings"]()
    for k in range(1, 6):
        peer = linkage(table, k / 10)
        compare(f"by width {k / 10}", partial(cluster_by_width, table, k / 10), peer)
        compare(f"by cuts, k = {k}", partial(cluster_by_cuts, table, k), peer)


def on_continuous() -> None:
    print_header(*HEADINGS)
    random, wine = np.random.default_rng(0), datasets.measurements("winequality-red.csv", ";")
    for name, table, deltas in (
        ("uniform 12,000 x 5", random.random((12_000, 5)), (0.1, 0.2, 0.3, 0.5)),
        ("normal 12,000 x 5", random.normal(size=(12_000, 5)), (0.5, 1, 2)),
        ("winequality-red", (wine - wine.mean(axis=0)) / wine.std(axis=0), (0.5, 1, 2, 3)),
    ):
        for delta in deltas:
            job = partial(cluster_by_width, table, delta)
            compare(f"{name}, width {delta}", job, linkage(table, delta))


def at_scale() -> None:
    print_header("Rows on tenths, 5 columns", "By width 0.2, ms", "By cuts, ms", "Dunn index, ms")
    for rows in 10_000, 100_000, 1_000_000:
        table = np.random.default_rng(0).integers(0, 11, (rows, 5)) / 10
        by_width, clusters = timed(partial(cluster_by_width, table, 0.2))
        others = partial(cluster_by_cuts, table, 2), partial(dunn_index, table, clusters)
        times = by_width, *(timed(job)[0] for job in others)
        print_row(f"{rows:,}", *(f"{1000 * seconds:,.0f}" for seconds in times))


SECTIONS: dict[str, Callable[[], None]] = {
    "clusters": on_tenths,
    "clusters-continuous": on_continuous,
    "clusters-scale": at_scale,
}
