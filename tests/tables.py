"""Cross tables that many tests share."""

import operator

import numpy as np
import pandas as pd
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import fcamc


def drawn(*rows):
    return np.array([[cell == "X" for cell in row] for row in rows])


def cube(size):
    return ~np.eye(size, dtype=bool)


def random(height, width, density, seed=0):
    return np.random.default_rng(seed).random((height, width)) < density


def small(most=6, least=0):
    sizes = st.integers(least, most)
    return arrays(bool, st.tuples(sizes, sizes), fill=st.nothing())


def other_results(name="warm"):
    """Each kind of structure beside a binary context, and of result, with a column `name`."""
    frame = pd.DataFrame([[0.1, 0.6], [1, 0.2], [0.8, 0.3]], ["a", "b", "c"], [name, "wet"])
    fuzzy, sets = fcamc.FuzzyContext(frame, "lukasiewicz"), [{name}, {name, "wet"}, {"wet"}]
    results = [fuzzy.proto_concepts(), fcamc.cluster_by_width(frame, 0.2)]
    results.append(fcamc.cluster_by_cuts(frame, 1))
    for structure in (
        fuzzy,
        fuzzy.crisply_generated(),
        fcamc.IntervalStructure(frame, bins=2),
        fcamc.PatternStructure(sets, operator.and_),
    ):
        results += structure, structure.concepts()[1], structure.concepts()
        results += [structure.sample(50, fcamc.Coupling(), seed=1)]
    return results


TALL = drawn("XX.", "X..", ".XX", "..X", "X.X", "X..", "X..", ".X.", "XX.")

LOPSIDED = {
    "three in a row": drawn("X.", ".."),
    "tall": TALL,
    "wide": TALL.T,
    "duplicate rows": drawn("XX..", "XX..", "XX..", "XX..", ".XX.", "X..X"),
    "full and empty rows": drawn("XXXX", "....", "XX..", ".XX.", "X..."),
    "full and empty columns": drawn("X.X..", "X.XX.", "X..XX", "X...."),
    "staircase": np.tri(4, dtype=bool),
    "cube": cube(3),
}

DEGENERATE = {
    "0x0": np.zeros((0, 0), bool),
    "0x3": np.zeros((0, 3), bool),
    "3x0": np.zeros((3, 0), bool),
    "0x700": np.zeros((0, 700), bool),
    "one": np.ones((1, 1), bool),
    "zero": np.zeros((1, 1), bool),
    "all ones": np.ones((3, 4), bool),
    "all zeros": np.zeros((3, 4), bool),
}

#: One table for each way in which the engine stores and steps.
LAYOUTS = {
    "small": random(30, 20, 0.6),
    "square": random(600, 550, 0.3),
    "tall": random(1500, 12, 0.8),
    "wide": random(12, 1500, 0.8),
    "sparse": random(1500, 1200, 0.004),
    "sparse and wide": random(1200, 1500, 0.004),
}
