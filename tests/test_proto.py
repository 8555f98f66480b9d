import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcamc import FuzzyContext, ProtoConcept, TooManyConceptsError
from fuzzy_reference import SLIDES, floats, references
from reference import subsets


def test_the_example_of_the_slides():
    found = FuzzyContext(SLIDES, "lukasiewicz").proto_concepts()
    assert len(found) == 17
    assert sum(not (proto.extent and proto.intent) for proto in found) == 2
    assert found[-1] == ProtoConcept((0, 1, 2), (0, 1, 2), 0)


@given(references(most=(6, 5)), st.sampled_from([0, 0.25, 0.5, 1]))
def test_each_concept_of_a_cut_comes_once_at_its_highest_level(reference, least):
    found = FuzzyContext(reference.cells, reference.logic).proto_concepts(least)
    assert sorted(found) == sorted(p for p in reference.proto_concepts() if p[2] >= least)
    assert found.levels.tolist() == sorted(found.levels, reverse=True)
    assert found.supports.tolist() == [proto.support for proto in found]
    assert [tuple(np.flatnonzero(row)) for row in found.extents().toarray()] == [
        proto.extent for proto in found
    ]
    assert list(found[::-2]) == list(found)[::-2]
    assert found.to_frame()["intent"].tolist() == [proto.intent for proto in found]


@given(references())
def test_a_concept_of_a_cut_knows_its_highest_level(reference):
    fuzzy, expected = FuzzyContext(reference.cells, reference.logic), reference.proto_concepts()
    for level in floats(reference.grades):
        assert np.array_equal(fuzzy.cut(level).to_numpy(), reference.cells >= level)
        for concept in fuzzy.cut(level).concepts():
            proto = fuzzy.proto_concept(concept)
            assert proto in expected
            assert (proto.extent, proto.intent) == (concept.extent, concept.intent)


@given(references())
def test_a_contraction_keeps_the_concepts_with_its_attributes(reference):
    fuzzy, protos = FuzzyContext(reference.cells, reference.logic), reference.proto_concepts()
    for wanted in subsets(fuzzy.attributes):
        expected = [(a, level) for a, b, level in protos if set(wanted) <= set(b)]
        assert sorted(fuzzy.contraction(wanted)) == sorted(expected)


def test_a_stranger_is_refused():
    fuzzy = FuzzyContext(SLIDES, "lukasiewicz")
    with pytest.raises(ValueError, match="no concept of a cut"):
        fuzzy.proto_concept(FuzzyContext(np.eye(3), "godel").cut(1).concept(objects=0))
    with pytest.raises(ValueError, match="not crisply generated"):
        fuzzy.to_proto(fuzzy.concept(objects=[0.3, 0.5, 0]))
    with pytest.raises(ValueError, match=r"level: 2\.0 is no degree"):
        fuzzy.cut(2)


def test_too_many_are_refused_with_advice():
    fuzzy = FuzzyContext(np.random.default_rng(0).integers(0, 11, (300, 300)) / 10, "godel")
    with pytest.raises(TooManyConceptsError, match="Ask for fewer with min_level"):
        fuzzy.proto_concepts()
    assert len(fuzzy.proto_concepts(1)) == fuzzy.cut(1).count()
