import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import tables
from fcamc import Context

CELLS = tables.random(70, 9, 0.4)
NAMES = list("abcdefghi")


@pytest.mark.parametrize("dtype", [bool, "u1", "i1", np.int64, ">i4", np.float16, float, object])
@pytest.mark.parametrize("order", "CF")
def test_any_dtype_and_order(dtype, order):
    assert np.array_equal(Context(CELLS.astype(dtype, order)).to_numpy(), CELLS)


@pytest.mark.parametrize(
    "view", [CELLS[::-2, 1::3], CELLS.T[::2], np.broadcast_to(CELLS[0], (4, 9))]
)
def test_any_stride(view):
    assert np.array_equal(Context(view).to_numpy(), view)


@pytest.mark.parametrize("cell", [-1, 2])
def test_a_byte_that_is_neither_0_nor_1_is_refused(cell):
    with pytest.raises(ValueError, match=f"row 1, column 0: {cell} is neither"):
        Context(np.array([[0, 1], [cell, 1]], np.int8))


def test_nested_lists():
    assert Context([[1, 0.0], (False, True)]) == Context(np.eye(2))
    assert Context([]).shape == (0, 0)
    assert Context([[], []]).shape == (2, 0)


@pytest.mark.parametrize("form", ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"])
@pytest.mark.parametrize("kind", [sparse.csr_array, sparse.csr_matrix])
def test_any_sparse_format(kind, form):
    assert Context(kind(CELLS.astype(int)).asformat(form)) == Context(CELLS)


def test_sparse_zeros_repeats_and_disorder_are_read_and_left_alone():
    messy = sparse.csr_array(([True, False, True, True], [2, 1, 0, 2], [0, 4, 4]), (2, 3))
    assert Context(messy) == Context([[1, 0, 1], [0, 0, 0]])
    assert messy.indices.tolist() == [2, 1, 0, 2]


@pytest.mark.parametrize(
    "dtype",
    [
        bool,
        int,
        "boolean",
        "Int8",
        "category",
        {"a": int},
        "Sparse[bool]",
        "Sparse[int]",
        "Sparse[float]",
    ],
    ids=str,
)
def test_pandas_frames_bring_their_labels(dtype):
    frame = pd.DataFrame(CELLS, range(100, 170), NAMES).astype(dtype)
    assert Context(frame) == Context(CELLS, range(100, 170), NAMES)


def test_given_labels_replace_those_of_a_frame():
    context = Context(pd.DataFrame(np.eye(2), columns=["x", "x"]), objects=["a", "b"])
    assert (context.objects, context.attributes) == (("a", "b"), ("x", "x"))


def test_polars_frames_bring_their_names():
    frame = pl.DataFrame(CELLS, schema=NAMES).with_columns(pl.col("a").cast(pl.Int8))
    assert Context(frame) == Context(CELLS, attributes=NAMES)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([[1, 0], [0, 2]], r"row 1, column 1: 2 is neither 0 nor 1.*X > threshold"),
        (np.array([[1, 0.5]]), r"row 0, column 1: 0.5 .*X > threshold"),
        (np.array([[0], [-1]]), "row 1, column 0: -1"),
        (np.array([[1, np.nan]]), "row 0, column 1: nan is a missing value"),
        ([[1, None]], "row 0, column 1: None is a missing value"),
        (np.ma.array([[1, 0]], mask=[[0, 1]]), "row 0, column 1: .*missing"),
        ([[1, "1"]], "row 0, column 1: '1' is neither a boolean"),
        ([[1, 0], [1]], "row 1 has 1 cell, but row 0 has 2"),
        ([1, 0], "two-dimensional"),
        (np.zeros((2, 2, 2)), r"shape \(2, 2, 2\)"),
        (sparse.csc_array([[0, 0], [0, 0], [1, 3]]), "row 2, column 1: 3"),
        (sparse.coo_array(([1, 1], ([0, 0], [1, 1]))), "row 0, column 1: 2"),
        (sparse.coo_array((10**10, 2)), "limit"),
        (pd.DataFrame({"a": [1, 7]}, ["x", "y"]), "row 'y', column 'a': 7"),
        (pd.DataFrame({"a": [True, None]}, dtype="boolean"), "row 1, column 'a': .*missing"),
        (pd.DataFrame({"a": [1.0, np.nan]}, dtype="Sparse[float]"), "row 1, column 'a': .*missing"),
        (pd.DataFrame({"a": [1], "name": ["owl"]}), "column 'name': 'owl'.*objects="),
        (pl.DataFrame({"a": [True, None]}), "row 1, column 'a': .*missing"),
        (pl.DataFrame({"a": [1, None]}), "row 1, column 'a': .*missing"),
    ],
)
def test_a_bad_table_gets_an_error_that_names_the_place(data, message):
    with pytest.raises(ValueError, match=message):
        Context(data)


@pytest.mark.parametrize(
    ("data", "way"), [("a.cxt", "read_context"), ({"a": [1]}, "from_transactions")]
)
def test_other_inputs_are_sent_the_right_way(data, way):
    with pytest.raises(TypeError, match=way):
        Context(data)
