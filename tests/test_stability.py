from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given

import tables
from fcamc import Context
from reference import Reference, as_pair, covers


def exact_stabilities(concepts):
    """Each subset of an extent generates that concept or exactly one below it."""
    extents = sorted((frozenset(concept.extent) for concept in concepts), key=len)
    generators = {}
    for extent in extents:
        below = sum(count for other, count in generators.items() if other < extent)
        generators[extent] = 2 ** len(extent) - below
    shares = (Fraction(generators[frozenset(c.extent)], 2**c.support) for c in concepts)
    return np.array(list(map(float, shares)))


@given(tables.small(7))
def test_both_measures_equal_their_definitions(cells):
    reference, concepts = Reference(cells), Context(cells).concepts()
    edges, pairs = covers(reference.concepts()), list(map(as_pair, concepts))
    stability = concepts.stability()
    assert stability.exact.all()
    assert stability.value.tolist() == list(map(reference.stability, pairs))
    assert concepts.delta().tolist() == [
        len(pair[0]) - max((len(c[0]) for c, d in edges if d == pair), default=0) for pair in pairs
    ]


@pytest.mark.parametrize(
    "table",
    [tables.random(300, 9, 0.85), tables.random(17, 60, 0.4), tables.random(1200, 1100, 0.0015)],
)
def test_few_neighbors_or_few_objects_give_exact_values(table):
    concepts = Context(table).concepts()
    stability = concepts.stability()
    assert stability.exact.all()
    assert not stability.error.any()
    assert stability.value == pytest.approx(exact_stabilities(concepts), rel=1e-12)


def test_unlinked_neighbors_give_exact_values_however_many():
    concepts = Context(tables.cube(200)).concepts(min_support=199)
    assert concepts.stability().value.tolist() == (0.5**concepts.supports).tolist()


@pytest.fixture(scope="module")
def hard():
    """Each attribute lacks three of twenty objects, so that the upper concepts are not exact."""
    cells = np.random.default_rng(0).permuted(np.tile(np.arange(20) >= 3, (40, 1)), axis=1).T
    lost = (1 << np.arange(20)) @ ~cells
    subsets = np.arange(2**20)
    return Context(cells).concepts(min_support=20), np.all(
        [subsets & mask for mask in lost], 0
    ).mean()


def test_estimates_have_true_bounds_and_an_honest_error(hard):
    concepts, truth = hard
    results = [concepts.stability(seed=seed) for seed in range(200)]
    assert not any(result.exact[0] for result in results)
    assert all(result.low[0] <= truth <= result.high[0] for result in results)
    scores = np.array([(result.value[0] - truth) / result.error[0] for result in results])
    assert abs(scores.mean()) < 0.25
    assert 0.8 < scores.std() < 1.2
    assert concepts.stability(trials=10**6).error[0] < results[0].error[0] / 10


def test_an_estimate_depends_on_the_concept_and_the_seed_alone():
    concepts = Context(tables.random(60, 40, 0.85)).concepts(min_support=38)
    whole = concepts.stability(seed=5, threads=1)
    assert not whole.exact.all()
    assert whole == concepts.stability(seed=5, threads=3) != concepts.stability(seed=6)
    assert concepts[::-3].stability(seed=5).value.tolist() == whole.value[::-3].tolist()
    assert ((whole.low <= whole.value) & (whole.value <= whole.high)).all()
    assert whole.to_frame()["exact"].tolist() == whole.exact.tolist()
