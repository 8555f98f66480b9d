import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

from fcamc import Coupling, IntervalStructure, Monotonic
from fuzzy_reference import SLIDES
from reference import covers, subsets

EMPTY = [np.inf, -np.inf]


@st.composite
def tenths(draw):
    """Cells [low, high], counted in tenths. In half of the tables, they are points."""
    shape = draw(st.integers(1, 6)), draw(st.integers(1, 3)), draw(st.integers(1, 2))
    ends = draw(arrays(int, shape, elements=st.integers(-3, 6), fill=st.nothing()))
    return np.sort(ends, axis=2)[..., [0, -1]]


def hull(cells):
    return np.stack([cells[..., 0].min(axis=0), cells[..., 1].max(axis=0)], axis=1)


def inside(cells, box):
    is_inside = (cells[..., 0] >= box[:, 0]) & (cells[..., 1] <= box[:, 1])
    return tuple(np.flatnonzero(is_inside.all(axis=1)).tolist())


def boxes(cells):
    """The box of each extent that is not empty."""
    hulls = (hull(cells[list(rows)]) for rows in subsets(range(len(cells))) if rows)
    return {inside(cells, box): box for box in hulls}


def extents(concepts):
    return sorted(concept.extent for concept in concepts)


def test_the_example_of_the_slides():
    structure = IntervalStructure(SLIDES)
    concept = structure.concept(objects=[0, 1])
    assert concept.extent == (0, 1)
    assert concept.intent.tolist() == [[0.1, 1], [0.2, 0.6], [0.4, 0.5]]
    assert structure.count() == 8


@given(tenths())
def test_the_concepts_are_the_hulls(cells):
    structure = IntervalStructure(cells / 10)
    expected = {extent: (box / 10).tolist() for extent, box in boxes(cells).items()}
    expected[()] = [EMPTY] * cells.shape[1]
    concepts = structure.concepts()
    assert extents(concepts) == sorted(expected)
    assert concepts.intents().tolist() == [expected[concept.extent] for concept in concepts]
    for concept in concepts:
        direct = structure.concept(objects=list(concept.extent))
        assert direct == concept == structure.concept(pattern=concept.intent)
        assert direct.intent.tolist() == concept.intent.tolist() == expected[concept.extent]
        assert concepts[concepts.index(direct)] == concept


