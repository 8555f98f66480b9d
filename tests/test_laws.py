"""Each chain draws from the law that its transition matrix gives."""

import numpy as np
import pytest
from scipy.stats import chisquare

import tables
from fcamc import Context, Coupling, Monotonic, NonMonotonic, Stationary, StepLimitError
from reference import Reference, as_pair, follows

DRAWS = 200_000

lopsided = pytest.mark.parametrize("table", tables.LOPSIDED.values(), ids=tables.LOPSIDED)


def test_the_reference_gives_the_known_answer():
    reference = Reference(tables.LOPSIDED["three in a row"])
    law, mean, _ = reference.coupling_law()
    middle = reference.from_objects({0})
    assert law == pytest.approx({reference.top: 5 / 12, middle: 1 / 6, reference.bottom: 5 / 12})
    assert mean == pytest.approx(5 / 3)


@lopsided
@pytest.mark.parametrize("p_object", [None, 0.5, 0.9])
def test_coupling_has_its_law_and_mean_steps(table, p_object):
    law, mean, variance = Reference(table).coupling_law(p_object)
    sample = Context(table).sample(DRAWS, Coupling(p_object=p_object), seed=1)
    assert follows(sample, law)
    assert sample.steps.mean() == pytest.approx(mean, abs=4 * (variance / DRAWS) ** 0.5)


@lopsided
@pytest.mark.parametrize(
    ("steps", "p_object", "start"),
    [
        (1, None, "bottom"),
        (3, None, "top"),
        (4, 0.2, "bottom"),
        (40, None, "bottom"),
        (200, 0.7, "top"),
    ],
)
def test_monotonic_has_its_law(table, steps, p_object, start):
    reference = Reference(table)
    law = reference.law_after(steps, getattr(reference, start), lambda _: reference.picks(p_object))
    sample = Context(table).sample(DRAWS, Monotonic(steps, p_object=p_object, start=start), seed=2)
    assert follows(sample, law)
    assert (sample.steps == steps).all()


@lopsided
@pytest.mark.parametrize("p_object", [None, 0.2, 0.9])
def test_stationary_has_the_law_that_monotonic_tends_to(table, p_object):
    law = Reference(table).stationary_law(p_object)
    assert follows(Context(table).sample(DRAWS, Stationary(p_object=p_object), seed=1), law)


def test_a_stationary_walk_ends_at_its_draw_however_far_back_it_may_look():
    context = Context(tables.TALL)
    sample = context.sample(50, Stationary(), seed=1)
    enough = Stationary(max_steps=int(sample.steps.max()))
    assert list(context.sample(50, enough, seed=1)) == list(sample)
    for draw, concept in enumerate(sample):
        walk = context.walk(Stationary(), seed=1, draw=draw)
        assert (walk[0], walk[-1]) == ((context.bottom, context.top), (concept, concept))
        assert len(walk) == sample.steps[draw] + 1
    with pytest.raises(StepLimitError, match="max_steps=2"):
        context.sample(50, Stationary(max_steps=2), seed=1)


@lopsided
@pytest.mark.parametrize(("steps", "start"), [(1, "bottom"), (2, "top"), (7, "bottom")])
def test_non_monotonic_has_its_law(table, steps, start):
    reference = Reference(table)
    law = reference.law_after(steps, getattr(reference, start), reference.picks_outside)
    sample = Context(table).sample(DRAWS, NonMonotonic(steps, start=start), seed=3)
    assert follows(sample, law)
    assert (sample.steps == steps).all()


@pytest.mark.parametrize("method", [Monotonic, NonMonotonic])
def test_a_chain_starts_at_any_concept(method):
    context, reference = Context(tables.TALL), Reference(tables.TALL)
    picks_at = reference.picks_outside if method is NonMonotonic else lambda _: reference.picks()
    start = context.concept(attributes=[0])
    law = reference.law_after(2, as_pair(start), picks_at)
    assert follows(context.sample(DRAWS, method(2, start=start), seed=4), law)
    assert list(context.sample(3, method(0, start=start)).concepts) == [start]


def test_duplicate_rows_weigh_in_on_a_tall_context():
    table = np.repeat(tables.drawn("XX.", "X.X", ".X.", "XXX"), [500, 90, 9, 1], axis=0)
    law, _, _ = Reference(table).coupling_law(0.6)
    assert follows(Context(table).sample(DRAWS, Coupling(p_object=0.6), seed=5), law)


def test_coupling_on_the_cube_is_uniform_and_collects_coupons():
    sample = Context(tables.cube(8)).sample(DRAWS, Coupling(), seed=6)
    assert len(sample.concepts) == 2**8
    assert chisquare(sample.counts).pvalue > 1e-4
    assert sample.steps.mean() == pytest.approx(8 * sum(1 / k for k in range(1, 9)), rel=0.004)


def test_neighbouring_draws_and_seeds_are_independent():
    context = Context(tables.cube(4))

    def codes(seed):
        sample = context.sample(DRAWS, Coupling(), seed=seed)
        return (sample.concepts.intents() @ 2 ** np.arange(4))[sample.draws]

    one, two = codes(1), codes(2)
    for a, b in [(one[::2], one[1::2]), (one, two), (one[1:], two[:-1]), (one[:-1], two[1:])]:
        assert chisquare(np.bincount(16 * a + b, minlength=256)).pvalue > 1e-4


def test_the_check_rejects_samplers_that_are_slightly_wrong():
    context, reference = Context(tables.TALL), Reference(tables.TALL)
    law, _, _ = reference.coupling_law()
    assert not follows(context.sample(DRAWS, Coupling(p_object=0.74), seed=1), law)
    assert not follows(context.sample(DRAWS, Monotonic(100), seed=1), law)
    assert not follows(context.sample(DRAWS, Coupling(), seed=1), reference.stationary_law())
    three_steps = reference.law_after(3, reference.bottom, lambda _: reference.picks())
    assert not follows(context.sample(DRAWS, Monotonic(4), seed=1), three_steps)
