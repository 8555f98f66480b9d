from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import fcamc
from fcamc import Coupling, FuzzyContext, Monotonic
from fuzzy_reference import LOGICS, SLIDES, as_floats, floats, references

FINITE = LOGICS[:2]


def build(reference):
    return FuzzyContext(reference.cells, reference.logic, reference.steps)


def families(reference):
    """Each lattice of a fuzzy context, with the concepts that it should have."""
    fuzzy = build(reference)
    for by in "objects", "attributes":
        yield fuzzy.crisply_generated(by), reference.crisply_generated(by)
    if reference.logic != "product":
        yield fuzzy, reference.concepts()


def listed(concepts):
    return sorted(
        zip(map(floats, concepts.extents()), map(floats, concepts.intents()), strict=True)
    )


@pytest.fixture
def weather():
    frame = pd.DataFrame(SLIDES, ["May", "July", "June"], ["warm", "wet", "windy"])
    return FuzzyContext(frame, "lukasiewicz")


def test_the_example_of_the_slides():
    fuzzy = FuzzyContext(SLIDES, "lukasiewicz")
    assert floats(fuzzy.intent([0.3, 0.9, 1])) == (0.8, 0.3, 0)
    assert floats(fuzzy.extent([0.8, 0.3, 0])) == (0.3, 0.9, 1)
    assert as_floats(fuzzy.concept(objects=[0, 1, 0])) == ((0.1, 1, 0.6), (1, 0.2, 0.4))
    assert fuzzy.count() == 418
    assert FuzzyContext(SLIDES, "lukasiewicz", grades=20).count() == 2766
    assert FuzzyContext(SLIDES, "godel").count() == 18
    for logic, by in product(LOGICS, ["objects", "attributes"]):
        assert FuzzyContext(SLIDES, logic).crisply_generated(by).count() == 8


@pytest.mark.parametrize(
    ("name", "logic", "count"),
    [
        ("cobre32", "godel", 14_706),
        ("fcaR_movies", "godel", 44),
        ("fcaR_movies", "lukasiewicz", 562),
        ("fcaR_vignette_I", "godel", 20),
    ],
)
def test_published_counts(data, name, logic, count):
    fuzzy = FuzzyContext(pd.read_csv(data / "fuzzy" / f"{name}.csv", index_col=0), logic)
    concepts = fuzzy.concepts()
    assert len(np.unique(concepts.intents(), axis=0)) == len(concepts) == count
    for concept in concepts[::97]:
        assert np.array_equal(fuzzy.intent(concept.extent), concept.intent)


@given(references(), st.data())
def test_derivations_are_exact(reference, data):
    fuzzy = FuzzyContext(reference.cells, reference.logic)
    extent, intent = (
        [data.draw(st.sampled_from(reference.grades)) for _ in range(size)] for size in fuzzy.shape
    )
    assert floats(fuzzy.intent(floats(extent))) == floats(reference.intent(extent))
    assert floats(fuzzy.extent(floats(intent))) == floats(reference.extent(intent))
    assert as_floats(fuzzy.concept(objects=floats(extent))) == reference.from_objects(extent)
    assert as_floats(fuzzy.concept(attributes=floats(intent))) == reference.from_attributes(intent)


@pytest.mark.parametrize("zeros", [0, 0.002, 0.3])
def test_a_derivation_of_many_members_heeds_each_zero(zeros):
    random = np.random.default_rng(0)
    tenths = random.integers(6, 11, (500, 40)) * (random.random((500, 40)) >= zeros)
    fuzzy, extent = FuzzyContext(tenths / 10, "lukasiewicz"), random.integers(0, 8, 500)
    expected = (10 - extent[:, None] + tenths).min(axis=0, initial=10)
    assert np.array_equal(fuzzy.intent(extent / 10), expected / 10)


@pytest.mark.parametrize("logic", LOGICS)
def test_closures_of_degrees_on_no_scale_are_fixed_points(logic):
    random = np.random.default_rng(0)
    fuzzy = FuzzyContext(random.random((7, 5)), logic)
    for degrees in random.random((200, 7)):
        concept = fuzzy.concept(objects=degrees)
        assert (concept.extent >= degrees).all()
        assert fuzzy.concept(objects=concept.extent) == concept
        assert fuzzy.concept(attributes=concept.intent) == concept


