"""Times `sample` beside the yardstick."""

import copy
import tempfile
import time
import timeit
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import median

import datasets
import fcamc
import memory
from fcamc import Context, Coupling, Monotonic, NonMonotonic
from report import print_header, print_row, summary
from yardstick import Chain, Timing, Yardstick, floor

SECONDS = 1.0
ROUNDS = 3

Case = tuple[str, Context, Chain]


def time_sample(context: Context, method: Chain, n: int, seed: int, threads: int = 1) -> Timing:
    """Times the whole call, on a copy of the context that no earlier call has prepared."""
    context = copy.copy(context)
    started = time.perf_counter()
    sample = context.sample(n, method, seed, threads=threads, progress=False)
    seconds = time.perf_counter() - started
    assert sample.steps is not None
    return Timing(n / seconds, sample.trivial_share, float(sample.steps.mean()))


def draws_per_run(context: Context, method: Chain) -> int:
    n = 16
    while (rate := time_sample(context, method, n, seed=0).per_second) * SECONDS > 8 * n:
        n *= 4
    return int(rate * SECONDS) + 1


def compare(case: Case, yardstick: Yardstick) -> float:
    """Prints a row of medians over rounds in which the two take turns, and returns the ratio."""
    name, context, method = case
    yardstick.load(context)
    n = draws_per_run(context, method)
    rounds = [
        (time_sample(context, method, n, seed), yardstick.time(method, SECONDS))
        for seed in range(1, ROUNDS + 1)
    ]
    ours, theirs = (
        Timing(*map(median, zip(*side, strict=True))) for side in zip(*rounds, strict=True)
    )
    ratio = ours.per_second / theirs.per_second
    print_row(
        name,
        f"{ours.per_second:,.0f}",
        f"{theirs.per_second:,.0f}",
        f"**{ratio:,.1f}**",
        f"{ours.trivial_share:.1%} / {theirs.trivial_share:.1%}",
        f"{ours.mean_steps:,.1f} / {theirs.mean_steps:,.1f}",
    )
    return ratio


def against_yardstick(cases: Iterable[Case]) -> None:
    print_header("Input", "Draws/s", "Yardstick", "Ratio", "Top or bottom", "Mean steps")
    with tempfile.TemporaryDirectory() as folder:
        yardstick = Yardstick(Path(folder))
        ratios = [compare(case, yardstick) for case in cases]
    print(f"\nGeometric mean {summary(ratios)}.")


def on_fimi(method: Chain, note: str = "", transposed: bool = False) -> Iterator[Case]:
    for name in datasets.FIMI:
        context = datasets.fimi(name)
        yield name + note, context.T if transposed else context, method


def variants() -> Iterator[Case]:
    yield from on_fimi(Coupling(p_object=0.5), ", `p_object=0.5`")
    yield from on_fimi(Coupling(), ", transposed", transposed=True)
    yield from on_fimi(Coupling(p_object=0.5), ", both", transposed=True)
    yield from on_random((100_000, 200, 0.3))


def squares() -> Iterator[Case]:
    yield from ((f"cube of {size}", datasets.cube(size), Coupling()) for size in (64, 512))
    yield from on_random((200, 200, 0.7), *((1000, 1000, density) for density in (0.1, 0.5, 0.9)))


def fixed_steps() -> Iterator[Case]:
    yield from on_fimi(Monotonic(1000), ", `Monotonic(1000)`")
    yield from on_fimi(NonMonotonic(1000), ", `NonMonotonic(1000)`")


def other_shapes() -> Iterator[Case]:
    yield from on_random((20, 12, 0.5), (450, 30, 0.6), (900, 350, 0.7), (3000, 2500, 0.6))
    yield from on_random((40, 6000, 0.8), (30_000, 3000, 0.4), (1_000_000, 40, 0.9))
    yield "skewed 50,000 x 5,000", Context(datasets.skewed_matrix(50_000, 5000, 25)), Coupling()


def on_random(*shapes: tuple[int, int, float]) -> Iterator[Case]:
    for height, width, density in shapes:
        name = f"random {height:,} x {width:,} at {density}"
        yield name, datasets.random(height, width, density), Coupling()


def against_floor() -> None:
    print_header("Input", "ns per draw", "ns per step", "Floor", "Steps by an attribute")
    with tempfile.TemporaryDirectory() as folder:
        for name, context, method in on_fimi(Coupling()):
            n = draws_per_run(context, method)
            timing = sorted(time_sample(context, method, n, seed) for seed in range(ROUNDS))[
                ROUNDS // 2
            ]
            least = median(floor(context, Path(folder)) for _ in range(ROUNDS))
            each, share = 1e9 / timing.per_second, context.shape[1] / sum(context.shape)
            print_row(
                name,
                f"{each:,.0f}",
                f"{each / timing.mean_steps:.1f}",
                f"{least:.1f}",
                f"{share:.1%}",
            )


def threads() -> None:
    print_header("Input", "Two threads against one")
    for name, context, method in [*on_fimi(Coupling()), *on_random((200, 200, 0.7))]:
        n = 2 * draws_per_run(context, method)
        rates = [
            [time_sample(context, method, n, seed, count).per_second for count in (1, 2)]
            for seed in range(5)
        ]
        print_row(name, f"{median(two / one for one, two in rates):.2f}")


def overhead() -> None:
    print_header("Job", "Figure")
    for job in memory.JOBS:
        print_row(job, f"{memory.measure(job):.0f} MB")
    context, method = datasets.random(20, 12, 0.5), fcamc.Coupling()
    seconds = min(timeit.repeat(lambda: context.sample(1, method, seed=1), number=1000)) / 1000
    print_row("one draw from a 20 x 12 context", f"{seconds * 1e6:.1f} µs")


SECTIONS: dict[str, Callable[[], None]] = {
    "coupling": lambda: against_yardstick(on_fimi(Coupling())),
    "floor": against_floor,
    "variants": lambda: against_yardstick(variants()),
    "squares": lambda: against_yardstick(squares()),
    "shapes": lambda: against_yardstick(other_shapes()),
    "steps": lambda: against_yardstick(fixed_steps()),
    "threads": threads,
    "overhead": overhead,
}
