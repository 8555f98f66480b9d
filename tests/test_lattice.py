import pickle
import sys

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tables
from fcamc import Context, Coupling, TooManyConceptsError
from reference import Reference, as_pair, covers


@given(tables.small(7), st.data())
def test_any_set_of_concepts_gets_its_own_order_and_labels(cells, data):
    concepts = Context(cells).concepts()
    some = st.lists(st.integers(0, len(concepts) - 1), max_size=30)
    chosen = concepts[data.draw(some | st.just(slice(None)))]
    lattice = chosen.lattice()
    pairs = [as_pair(concept) for concept in lattice.concepts]

    assert pairs == list(dict.fromkeys(map(as_pair, chosen)))
    assert sorted(lattice.edges.tolist()) == sorted(
        [pairs.index(c), pairs.index(d)] for c, d in covers(pairs)
    )
    assert lattice.top == next((c for c in chosen if all(d <= c for d in chosen)), None)
    assert lattice.bottom == next((c for c in chosen if all(c <= d for d in chosen)), None)
    for (extent, intent), objects, attributes in zip(
        pairs, lattice.object_labels, lattice.attribute_labels, strict=True
    ):
        assert set(objects) == extent.difference(*(c[0] for c in pairs if c[0] < extent))
        assert set(attributes) == intent.difference(*(c[1] for c in pairs if c[0] > extent))


@pytest.mark.parametrize("name", ["tall", "wide", "sparse", "sparse and wide"])
def test_in_a_whole_lattice_each_element_labels_its_own_concept(name):
    context = Context(tables.LAYOUTS[name])
    lattice = context.lattice()
    for kind, labels in (
        ("objects", lattice.object_labels),
        ("attributes", lattice.attribute_labels),
    ):
        places = sorted((label, at) for at, own in enumerate(labels) for label in own)
        own_concepts = (context.concept(**{kind: label}) for label in getattr(context, kind))
        assert places == list(enumerate(map(lattice.concepts.index, own_concepts)))


@given(tables.small(7))
def test_neighbors_are_the_covers_with_the_largest_first(cells):
    edges = covers(Reference(cells).concepts())
    for concept in Context(cells).concepts():
        upper, lower, own = concept.upper_neighbors(), concept.lower_neighbors(), as_pair(concept)
        assert set(map(as_pair, upper)) == {d for c, d in edges if c == own}
        assert set(map(as_pair, lower)) == {c for c, d in edges if d == own}
        for neighbors in upper, lower:
            assert neighbors.supports.tolist() == sorted(
                (len(c.extent) for c in set(neighbors)), reverse=True
            )


def test_a_huge_lattice_can_be_browsed():
    concept = Context(tables.cube(300)).concept(attributes=range(100))
    assert concept.upper_neighbors().supports.tolist() == [201] * 100
    assert concept.lower_neighbors().supports.tolist() == [199] * 200


def test_a_sample_of_a_huge_lattice_has_its_induced_order():
    concepts = Context(tables.random(60, 60, 0.6)).sample(300, Coupling(), seed=1).concepts
    pairs = [as_pair(concept) for concept in concepts]
    assert {(pairs[c], pairs[d]) for c, d in concepts.lattice().edges} == covers(pairs)


def test_too_many_concepts_for_a_lattice_are_refused():
    context = Context(tables.cube(24))
    for attempt in context.lattice, context.concepts().lattice:
        with pytest.raises(TooManyConceptsError, match=r"lattice.*min_support.*count.*sample"):
            attempt()


def test_networkx_gets_edges_from_lower_to_upper():
    lattice = Context(tables.cube(4)).lattice()
    graph = lattice.to_networkx()
    assert nx.is_isomorphic(graph.to_undirected(), nx.hypercube_graph(4))
    assert all(graph.nodes[c]["support"] + 1 == graph.nodes[d]["support"] for c, d in graph.edges)
    assert graph.nodes[lattice.concepts.index(lattice.bottom)]["intent"] == (0, 1, 2, 3)


def test_a_missing_networkx_says_how_to_install_it(birds, monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(ImportError, match="pip install"):
        birds.lattice().to_networkx()


def test_labels_stay_text_in_dot():
    dot = Context([[1]], ['"]; x [\\N'], ["<b>&lt;\n"]).lattice().to_dot()
    assert r'0 [label="<b>&amp;lt;\n\n[\"]; x [\\N]"]' in dot


def test_dot_names_only_a_few_objects():
    assert "[0, 1, 2, 3, 4, 5, 6, 7, ... 92 more]" in Context(np.ones((100, 1))).lattice().to_dot()


def test_results_are_read_only_and_survive_a_pickle(birds):
    lattice, stability = birds.lattice(), birds.concepts().stability()
    assert pickle.loads(pickle.dumps((lattice, stability))) == (lattice, stability)
    for array in lattice.edges, stability.value, stability.exact, lattice.concepts.delta():
        assert not array.flags.writeable
    assert "8 concepts, 12 edges" in lattice._repr_html_()
    assert "8 exact" in stability._repr_html_()
