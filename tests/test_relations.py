"""How proto-fuzzy, crisply generated and pattern concepts relate, numbered as in docs/fuzzy.md."""

from itertools import product

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from fcamc import FuzzyContext, IntervalStructure, TwoWayPatternStructure, is_crisply_closed
from fuzzy_reference import FuzzyReference, as_floats, floats, references
from reference import subsets


def build(reference):
    return FuzzyContext(reference.cells, reference.logic)


def where(mask):
    return tuple(np.flatnonzero(mask).tolist())


def crisply_closed(fuzzy):
    return {fuzzy.crisp_closure(objects=list(members)) for members in subsets(fuzzy.objects)}


def interval_extents(cells):
    return {concept.extent for concept in IntervalStructure(cells).concepts()}


@given(references(most=(5, 4)))
def test_1_a_proto_concept_is_a_cut_of_the_concept_that_it_generates(reference):
    fuzzy = build(reference)
    for proto in fuzzy.proto_concepts():
        concept = fuzzy.from_proto(proto)
        assert where(concept.intent == 1) == fuzzy.crisp_closure(attributes=list(proto.intent))
        assert where(concept.extent >= proto.level) == proto.extent
        assert where(fuzzy.from_proto(proto, by="objects").intent >= proto.level) == proto.intent


@given(references(most=(5, 4)))
def test_2_each_cut_of_a_crisply_generated_extent_is_in_a_contraction(reference):
    fuzzy, expected = build(reference), reference.proto_concepts()
    for concept in fuzzy.crisply_generated("attributes").concepts():
        closed, protos = where(concept.intent == 1), fuzzy.to_proto(concept)
        if not closed:
            continue
        assert [proto.level for proto in protos] == sorted(set(concept.extent), reverse=True)
        for proto in protos:
            assert proto in expected
            assert proto.extent == where(concept.extent >= proto.level)
            assert (proto.extent, proto.level) in fuzzy.contraction(closed)
            assert fuzzy.is_whole_intent(closed, proto.level) == (proto.intent == closed)
    for concept in fuzzy.crisply_generated("objects").concepts():
        assert set(fuzzy.to_proto(concept)) <= expected


@given(references(most=(6, 3)))
def test_3_crisply_closed_sets_are_interval_extents(reference):
    assert crisply_closed(build(reference)) <= interval_extents(reference.cells) | {()}


def test_3_has_no_converse():
    cells = [[0.2], [0.7]]
    assert (0,) in interval_extents(cells) - crisply_closed(FuzzyContext(cells, "godel"))


@given(references(most=(6, 3)))
def test_4_tells_which_interval_extents_are_crisply_closed(reference):
    closed = crisply_closed(build(reference))
    for concept in IntervalStructure(reference.cells).concepts():
        assert is_crisply_closed(concept) == (concept.extent in closed)


@given(references(most=(4, 3)))
@example(FuzzyReference([[0, 2], [2, 0], [1, 1]], 2, "godel"))
def test_5_if_the_families_coincide_no_row_lies_below_another(reference):
    cells = reference.cells
    is_below = (cells[:, None] <= cells).all(axis=2)
    coincide = crisply_closed(build(reference)) | {()} == interval_extents(cells) | {()}
    assert not (coincide and (is_below > is_below.T).any())


def test_5_leaves_larger_premises():
    cells = [[0, 1], [1, 0], [0.5, 0.5]]
    fuzzy = FuzzyContext(cells, "godel")
    assert crisply_closed(fuzzy) == interval_extents(cells)
    assert fuzzy.crisp_closure(objects=[0, 1]) == (0, 1, 2)


@given(references(most=(3, 2)), st.sampled_from(["extent", "intent"]))
def test_6_a_fuzzy_context_is_a_two_way_pattern_structure(reference, side):
    two_way = TwoWayPatternStructure.from_fuzzy(build(reference))
    close, lines = {
        "extent": (reference.from_objects, reference.rows),
        "intent": (reference.from_attributes, reference.columns),
    }[side]
    for degrees in product(reference.grades, repeat=len(lines)):
        assert as_floats(two_way.concept(**{side: floats(degrees)})) == close(degrees)
