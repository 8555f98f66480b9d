"""Constraints and `distinct=True` mean the same for every method and structure."""

import operator
import pickle
from collections import Counter

import numpy as np
import pytest

import tables
from fcamc import (
    Context,
    Coupling,
    FuzzyContext,
    IntervalStructure,
    Monotonic,
    NonMonotonic,
    PatternStructure,
    SamplingError,
    Stationary,
    StepLimitError,
    Uniform,
    Weighted,
)
from fuzzy_reference import SLIDES
from reference import Reference, as_pair, follows

TABLE = tables.drawn("XX.X", "X...", ".XX.", "..XX", "X.X.", "X..X", "XXX.")
REFERENCE = Reference(TABLE)
LAWS = {
    Coupling(): REFERENCE.coupling_law()[0],
    Stationary(): REFERENCE.stationary_law(),
    Monotonic(5): REFERENCE.law_after(5, REFERENCE.bottom, lambda _: REFERENCE.picks()),
    NonMonotonic(3): REFERENCE.law_after(3, REFERENCE.bottom, REFERENCE.picks_outside),
    Uniform(): dict.fromkeys(REFERENCE.concepts(), 1),
    Weighted("support"): {concept: len(concept[0]) for concept in REFERENCE.concepts()},
}
CONSTRAINTS = [
    ({"min_support": 2}, lambda extent, _: len(extent) >= 2),
    ({"min_intent": 2}, lambda extent, intent: extent and len(intent) >= 2),
    ({"containing": [2]}, lambda extent, intent: extent and 2 in intent),
    ({"avoiding": Context([[1, 1, 0, 0]])}, lambda extent, intent: extent and intent - {0, 1}),
    ({"nontrivial": True}, lambda extent, intent: extent and intent),
]

each_method = pytest.mark.parametrize("method", LAWS, ids=repr)


@each_method
@pytest.mark.parametrize(("constraints", "keeps"), CONSTRAINTS)
def test_draws_follow_the_law_given_the_constraint(method, constraints, keeps):
    law = {concept: chance for concept, chance in LAWS[method].items() if keeps(*concept)}
    assert follows(Context(TABLE).sample(50_000, method, seed=1, **constraints), law)


@pytest.mark.parametrize("method", [Coupling(p_object=0.5), Stationary(p_object=0.5)], ids=repr)
def test_a_draw_depends_on_its_index_alone(cells, method):
    context = Context(cells)
    free = context.sample(300, method, seed=1)
    long = context.sample(300, method, seed=1, threads=3, min_support=1)
    assert list(context.sample(70, method, seed=1, threads=1, min_support=1)) == long[:70]
    assert all(a == b for a, b in zip(free, long, strict=True) if a.extent)


@each_method
def test_distinct_keeps_the_first_occurrences(method):
    context = Context(tables.random(30, 12, 0.6))
    repeating = context.sample(20_000, method, seed=1, nontrivial=True)
    sample = context.sample(150, method, seed=1, distinct=True, nontrivial=True)
    assert list(sample) == list(sample.concepts) == list(repeating.concepts[:150])
    assert set(sample.counts) == {1}
    if sample.steps is not None:
        firsts = np.unique(repeating.draws, return_index=True)[1][:150]
        assert np.array_equal(sample.steps, repeating.steps[firsts])


def test_the_second_distinct_draw_follows_the_weights_of_the_rest():
    context = Context(np.tri(3, dtype=bool))
    draws = (context.sample(2, Weighted("support"), seed, distinct=True) for seed in range(3000))
    for (first, second), count in Counter(tuple(s.concepts.supports) for s in draws).items():
        assert count / 3000 == pytest.approx(first / 6 * second / (6 - first), abs=0.025)


@each_method
@pytest.mark.parametrize(
    ("structure", "constraints"),
    [
        (FuzzyContext(SLIDES, "godel"), {"min_support": 1, "containing": {0: 0.8}}),
        (FuzzyContext(SLIDES, "product").crisply_generated(), {"min_intent": 1}),
        (IntervalStructure(SLIDES), {"max_width": 0.4}),
        (PatternStructure([{1}, {1, 2}, {2}], operator.and_), {"min_support": 2}),
    ],
    ids=["fuzzy", "generated", "intervals", "sets"],
)
def test_every_structure_takes_its_constraints(structure, constraints, method):
    wanted = set(structure.concepts(**constraints))
    assert wanted < set(structure.concepts())
    wanted &= set(structure.sample(20_000, method, seed=2).concepts)
    assert set(structure.sample(20_000, method, seed=1, **constraints).concepts) == wanted
    assert set(structure.sample(len(wanted), method, 1, True, **constraints)) == wanted


@pytest.mark.parametrize("method", [Coupling(), Uniform(), Uniform(budget=0)], ids=repr)
@pytest.mark.parametrize("n", [9, 10**8])
def test_more_distinct_concepts_than_exist_end_in_an_error_with_those_drawn(birds, method, n):
    with pytest.raises(SamplingError, match=r"acceptance rate.*(Uniform|concepts)\(\)") as caught:
        birds.sample(n, method, seed=1, distinct=True)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == str(caught.value)
    assert len(error.sample) == len(set(error.sample)) >= 7
    assert error.acceptance_rate < 1


@each_method
def test_a_constraint_that_nothing_meets_ends_in_an_error(birds, method):
    with pytest.raises(SamplingError, match=r"acceptance rate.* 0%") as caught:
        birds.sample(10**6, method, seed=1, min_support=5)
    assert (len(caught.value.sample), caught.value.acceptance_rate) == (0, 0)


def test_a_constraint_that_little_meets_gives_its_rate_and_works_when_searched():
    context = Context(tables.cube(13))
    with pytest.raises(SamplingError, match="too low to draw 100000") as caught:
        context.sample(100_000, Coupling(), seed=1, min_support=13)
    assert caught.value.acceptance_rate == pytest.approx(2**-13, rel=0.7)
    assert set(caught.value.sample) == {context.top}
    huge = Context(tables.cube(100)).sample(1000, Uniform(), seed=1, min_support=98)
    assert (huge.exact, huge.concepts.supports.min()) == (True, 98)


def test_a_step_limit_counts_only_for_draws_that_are_needed():
    context, method = Context(tables.cube(3)), Coupling(max_steps=6)
    steps = context.sample(16, Coupling(), seed=5).steps
    assert steps[0] <= 6 < steps.max()
    assert (
        as_pair(context.sample(1, method, seed=5, distinct=True)[0])
        in Reference(tables.cube(3)).concepts()
    )
    with pytest.raises(StepLimitError, match=f"draw {np.argmax(steps > 6)} "):
        context.sample(16, method, seed=5, distinct=True)
