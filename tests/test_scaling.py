import datetime as dt
import operator
import pickle
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fcamc import Context, Dichotomic, Interordinal, Nominal, Ordinal, Scaling, scale

SIGNS = {"<=": operator.le, ">=": operator.ge, "!=": operator.ne, "=": operator.eq}
MIXED = {
    "age": [31, 58, None, 40],
    "job": ["cook", "vet", "?", "cook"],
    "pet": [True, False, True, None],
    "born": [dt.date(1990, 5, 1), None, dt.date(2001, 1, 2), dt.date(1990, 5, 1)],
}


def one(cells, *arguments, **options):
    return scale(pd.DataFrame({"x": cells}), *arguments, **options)


def rows_of(context):
    return [context.intent([label]) for label in context.objects]


def holds(name, row):
    heading, sign, value = re.fullmatch(r"(\w+?)(<=|>=|!=|=)(.*)", name).groups()
    cell = row[heading]
    return not pd.isna(cell) and SIGNS[sign](cell, value if isinstance(cell, str) else float(value))


numbers = st.none() | st.integers(-3, 9) | st.floats(-1e3, 1e3)
frames = st.lists(
    st.tuples(numbers, st.sampled_from([None, *"abcde"])), min_size=1, max_size=25
).map(lambda rows: pd.DataFrame(rows, columns=["x", "y"]).astype({"x": float}))


@given(frames, frames, st.integers(1, 6), st.booleans())
def test_a_row_has_an_attribute_exactly_when_its_name_is_true(table, new, bins, negations):
    scaling = Scaling(table, bins=bins, negations=negations)
    for frame in table, new[["y", "x"]]:
        expected = [
            [holds(name, row) for name in scaling.attributes] for _, row in frame.iterrows()
        ]
        assert scaling.transform(frame).to_numpy().tolist() == expected


def test_each_type_gets_its_scale():
    context = scale(pd.DataFrame(MIXED))
    assert context.attributes == (
        *("age<=31", "age<=40", "age<=58", "age>=31", "age>=40", "age>=58"),
        *("job=cook", "job=vet", "pet=False", "pet=True"),
        *("born<=1990-05-01", "born<=2001-01-02", "born>=1990-05-01", "born>=2001-01-02"),
    )
    assert context.intent(2) == (
        "pet=True",
        "born<=2001-01-02",
        "born>=1990-05-01",
        "born>=2001-01-02",
    )
    assert scale(pl.DataFrame(MIXED)) == scale(pd.DataFrame(MIXED).convert_dtypes()) == context


@pytest.mark.parametrize(
    "answers",
    [
        [1, 5, np.nan, 3],
        pd.array([1, 5, None, 3], "Int8"),
        pd.array([1, 5, None, 3], "Float32"),
        pd.arrays.SparseArray([1, 5, np.nan, 3]),
        ["1", "5", "?", "3"],
        [" 1", "5.0", "", "3 "],
        ["1", "5", "NaN", "3"],
        [1, 5.0, " ?", "3"],
        [Decimal(1), Decimal(5), None, Decimal(3)],
    ],
)
def test_answers_with_gaps_scale_alike_whatever_their_type(answers):
    assert rows_of(one(answers)) == [
        ("x<=1", "x<=3", "x<=5", "x>=1"),
        ("x<=5", "x>=1", "x>=3", "x>=5"),
        (),
        ("x<=3", "x<=5", "x>=1", "x>=3"),
    ]


def test_missing_replaces_the_question_mark():
    assert one(["a", "?", "", "NA"], missing="NA").attributes == ("x=?", "x=a")
    assert one(["a", "?", ""], missing=None).attributes == ("x=?", "x=a")
    for cells in [3, -99], [3.0, -99.0], ["3", "-99"], ["3", "-99.0"], pd.array([3, -99], "Int64"):
        assert rows_of(one(cells, missing=["?", -99])) == [("x<=3", "x>=3"), ()]


def test_quantiles_make_bins_that_are_equally_full():
    context = one(np.arange(100), bins=4)
    assert context.attributes == (
        "x<=24",
        "x<=49",
        "x<=74",
        "x<=99",
        "x>=0",
        "x>=25",
        "x>=50",
        "x>=75",
    )


def test_a_common_value_takes_only_one_bin():
    context = one([0] * 900 + list(range(1, 91)), "ordinal", bins=4)
    assert context.attributes == ("x>=0", "x>=1", "x>=31", "x>=61")


