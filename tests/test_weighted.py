"""`Uniform` and `Weighted` follow their laws, exactly or as closely as they say."""

import numpy as np
import pytest
from scipy.stats import binom

import tables
from fcamc import Context, FuzzyContext, IntervalStructure, Uniform, Weighted
from fuzzy_reference import SLIDES
from reference import Reference, follows

WEIGHTS = {
    Uniform(): lambda support, size: 1,
    Weighted("support"): lambda support, size: support,
    Weighted("area"): lambda support, size: support * size,
    Weighted(lambda support, size: 2**size / (1 + support)): lambda s, size: 2**size / (1 + s),
}


def law_of(table, weight):
    return {c: weight(*map(len, c)) for c in Reference(table).concepts()}


def frequencies(concepts, weights):
    return concepts.intents().T @ weights / weights.sum()


@pytest.mark.parametrize("table", tables.LOPSIDED.values(), ids=tables.LOPSIDED)
@pytest.mark.parametrize("method", WEIGHTS, ids=["uniform", "support", "area", "function"])
def test_exact_draws_follow_the_weights(table, method):
    sample = Context(table).sample(100_000, method, seed=1)
    assert (sample.exact, sample.steps, sample.effective_size) == (True, None, 100_000)
    assert follows(sample, law_of(table, WEIGHTS[method]))
    assert list(sample.to_frame()) == ["intent", "support", "concept"]


def test_the_check_rejects_a_slightly_wrong_weight():
    sample = Context(tables.TALL).sample(100_000, Weighted(lambda s, _: s**1.1), seed=1)
    assert not follows(sample, law_of(tables.TALL, lambda support, _: support))


def test_draws_are_independent_where_there_are_more_concepts_than_draws():
    sample = Context(tables.cube(19)).sample(50_000, Weighted("support"), seed=1)
    supports = sample.concepts.supports[sample.draws]
    assert sample.exact
    for half in supports[:25_000], supports[25_000:]:
        assert half.mean() == pytest.approx(10, abs=0.05)
    chances = np.arange(20) / (19 * 2**18)
    distinct = 2**19 * binom.pmf(range(20), 19, 0.5) @ (1 - (1 - chances) ** 50_000)
    assert len(sample.concepts) == pytest.approx(distinct, abs=200)


@pytest.mark.parametrize("budget", [3, 0.01])
@pytest.mark.parametrize("distinct", [False, True])
def test_only_the_seed_changes_the_draws(budget, distinct):
    context, method = Context(tables.cube(19)), Weighted("area", budget=budget)
    one, two = (context.sample(3000, method, 1, distinct, threads=threads) for threads in (1, 3))
    assert one == two != context.sample(3000, method, 2, distinct)
    assert (len(one), one.exact) == (3000, budget == 3)
    assert len(one.concepts) == 3000 or not distinct


def test_a_longer_exact_run_begins_with_the_shorter_one():
    context = Context(tables.random(40, 20, 0.6))
    assert context.sample(5000, Uniform(), seed=1)[:300] == list(context.sample(300, Uniform(), 1))


@pytest.mark.parametrize("shape", [(70, 36, 0.65), (36, 70, 0.65), (3000, 300, 0.03)])
@pytest.mark.parametrize("by", [lambda support, size: 1, lambda support, size: support**3 * size])
def test_inexact_draws_are_as_good_as_their_effective_size_says(shape, by):
    context = Context(tables.random(*shape))
    everything = context.concepts(min_intent=2)
    weights = np.full(len(everything), by(everything.supports, everything.intent_sizes))
    truth, errors, promised = frequencies(everything, weights), [], []
    for seed in range(4):
        sample = context.sample(20_000, Weighted(by, budget=0.02), seed=seed, min_intent=2)
        assert not sample.exact
        assert "inexact, effective size" in repr(sample)
        assert all(concept in everything for concept in sample[:20])
        errors.append(((frequencies(sample.concepts, sample.counts) - truth) ** 2).sum())
        promised.append(truth @ (1 - truth) / sample.effective_size)
        assert sample.effective_size > 100
    assert 0.1 < np.mean(errors) / np.mean(promised) < 2


