"""Threads and processes get what a lone caller gets, and a long loop of calls keeps no memory."""

import gc
import multiprocessing
import operator
import os
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import children
import fcamc
import tables
from fcamc import Context, Coupling, Uniform, Weighted

THREADS = 8
DEGREES = np.random.default_rng(0).random((12, 3)).round(1)

#: Built anew for each test, so that the threads also race to fill what is cached.
STRUCTURES = {
    "binary": lambda: Context(tables.random(60, 20, 0.5)),
    "sparse": lambda: Context(tables.LAYOUTS["sparse"]),
    "fuzzy": lambda: fcamc.FuzzyContext(DEGREES, "lukasiewicz"),
    "intervals": lambda: fcamc.IntervalStructure(DEGREES),
    "patterns": lambda: fcamc.PatternStructure(range(1, 30), operator.and_),
}

CALLS = [
    lambda it: it.count(threads=2),
    lambda it: it.lattice(threads=2),
    lambda it: list(it.iter_concepts(500, threads=2)),
    lambda it: it.estimate_count(seed=1, threads=2),
    lambda it: it.sample(500, Coupling(), seed=1, threads=2),
    lambda it: it.sample(500, Weighted(lambda support, _: support), seed=1).concepts,
    lambda it: it.walk(Coupling(), seed=1),
    lambda it: it.top.lower_neighbors(),
]


def everything(structure, first=0):
    """The result of each call, in the order of `CALLS`, whichever is made `first`."""
    late = [call(structure) for call in CALLS[first:]]
    return [call(structure) for call in CALLS[:first]] + late


def at_once(work):
    start = threading.Barrier(THREADS)

    def wait_and_work(number):
        start.wait(children.PATIENCE)
        return work(number)

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(wait_and_work, range(THREADS)))


@pytest.mark.parametrize("kind", STRUCTURES)
def test_eight_threads_share_a_structure(kind):
    shared, alone = STRUCTURES[kind](), everything(STRUCTURES[kind]())
    assert at_once(lambda number: everything(shared, first=number)) == [alone] * THREADS


def test_eight_threads_share_a_result():
    def read(concepts):
        return concepts.index(concepts[99]), concepts.stability(), concepts.generators()

    shared, own = (STRUCTURES["binary"]().concepts() for _ in range(2))
    assert at_once(lambda _: read(shared)) == [read(own)] * THREADS


def test_eight_threads_share_out_the_batches_of_one_search():
    batches = Context(tables.cube(20)).iter_concepts(10_000)
    assert sum(at_once(lambda _: sum(map(len, batches)))) == 2**20


@children.FORKS
@pytest.mark.parametrize(
    "start", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()})
)
def test_structures_and_results_travel_between_processes(start):
    structures = [build() for build in STRUCTURES.values()]
    in_parent = list(map(everything, structures))
    with multiprocessing.get_context(start).Pool(2) as pool:
        assert pool.map_async(everything, structures).get(children.PATIENCE) == in_parent
        refused = pool.apply_async(structures[0].sample, (1, Uniform()), {"min_support": 99})
        with pytest.raises(fcamc.SamplingError, match="qualify is 0"):
            refused.get(children.PATIENCE)


def refused_draw(context):
    with suppress(fcamc.SamplingError):
        context.sample(10**6, Uniform(), seed=1, distinct=True)


def failed_weight(context):
    with suppress(ZeroDivisionError):
        context.sample(9, Weighted(lambda *_: 1 / 0), seed=1)


LOOPS = {
    "building": lambda context: pickle.loads(pickle.dumps(context)).count(),
    "drawing": lambda context: context.sample(2000, Coupling(), seed=1).counts,
    "weighing": lambda context: context.sample(2000, Weighted("area"), seed=1)[0].extent,
    "ordering": lambda context: context.lattice().concepts.extents(),
    "leaving batches": lambda context: next(context.iter_concepts(9)),
    "inducing": lambda context: fcamc.induce(context, [0, 1] * 150, covers=1, seed=1).rules,
    "encoding": lambda _: fcamc.IntervalStructure(DEGREES).concepts().intents(),
    "being refused": refused_draw,
    "failing in a callback": failed_weight,
}


def resident_bytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


@children.ON_LINUX
@pytest.mark.parametrize("name", LOOPS)
def test_a_long_loop_of_calls_does_not_grow_in_memory(name):
    """A leak shows in every round, while the allocator settles after the first few."""
    context, sizes = Context(tables.random(300, 10, 0.5)), []
    gc.freeze()
    try:
        for _ in range(5):
            for _ in range(100):
                LOOPS[name](context)
            sizes.append(resident_bytes())
    finally:
        gc.unfreeze()
    assert np.diff(sizes).min() < 50_000