@pytest.mark.parametrize(
    ("given_scale", "first"),
    [
        ("nominal", ("x=10",)),
        ("dichotomic", ("x=10",)),
        ("ordinal", ("x>=9", "x>=10")),
        ([20, 10], ("x<=10", "x<=20", "x>=10")),
        (Ordinal([9.5]), ("x>=9.5",)),
        (Interordinal(bins=1), ("x<=10", "x>=9")),
        (Nominal(negations=True), ("x=10", "x!=9")),
        (Nominal(min_count=2), ()),
        (None, ()),
    ],
)
def test_a_scale_for_one_column(given_scale, first):
    assert one([10, 9, 9], {"x": given_scale}).intent(0) == first


def test_ordered_categories_are_ordinal():
    levels, cells = ["low", "mid", "high"], ["mid", None, "high"]
    context = one(pd.Categorical(cells, levels, ordered=True))
    assert rows_of(context) == [("x>=low", "x>=mid"), (), ("x>=low", "x>=mid", "x>=high")]
    assert scale(pl.DataFrame({"x": pl.Series(cells, dtype=pl.Enum(levels))})) == context
    assert one(cells, Ordinal(levels)) == context
    assert rows_of(one(cells, Interordinal(levels)))[:2] == [
        ("x<=mid", "x<=high", "x>=low", "x>=mid"),
        (),
    ]


def test_codes_and_declared_categories_are_no_numbers():
    assert one(["007", "12"]).attributes == ("x=007", "x=12")
    assert one([*map(str, range(99)), "007"]).attributes[0] == "x<=5"
    assert one(["1", "2"], Ordinal(["2", "1"])).intent(1) == ("x>=2",)
    assert one(pd.Categorical([10, 9])).attributes == ("x=9", "x=10")
    assert one([True, True]).attributes == ("x=False", "x=True")


def test_new_rows_match_however_they_were_read():
    scaling = Scaling(pd.DataFrame({"doors": ["2", "5more"], "ok": ["true", "?"], "x": [5.1, 6.0]}))
    new = pd.DataFrame({"x": np.float32([5.1]), "other": 0, "ok": True, "doors": 2}, index=["new"])
    expected = ("doors=2", "ok=True", "x<=5.1", "x<=6", "x>=5.1")
    assert scaling.transform(new).intent("new") == expected
    assert scaling.transform([[2, True, "5.1"], [None] * 3]).intent(0) == expected
    assert pickle.loads(pickle.dumps(scaling)).transform(new) == scaling.transform(new)
    assert scaling.transform(new[:0]).shape == (0, 8)
    assert scaling.sources == ("doors",) * 2 + ("ok",) * 2 + ("x",) * 4


def test_dates_in_any_form():
    text = ["2024-03-01", "2024-01-15 08:30:00", "?"]
    context = one(text, {"x": ["2024-02-01"]})
    assert rows_of(context) == [("x>=2024-02-01",), ("x<=2024-02-01",), ()]
    dates = pd.to_datetime([*text[:2], None], format="ISO8601")
    assert (
        one(dates, {"x": [dt.date(2024, 2, 1)]})
        == one(dates.as_unit("s"), {"x": [np.datetime64("2024-02-01")]})
        == context
    )
    assert one(pd.to_timedelta([1, 2], "D"), "ordinal").attributes[0] == "x>=1 days 00:00:00"


def test_time_zones_compare_by_the_instant():
    noon = pd.DataFrame({"x": pd.to_datetime(["2024-01-01 12:00"]).tz_localize("Europe/Paris")})
    scaling = Scaling(noon, "ordinal")
    assert scaling.attributes == ("x>=2024-01-01 12:00:00+01:00",)
    assert (
        Scaling(pl.DataFrame({"x": [noon.x[0].to_pydatetime()]}), "ordinal").attributes
        == scaling.attributes
    )
    new = pd.DataFrame({"x": ["2024-01-01T11:00Z", "2024-01-01T12:59+02:00"]})
    assert scaling.transform(new).to_numpy().tolist() == [[True], [False]]
    with pytest.raises(ValueError, match="holds dates without a time zone"):
        scaling.transform(pd.DataFrame({"x": ["2024-01-01"]}))


@given(
    st.lists(st.tuples(st.floats(allow_nan=False), st.integers(0, 2)), min_size=1),
    st.sampled_from([float, np.float32, np.int8, np.uint64]),
)
def test_thresholds_for_classes_split_the_rows_and_say_where(rows, dtype):
    with np.errstate(all="ignore"):
        table = pd.DataFrame({"x": np.array([value for value, _ in rows]).astype(dtype)})
    scaling = Scaling(table, bins=4, classes=[label for _, label in rows])
    at_most, at_least = np.split(scaling.transform(table).to_numpy(), 2, axis=1)
    assert (at_most != at_least).all()
    assert (at_most.any(axis=0) & at_least.any(axis=0)).all()
    for name, having in zip(scaling.attributes, at_most.T, strict=False):
        assert np.array_equal(table.x <= dtype(name.removeprefix("x<=")), having)