def test_a_lattice_that_could_never_be_listed_gives_varied_draws():
    sample = Context(tables.cube(100)).sample(5000, Uniform(), seed=1)
    assert len(sample.concepts) > 4900
    assert np.abs(frequencies(sample.concepts, sample.counts) - 0.5).max() < 0.05
    assert sample.concepts.supports.std() == pytest.approx(5, rel=0.1)


@pytest.mark.parametrize(
    ("by", "chance"), [(lambda support, _: 20**support, 20 / 21), (lambda _, size: 5**size, 1 / 6)]
)
def test_steep_weights_lead_the_search(by, chance):
    sample = Context(tables.cube(100)).sample(2000, Weighted(by), seed=4)
    supports, law = sample.concepts.supports[sample.draws], binom(100, chance)
    assert supports.mean() == pytest.approx(law.mean(), abs=0.15 * law.std())
    assert supports.std() == pytest.approx(law.std(), rel=0.1)


def test_weights_see_the_sizes_of_their_own_structure():
    fuzzy = FuzzyContext(SLIDES, "godel")
    sample, concepts = fuzzy.sample(100_000, Weighted("area"), seed=1), fuzzy.concepts()
    expected = sample.concepts.supports * sample.concepts.intent_sizes
    expected /= concepts.supports @ concepts.intent_sizes
    assert sample.counts / len(sample) == pytest.approx(expected, abs=0.004)
    boxes = IntervalStructure(SLIDES)
    assert {c.support for c in boxes.sample(99, Weighted(lambda s, _: s == 2), seed=1)} == {2}
    with pytest.raises(TypeError, match="a pattern has no size"):
        boxes.sample(1, Weighted("area"))


@pytest.mark.parametrize("budget", [3, 0])
@pytest.mark.parametrize(
    ("by", "error", "complaint"),
    [
        (lambda support, _: support - 1, ValueError, r"not negative, but by\(0.0, 3.0\) is -1.0"),
        (lambda support, _: np.nan, ValueError, "must be finite"),
        (lambda support, _: support + np.inf, ValueError, "must be finite"),
        (lambda support, _: 0 * support, ValueError, "all zero|with any weight is 0"),
        (lambda support, _: [*support, 1], TypeError, "a number for each"),
        (lambda support, _: None, TypeError, "a number for each"),
        (lambda support, _: 1 / 0, ZeroDivisionError, "division"),
    ],
)
def test_bad_weights_are_refused(birds, by, error, complaint, budget):
    with pytest.raises(error, match=complaint):
        birds.sample(5, Weighted(by, budget=budget))


def test_weights_may_be_as_large_or_as_small_as_floats(birds):
    for weight in 1e308, 5e-324:
        sample = birds.sample(8000, Weighted(lambda *_, own=weight: own), seed=1)
        assert sample.counts == pytest.approx([1000] * 8, rel=0.15)


def test_bad_arguments_are_named(birds):
    with pytest.raises(ValueError, match="by must be 'support', 'area' or a function"):
        Weighted("size")
    with pytest.raises(ValueError, match="budget must be at least 0"):
        Uniform(budget=-1)
    with pytest.raises(TypeError, match=r"Uniform\(\) is no chain"):
        birds.walk(Uniform(), seed=1)
    assert repr(Weighted("area", budget=1)) == "Weighted(by='area', budget=1)"


@pytest.mark.parametrize("table", tables.DEGENERATE.values(), ids=tables.DEGENERATE)
@pytest.mark.parametrize("budget", [3, 0])
def test_degenerate_contexts(table, budget):
    context = Context(table)
    assert set(context.sample(50, Uniform(budget=budget), seed=1)) == {context.top, context.bottom}
    assert len(context.sample(0, Uniform(budget=budget))) == 0
    assert context.estimate_count(budget=budget).value == context.count()
