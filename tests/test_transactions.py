import io
import os
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest

from fcamc import Context


def test_items_are_sorted_and_repeats_count_once():
    context = Context.from_transactions([["b", "a", "b"], [], iter(["c"])])
    assert context == Context([[1, 1, 0], [0, 0, 0], [0, 0, 1]], attributes=["a", "b", "c"])


@pytest.mark.parametrize("wrap", [dict, pd.Series])
def test_keys_label_the_objects(wrap):
    context = Context.from_transactions(wrap({"y": [2, 10], "x": np.array([2])}))
    assert context == Context([[1, 1], [1, 0]], ["y", "x"], [2, 10])


def test_a_bare_string_is_one_item():
    assert Context.from_transactions(["milk", ["tea"]]).attributes == ("milk", "tea")


@pytest.mark.parametrize("kind", [Decimal, timedelta, lambda end: pd.Interval(0, end)])
def test_items_sort_by_value(kind):
    assert Context.from_transactions([[kind(10), kind(9)]]).attributes == (kind(9), kind(10))


@pytest.mark.parametrize("day", [date(2020, 1, 1), datetime(2020, 1, 1, tzinfo=UTC)])
def test_polars_dates_stay_what_they_are(day):
    days = pl.Series([day + timedelta(1), day, day])
    assert Context.from_pairs(days, ["a", "b", "c"]).intent(day) == ("b", "c")


def test_no_transactions_give_an_empty_context():
    assert Context.from_transactions([]).shape == Context.from_pairs([], []).shape == (0, 0)


def test_the_order_never_depends_on_how_a_set_iterates():
    program = (
        "import fcamc; items = {'b', 'a', 3, 2.5, ('x', 1), frozenset('pz'), frozenset('qr')};"
        "print([sorted(a) if isinstance(a, frozenset) else a"
        " for a in fcamc.Context.from_transactions([items]).attributes])"
    )
    for hash_seed in "123":
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        printed = subprocess.check_output(
            [sys.executable, "-c", program], env=environment, text=True
        )
        assert printed.strip() == "[2.5, 3, 'a', 'b', ('x', 1), ['p', 'z'], ['q', 'r']]"


@pytest.mark.parametrize(
    ("rows", "error", "message"),
    [
        (pd.DataFrame({"a": [1]}), TypeError, "DataFrame is no list of transactions.*from_pairs"),
        (pl.DataFrame({"a": [1]}), TypeError, "DataFrame is no list of transactions"),
        (np.eye(2, dtype=bool), TypeError, "cross table"),
        (np.eye(3, dtype=int), TypeError, "cross table"),
        (io.StringIO("1 2\n"), TypeError, "read_context"),
        (pd.Series([1]).groupby([1]), TypeError, "groupby"),
        ("baskets.dat", TypeError, "read_context"),
        ({("a",), ("b",)}, TypeError, "order"),
        ([["a"], {"a": 0}], TypeError, "row 1.*mapping"),
        ([["a"], [], ["b", np.nan]], ValueError, "row 2: nan is a missing value"),
        ({"x": [None]}, ValueError, "row 'x': None is a missing value"),
        ([["a"], [["b"]]], ValueError, "row 1: .* not hashable"),
    ],
)
def test_bad_transactions_are_refused(rows, error, message):
    with pytest.raises(error, match=message):
        Context.from_transactions(rows)


@pytest.mark.parametrize(
    "wrap",
    [
        list,
        iter,
        np.array,
        pd.Series,
        pd.Categorical,
        pl.Series,
        lambda v: pd.Series(v, dtype="category"),
    ],
)
def test_pairs_come_from_any_column(wrap):
    context = Context.from_pairs(wrap([30, 4, 30, 30]), wrap(["tea", "tea", "jam", "tea"]))
    assert context == Context([[0, 1], [1, 1]], [4, 30], ["jam", "tea"])
    assert (type(context.objects[0]), type(context.attributes[0])) == (int, str)


@pytest.mark.parametrize(
    ("objects", "attributes", "error", "message"),
    [
        ([1, 2], ["a"], ValueError, "objects has 2 entries and attributes has 1"),
        ([1, 2, 3], pd.Series(["a", "a", None]), ValueError, "attributes, row 2: .*missing"),
        (np.array([1, np.nan]), ["a", "b"], ValueError, "objects, row 1: .*missing"),
        (pl.Series([1, None]), ["a", "b"], ValueError, "objects, row 1: .*missing"),
        ([1], pd.Series([["a"]]), ValueError, "attributes, row 0: .*hashable"),
        ("user", "item", TypeError, "values of one column"),
        (np.eye(2), [1, 2], TypeError, "values of one column"),
    ],
)
def test_bad_pairs_are_refused(objects, attributes, error, message):
    with pytest.raises(error, match=message):
        Context.from_pairs(objects, attributes)
