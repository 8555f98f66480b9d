"""Holds estimates and inexact samples against the truth, and tries them on huge lattices."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

import datasets
from fcamc import Context, Uniform
from report import print_header, print_row, timed

DRAWS = 100_000


def shares_by_octave(supports: NDArray[Any], counts: NDArray[Any]) -> NDArray[np.float64]:
    return np.bincount(
        np.log2(np.maximum(supports, 1)).astype(int), counts / counts.sum(), 12
    ).astype(np.float64)


def on_chess() -> None:
    context = datasets.fimi("chess")
    truth = json.loads(datasets.path("fimi", "chess_concepts.json").read_text())
    errors = [abs(context.estimate_count(seed).value / truth["count"] - 1) for seed in range(20)]
    by_support = np.array(truth["by_support"])
    octaves = shares_by_octave(np.arange(len(by_support)), by_support)
    items = np.array([truth["by_item"][str(item)] for item in context.attributes]) / truth["count"]
    figures = []
    for seed in range(5):
        sample = context.sample(DRAWS, Uniform(), seed)
        drawn = shares_by_octave(sample.concepts.supports, sample.counts)
        gaps = sample.concepts.intents().T @ sample.counts / DRAWS - items
        sizes = sample.effective_size, items @ (1 - items) / (gaps @ gaps)
        figures.append(
            (len(sample.concepts), *sizes, abs(drawn - octaves).sum() / 2, abs(gaps).max())
        )
    print_header("On chess", "Least", "Most")
    print_row("error of `estimate_count`, 20 seeds", f"{min(errors):.1%}", f"{max(errors):.1%}")
    rows = {
        f"distinct among {DRAWS:,} `Uniform` draws, 5 seeds": ",.0f",
        "their effective size": ",.0f",
        "the size that their real errors imply": ",.0f",
        "total variation of log₂ support": ".4f",
        "greatest error in an attribute's frequency": ".4f",
    }
    for (name, form), values in zip(rows.items(), zip(*figures, strict=True), strict=True):
        print_row(name, format(min(values), form), format(max(values), form))


def coverage() -> None:
    print_header(
        "Input", "Concepts", "Mean estimate over that", "Deviation", "Intervals that hold it"
    )
    for name, context in (
        ("mushroom", datasets.fimi("mushroom")),
        ("chess", datasets.fimi("chess")),
        ("random 100 x 60 at 0.6", datasets.random(100, 60, 0.6)),
        ("random 10,000 x 200 at 0.05", datasets.random(10_000, 200, 0.05)),
    ):
        truth = context.count()
        estimates = [context.estimate_count(seed, budget=0.02) for seed in range(200)]
        assert not any(estimate.exact for estimate in estimates)
        ratios = np.array([estimate.value / truth for estimate in estimates])
        held = np.mean([estimate.low <= truth <= estimate.high for estimate in estimates])
        print_row(name, f"{truth:,}", f"{ratios.mean():.3f}", f"{ratios.std():.1%}", f"{held:.1%}")


def huge_lattices() -> Iterator[tuple[str, Context]]:
    yield "connect", datasets.fimi("connect")
    yield "random 200 x 200 at 0.7", datasets.random(200, 200, 0.7)
    yield "random 1,000 x 1,000 at 0.5", datasets.random(1000, 1000, 0.5)
    yield "cube of 100 (1.27e30)", datasets.cube(100)
    yield "cube of 1,100 (1.36e331)", datasets.cube(1100)
    yield "skewed 1,000,000 x 20,000, 25 a row", Context(datasets.skewed_matrix(10**6, 20_000, 25))


def on_huge() -> None:
    print_header("Input", "Estimate", "s", "Distinct", "Effective size", "s")
    for name, context in huge_lattices():
        counting, estimate = timed(partial(context.estimate_count, seed=1))
        drawing, sample = timed(partial(context.sample, DRAWS, Uniform(), seed=1))
        text = str(estimate).replace("about ", "").replace("concepts (95% interval ", "(")
        sizes = (f"{size:,.0f}" for size in (len(sample.concepts), sample.effective_size))
        print_row(name, text, f"{counting:.1f}", *sizes, f"{drawing:.1f}")


SECTIONS: dict[str, Callable[[], None]] = {"chess": on_chess, "coverage": coverage, "huge": on_huge}
