"""Slow and obvious versions of the fuzzy definitions, in exact fractions."""

from fractions import Fraction
from itertools import product

import numpy as np
from hypothesis import strategies as st

from reference import Reference

LOGICS = ("lukasiewicz", "godel", "product")
SLIDES = [[0.1, 0.6, 0.5], [1, 0.2, 0.4], [0.8, 0.3, 0]]


def residuum(logic, a, b):
    if a <= b:
        return Fraction(1)
    return {"lukasiewicz": 1 - a + b, "godel": b, "product": b / a}[logic]


def floats(degrees):
    return tuple(map(float, degrees))


def as_floats(concept):
    """A concept of the product in the form used here."""
    return floats(concept.extent), floats(concept.intent)


class FuzzyReference:
    """A concept is a pair of tuples of the floats nearest to its degrees."""

    def __init__(self, numerators, steps, logic):
        self.rows = [[Fraction(int(cell), steps) for cell in row] for row in numerators]
        self.columns = list(zip(*self.rows, strict=True))
        self.cells, self.steps, self.logic = np.array(self.rows, float), steps, logic
        self.grades = [Fraction(step, steps) for step in range(steps + 1)]

    def _derive(self, degrees, lines):
        def shifted(line):
            return (residuum(self.logic, a, b) for a, b in zip(degrees, line, strict=True))

        return [min(shifted(line)) for line in lines]

    def intent(self, extent):
        return self._derive(extent, self.columns)

    def extent(self, intent):
        return self._derive(intent, self.rows)

    def from_objects(self, degrees):
        intent = self.intent(degrees)
        return floats(self.extent(intent)), floats(intent)

    def from_attributes(self, degrees):
        return self.from_objects(self.extent(degrees))

    def concepts(self):
        return set(map(self.from_attributes, product(self.grades, repeat=len(self.columns))))

    def crisply_generated(self, by):
        close, lines = {
            "objects": (self.from_objects, self.rows),
            "attributes": (self.from_attributes, self.columns),
        }[by]
        return set(map(close, product([Fraction(0), Fraction(1)], repeat=len(lines))))

    def proto_concepts(self):
        highest = {}
        for level in floats(self.grades):
            for extent, intent in Reference(self.cells >= level).concepts():
                highest[tuple(sorted(extent)), tuple(sorted(intent))] = level
        return {(*sides, level) for sides, level in highest.items()}


@st.composite
def references(draw, logics=LOGICS, most=(4, 3)):
    steps = draw(st.sampled_from([1, 2, 3, 4, 5, 6]))
    height, width = (draw(st.integers(1, size)) for size in most)
    row = st.lists(st.integers(0, steps), min_size=width, max_size=width)
    rows = draw(st.lists(row, min_size=height, max_size=height))
    return FuzzyReference(rows, steps, draw(st.sampled_from(logics)))
