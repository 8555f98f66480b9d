"""Compares the methods of `sample`, and times those with a known law against their targets."""

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import datasets
from fcamc import Context, Coupling, Monotonic, NonMonotonic, Sample, Stationary, Uniform, Weighted
from listing import Peer
from report import print_header, print_row, timed
from yardstick import Yardstick

DRAWS = 100_000
METHODS = (
    Coupling(),
    Stationary(),
    Monotonic(1000),
    NonMonotonic(100),
    Uniform(),
    Weighted("support"),
    Weighted("area"),
)
PICTURE = Path(__file__).parent.parent / "docs" / "supports.png"


def count_nontrivial(sample: Sample[Any]) -> int:
    context = sample.concepts.context
    return len(sample.concepts) - sum(end in sample for end in (context.top, context.bottom))


def methods() -> None:
    print_header("Input", "Method", "Draws/s", "Distinct/s", "Supports: 5%, median, 95%")
    figure = Figure((11, 3.2), layout="constrained")
    for name, axes in zip(datasets.FIMI, figure.subplots(1, 5, sharey=True), strict=True):
        context, histograms = datasets.fimi(name), []
        edges = np.geomspace(1, context.shape[0] + 1.001, 21)
        for method in METHODS:
            started = time.perf_counter()
            sample = context.sample(DRAWS, method, seed=1, threads=1)
            seconds, supports = (
                time.perf_counter() - started,
                sample.concepts.supports[sample.draws],
            )
            rates = (f"{count / seconds:,.0f}" for count in (DRAWS, count_nontrivial(sample)))
            quantiles = np.quantile(supports, [0.05, 0.5, 0.95], method="lower")
            print_row(name, f"`{method}`", *rates, " / ".join(f"{q:,}" for q in quantiles))
            histograms.append(np.histogram(supports + 1, edges)[0] / DRAWS)
        shades = axes.pcolormesh(
            edges, range(len(METHODS) + 1), histograms, cmap="Blues", norm="log", vmin=1e-3, vmax=1
        )
        axes.set(title=name, xscale="log", xlabel="support + 1", ylim=(len(METHODS), 0))
        axes.set_yticks(np.arange(len(METHODS)) + 0.5, map(repr, METHODS))
    figure.colorbar(shades, label="share of draws")
    figure.savefig(PICTURE, dpi=90)


def seconds_of(context: Context, method: Coupling | Stationary) -> float:
    return timed(partial(context.sample, 3 * DRAWS, method, seed=1, threads=1))[0]


def targets() -> None:
    unit = Peer(datasets.fimi("retail"), 0).count_seconds
    print(f"One unit is {unit:.1f} s.\n")
    print_header(
        "Input",
        "`estimate_count`",
        "`Uniform`",
        "Exact",
        "Distinct/s",
        "Yardstick",
        "Ratio",
        "`Stationary`",
    )
    with tempfile.TemporaryDirectory() as folder:
        yardstick = Yardstick(Path(folder))
        for name in datasets.FIMI:
            yardstick.load(context := datasets.fimi(name))
            counting, _ = timed(partial(context.estimate_count, seed=1, threads=1))
            drawing, sample = timed(partial(context.sample, DRAWS, Uniform(), seed=1, threads=1))
            ours, theirs = count_nontrivial(sample) / drawing, yardstick.distinct_per_second(5)
            print_row(
                name,
                *(f"{seconds / unit:.2f}" for seconds in (counting, drawing)),
                "yes" if sample.exact else "no",
                *(f"{rate:,.0f}" for rate in (ours, theirs)),
                f"**{ours / theirs:,.0f}**",
                f"{seconds_of(context, Stationary()) / seconds_of(context, Coupling()):.1f}",
            )


SECTIONS: dict[str, Callable[[], None]] = {"methods": methods, "known-laws": targets}
