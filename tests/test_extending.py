"""A structure, a method and a file format are each one definition and at most a line elsewhere."""

import io
import pickle
from dataclasses import dataclass
from itertools import takewhile
from types import SimpleNamespace

import numpy as np
import pytest

import fcamc
from fcamc.inputs import from_transactions
from fcamc.io.formats import FORMATS
from fcamc.labels import both_axes
from fcamc.methods.weighted import ByWeight
from fcamc.patterns.structure import Described

WORDS = ("car", "cart", "cat", "dog", "dot")


class Prefixes(Described):
    """Words, of which some have their longest common prefix in common."""

    def __init__(self, words):
        vars(self).update(_words=words, _labels=both_axes((len(words), 1), words, ["word"]))

    def _meet_of(self, members):
        letters = map(set, zip(*(self._words[at] for at in members), strict=False))
        shared = takewhile(lambda each: len(each) == 1, letters)
        return "".join(map(set.pop, shared)) if len(members) else None

    def _fitting(self, prefix):
        return np.array([prefix is not None and word.startswith(prefix) for word in self._words])

    def _patterns(self):
        return [
            None,
            *sorted({word[: end + 1] for word in self._words for end in range(len(word))}),
        ]


def test_a_structure_needs_only_its_patterns():
    words = Prefixes(WORDS)
    assert set(words.concepts().intents()) == {None, "", "ca", "do", *WORDS}
    assert words.concept(objects=["cart", "cat"]).extent == ("car", "cart", "cat")
    assert len(words.lattice().edges) == 11
    sample = words.sample(200, fcamc.Coupling(), seed=1, min_support=2, nontrivial=True)
    assert {concept.intent for concept in sample} == {"ca", "car", "do"}
    assert pickle.loads(pickle.dumps(sample)) == sample
    assert words != Prefixes(WORDS[:-1])
    assert repr(words) == "<Prefixes: 5 objects>"
    with pytest.raises(TypeError, match="min_intent"):
        words.count(min_intent=1)


@dataclass(frozen=True, repr=False)
class BySquaredSupport(ByWeight):
    def _weigh(self, structure):
        return lambda batch: structure._concept_set(batch).supports ** 2.0


def test_a_method_needs_only_its_weights():
    sample = Prefixes(WORDS).sample(20_000, BySquaredSupport(), seed=1)
    squares = sample.concepts.supports**2
    assert np.allclose(sample.counts / len(sample), squares / squares.sum(), atol=0.01)


def test_a_format_needs_only_its_parser(monkeypatch):
    def parse(text, _):
        return from_transactions(text.split("/"))

    monkeypatch.setitem(FORMATS, "letters", SimpleNamespace(SUFFIXES=(".abc",), parse=parse))
    context = fcamc.read_context(io.StringIO("x/y/x"), "abc")
    assert context.extent("x") == (0, 2)
