import signal
import subprocess
import sys
import threading
from fractions import Fraction
from itertools import islice
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import tables
from fcamc import Context, TooManyConceptsError
from reference import Reference, as_pair


def in_order(pairs):
    return sorted(pairs, key=lambda pair: sorted(pair[0]))


@st.composite
def constrained(draw):
    cells = draw(tables.small(7))
    width = cells.shape[1]
    options = {
        "min_support": st.integers(0, 4),
        "min_intent": st.integers(1, 4),
        "nontrivial": st.booleans(),
        "avoiding": arrays(bool, st.tuples(st.integers(0, 3), st.just(width))).map(Context),
    }
    if width:
        options["containing"] = st.sets(st.integers(0, width - 1), min_size=1, max_size=2)
    return cells, draw(st.fixed_dictionaries({}, optional=options))


@settings(max_examples=600)
@given(constrained())
def test_the_search_equals_brute_force(case):
    cells, constraints = case
    context, reference = Context(cells), Reference(cells)
    vacuous = constraints.keys() & {"min_intent", "containing", "avoiding"}
    others = constraints["avoiding"].to_numpy() if "avoiding" in constraints else []
    expected = [
        (extent, intent)
        for extent, intent in reference.concepts()
        if len(extent) >= constraints.get("min_support", 1 if vacuous else 0)
        and len(intent) >= constraints.get("min_intent", 0)
        and intent >= constraints.get("containing", set())
        and not any(row[list(intent)].all() for row in others)
        and not (
            constraints.get("nontrivial") and (extent, intent) in (reference.top, reference.bottom)
        )
    ]
    concepts = context.concepts(**constraints)
    assert in_order(map(as_pair, concepts)) == expected
    assert concepts.supports.tolist() == [len(concept.extent) for concept in concepts]
    assert context.count(**constraints) == len(expected)
    assert [c for batch in context.iter_concepts(3, **constraints) for c in batch] == list(concepts)
    assert context.lattice(**constraints).concepts == concepts


@pytest.mark.parametrize("table", [*tables.DEGENERATE.values(), *tables.LOPSIDED.values()])
def test_top_and_bottom_are_never_lost(table):
    context = Context(table)
    concepts, ends = context.concepts(), {context.top, context.bottom}
    assert in_order(map(as_pair, concepts)) == Reference(table).concepts()
    assert set(concepts) - set(context.concepts(nontrivial=True)) == ends


@pytest.mark.parametrize(
    ("objects", "share", "least"),
    [
        (25, 0.28, 7),
        (25, np.float32(0.28), 7),
        (25, 0.2801, 8),
        (6, 5 / 6, 5),
        (3, np.float32(2 / 3), 2),
        (9, Fraction(1, 3), 3),
        (100, 0.07, 7),
        (10, 1.0, 10),
        (10, 1e-9, 1),
        (10, np.int8(1), 1),
    ],
)
def test_a_share_is_compared_exactly(objects, share, least):
    staircase = Context(np.tri(objects, objects + 1, dtype=bool))
    assert staircase.concepts(min_support=share).supports.min() == least


def test_counter_examples_match_by_label(birds):
    others = Context([[1, 1, 1], [1, 0, 0]], attributes=["barks", "hunts", "flies"])
    intents = {concept.intent for concept in birds.concepts(avoiding=others)}
    assert intents == {("swims",), ("flies", "swims"), ("swims", "hunts")}


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"min_support": True}, TypeError, "int .* or a float"),
        ({"min_support": "3"}, TypeError, "int .* or a float"),
        ({"min_support": 2.0}, ValueError, "share from 0 to 1"),
        ({"min_support": float("nan")}, ValueError, "share from 0 to 1"),
        ({"min_support": -1}, ValueError, "at least 0"),
        ({"min_intent": 0.5}, TypeError, "min_intent must be an integer"),
        ({"containing": "fly"}, KeyError, "nearest is 'flies'"),
        ({"containing": [["flies"]]}, TypeError, "expected an attribute label"),
        ({"avoiding": [[1, 0, 0]]}, TypeError, "must be a Context"),
        ({"avoiding": Context([[1, 0, 0]])}, ValueError, "none in common"),
        ({"nontrivial": "no"}, TypeError, "True or False"),
        ({"minsup": 2}, TypeError, "'minsup'.*min_support"),
        ({"threads": 0}, ValueError, "threads"),
    ],
)
@pytest.mark.parametrize("call", ["concepts", "iter_concepts", "count", "lattice"])
def test_bad_constraints_are_refused_at_once(birds, call, arguments, error, message):
    with pytest.raises(error, match=message):
        getattr(birds, call)(**arguments)


@pytest.mark.parametrize("width", [200, 3000])
def test_each_constraint_prunes_a_lattice_that_nobody_could_list(width):
    cells = np.pad(tables.cube(200), [(0, 0), (0, width - 200)], "edge")
    near_top = 1 + 200 + comb(200, 2)
    assert Context(cells).count(min_support=198) == near_top
    assert Context(cells.T).count(min_intent=198) == near_top - 1
    assert Context(cells).count(containing=range(10, 200)) == 2**10 - 1
    # Only the intents of single objects have 199 attributes, which none of these rows does.
    pairs = np.array(np.triu_indices(60, 1))
    others = tables.cube(60)[pairs[0]] & tables.cube(60)[pairs[1]]
    assert Context(tables.cube(60)).count(avoiding=Context(others)) == 60


@pytest.mark.parametrize(
    "table", [tables.cube(100), tables.cube(1100), tables.random(500, 500, 0.7)]
)
def test_a_huge_lattice_is_refused_but_can_be_browsed_in_batches(table):
    context = Context(table)
    with pytest.raises(TooManyConceptsError, match=r"min_support.*count.*sample"):
        context.concepts()
    with pytest.raises(TooManyConceptsError, match=r"min_support.*sample"):
        context.count()
    assert [len(batch) for batch in islice(context.iter_concepts(500), 3)] == [500] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on the address space")
def test_running_out_of_memory_is_an_error():
    program = """
import resource, numpy as np, fcamc
context = fcamc.Context(~np.eye(26, dtype=bool))
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 200_000_000,) * 2)
try:
    context.concepts(threads=1)
except fcamc.TooManyConceptsError:
    print(context.count(min_support=25))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "27\n"


def test_a_long_chain_needs_no_deep_recursion():
    concepts = Context(np.tri(20_000, dtype=bool)).concepts()
    assert sorted(concepts.supports) == list(range(1, 20_001))


@pytest.mark.skipif(sys.platform == "win32", reason="raising SIGINT differs on Windows")
@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_stops_a_long_count(threads):
    context = Context(tables.cube(39))
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        context.count(threads=threads)
    assert context.count(min_support=38) == 40