def test_thresholds_for_classes_are_round_and_in_the_middle():
    scaling = Scaling([[1, 0.1234], [10, 0.8765]], classes=[0, 1])
    assert scaling.attributes == ("col0<=5", "col0>=6", "col1<=0.5", "col1>=0.5")


def test_numbers_match_the_booleans_and_codes_that_they_were():
    scaling = Scaling(pd.DataFrame({"x": [True, False], "y": ["01", "10"]}))
    assert scaling.transform(pd.DataFrame({"x": [1.0], "y": [1]})).intent(0) == ("x=True", "y=01")


def test_missing_dates_and_narrow_floats():
    assert one(np.float32([1, -99.9]), "ordinal", -99.9).attributes == ("x>=1",)
    dates = pd.to_datetime(["2020-01-01", "1900-01-01"])
    assert one(dates, "ordinal", "1900-01-01").attributes == ("x>=2020-01-01",)


def test_nested_cells_are_categories():
    assert scale(pl.DataFrame({"x": [{"a": 1, "b": 2}, {"a": 2, "b": 3}]})).shape == (2, 2)


def test_large_integers_keep_their_digits():
    assert scale(pl.DataFrame({"x": [2**60, 2**60 + 1, None]})).shape == (3, 4)
    assert rows_of(one([2**60, 2**60 + 1], "ordinal"))[0] == (f"x>={2**60}",)


def test_identifiers_are_refused_unless_asked_for():
    names = [f"user{number}" for number in range(50_000)]
    with pytest.raises(
        ValueError, match=r"column 'x': with 50,000 values .* looks like identifiers"
    ):
        one(names)
    with pytest.warns(UserWarning, match="column 'x' is mostly ignored"):
        assert one(names, min_count=2).shape == (50_000, 0)
    assert one(names, "nominal").to_sparse().nnz == 50_000
    assert one(np.arange(50_000)).shape == (50_000, 32)
    with pytest.raises(ValueError, match="leave out columns with many categories"):
        one(names, Nominal(negations=True))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (
            lambda: one([*map(str, range(30)), "n/a"]),
            ValueError,
            "row 30, column 'x': 'n/a' stands among",
        ),
        (lambda: one([1, 2, "N/A"]), ValueError, "'N/A' stands among numbers"),
        (
            lambda: one([f"2024-01-{day:02}" for day in range(1, 29)] + ["0000-00-00"]),
            ValueError,
            "among dates",
        ),
        (lambda: one(list("abc"), Dichotomic()), ValueError, "two values, but it has 3"),
        (lambda: one(["1", "b"], "ordinal"), ValueError, "row 1, column 'x': .* found 'b'"),
        (lambda: one(["a", "c"], Ordinal(["a", "b"])), ValueError, "'c' is not among the levels"),
        (lambda: one([1], {"X": None}), KeyError, "no column 'X'; the nearest is 'x'"),
        (lambda: one([1], {"x": "linear"}), ValueError, "a scale is 'nominal'"),
        (lambda: one([1], ["nominal"]), TypeError, "must map columns to scales"),
        (lambda: one([1], bins=0), ValueError, "bins must be at least 1"),
        (lambda: Ordinal(4), TypeError, "use bins="),
        (lambda: Ordinal([1, np.nan]), ValueError, "no missing one"),
        (
            lambda: scale(pd.DataFrame([[1, 2]], columns=["a", "a"])),
            ValueError,
            "more than one column",
        ),
        (lambda: scale("table.csv"), TypeError, "expected a data frame"),
        (lambda: scale(Context([[1]])), TypeError, "not a Context"),
        (lambda: Scaling([[1, 2]]).transform([[1]]), ValueError, "1 column, but the scaling has 2"),
        (lambda: Scaling([[1]]).transform([["soon"]]), ValueError, "found 'soon'"),
        (
            lambda: Scaling(pd.DataFrame(MIXED)).transform(pd.DataFrame({"age": [1]})),
            ValueError,
            "lacks column 'job'",
        ),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    ("name", "count"),
    [("car", 12_640), ("tic-tac-toe", 59_505), ("votes", 264_035), ("mushroom", 238_710)],
)
def test_real_tables_have_the_known_number_of_concepts(data, name, count):
    table = pd.read_csv(data / "tables" / f"{name}.csv")
    assert scale(table, "nominal", missing=None).count() == count


def test_a_long_column_is_scaled_as_its_parts_are():
    values = np.random.default_rng(0).integers(0, 50, (6000, 2)) / 7
    scaling = Scaling(values)
    halves = [scaling.transform(half).to_numpy() for half in np.split(values, 2)]
    assert np.array_equal(scaling.transform(values).to_numpy(), np.vstack(halves))
