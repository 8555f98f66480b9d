import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tables
from fcamc import Context, Coupling, Monotonic, NonMonotonic, StepLimitError
from reference import Reference, as_pair, is_member

moving = tables.small(least=1).filter(lambda table: not table.all())
seeds = st.integers(0, 2**64 - 1)


@given(moving, seeds, st.sampled_from([Monotonic(40), NonMonotonic(12)]))
def test_a_walk_takes_the_reference_steps_to_its_draw(table, seed, method):
    context, reference = Context(table), Reference(table)
    walk = context.walk(method, seed, draw=2)
    states = list(map(as_pair, walk))
    assert (len(walk), states[0]) == (method.steps + 1, reference.bottom)
    for before, element, after in zip(states[:-1], walk.elements, states[1:], strict=True):
        assert after == reference.step(before, element)
        assert isinstance(method, Monotonic) or not is_member(element, before)
    assert walk[-1] == context.sample(3, method, seed)[2]


@given(moving, seeds)
def test_a_coupling_walk_ends_where_the_ends_first_meet(table, seed):
    context, reference = Context(table), Reference(table)
    walk, sample = context.walk(Coupling(), seed), context.sample(1, Coupling(), seed)
    assert walk[0] == (context.bottom, context.top)
    for before, element, after in zip(walk[:-1], walk.elements, walk[1:], strict=True):
        assert before[0] < before[1]
        assert list(map(as_pair, after)) == [reference.step(as_pair(c), element) for c in before]
    assert walk[-1] == (sample[0], sample[0])
    assert len(walk) == sample.steps[0] + 1


def test_the_frame_shows_each_step(birds):
    walk = birds.walk(Coupling(), seed=1)
    frame = walk.to_frame()
    assert list(zip(frame.kind, frame.element, strict=True))[1:] == list(walk.elements)
    assert frame.lower_intent.tolist() == [lower.intent for lower, _ in walk]
    assert frame.upper_support.tolist() == [upper.support for _, upper in walk]
    assert list(birds.walk(Monotonic(3), 1).to_frame()) == ["kind", "element", "intent", "support"]


def test_a_walk_has_limits(birds):
    with pytest.raises(ValueError, match="limit"):
        birds.walk(NonMonotonic(10**15), seed=1)
    with pytest.raises(StepLimitError, match="draw 5"):
        birds.walk(Coupling(max_steps=1), seed=1, draw=5)


@pytest.mark.parametrize("width", [12, 70, 1100])
@pytest.mark.parametrize("is_wide", [False, True])
def test_long_runs_on_a_large_context_end_where_their_walks_do(width, is_wide):
    """A sample takes them on the commonest columns alone, and a walk on whole rows."""
    shares = np.random.default_rng(0).permutation(1 - 0.002 * 1.3 ** np.arange(width).clip(0, 23))
    cells = np.random.default_rng(1).random((25_000, width), np.float32) < shares
    context, method = Context(cells.T if is_wide else cells), Coupling()
    sample = context.sample(60, method, seed=1)
    walks = [context.walk(method, seed=1, draw=draw) for draw in range(60)]
    assert [walk[-1] for walk in walks] == [(concept, concept) for concept in sample]
    assert [len(walk) - 1 for walk in walks] == sample.steps.tolist()
