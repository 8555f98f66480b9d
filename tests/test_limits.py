"""Under a cap on memory, a huge request gets an answer or a refusal that names its cause."""

import math
from contextlib import suppress

import numpy as np
import pytest
from scipy import sparse

import children
import fcamc
import tables
from fcamc import Context, Coupling, FuzzyContext, IntervalStructure, Monotonic, Uniform, Weighted

pytestmark = [children.ON_LINUX, children.FORKS]

SMALL, HUGE = Context(tables.cube(3)), Context(tables.cube(100))
ENDLESS = 2**63 - 1


def empty(height, width):
    return Context(sparse.coo_array((height, width), dtype=bool))


def diagonal(size):
    return Context(sparse.identity(size, dtype=bool, format="csr"))


def numbers(height, width):
    return np.random.default_rng(0).random((height, width))


def each(**cases):
    return [pytest.param(*case, id=name) for name, case in cases.items()]


ANSWERED = each(
    idle_steps=(lambda: len(SMALL.sample(1, Monotonic(ENDLESS), seed=1)), 1),
    threads=(lambda: SMALL.count(threads=ENDLESS), 8),
    batch_size=(lambda: len(next(SMALL.iter_concepts(ENDLESS))), 8),
    budget=(lambda: SMALL.estimate_count(seed=1, budget=math.inf).value, 8),
    budget_in_a_narrow_type=(lambda: SMALL.estimate_count(seed=1, budget=np.int32(5)).value, 8),
    cover=(lambda: len(diagonal(5).concepts().cover(ENDLESS)), 5),
    bins=(lambda: IntervalStructure([[1], [2]], bins=ENDLESS).count(), 4),
    item=(lambda: Context.from_transactions([[10**18]]).shape, (1, 1)),
    min_support=(lambda: HUGE.count(min_support=ENDLESS), 0),
    min_intent=(lambda: len(HUGE.lattice(min_intent=ENDLESS)), 0),
    contradiction=(lambda: HUGE.count(containing=range(50), min_support=51), 0),
    avoiding_itself=(lambda: HUGE.estimate_count(seed=1, avoiding=HUGE).value, 0),
    sparse_lattice=(lambda: len(diagonal(100_000).lattice().edges), 200_000),
    sparse_degrees=(lambda: FuzzyContext(sparse.coo_array((10**5, 10**5)), "godel").count(), 2),
)

REFUSED = each(
    chain_draws=(lambda: SMALL.sample(ENDLESS, Coupling()), "draws.*limit"),
    uniform_draws=(lambda: SMALL.sample(ENDLESS, Uniform()), "draws.*limit"),
    distinct_draws=(lambda: SMALL.sample(10**9, Uniform(), 1, distinct=True), "qualify is 8"),
    distinct_chain=(lambda: SMALL.sample(10**9, Coupling(), 1, distinct=True), "acceptance rate"),
    impossible_draw=(lambda: HUGE.sample(1, Uniform(), 1, min_support=101), "qualify is 0"),
    impossible_chain=(lambda: SMALL.sample(1, Coupling(), 1, min_support=4), "acceptance rate"),
    walk=(lambda: SMALL.walk(Monotonic(ENDLESS), seed=1), "steps.*limit"),
    rows=(lambda: Context(np.zeros((10**12, 0), bool)), "rows.*limit"),
    columns=(lambda: empty(1, 10**12), "columns.*limit"),
    fuzzy_rows=(lambda: FuzzyContext(np.zeros((10**12, 0)), "godel"), "rows.*limit"),
    dense_table=(lambda: diagonal(100_000).to_frame(), "limit.*to_sparse"),
    grades=(lambda: FuzzyContext([[0.5]], "godel", grades=10**12), "grades must be at most"),
    fuzzy_encoding=(lambda: FuzzyContext(numbers(60, 60), "godel").count(), "limit.*grades="),
    interval_encoding=(lambda: IntervalStructure(numbers(50_000, 2)).count(), "limit.*bins="),
    scaled_table=(lambda: fcamc.scale(numbers(100_000, 1), bins=10**9), "limit.*fewer bins"),
    covers=(lambda: fcamc.induce(SMALL, [0, 0, 1], covers=ENDLESS), "covers must be at most"),
    classes=(lambda: fcamc.induce(empty(20_000, 1), range(20_000)), "classes.*limit"),
)

#: Each is within the documented limits, but needs more memory than it gets.
STARVED = {
    "chain draws": lambda: SMALL.sample(10**9, Coupling(), seed=1),
    "uniform draws": lambda: SMALL.sample(10**9, Uniform(), seed=1),
    "weighted draws": lambda: SMALL.sample(10**9, Weighted("area"), seed=1),
    "inexact draws": lambda: SMALL.sample(10**9, Uniform(budget=0), seed=1),
    "rows": lambda: Context(np.zeros((250_000_000, 0), bool)).count(),
    "columns": lambda: empty(3, 250_000_000).count(),
    "encoding": lambda: IntervalStructure(numbers(10_000, 10)).to_context(),
    "dense table": lambda: diagonal(60_000).to_numpy(),
    "extents": lambda: Context(tables.random(40_000, 12, 0.7)).concepts().extents(),
    "stability": lambda: Context(tables.cube(22)).concepts().stability(),
    "selection": lambda: Context(tables.cube(1000)).top.lower_neighbors()[np.zeros(10**7, np.int8)],
}


@pytest.mark.parametrize(("call", "answer"), ANSWERED)
def test_a_huge_request_with_a_small_answer_gets_it(call, answer):
    assert children.run(call) == answer


@pytest.mark.parametrize(("call", "cause"), REFUSED)
def test_a_request_past_a_limit_is_refused_with_its_cause(call, cause):
    def refuse():
        with pytest.raises(ValueError, match=cause):
            call()

    children.run(refuse)


@pytest.mark.parametrize("name", STARVED)
def test_a_lack_of_memory_leaves_the_process_alive(name):
    def starve():
        with suppress(MemoryError, ValueError):
            STARVED[name]()
        return SMALL.count()

    assert children.run(starve, spare_bytes=150_000_000) == 8


@pytest.mark.parametrize("n", [9_000, 30_000])
def test_the_columns_of_a_long_row_do_not_each_keep_a_copy_of_it(n):
    def longest_intent():
        context = Context.from_transactions([range(12_000), *[[12_000]] * 13_000])
        one_step = Monotonic(1, p_object=0.01, start="top")
        return context.sample(n, one_step, seed=1, threads=1).concepts.intent_sizes.max()

    assert children.run(longest_intent, spare_bytes=100_000_000) == 12_000