@given(references())
def test_each_lattice_has_the_concepts_of_its_definition(reference):
    for structure, expected in families(reference):
        concepts = structure.concepts()
        assert listed(concepts) == sorted(map(as_floats, concepts)) == sorted(expected)
        assert structure.count() == structure.to_context().count() == len(expected)
        assert np.allclose(concepts.supports, concepts.extents().sum(axis=1))
        assert np.allclose(concepts.intent_sizes, concepts.intents().sum(axis=1))
        assert concepts.supports.tolist() == [concept.support for concept in concepts]
        assert all(structure.bottom <= concept <= structure.top for concept in concepts)
        assert {structure.top, structure.bottom} <= set(concepts)


@given(references(most=(3, 2)))
def test_order_joins_and_edges_follow_the_extents(reference):
    for structure, _ in families(reference):
        lattice = structure.lattice()
        concepts, extents = list(lattice.concepts), lattice.concepts.extents()
        is_below = (extents[:, None] <= extents).all(axis=2)
        strictly = is_below & ~is_below.T
        assert (
            sorted(lattice.edges.tolist()) == np.argwhere(strictly > strictly @ strictly).tolist()
        )
        for (i, c), (j, d) in product(enumerate(concepts[:8]), enumerate(concepts)):
            assert (c <= d) == is_below[i, j]
            join, meet = lattice.concepts.index(c | d), lattice.concepts.index(c & d)
            assert np.array_equal(is_below[join], is_below[i] & is_below[j])
            assert np.array_equal(is_below[:, meet], is_below[:, i] & is_below[:, j])


@given(references(), st.integers(0, 3), st.integers(0, 2))
def test_least_sizes_are_sums_of_degrees(reference, support, size):
    for structure, expected in families(reference):
        wanted = [c for c in expected if sum(c[0]) > support - 1e-9 and sum(c[1]) > size - 1e-9]
        assert listed(structure.concepts(min_support=support, min_intent=size)) == sorted(wanted)
        half = sum(sum(extent) > len(extent) / 2 - 1e-9 for extent, _ in expected)
        assert structure.count(min_support=0.5) == half


@given(references(), st.data())
def test_containing_and_avoiding_compare_degrees(reference, data):
    grade = st.sampled_from([0, 0.15, *floats(reference.grades)])
    degree, other = data.draw(grade), [data.draw(grade) for _ in reference.columns]
    for structure, expected in families(reference):

        def check(keep, structure=structure, expected=expected, **constraints):
            found = structure.concepts(min_support=0, **constraints)
            assert listed(found) == sorted(pair for pair in expected if keep(np.array(pair[1])))

        check(lambda intent: intent[0] == 1, containing=[0])
        if getattr(structure, "by", None) != "attributes":
            check(lambda intent: intent[0] >= degree, containing={0: degree})
            check(lambda intent: (intent > other).any(), avoiding=FuzzyContext([other], "godel"))


@given(references(FINITE))
def test_the_encoding_is_the_fixed_one(reference):
    def multiply(a, b):
        return min(a, b) if reference.logic == "godel" else max(a + b - 1, 0)

    grades = reference.grades[1:]
    cells = [
        [multiply(a, b) <= cell for cell in row for b in grades]
        for row in reference.rows
        for a in grades
    ]
    assert build(reference).to_context().to_numpy().tolist() == cells


def test_encodings_have_readable_names(weather):
    assert weather.to_context().attributes[:2] == ("warm>=0.1", "warm>=0.2")
    assert weather.to_context().objects[-1] == "June>=1"
    generated = weather.crisply_generated().to_context()
    assert generated.objects == weather.objects
    assert generated.intent("June") == ("warm>=0.1", "warm>=0.8", "wet>=0.2", "wet>=0.3")
    assert FuzzyContext([[1 / 3]], "godel").to_context().attributes == ("col0>=1/3", "col0>=1")


@pytest.mark.parametrize("family", [None, "objects", "attributes"])
def test_samples_are_those_of_the_encoding(weather, family):
    structure = weather.crisply_generated(family) if family else weather
    sample = structure.sample(2000, Coupling(), seed=3)
    encoded = structure.to_context().sample(2000, Coupling(), seed=3)
    assert np.array_equal(sample.draws, encoded.draws)
    assert sample.trivial_share == encoded.trivial_share
    assert Counter(sample) == dict(zip(sample.concepts, sample.counts, strict=True))
    assert set(sample) <= set(structure.concepts())
    assert structure.walk(Coupling(), seed=3, draw=5)[-1] == (sample[5], sample[5])


