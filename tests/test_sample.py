import multiprocessing
import signal
import sys
import threading

import numpy as np
import pytest

import tables
from fcamc import Context, Coupling, Monotonic, NonMonotonic, Stationary, StepLimitError

METHODS = [Coupling(), Coupling(p_object=0.5), Monotonic(70), NonMonotonic(9)]
SQUARE = Context(tables.random(40, 30, 0.7))


def contents(sample):
    arrays = sample.draws, sample.steps, sample.counts
    return [concept.intent for concept in sample.concepts], *(array.tolist() for array in arrays)


def test_the_parts_of_a_sample_agree(birds):
    sample = birds.sample(500, Coupling(), seed=1)
    draws = list(sample)
    assert len(sample) == len(draws) == 500
    assert list(sample.concepts) == list(dict.fromkeys(draws))
    assert sample.counts.tolist() == [draws.count(concept) for concept in sample.concepts]
    assert draws == [sample.concepts[at] for at in sample.draws]
    assert (sample[7], sample[-1], sample[3:20:4]) == (draws[7], draws[-1], draws[3:20:4])
    assert sample.trivial_share == (draws.count(birds.top) + draws.count(birds.bottom)) / 500
    assert (sample.seed, sample.method, sample.exact) == (1, Coupling(), True)


def test_the_frame_has_a_row_for_each_draw(birds):
    sample = birds.sample(50, Coupling(), seed=1)
    assert sample.to_frame(extents=True).to_dict("list") == {
        "intent": [concept.intent for concept in sample],
        "support": [concept.support for concept in sample],
        "extent": [concept.extent for concept in sample],
        "steps": sample.steps.tolist(),
        "concept": sample.draws.tolist(),
    }


def test_a_sample_can_be_empty(birds):
    sample = birds.sample(0, Coupling())
    assert (list(sample), len(sample.concepts), len(sample.to_frame())) == ([], 0, 0)
    assert "0 draws" in repr(sample)


def test_a_sample_is_immutable(birds):
    sample = birds.sample(5, Coupling())
    assert not any(a.flags.writeable for a in (sample.draws, sample.counts, sample.steps))
    with pytest.raises(AttributeError):
        sample.seed = 1


@pytest.mark.parametrize("method", METHODS, ids=repr)
def test_threads_do_not_change_a_sample(cells, method):
    context = Context(cells)
    one, many = (context.sample(3000, method, seed=1, threads=count) for count in (1, 5))
    assert contents(one) == contents(many)


@pytest.mark.parametrize("method", METHODS, ids=repr)
def test_a_longer_run_begins_with_the_shorter_one(method):
    assert SQUARE.sample(5000, method, seed=9)[:100] == list(SQUARE.sample(100, method, seed=9))


def test_draws_are_pinned():
    context = Context(tables.cube(6))
    drawn = [context.sample(4, method, seed=2027) for method in METHODS]
    assert [[concept.extent for concept in sample] for sample in drawn] == [
        [(0,), (1, 2, 4, 5), (2, 4), (2, 3, 4, 5)],
        [(0,), (1, 2, 4, 5), (2, 4), (2, 3, 4, 5)],
        [(1, 4), (1, 2, 3, 4), (1, 3, 4, 5), (3, 4)],
        [(0, 4, 5), (2, 4, 5), (4,), (0, 2, 3, 4, 5)],
    ]
    assert drawn[0].steps.tolist() == [10, 15, 14, 8]


def test_a_fresh_seed_is_recorded():
    first, second = SQUARE.sample(50, Coupling()), SQUARE.sample(50, Coupling())
    assert first.seed != second.seed
    assert contents(SQUARE.sample(50, Coupling(), first.seed)) == contents(first)


def test_a_generator_gives_a_new_seed_each_time():
    generator = np.random.default_rng(1)
    first, second = (SQUARE.sample(1, Coupling(), generator).seed for _ in range(2))
    assert second != first == SQUARE.sample(1, Coupling(), np.random.default_rng(1)).seed


@pytest.mark.parametrize("threads", [1, 4])
def test_the_step_limit_is_reported_for_the_first_draw_that_passes_it(threads):
    free = SQUARE.sample(20_000, Coupling(), seed=1)
    limit = int(np.sort(free.steps)[-8])
    with pytest.raises(
        StepLimitError, match=f"draw {np.argmax(free.steps > limit)} .*={limit} .*law"
    ):
        SQUARE.sample(20_000, Coupling(max_steps=limit), seed=1, threads=threads)
    just_enough = Coupling(max_steps=free.steps.max())
    assert contents(SQUARE.sample(20_000, just_enough, seed=1)) == contents(free)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"n": -1}, ValueError, "n must be at least 0, not -1"),
        ({"n": 1e6}, TypeError, "n must be an integer"),
        ({"n": True}, TypeError, "n must be an integer"),
        ({"n": 10**12}, ValueError, "limit"),
        ({"n": 10**30}, ValueError, "n must be at most"),
        ({"method": Coupling}, TypeError, r"fcamc\.Coupling\(\)"),
        ({"seed": -1}, ValueError, "seed"),
        ({"seed": 2**64}, ValueError, "seed"),
        ({"seed": "1"}, TypeError, "seed"),
        ({"threads": 0}, ValueError, "threads"),
        ({"progress": "yes"}, TypeError, "progress"),
        ({"method": Monotonic(1, start=SQUARE.top)}, ValueError, "different contexts"),
    ],
)
def test_bad_arguments_are_named(birds, arguments, error, message):
    with pytest.raises(error, match=message):
        birds.sample(**{"n": 1, "method": Coupling()} | arguments)


def sample_in_child():
    return SQUARE.sample(20_000, Coupling(), seed=1, threads=2)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning", "ignore:.*fork:RuntimeWarning")
@pytest.mark.parametrize("start", multiprocessing.get_all_start_methods())
def test_a_child_process_samples_after_its_parent_has(start):
    in_parent = sample_in_child()
    with multiprocessing.get_context(start).Pool(1) as pool:
        in_child = pool.apply_async(sample_in_child).get(timeout=120)
    assert list(in_child) == list(in_parent)


@pytest.mark.skipif(sys.platform == "win32", reason="raising SIGINT differs on Windows")
@pytest.mark.parametrize(("n", "threads"), [(1, 1), (2, 2), (10**6, 3)])
def test_ctrl_c_stops_an_endless_run(n, threads):
    """The timer thread can only send its signal if the run has released the GIL."""
    before = contents(SQUARE.sample(100, Coupling(), seed=1))
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        SQUARE.sample(n, NonMonotonic(10**18), threads=threads)
    assert contents(SQUARE.sample(100, Coupling(), seed=1)) == before


@pytest.mark.parametrize("method", [*METHODS, Stationary(), NonMonotonic(3, start="top")])
@pytest.mark.parametrize("shape", [(1, 1), (9, 7), (6, 40), (26, 26)])
def test_many_draws_from_a_tiny_lattice_begin_with_the_few(method, shape):
    """So many come from a table of all steps, unless the lattice is too large for one."""
    context = Context(tables.random(*shape, 0.6))
    few, many = (context.sample(n, method, seed=3) for n in (300, 10_000))
    assert many[:300] == list(few)
    assert np.array_equal(many.steps[:300], few.steps)
