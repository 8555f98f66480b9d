"""The lemmas, propositions and theorem of Vinogradov's paper, on the product's own steps."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given

import tables
from fcamc import Context, Coupling, NonMonotonic
from reference import OBJECT, Reference, subsets, transition_matrix


def step(concept, element):
    kind, position = element
    return concept.add_object(position) if kind == OBJECT else concept.add_attribute(position)


def lattice(table):
    context = Context(table)
    return [context.concept(objects=extent) for extent, _ in Reference(table).concepts()]


def is_stochastically_monotone(concepts, picks_at):
    """From a lower start, the next state is at least as likely to lie in any order ideal."""
    matrix = transition_matrix(concepts, picks_at, step)
    below = np.array([[c <= d for d in concepts] for c in concepts])
    ideals = np.array([below[:, list(tops)].any(axis=1) for tops in subsets(range(len(concepts)))])
    chances = matrix @ ideals.T
    return all((chances[c] >= chances[d] - 1e-12).all() for c, d in np.argwhere(below))


@given(tables.small(5))
def test_lemma_1_a_step_is_a_join_or_a_meet(table):
    context = Context(table)
    for concept in lattice(table):
        for g in context.objects:
            assert concept.add_object(g) == concept | context.concept(objects=[g])
            assert set(concept.add_object(g).intent) == set(concept.intent) & set(context.intent(g))
        for m in context.attributes:
            assert concept.add_attribute(m) == concept & context.concept(attributes=[m])
            assert set(concept.add_attribute(m).extent) == set(concept.extent) & set(
                context.extent(m)
            )


@given(tables.small(5))
def test_lemma_2_members_are_idle_and_others_move_strictly(table):
    for concept in lattice(table):
        for g in concept.context.objects:
            moved = concept.add_object(g)
            assert moved == concept if g in concept.extent else moved > concept
        for m in concept.context.attributes:
            moved = concept.add_attribute(m)
            assert moved == concept if m in concept.intent else moved < concept


@given(tables.small(4))
def test_lemma_3_a_step_keeps_the_order(table):
    concepts = lattice(table)
    for c, d, element in product(concepts, concepts, Reference(table).elements):
        assert not c <= d or step(c, element) <= step(d, element)


def test_proposition_2_the_non_monotonic_chain_is_not_monotone():
    table = np.eye(2, dtype=bool)
    reference = Reference(table)
    assert not is_stochastically_monotone(
        lattice(table), lambda concept: reference.picks_outside((concept.extent, concept.intent))
    )


@given(tables.small(3, least=1) | tables.small(4, least=3).map(lambda table: table[:3]))
def test_proposition_3_the_monotonic_chain_is_monotone(table):
    for p_object in (None, 0.2):
        picks = Reference(table).picks(p_object)
        assert is_stochastically_monotone(lattice(table), lambda _, picks=picks: picks)


@given(tables.small(4, least=1))
def test_lemma_4_any_ordered_pair_can_meet_within_the_coupling_length(table):
    length, chance = min(table.shape), 1 / sum(table.shape)
    concepts, picks = lattice(table), Reference(table).picks()
    pairs = [(c, d) for c in concepts for d in concepts if c <= d]
    matrix = transition_matrix(
        pairs, lambda _: picks, lambda pair, x: (step(pair[0], x), step(pair[1], x))
    )
    met = np.linalg.matrix_power(matrix, length) @ [c == d for c, d in pairs]
    assert (met >= chance**length - 1e-12).all()


@pytest.mark.parametrize("table", tables.LOPSIDED.values(), ids=tables.LOPSIDED)
def test_theorem_1_the_coupling_ends_at_least_as_fast_as_its_bound(table):
    length, chance = min(table.shape), 1 / sum(table.shape)
    steps = Context(table).sample(20_000, Coupling(), seed=1).steps
    for rounds in range(1, 60):
        assert (steps > rounds * length).mean() <= (1 - chance**length) ** rounds


@pytest.mark.parametrize("steps", [1, 2, 101, 1000])
def test_the_non_monotonic_chain_is_periodic_on_the_cube(steps):
    sample = Context(tables.cube(5)).sample(500, NonMonotonic(steps), seed=1)
    assert (sample.concepts.supports % 2 == steps % 2).all()