def test_a_chain_starts_at_any_concept_of_its_lattice(weather):
    start = weather.concept(objects={"July": 0.7})
    assert weather.sample(1, Monotonic(0, start=start))[0] == start
    assert start not in weather.crisply_generated().concepts()
    with pytest.raises(ValueError, match="is not in the lattice"):
        weather.crisply_generated().sample(1, Monotonic(0, start=start))
    assert all(start < upper for upper in start.upper_neighbors())


def test_a_fuzzy_set_comes_in_any_form(weather):
    forms = [0, 1, 0], {"July": 1}, "July", ["July"], {"July"}, pd.Series({"July": 1.0, "May": 0})
    assert {floats(weather.intent(form)) for form in forms} == {(1, 0.2, 0.4)}
    assert weather.bottom.add_object("July") == weather.concept(objects="July")
    assert weather.top.add_attribute("wet") == weather.concept(attributes="wet")
    with pytest.raises(ValueError, match="a degree for each of 3 objects, not 2"):
        weather.intent([1, 0])
    with pytest.raises(ValueError, match=r"entry 1: 1\.5 is no degree"):
        weather.extent([1, 1.5, 0])
    with pytest.raises(KeyError, match="the nearest is 'July'"):
        weather.intent({"Jully": 1})


@given(references(), st.data())
def test_the_crisp_closure_has_the_rows_above_the_minimum(reference, data):
    members = data.draw(st.sets(st.integers(0, len(reference.rows) - 1)))
    is_above = reference.cells >= reference.cells[sorted(members)].min(axis=0, initial=1)
    expected = tuple(np.flatnonzero(is_above.all(axis=1)))
    assert build(reference).crisp_closure(objects=members) == expected
    transposed = FuzzyContext(reference.cells.T, reference.logic)
    assert transposed.crisp_closure(attributes=members) == expected


def test_frames_have_the_labels(weather):
    concepts = weather.crisply_generated().concepts()
    frame = concepts.to_frame(extents=True)
    assert tuple(frame["intent"].columns) == weather.attributes
    assert np.array_equal(frame["extent"][list(weather.objects)], concepts.extents())
    assert np.array_equal(frame["support"], concepts.supports)
    sample = weather.sample(50, Coupling(), seed=1)
    assert np.array_equal(sample.to_frame()["intent"], [concept.intent for concept in sample])
    assert len(weather.walk(Coupling(), seed=1).to_frame()) == sample.steps[0] + 1
    assert FuzzyContext(weather.to_frame(), "lukasiewicz") == weather


@pytest.mark.parametrize("logic", LOGICS)
def test_a_sparse_table_is_never_made_dense(logic):
    size = 200_000
    fuzzy = FuzzyContext(sparse.identity(size, format="csr") * 0.5, logic)
    assert fuzzy.intent({7: 1}).sum() == 0.5
    assert fuzzy.cut(0.5).extent(9) == (9,)
    assert fuzzy.to_sparse().nnz == size
    assert (
        fuzzy.crisply_generated().sample(3, Coupling(), seed=1).concepts.intents().shape[1] == size
    )
    with pytest.raises(ValueError, match="dense"):
        fuzzy.to_numpy()


@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.coo_matrix, sparse.dok_array])
def test_sparse_and_dense_input_agree(kind):
    assert FuzzyContext(kind(np.array(SLIDES)), "godel") == FuzzyContext(SLIDES, "godel")


def test_what_is_infinite_or_too_big_says_what_to_do():
    with pytest.raises(ValueError, match="infinite; use crisply_generated"):
        FuzzyContext(SLIDES, "product").count()
    continuous = np.random.default_rng(0).random((3000, 30))
    with pytest.raises(ValueError, match=r"needs an even scale.*grades=10"):
        FuzzyContext(continuous, "lukasiewicz").count()
    with pytest.raises(ValueError, match=r"binary encoding would have.*grades="):
        FuzzyContext(continuous, "godel").count()
    tall = FuzzyContext(np.tile(SLIDES, (20_000, 1)), "godel").crisply_generated().concepts()
    with pytest.raises(fcamc.TooManyConceptsError, match="Decode a slice"):
        tall[np.zeros(100_000, int)].extents()


