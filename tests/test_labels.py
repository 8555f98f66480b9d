import numpy as np
import pandas as pd
import pytest

from fcamc import Context


def test_labels_default_to_positions():
    context = Context(np.eye(2, 3))
    assert (context.objects, context.attributes) == ((0, 1), (0, 1, 2))


def test_arguments_are_labels_even_when_they_look_like_positions():
    assert Context(np.eye(2), [1, 0], ["a", "b"]).intent([0]) == ("b",)


def test_a_bare_string_is_one_label():
    context = Context(np.eye(3), attributes=["a", "b", "ab"])
    assert context.extent("ab") == (2,)


@pytest.mark.parametrize("wrap", [list, set, iter, np.array, pd.Series, pd.Index])
def test_any_collection_selects(birds, wrap):
    assert birds.extent(wrap(["hunts", "flies"])) == ("owl",)


@pytest.mark.parametrize(("typed", "nearest"), [("swim", "swims"), ("HUNTS", "hunts")])
def test_an_unknown_label_names_the_nearest(birds, typed, nearest):
    with pytest.raises(KeyError, match=f"no attribute '{typed}'; the nearest is '{nearest}'"):
        birds.extent([typed])


@pytest.mark.parametrize("label", [-1, 2, 2**70, "0", 0.5])
def test_an_unknown_position_is_a_key_error(label):
    with pytest.raises(KeyError, match="positions 0 to 1"):
        Context(np.eye(2)).intent([label])


@pytest.mark.parametrize("labels", [None, [0, 1], ["a", "b"]])
@pytest.mark.parametrize("mask", [[True, False], np.array([True, False]), pd.Series([True, False])])
def test_a_mask_is_never_read_as_labels(labels, mask):
    with pytest.raises(TypeError, match="boolean mask"):
        Context(np.eye(2), labels).intent(mask)


def test_booleans_can_be_labels():
    assert Context(np.eye(2), attributes=[False, True]).extent([True]) == (1,)


def test_a_repeated_label_is_an_error_only_when_looked_up():
    context = Context(np.eye(3), ["x", "y", "z"], ["x", "x", "y"])
    assert context.intent("x") == ("x",)
    assert context.extent("y") == ("z",)
    with pytest.raises(ValueError, match="more than one attribute"):
        context.extent("x")


def test_numpy_labels_become_python_values_and_dates_stay_dates():
    dates = np.array(["2020-01-01", "2020-01-02"], "datetime64[ns]")
    context = Context(np.eye(2), dates, np.array([5, 6]))
    assert context.objects == tuple(dates)
    assert [type(label) for label in context.attributes] == [int, int]


@pytest.mark.parametrize(
    ("labels", "error", "message"),
    [
        (["a"], ValueError, "2 objects, but objects= holds 1 label"),
        ("ab", ValueError, "holds 1 label"),
        ({"a", "b"}, TypeError, "order"),
        ([["a"], ["b"]], TypeError, "hashable"),
    ],
)
def test_bad_labels_are_refused(labels, error, message):
    with pytest.raises(error, match=message):
        Context(np.eye(2), labels)


def test_a_tuple_that_is_a_label_is_one_label():
    context = Context([[1, 0], [1, 1]], attributes=[("a", 1), ("a", 2)])
    assert context.extent(("a", 2)) == context.extent((("a", 1), ("a", 2))) == (1,)


def test_missing_labels_become_none():
    assert Context([[1], [0]], [1.5, float("nan")]).objects == (1.5, None)
