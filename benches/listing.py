"""Times `count`, `concepts` and the order between concepts beside pyfim."""

import copy
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import median
from typing import Any

import fim
import numpy as np

import datasets
from fcamc import ConceptSet, Context
from report import print_header, print_row, summary, timed

Case = tuple[str, Context, int]


class Peer:
    """The faster of pyfim's two miners, given the rows as lists of integers."""

    def __init__(self, context: Context, support: int) -> None:
        cells = context.to_sparse()
        rows = [row.tolist() for row in np.split(cells.indices, cells.indptr[1:-1])]
        self._mine = lambda miner, report: miner(rows, "c", -max(support, 1), report=report)
        counts = {
            miner: timed(partial(self._mine, miner, "#")) for miner in (fim.fpgrowth, fim.eclat)
        }
        self.miner = min(counts, key=lambda miner: counts[miner][0])
        self.count_seconds, spectrum = counts[self.miner]
        self.count = int(sum(spectrum.values()))

    def list_seconds(self) -> float:
        return timed(partial(self._mine, self.miner, "a"))[0]


def title(name: str, support: int) -> str:
    return f"{name}, support {support:,}" if support else name


def compare(name: str, context: Context, support: int) -> tuple[float, float]:
    peer = Peer(context, support)
    count_seconds, count = timed(lambda: context.count(min_support=support, threads=1))
    list_seconds, concepts = timed(lambda: context.concepts(min_support=support, threads=1))
    # pyfim leaves out the top, and the bottom unless an object has it.
    assert len(concepts) == count == peer.count + 1 + np.count_nonzero(concepts.supports == 0)
    ratios = peer.count_seconds / count_seconds, peer.list_seconds() / list_seconds
    print_row(
        title(name, support),
        f"{count:,}",
        peer.miner.__name__,
        f"{1000 * count_seconds:,.1f}",
        f"**{ratios[0]:.1f}**",
        f"{1000 * list_seconds:,.1f}",
        f"**{ratios[1]:.1f}**",
    )
    return ratios


def against_pyfim(cases: Iterable[Case]) -> None:
    print_header("Input", "Concepts", "Peer", "`count`, ms", "Ratio", "`concepts`, ms", "Ratio")
    counting, listing = zip(*(compare(*case) for case in cases), strict=True)
    print(f"\nGeometric mean {summary(counting)} for `count`; {summary(listing)} for `concepts`.")


def on_fimi(*cases: tuple[str, int]) -> Iterator[Case]:
    return ((name, datasets.fimi(name), support) for name, support in cases)


def on_random(*cases: tuple[int, int, float, int]) -> Iterator[Case]:
    for height, width, density, support in cases:
        name = f"random {height:,} x {width:,} at {density}"
        yield name, datasets.random(height, width, density), support


def standard() -> Iterator[Case]:
    yield from on_fimi(("mushroom", 0), ("chess", 1598), ("chess", 1000), ("connect", 20_000))
    yield from on_fimi(("retail", 0), ("retail", 5), ("T10I4D100K", 0))
    yield from on_random((1000, 100, 0.1, 0), (10_000, 200, 0.05, 0))


def other_inputs() -> Iterator[Case]:
    yield from on_fimi(("mushroom", 800), ("connect", 60_000), ("retail", 100), ("T10I4D100K", 100))
    yield from on_random(
        (20, 12, 0.5, 0), (120, 120, 0.3, 0), (40, 2000, 0.2, 0), (60, 3000, 0.3, 18)
    )
    yield from on_random((1000, 1000, 0.5, 250), (50_000, 60, 0.4, 2000), (1_000_000, 18, 0.5, 0))
    yield "cube of 20", datasets.cube(20), 0
    yield "skewed 300,000 x 20,000", Context(datasets.skewed_matrix(300_000, 20_000, 10)), 3


def threads() -> None:
    print_header("Input", "`count`", "`concepts`")
    skewed = "skewed 1,000,000 x 20,000", Context(datasets.skewed_matrix(1_000_000, 20_000, 10)), 0
    cases = [*on_fimi(("chess", 500), ("connect", 4000)), *on_random((200, 200, 0.3, 0)), skewed]
    for name, context, support in cases:
        ratios = (
            median(
                timed(partial(job, min_support=support, threads=1))[0]
                / timed(partial(job, min_support=support, threads=2))[0]
                for _ in range(3)
            )
            for job in (context.count, context.concepts)
        )
        print_row(title(name, support), *(f"{r:.2f}" for r in ratios))


def on_copy(job: Callable[..., Any], concepts: ConceptSet[Any]) -> Any:
    """The copy has no index that an earlier call has built."""
    return job(copy.copy(concepts), threads=1)


def order() -> None:
    print_header(
        "Input", "Concepts", "Edges", "pyfim's list, ms", "`lattice`", "`delta`", "`stability`"
    )
    cases = on_fimi(("mushroom", 0), ("chess", 1598), ("connect", 50_000), ("retail", 5))
    for name, context, support in cases:
        unit = Peer(context, support).list_seconds()
        concepts = context.concepts(min_support=support)
        jobs = ConceptSet.lattice, ConceptSet.delta, ConceptSet.stability
        times, (lattice, *_) = zip(
            *(timed(partial(on_copy, job, concepts)) for job in jobs), strict=True
        )
        print_row(
            title(name, support),
            f"{len(concepts):,}",
            f"{len(lattice.edges):,}",
            f"{1000 * unit:,.0f}",
            *(f"{seconds / unit:.2f}" for seconds in times),
        )


SECTIONS: dict[str, Callable[[], None]] = {
    "listing": lambda: against_pyfim(standard()),
    "listing-shapes": lambda: against_pyfim(other_inputs()),
    "listing-threads": threads,
    "order": order,
}