@given(tenths())
def test_the_order_is_that_of_the_extents(cells):
    lattice = IntervalStructure(cells).lattice()
    pairs = [(frozenset(concept.extent),) for concept in lattice.concepts]
    assert {(pairs[lower], pairs[upper]) for lower, upper in lattice.edges} == covers(pairs)
    c, d = lattice.concepts[len(pairs) // 2], lattice.concepts[len(pairs) // 3]
    assert set((c & d).extent) == set(c.extent) & set(d.extent)
    assert c | d == c.context.concept(objects=[*c.extent, *d.extent])
    assert (c <= d) == (set(c.extent) <= set(d.extent))


@given(tenths(), st.integers(0, 5), st.integers(1, 2), st.sampled_from([np.float32, np.float64]))
def test_max_width_compares_as_on_paper(cells, width, support, dtype):
    structure = IntervalStructure((cells / 10).astype(dtype))
    narrow = (rows for rows, box in boxes(cells).items() if np.diff(box).max() <= width)
    found = structure.concepts(max_width=width / 10, min_support=support)
    assert extents(found) == sorted(rows for rows in narrow if len(rows) >= support)
    first = (rows for rows, box in boxes(cells).items() if np.diff(box[0]) <= width)
    assert extents(structure.concepts(max_width={0: width / 10})) == sorted(first)


def test_max_width_prunes_a_lattice_that_could_never_be_listed():
    cells = np.random.default_rng(0).random((400, 8))
    concepts = IntervalStructure(cells).concepts(max_width=0.25, min_support=2)
    near_pairs = (np.abs(cells[:, None] - cells).max(axis=2) <= 0.25).sum() // 2 - len(cells) // 2
    assert 0 < (concepts.supports == 2).sum() <= near_pairs <= len(concepts)
    assert np.diff(concepts.intents()).max() <= 0.25


@given(tenths(), st.integers(-4, 7))
def test_avoiding_leaves_the_boxes_with_no_counter_example(cells, value):
    others = np.concatenate([cells[:1] + 0.5, np.full_like(cells[:1], value)])
    expected = [rows for rows, box in boxes(cells).items() if not inside(others, box)]
    found = IntervalStructure(cells).concepts(avoiding=IntervalStructure(others))
    assert extents(found) == sorted(expected)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_bounds_are_the_values_of_the_data(dtype):
    cells = (np.random.default_rng(0).normal(size=(9, 3)) * [1e-30, 1, 1e30]).astype(dtype)
    concepts = IntervalStructure(cells).concepts(min_support=1)
    assert concepts.intents().dtype == dtype
    for concept, bounds in zip(concepts, concepts.intents(), strict=True):
        rows = cells[list(concept.extent)]
        assert np.array_equal(bounds.T, [rows.min(axis=0), rows.max(axis=0)])


def test_a_big_table_has_derivations_but_needs_bins_for_more():
    cells = np.random.default_rng(0).random((100_000, 4))
    structure = IntervalStructure(cells)
    concept = structure.concept(objects=[0, 1, 2])
    assert concept.extent == inside(np.stack([cells, cells], axis=2), concept.intent)
    assert concept < concept.add_object(structure.extent({0: (0, 1e-3)})[0]) <= structure.top
    with pytest.raises(ValueError, match=r"binary encoding would have.*bins="):
        structure.sample(1, Coupling())
    for drawn in IntervalStructure(cells, bins=5).sample(5, Monotonic(9, p_object=0.5), seed=1):
        assert drawn.extent == structure.extent(drawn.intent)


def test_bins_widen_each_value_to_the_ends_of_its_bin():
    binned = IntervalStructure([[5], [1], [2], [8], [9], [3]], bins=2)
    assert binned.to_numpy()[:, 0].tolist() == [[5, 9], [1, 3], [1, 3], [5, 9], [5, 9], [1, 3]]
    assert extents(binned.concepts(max_width=2)) == [(1, 2, 5)]
    assert IntervalStructure(SLIDES, bins=3) == IntervalStructure(SLIDES)


def test_each_column_of_a_big_table_gets_the_bins_that_it_would_alone():
    cells = np.sort(np.random.default_rng(0).random((3000, 200, 2)) ** np.arange(1, 3), axis=2)
    binned = IntervalStructure(cells, bins=7).to_numpy()
    alone = [IntervalStructure(cells[:, [at]], bins=7).to_numpy() for at in range(200)]
    assert np.array_equal(binned, np.concatenate(alone, axis=1))


def test_the_encoding_is_the_fixed_one_and_samples_follow_it():
    structure = IntervalStructure(pd.DataFrame({"age": [30, 18, 30], "size": [1.5, 1.5, 2]}))
    context = structure.to_context()
    assert context.attributes == (
        *("age>=18", "age>=30", "age<=18", "age<=30"),
        *("size>=1.5", "size>=2", "size<=1.5", "size<=2", "nothing"),
    )
    assert context.intent(1) == (
        "age>=18",
        "age<=18",
        "age<=30",
        "size>=1.5",
        "size<=1.5",
        "size<=2",
    )
    ours, encoded = (each.sample(200, Coupling(), seed=1) for each in (structure, context))
    assert [concept.extent for concept in ours] == [concept.extent for concept in encoded]
    frame = ours.to_frame(extents=True)
    assert np.array_equal(frame["high"]["size"], [concept.intent[1, 1] for concept in ours])
    assert frame["extent"].tolist() == [concept.extent for concept in ours]


def test_intervals_come_in_any_form():
    expected = [[[1, 2], [5, 5]], [[0, 4], [6, 6]]]
    forms = (
        expected,
        [[(1, 2), 5], [(0, 4), 6]],
        pd.DataFrame({"a": [pd.Interval(1, 2, "both"), pd.Interval(0, 4, "both")], "b": [5, 6]}),
        pl.DataFrame({"a": [[1, 2], [0, 4]], "b": [5, 6]}),
    )
    for form in forms:
        assert IntervalStructure(form).to_numpy().tolist() == expected


@pytest.mark.parametrize(
    ("cell", "complaint"),
    [
        ((3, 2), r"in \[3.0, 2.0\], low is above high"),
        (np.nan, "nan is a missing value"),
        ((0, np.inf), "inf is not finite"),
        ("tall", "'tall' is not a number"),
        (2**53 + 1, "9007199254740993 has more digits than a float holds"),
    ],
)
def test_a_bad_cell_is_named(cell, complaint):
    frame = pd.DataFrame({"age": [1, 2], "size": [1, cell]}, ["ash", "oak"])
    with pytest.raises(ValueError, match=f"row 'oak', column 'size': {complaint}"):
        IntervalStructure(frame)


def test_bad_arguments_are_named():
    structure = IntervalStructure(SLIDES)
    for constraint in {"min_intent": 1}, {"containing": [0]}:
        with pytest.raises(TypeError, match="has no meaning for IntervalStructure"):
            structure.count(**constraint)
    with pytest.raises(ValueError, match="max_width must be at least 0"):
        structure.count(max_width=-1)
    with pytest.raises(ValueError, match="max_width has 2 entries, but the table has 3"):
        structure.count(max_width=[1, 1])
    with pytest.raises(ValueError, match=r"column 1: \[2.0, 1.0\] is no interval"):
        structure.extent({1: (2, 1)})
    with pytest.raises(TypeError, match="make this sparse table dense"):
        IntervalStructure(sparse.eye(3))


def test_a_table_without_rows_has_one_concept():
    assert IntervalStructure(np.empty((0, 2))).concepts().intents().tolist() == [[EMPTY, EMPTY]]
