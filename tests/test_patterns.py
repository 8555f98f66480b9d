import math
import operator
from functools import reduce

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tables
from fcamc import (
    Context,
    Coupling,
    PatternStructure,
    TooManyConceptsError,
    TwoWayPatternStructure,
)
from reference import subsets


def prefix(a, b):
    return a if a == b[: len(a)] else prefix(a[:-1], b)


MEETS = [
    (operator.and_, st.sets(st.integers(0, 4))),
    (prefix, st.text("ab", max_size=4)),
    (math.gcd, st.integers(1, 60)),
    (prefix, st.lists(st.integers(0, 1), max_size=3)),
]


@st.composite
def described(draw):
    meet, description = draw(st.sampled_from(MEETS))
    return draw(st.lists(description, min_size=1, max_size=6)), meet, draw(description)


def by_definition(descriptions, meet):
    def extent(pattern):
        return tuple(at for at, own in enumerate(descriptions) if meet(pattern, own) == pattern)

    groups = (rows for rows in subsets(range(len(descriptions))) if rows)
    patterns = [reduce(meet, (descriptions[at] for at in rows)) for rows in groups]
    found = {extent(pattern): pattern for pattern in patterns}
    return found if set.intersection(*map(set, found)) else found | {(): None}


@given(described())
def test_the_concepts_are_the_meets(case):
    descriptions, meet, other = case
    structure, expected = PatternStructure(descriptions, meet), by_definition(descriptions, meet)
    concepts = structure.concepts()
    assert len(concepts) == len(expected)
    assert {concept.extent: concept.intent for concept in concepts} == expected
    assert concepts.intents() == [concept.intent for concept in concepts]
    for concept in concepts:
        direct = structure.concept(objects=list(concept.extent))
        assert (direct, direct.intent) == (concept, concept.intent)
        assert structure.bottom <= concept <= structure.top
    clear = [rows for rows, p in expected.items() if rows and meet(p, other) != p]
    found = structure.concepts(avoiding=PatternStructure([other], meet))
    assert sorted(concept.extent for concept in found) == sorted(clear)


def test_sets_give_the_extents_and_stabilities_of_their_context():
    context = Context(tables.random(12, 6, 0.5))
    structure = PatternStructure([set(context.intent(row)) for row in range(12)], operator.and_)

    def stabilities(concepts):
        return dict(zip((c.extent for c in concepts), concepts.stability().value, strict=True))

    assert stabilities(structure.concepts()) == stabilities(context.concepts())
    assert set(structure.sample(500, Coupling(), seed=1)) <= set(structure.concepts())


def test_descriptions_keep_their_labels_and_may_be_arrays():
    words = PatternStructure(pd.Series({"x": "cart", "y": "care", "z": "cow"}), prefix)
    assert (words.intent(["x", "y"]), words.extent("ca")) == ("car", ("x", "y"))
    assert words.concepts(min_support=3).to_frame().to_dict("list") == {
        "intent": ["c"],
        "support": [3],
    }
    assert PatternStructure(np.array([[1, 5], [3, 2]]), np.minimum).top.intent.tolist() == [1, 2]


def test_too_many_meets_are_refused_but_derivations_still_work():
    sets = [frozenset(range(30)) - {row} for row in range(30)]
    structure = PatternStructure(sets, operator.and_, max_patterns=1000)
    with pytest.raises(TooManyConceptsError, match="max_patterns=1000"):
        structure.count()
    assert structure.concept(objects=[3, 4]).extent == (3, 4)


@pytest.mark.parametrize("meet", [operator.add, lambda a, _: a])
def test_what_is_no_meet_is_refused(meet):
    with pytest.raises(ValueError, match="a meet must be idempotent, commutative"):
        PatternStructure([1, 2], meet)


def test_none_is_no_pattern():
    structure = PatternStructure(["ab", "cd"], lambda a, b: a if a == b else None)
    for call in structure.count, lambda: structure.concept(objects=[0, 1]):
        with pytest.raises(ValueError, match="the meet of 'ab' and 'cd' is None"):
            call()


def test_a_missing_description_is_named():
    with pytest.raises(ValueError, match="row 'b': None is a missing value"):
        PatternStructure({"a": "x", "b": None}, prefix)


def test_a_binary_context_is_a_two_way_structure(birds):
    def rows(objects):
        return [set(birds.attributes), *(set(birds.intent(g)) for g in objects)]

    def columns(attributes):
        return [set(birds.objects), *(set(birds.extent(m)) for m in attributes)]

    two_way = TwoWayPatternStructure(rows, columns, operator.and_, operator.and_)
    for objects in subsets(birds.objects):
        expected = birds.concept(objects=list(objects))
        assert two_way.concept(extent=objects) == (set(expected.extent), set(expected.intent))


def test_maps_that_form_no_galois_connection_are_refused():
    two_way = TwoWayPatternStructure(lambda a: [a + 1], lambda b: [b], min, min)
    with pytest.raises(ValueError, match="no Galois connection"):
        two_way.concept(extent=0)
    with pytest.raises(ValueError, match="delta1 returned nothing"):
        TwoWayPatternStructure(lambda _: [], lambda _: [], min, min).intent(0)