def test_what_has_no_meaning_is_a_type_error(weather):
    concepts = weather.concepts()
    for measure in concepts.stability, concepts.delta:
        with pytest.raises(TypeError, match="no meaning for fuzzy concepts"):
            measure()
    with pytest.raises(TypeError, match="max_width has no meaning for FuzzyContext"):
        weather.count(max_width=1)
    with pytest.raises(TypeError, match="avoiding must be a FuzzyContext"):
        weather.count(avoiding=weather.cut(0.5))
    with pytest.raises(ValueError, match="different contexts"):
        weather.top | FuzzyContext(SLIDES, "godel").top


@pytest.mark.parametrize(
    ("cell", "complaint"),
    [
        (1.2, "1.2 is no degree"),
        (-0.1, "-0.1 is no degree"),
        (np.nan, "nan is a missing value"),
        (np.inf, "inf is not finite"),
        ("high", "'high' is not a number"),
    ],
)
def test_a_bad_cell_is_named(cell, complaint):
    frame = pd.DataFrame({"warm": [0.5, 1], "wet": [0.5, cell]}, ["May", "June"])
    with pytest.raises(ValueError, match=f"row 'June', column 'wet': {complaint}"):
        FuzzyContext(frame, "godel")
    if not isinstance(cell, str):
        with pytest.raises(ValueError, match=f"row 1, column 1: {complaint}"):
            FuzzyContext(sparse.csr_array(frame.to_numpy()), "godel")


def test_a_logic_is_known_by_any_spelling():
    names = "Łukasiewicz", "Gödel", "goedel", "PRODUCT"
    assert [FuzzyContext([[1]], name).logic for name in names] == [*LOGICS[:2], *LOGICS[1:]]
    with pytest.raises(ValueError, match="logic must be"):
        FuzzyContext([[1]], "min")


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_an_empty_table_has_one_concept(shape):
    fuzzy = FuzzyContext(np.zeros(shape), "lukasiewicz")
    for structure in fuzzy, fuzzy.crisply_generated(), fuzzy.crisply_generated("attributes"):
        assert listed(structure.concepts()) == [((1,) * shape[0], (1,) * shape[1])]
    assert len(fuzzy.proto_concepts()) == 1


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize("steps", [3, 6, 10, 100, 255])
def test_the_scale_is_inferred_in_any_precision(dtype, steps):
    cells = np.array([[1, steps - 1]], dtype) / dtype(steps)
    fuzzy = FuzzyContext(cells, "lukasiewicz")
    assert floats(fuzzy.grades) == floats(Fraction(k, steps) for k in range(steps + 1))
    assert fuzzy.intent(cells[:, 1])[0] == 2 / steps
    assert fuzzy.cut(cells[0, 1]).intent(0) == fuzzy.cut((steps - 1) / steps).intent(0) == (1,)


def test_noise_is_no_grade_but_a_small_difference_is():
    assert floats(FuzzyContext([[1 - 0.8 + 0.1, 0.1 + 0.2, 0.3]], "godel").grades) == (0, 0.3, 1)
    close = [[1e-20, 0.3, 0.3 + 1e-12]]
    assert FuzzyContext(close, "godel").to_numpy().tolist() == close


def test_noise_at_the_ends_and_beside_other_numbers_is_no_grade_either():
    noisy = [1 - 0.8 + 0.1, 1 - 0.7 - 0.3, 1 - 0.9 - 0.1, 0.1 * 3 / 0.3]
    for other in 0.5, np.pi / 4:
        cells = FuzzyContext([[*noisy, other]], "godel").to_numpy()
        assert cells.tolist() == [[0.3, 0, 0, 1, other]]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_arithmetic_in_float32_stays_on_the_scale_also_once_widened(dtype):
    a, b, c = np.array(list(product(range(11), repeat=3))).T
    exact, tenth = 10 - a + b - c, lambda counts: (counts / 10).astype(np.float32)
    computed = (1 - tenth(a) + tenth(b) - tenth(c))[wanted := (exact > 0) & (exact < 10)]
    fuzzy = FuzzyContext(computed.astype(dtype)[None], "godel")
    assert np.array_equal(fuzzy.to_numpy()[0], exact[wanted] / 10)


def test_grades_round_the_data():
    cells = [[0.04, 0.25, 0.649, 0.96]]
    assert FuzzyContext(cells, "godel", grades=10).to_numpy().tolist() == [[0, 0.3, 0.6, 1]]
    assert FuzzyContext(cells, "godel", grades=[0.6]).to_numpy().tolist() == [[0, 0, 0.6, 1]]
    with pytest.raises(ValueError, match="grades must be at least 1"):
        FuzzyContext(cells, "godel", grades=0)
