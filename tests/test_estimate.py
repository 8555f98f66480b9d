import math

import numpy as np
import pytest
from scipy.linalg import block_diag

import tables
from fcamc import Context, FuzzyContext, IntervalStructure, TooManyConceptsError, read_context
from fuzzy_reference import SLIDES


def test_a_small_lattice_is_counted(birds):
    estimate = birds.estimate_count()
    assert (estimate.value, estimate.low, estimate.high, estimate.exact) == (8, 8, 8, True)
    assert estimate.log10 == pytest.approx(math.log10(8))
    assert estimate.by_support == {0: 1, 1: 3, 2: 2, 3: 1, 4: 1}
    assert estimate.to_frame()["at_least"].to_dict() == {4: 1, 3: 2, 2: 4, 1: 7, 0: 8}
    assert [estimate.min_support_for(most) for most in (0, 3, 4, 8)] == [5, 3, 2, 0]
    nothing = birds.estimate_count(min_support=9)
    assert (nothing.value, nothing.exact, nothing.log10) == (0, True, -math.inf)


def test_fuzzy_supports_are_sums_of_degrees():
    fuzzy = FuzzyContext(SLIDES, "lukasiewicz")
    estimate = fuzzy.estimate_count()
    assert [estimate.at_least(k) for k in range(4)] == [
        fuzzy.count(min_support=k) for k in range(4)
    ]


def assert_is_honest(structure, seeds, **constraints):
    truth = structure.count(**constraints)
    estimates = [structure.estimate_count(seed, budget=0, **constraints) for seed in range(seeds)]
    ratios = np.array([estimate.value / truth for estimate in estimates])
    assert not any(estimate.exact for estimate in estimates)
    assert ratios.mean() == pytest.approx(1, abs=3.5 * ratios.std() / seeds**0.5)
    assert np.mean([estimate.low <= truth <= estimate.high for estimate in estimates]) >= 0.9
    assert (
        np.median([estimate.high / estimate.low for estimate in estimates]) < 1 + 8 * ratios.std()
    )


@pytest.mark.parametrize(
    ("structure", "constraints"),
    [
        (Context(tables.random(60, 30, 0.6)), {}),
        (Context(tables.random(30, 60, 0.6)), {"min_support": 8, "min_intent": 4}),
        (Context(tables.random(1000, 200, 0.03)), {"nontrivial": True}),
        (IntervalStructure(np.random.default_rng(0).random((20, 3))), {"max_width": 0.8}),
    ],
    ids=["tall", "wide", "sparse", "intervals"],
)
def test_an_estimate_has_no_bias_and_its_interval_holds(structure, constraints):
    assert_is_honest(structure, 200, **constraints)


def test_a_small_dense_block_is_not_lost_beside_a_larger_one():
    beside = tables.random(300, 40, 0.5)
    truth = Context(beside).count() + 2**30
    estimate = Context(block_diag(beside, tables.cube(30))).estimate_count(seed=0)
    assert estimate.value == pytest.approx(truth, rel=0.05)


def test_the_interval_holds_on_real_data(data):
    assert_is_honest(read_context(data / "fimi" / "chess.dat"), 200, min_support=1598)


def test_chess_has_its_known_count(data):
    estimate = read_context(data / "fimi" / "chess.dat").estimate_count(seed=1)
    assert estimate.value == pytest.approx(930_851_337, rel=0.05)
    assert estimate.at_least(1000) == pytest.approx(4_445_374, rel=0.2)


@pytest.mark.parametrize(("size", "budget"), [(100, 1), (1100, 0.5)])
def test_no_count_overflows_and_deep_searches_have_no_bias(size, budget):
    estimate = Context(tables.cube(size)).estimate_count(seed=1, budget=budget)
    assert estimate.log10 == pytest.approx(size * math.log10(2), abs=0.1)
    assert estimate.low < estimate.value < estimate.high < 2 * estimate.value
    assert estimate.to_frame()["at_least"].iloc[-1] / estimate.value == pytest.approx(1)
    assert len(repr(estimate)) < 100


def test_the_tolerance_sets_the_width_and_only_the_seed_the_value():
    context = Context(tables.cube(40))
    loose, tight = (context.estimate_count(1, rtol) for rtol in (0.5, 0.004))
    assert tight.high / tight.value < 1.004 < loose.high / loose.value
    assert loose == context.estimate_count(1, 0.5, threads=1) != context.estimate_count(2, 0.5)
    for support in 10, 20, 35:
        assert tight.by_support[support] == pytest.approx(math.comb(40, support), rel=0.3)


def test_a_refusal_quotes_an_estimate():
    with pytest.raises(TooManyConceptsError, match=r"There are about 1\.\d\de30 concepts"):
        Context(tables.cube(100)).concepts()


def test_bad_arguments_are_named(birds):
    with pytest.raises(ValueError, match="rtol must lie strictly between 0 and 1"):
        birds.estimate_count(rtol=0)
    with pytest.raises(ValueError, match="budget must be at least 0"):
        birds.estimate_count(budget=math.nan)
