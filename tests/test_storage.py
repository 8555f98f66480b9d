import datetime as dt
import io
import json
import operator
import zipfile
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest

import fcamc
import tables
from fcamc import Context, load, save

PEOPLE = pd.DataFrame(
    {
        "age": [31, 58, 40, 22],
        "job": list("abab"),
        "size": pd.Categorical(list("slls"), list("sl"), ordered=True),
        "seen": pd.date_range("2024-01-01", periods=4, tz="Europe/Paris"),
    }
)


def stored(value):
    save(value, file := io.BytesIO())
    return file.getvalue()


def again(value):
    return load(io.BytesIO(stored(value)))


def everything():
    context = Context(tables.TALL, list("abcdefghi"), [("x", 1), 2.5, None])
    sparse = Context.from_transactions([[row, 7] for row in range(400)])
    methods = (
        fcamc.Monotonic(3, p_object=0.5, start=context.top),
        fcamc.NonMonotonic(2),
        fcamc.Stationary(),
        fcamc.Uniform(),
        fcamc.Weighted("area", budget=1),
    )
    results = [context, sparse, context.top, context.concepts(min_support=2), context.lattice()]
    results += [context.sample(5, method, seed=1) for method in methods]
    results += [
        context.walk(fcamc.Coupling(), 1),
        context.concepts().stability(),
        context.estimate_count(1),
    ]
    results += [fcamc.induce(context, list("++-+-++--"), seed=1), *tables.other_results()[:-4]]
    proto, boxes, *_ = tables.other_results()
    return [*results, proto[0], boxes.concepts[0]]


def test_every_structure_and_result_comes_back():
    for value in everything():
        copy = again(value)
        assert (copy, type(copy), repr(copy)) == (value, type(value), repr(value))


def test_a_scaling_comes_back():
    scaling = fcamc.Scaling(PEOPLE, missing=-1)
    assert again(scaling).transform(PEOPLE) == scaling.transform(PEOPLE)


def test_a_file_of_version_1_opens():
    found = load(Path(__file__).parent / "data" / "version-1.fcamc")
    for old, new in zip(found["results"], everything(), strict=True):
        assert type(old) is type(new)
        # A later release may draw differently.
        assert hasattr(old, "seed") or old == new
    assert [concept.extent for concept in found["sample"]] == [tuple("abefgi"), tuple("abcdefghi")]
    assert (found["sample"].seed, found["sample"].constraints) == (7, {"min_support": 2})
    assert found["scaling"].transform(PEOPLE) == fcamc.scale(PEOPLE)


def test_a_loaded_sample_can_be_drawn_again(birds):
    wanted = {
        "min_support": 0.25,
        "containing": iter(["flies"]),
        "avoiding": birds.restrict(["dove"]),
    }
    sample = again(birds.sample(2, fcamc.Uniform(), distinct=True, **wanted))
    assert sample.constraints == wanted | {"containing": ["flies"]}
    assert sample == birds.sample(
        2, sample.method, sample.seed, sample.distinct, **sample.constraints
    )
    widths = pd.Series({"age": 20})
    estimate = again(fcamc.IntervalStructure(PEOPLE[["age"]]).estimate_count(max_width=widths))
    assert estimate.constraints["max_width"].equals(widths)


def test_long_bytes_are_not_spelled_out():
    context = Context(np.random.default_rng(0).random((1000, 800)) < 0.5)
    fcamc.save(context, file := io.BytesIO())
    assert len(file.getvalue()) < 1.1 * 1000 * 800 / 8
    assert again(context) == context


def test_a_huge_estimate_keeps_its_digits():
    estimate = Context(tables.cube(80)).estimate_count(1, budget=0.01)
    assert again(estimate) == estimate


def test_a_weight_function_is_recorded_by_name(birds):
    def squared(support, size):
        return support**2

    sample = again(again(birds.sample(9, fcamc.Weighted(squared), seed=1)))
    assert repr(sample.method) == "Weighted(by=squared)"
    with pytest.raises(TypeError, match="only the name of squared was saved"):
        birds.sample(9, sample.method)


def test_labels_keep_their_types():
    paris = ZoneInfo("Europe/Paris")
    labels = [
        *(
            "007",
            "\ud800",
            7,
            -(2**70),
            0.5,
            np.inf,
            True,
            None,
            b"\0",
            Decimal("1.10"),
            (1, ("a",)),
        ),
        *(frozenset([1, "a"]), np.float32(0.1), np.datetime64("2024-01"), dt.date(2024, 1, 2)),
        *(dt.datetime(2024, 1, 2, 3, tzinfo=paris), dt.datetime(2024, 1, 2), dt.timedelta(1, 2, 3)),
        *(
            pd.Timestamp("2024-01-02 00:00:00.000000001", tz="UTC"),
            pd.Timedelta(5, "ns"),
            pd.Interval(1, 2.5),
            pd.Period("2024Q2"),
        ),
    ]
    found = again(Context(np.ones((len(labels), 1)), labels)).objects
    assert [(type(label), label, str(label)) for label in found] == [
        (type(label), label, str(label)) for label in labels
    ]


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (fcamc.PatternStructure([{1}], operator.and_).concepts(), "built on functions"),
        (fcamc.TwoWayPatternStructure(str, str, min, min), "built on functions"),
        (Context([[1]], [Path("a")]), "as it is a .*Path; labels may be"),
    ],
)
def test_what_cannot_be_stored_is_refused_and_nothing_is_lost(tmp_path, value, message):
    (path := tmp_path / "a.fcamc").write_text("old")
    with pytest.raises(TypeError, match=message):
        save(value, path)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


def test_any_damage_is_an_error_or_harmless(birds):
    data = stored(sample := birds.sample(5, fcamc.Coupling(), seed=1))
    flipped = (data[:at] + bytes([data[at] ^ 0x21]) + data[at + 1 :] for at in range(len(data)))
    for damaged in *flipped, *(data[:at] for at in range(0, len(data), 7)):
        try:
            assert load(io.BytesIO(damaged)) == sample
        except ValueError as error:
            assert "is damaged" in str(error)  # noqa: PT017


@pytest.mark.parametrize(
    ("member", "change", "message"),
    [
        (
            "fcamc.json",
            lambda _: json.dumps({"version": 2}),
            "version 2 of the format.*upgrade fcamc",
        ),
        ("value.json", lambda text: text.replace(b"duck", b"dodo"), "checksum"),
    ],
)
def test_a_newer_or_edited_file_is_refused(birds, member, change, message):
    with (
        zipfile.ZipFile(io.BytesIO(stored(birds))) as old,
        zipfile.ZipFile(file := io.BytesIO(), "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    with pytest.raises(ValueError, match=message):
        load(file)
