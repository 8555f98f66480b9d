import operator
from itertools import product

import pytest
from hypothesis import given

import tables
from fcamc import Context
from reference import Reference, as_pair, is_below


@given(tables.small(4))
def test_order_join_and_meet_match_the_reference(table):
    context, reference = Context(table), Reference(table)
    for a, b in product(reference.concepts(), repeat=2):
        c, d = context.concept(objects=a[0]), context.concept(attributes=b[1])
        assert (c <= d, c >= d, c == d) == (is_below(a, b), is_below(b, a), a == b)
        assert (c < d, c > d) == (a[0] < b[0], a[0] > b[0])
        assert as_pair(c | d) == reference.from_objects(a[0] | b[0])
        assert as_pair(c & d) == reference.from_attributes(a[1] | b[1])


def test_labels_come_in_the_order_of_the_context(birds):
    concept = birds.concept(objects=["dove", "duck"])
    assert (concept.extent, concept.intent, concept.support) == (
        ("duck", "owl", "dove"),
        ("flies",),
        3,
    )
    assert concept.add_attribute("hunts").extent == ("owl",)
    assert concept.add_object("penguin") == birds.top


def test_equal_concepts_hash_alike(birds):
    assert len({birds.concept(objects="dove"), birds.concept(attributes="flies"), birds.top}) == 2


@pytest.mark.parametrize("combine", [operator.or_, operator.and_, operator.le, operator.gt])
def test_concepts_of_different_contexts_do_not_mix(birds, combine):
    other = Context(birds.to_numpy())
    assert birds.top != other.top
    with pytest.raises(ValueError, match="different contexts"):
        combine(birds.top, other.top)
    with pytest.raises(TypeError):
        combine(birds.top, "duck")


def test_concepts_of_equal_contexts_mix(birds):
    assert birds.T.T.top == birds.top
    assert birds.T.T.bottom < birds.top


def test_a_concept_is_immutable(birds):
    with pytest.raises(AttributeError, match="immutable"):
        birds.top.extent = ()
