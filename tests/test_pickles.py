import pickle
from pathlib import Path

import numpy as np

import tables
from fcamc import Context, Coupling, Monotonic, Weighted


def test_everything_survives_a_pickle(cells):
    context = Context(cells, [f"g{row}" for row in range(len(cells))])
    method = Monotonic(9, p_object=0.5, start=context.concept(objects="g3"))
    sample, walk = context.sample(200, method, seed=1), context.walk(Coupling(), seed=1)
    for value in context, context.top, method, sample, sample.concepts, walk:
        assert pickle.loads(pickle.dumps(value)) == value
    assert sample != context.sample(200, method, seed=2)
    assert walk.concepts[[0, 1]] != walk.concepts[[1, 0]]
    copy = pickle.loads(pickle.dumps(sample))
    assert (copy.seed, copy.method, copy.draws.flags.writeable) == (1, method, False)
    assert np.array_equal(copy.steps, sample.steps)


def test_a_pickle_of_version_0_1_opens(birds):
    stored = pickle.loads((Path(__file__).parent / "data" / "results-0.1.pickle").read_bytes())
    assert stored["dense"] == birds
    assert stored["sparse"].extent(7) == (0, 1999)
    assert stored["concept"] == birds.concept(objects="owl")
    assert [concept.extent for concept in stored["sample"]] == [
        (),
        ("owl",),
        ("duck", "owl", "dove"),
    ]
    assert (stored["sample"].seed, stored["sample"].method) == (1, Coupling(p_object=0.4))
    assert stored["walk"].elements == (("attribute", "hunts"), ("attribute", "flies"))
    assert stored["walk"][0] == birds.top


def test_estimates_and_inexact_samples_survive_a_pickle():
    context = Context(tables.cube(12))
    for result in context.estimate_count(budget=0), context.sample(9, Weighted("area", budget=0)):
        assert not result.exact
        assert pickle.loads(pickle.dumps(result)) == result


def test_other_structures_survive_a_pickle():
    for result in tables.other_results():
        assert pickle.loads(pickle.dumps(result)) == result


def test_a_pickle_of_the_other_structures_of_version_0_1_opens():
    stored = pickle.loads((Path(__file__).parent / "data" / "structures-0.1.pickle").read_bytes())
    for old, new in zip(stored["others"], tables.other_results(), strict=True):
        assert old == new
    assert (stored["estimate"].value, stored["estimate"].at_least(11)) == (4096, 13)
    sample = stored["sample"]
    assert (len(sample), sample.exact, sample.method) == (9, False, Weighted("area", budget=0))
