"""Slow and obvious versions of everything, written from the definitions with Python sets."""

from fractions import Fraction
from itertools import chain, combinations

import numpy as np
from scipy.stats import chisquare

OBJECT, ATTRIBUTE = "object", "attribute"


class Reference:
    """A concept is a pair of frozen sets of positions, and an element is (kind, position)."""

    def __init__(self, cells):
        self.cells = np.asarray(cells, bool)
        self.objects, self.attributes = (frozenset(range(size)) for size in self.cells.shape)
        self.elements = [(OBJECT, g) for g in sorted(self.objects)]
        self.elements += [(ATTRIBUTE, m) for m in sorted(self.attributes)]
        self.top = self.from_objects(self.objects)
        self.bottom = self.from_attributes(self.attributes)

    def intent(self, objects):
        return frozenset(m for m in self.attributes if all(self.cells[g, m] for g in objects))

    def extent(self, attributes):
        return frozenset(g for g in self.objects if all(self.cells[g, m] for m in attributes))

    def from_objects(self, objects):
        intent = self.intent(objects)
        return self.extent(intent), intent

    def from_attributes(self, attributes):
        extent = self.extent(attributes)
        return extent, self.intent(extent)

    def concepts(self):
        if len(self.objects) < len(self.attributes):
            found = map(self.from_objects, subsets(self.objects))
        else:
            found = map(self.from_attributes, subsets(self.attributes))
        return sorted(set(found), key=lambda concept: sorted(concept[0]))

    def stability(self, concept):
        extent, intent = concept
        return Fraction(
            sum(self.intent(part) == intent for part in subsets(extent)), 2 ** len(extent)
        )

    def step(self, concept, element):
        (extent, intent), (kind, position) = concept, element
        if kind == OBJECT:
            return self.from_objects(extent | {position})
        return self.from_attributes(intent | {position})

    def picks(self, p_object=None):
        """The chance of each element in the monotonic and the coupling chain."""
        if p_object is None:
            return {element: Fraction(1, len(self.elements)) for element in self.elements}
        chance = {
            OBJECT: Fraction(p_object) / len(self.objects),
            ATTRIBUTE: (1 - Fraction(p_object)) / len(self.attributes),
        }
        return {element: chance[element[0]] for element in self.elements}

    def picks_outside(self, concept):
        """The chance of each element in the non-monotonic chain."""
        outside = [element for element in self.elements if not is_member(element, concept)]
        outside = outside or self.elements
        return {element: Fraction(1, len(outside)) for element in outside}

    def transitions(self, picks_at):
        """The transition matrix between `concepts()`."""
        return transition_matrix(self.concepts(), picks_at, self.step)

    def law_after(self, steps, start, picks_at):
        concepts = self.concepts()
        power = np.linalg.matrix_power(self.transitions(picks_at), steps)
        return dict(zip(concepts, power[concepts.index(start)], strict=True))

    def stationary_law(self, p_object=None):
        return self.law_after(2**12, self.bottom, lambda _: self.picks(p_object))

    def pair_transitions(self, p_object=None):
        """The ordered pairs of concepts, and the coupling chain's transitions between them."""
        concepts, picks = self.concepts(), self.picks(p_object)
        moves = {(c, element): self.step(c, element) for c in concepts for element in picks}
        pairs = [(c, d) for c in concepts for d in concepts if is_below(c, d)]

        def step(pair, element):
            return tuple(moves[concept, element] for concept in pair)

        return pairs, transition_matrix(pairs, lambda _: picks, step)

    def coupling_law(self, p_object=None):
        """The law of the meeting point, and the mean and variance of the number of steps."""
        pairs, matrix = self.pair_transitions(p_object)
        apart = np.array([c != d for c, d in pairs])
        start = [pair for pair in pairs if pair[0] != pair[1]].index((self.bottom, self.top))
        visits = np.linalg.inv(np.eye(apart.sum()) - matrix[apart][:, apart])
        chances = visits[start] @ matrix[apart][:, ~apart]
        law = dict(zip((c for c, d in pairs if c == d), chances, strict=True))
        means = visits.sum(axis=1)
        return law, means[start], 2 * visits[start] @ means - means[start] - means[start] ** 2


def transition_matrix(states, picks_at, step):
    index = {state: at for at, state in enumerate(states)}
    matrix = np.zeros((len(states), len(states)))
    for state in states:
        for element, chance in picks_at(state).items():
            matrix[index[state], index[step(state, element)]] += chance
    return matrix


def subsets(items):
    items = sorted(items)
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def is_member(element, concept):
    kind, position = element
    return position in concept[kind == ATTRIBUTE]


def is_below(concept, other):
    return concept[0] <= other[0]


def covers(concepts):
    """The pairs of a lower and an upper concept with none of `concepts` between them."""
    below = {(c, d) for c in concepts for d in concepts if c[0] < d[0]}
    return {(c, d) for c, d in below if not any(c[0] < e[0] < d[0] for e in concepts)}


def as_pair(concept):
    """A concept of the product, labelled by position, in the form used here."""
    return frozenset(concept.extent), frozenset(concept.intent)


def follows(sample, law):
    """Whether a chi-squared test accepts `law`, whose chances need not add up to 1."""
    counts = dict(zip(map(as_pair, sample.concepts), sample.counts, strict=True))
    possible = [concept for concept, chance in law.items() if chance > 1e-12]
    if not set(counts) <= set(possible):
        return False
    total = sum(law[concept] for concept in possible)
    observed = [counts.get(concept, 0) for concept in possible]
    expected = [law[concept] * len(sample) / total for concept in possible]
    return len(possible) == 1 or chisquare(observed, expected).pvalue > 1e-4
