"""Ctrl-C stops every long call, and what the call worked on stays usable."""

import math
import operator
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from itertools import islice

import numpy as np
import pytest

import children
import fcamc
import tables
from fcamc import Context, Coupling, Monotonic, NonMonotonic, Uniform, Weighted
from fcamc.estimators import ConceptFeatures, IntervalClustering, JSMClassifier

pytestmark = [children.ON_LINUX, children.FORKS]

#: Seconds of the calling thread's own processor time, which other load does not stretch.
PROMPTLY = 2


def cube(size):
    return Context(tables.cube(size))


def noise(height, width, density=0.5):
    return Context(tables.random(height, width, density))


def numbers(height, width):
    return np.random.default_rng(0).random((height, width))


def classes(table):
    return np.arange(table.shape[0]) % 2


def deep_concepts():
    return Context(np.tri(2000, dtype=bool)).concepts()[np.arange(500_000) % 2000]


def scattered_concepts():
    return cube(100).sample(300_000, NonMonotonic(100), seed=1).concepts


def unstable_concepts():
    return noise(40, 300).sample(9, NonMonotonic(1, start="top"), seed=1).concepts


def fuzzy():
    return fcamc.FuzzyContext(numbers(300, 30), "godel")


def meets():
    sets = [frozenset(range(30)) - {item} for item in range(30)]
    return fcamc.PatternStructure(sets, operator.and_, max_patterns=10**9)


CUBE = partial(cube, 100)

#: What to build, and a call on it that takes far longer than the wait for the signal.
LONG_CALLS = {
    "coupling": (partial(noise, 300, 300, 0.99), lambda it: it.sample(10**7, Coupling(), seed=1)),
    "stationary": (partial(cube, 3000), lambda it: it.sample(10**7, fcamc.Stationary(), seed=1)),
    "monotonic": (CUBE, lambda it: it.sample(10**7, Monotonic(10**18), seed=1)),
    "uniform": (CUBE, lambda it: it.sample(9, Uniform(budget=math.inf), seed=1)),
    "weighted": (CUBE, lambda it: it.sample(9, Weighted(np.add, budget=math.inf), seed=1)),
    "walk": (partial(cube, 3000), lambda it: it.walk(NonMonotonic(4_000_000), seed=1)),
    "estimate": (CUBE, lambda it: it.estimate_count(1, rtol=1e-9, budget=math.inf)),
    "concepts": (CUBE, lambda it: it.concepts(min_support=51, min_intent=50)),
    "batches": (CUBE, lambda it: next(it.iter_concepts(min_support=51, min_intent=50))),
    "reduce": (partial(noise, 300_000, 100), Context.reduce),
    "lattice": (scattered_concepts, lambda it: it.lattice()),
    "delta": (deep_concepts, lambda it: it.delta()),
    "generators": (deep_concepts, lambda it: it.generators()),
    "cover": (lambda: cube(20).concepts(), lambda it: it.cover(10**9)),
    "stability": (unstable_concepts, lambda it: it.stability(trials=10**18)),
    "fuzzy": (fuzzy, lambda it: it.crisply_generated().sample(9, Uniform(budget=math.inf), 1)),
    "proto-fuzzy": (fuzzy, lambda it: it.proto_concepts()),
    "meets": (meets, lambda it: it.count()),
    "width": (partial(numbers, 2000, 20), lambda it: fcamc.cluster_by_width(it, 0.7, exact=True)),
    "boxes": (partial(numbers, 20_000, 20), IntervalClustering(0.7, exact=False).fit),
    "dunn": (partial(numbers, 50_000, 30), lambda it: fcamc.dunn_index(it, classes(it))),
    "induce": (partial(noise, 20_000, 99), lambda it: fcamc.induce(it, classes(it), covers=9999)),
    "fit": (partial(noise, 20_000, 99), lambda it: JSMClassifier(covers=9999).fit(it, classes(it))),
    "features": (CUBE, ConceptFeatures(method=NonMonotonic(10**18)).fit),
}


def interrupt(call):
    threading.Timer(0.15, signal.raise_signal, [signal.SIGINT]).start()
    started = time.thread_time()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert time.thread_time() - started < PROMPTLY, "the signal was noticed only at the end"


def glance_at(subject):
    """A quick result, which goes through the engine wherever the subject has one."""
    if isinstance(subject, fcamc.PatternStructure):
        return subject.concept(objects=[0, 1]).intent
    if isinstance(subject, fcamc.FuzzyContext):
        subject = subject.crisply_generated()
    if isinstance(subject, fcamc.Structure):
        return subject.sample(3, Monotonic(5), seed=1).concepts.supports.tolist()
    return subject[:3].supports.tolist() if isinstance(subject, fcamc.ConceptSet) else subject.sum()


@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_long_call_and_leaves_its_subject_usable(name):
    build, call = LONG_CALLS[name]

    def before_and_after():
        before = glance_at(subject := build())
        interrupt(lambda: call(subject))
        return before, glance_at(subject)

    assert operator.eq(*children.run(before_and_after))


def test_interrupted_batches_go_on_where_they_were():
    def resumed_and_undisturbed():
        context, taken = noise(60, 3000), []
        batches = context.iter_concepts(100, min_support=3)
        interrupt(lambda: taken.extend(batches))
        again = context.iter_concepts(100, min_support=3)
        # A batch that is already on its way out may be lost, as with any iterator.
        return next(batches) in islice(again, len(taken), len(taken) + 2)

    assert children.run(resumed_and_undisturbed)


def test_ctrl_c_just_before_the_first_array_of_a_process_is_no_panic():
    """The signal comes while the draws are put in order, after the engine's last look for one."""
    program = """
import signal, fcamc
context = fcamc.Context([[1, 0], [0, 1]])
signal.signal(signal.SIGVTALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
try:
    while True:
        context.sample(10**7, fcamc.Uniform(), seed=1)
except KeyboardInterrupt:
    print("stopped")
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=children.PATIENCE
    )
    assert (done.stdout, done.stderr) == ("stopped\n", "")


def test_ctrl_c_ends_a_command_with_one_line(tmp_path):
    CUBE().write(path := tmp_path / "cube.cxt")
    command = [sys.executable, "-m", "fcamc", "concepts", str(path)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as process:
        try:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=children.PATIENCE)
        finally:
            process.kill()
    assert (process.returncode, errors) == (130, b"fcamc: interrupted\n")
