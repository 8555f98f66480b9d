import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.datasets import load_iris, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from fcamc import Context, Uniform, cluster_by_width
from fcamc.estimators import ConceptFeatures, IntervalClustering, JSMClassifier


def loans(rows=400, seed=0):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "age": random.integers(20, 40, rows),
            "job": random.choice(["cook", "nurse", "vet", "?"], rows),
            "owner": random.random(rows) < 0.5,
            "noise": np.where(random.random(rows) < 0.1, np.nan, random.random(rows)),
        },
        index=[f"r{row}" for row in range(rows)],
    )
    return table, np.where(table.age < 25, "young", np.where(table.owner, "yes", "no"))


@pytest.mark.filterwarnings("ignore:no hypothesis was found")
@parametrize_with_checks(
    [
        JSMClassifier(),
        JSMClassifier("coupling", max_hypotheses=60),
        ConceptFeatures(20),
        IntervalClustering(),
    ]
)
def test_the_conventions_of_scikit_learn(estimator, check):
    check(estimator)


@pytest.mark.parametrize("method", ["greedy", "coupling"])
def test_a_raw_table_is_learnt(method):
    (X, y), (new, truth) = loans(), loans(seed=1)
    model = JSMClassifier(method, random_state=0).fit(X, y)
    assert model.score(new, truth) > 0.97
    assert model.hypotheses_.columns.tolist() == [
        "class",
        "rule",
        "support",
        "counter_examples",
        "weight",
    ]


def test_the_best_rules_are_the_causes():
    best = JSMClassifier(random_state=0).fit(*loans()).hypotheses_.groupby("class").rule.first()
    assert best.tolist() == ["age>=25 and owner=False", "age>=25 and owner=True", "age<=24"]


def test_containers_order_threads_and_pickles_change_nothing():
    (X, y), (new, _) = loans(), loans(seed=1)
    model = JSMClassifier(random_state=0).fit(X, y)
    expected = model.predict_proba(new)
    as_polars = lambda frame: pl.DataFrame(frame.to_dict("list"))  # noqa: E731
    for other in (
        model.predict_proba(new[new.columns[::-1]].assign(extra=1)),
        pickle.loads(pickle.dumps(model)).predict_proba(new),
        JSMClassifier(random_state=0, n_jobs=-1).fit(as_polars(X), y).predict_proba(as_polars(new)),
        JSMClassifier(random_state=0).fit(X.to_numpy().tolist(), y).predict_proba(new.to_numpy()),
    ):
        assert np.array_equal(other, expected)


def test_identifiers_and_unseen_categories_do_no_harm():
    (X, y), (new, truth) = loans(3000), loans(seed=1)
    with pytest.warns(UserWarning, match="column 'index' is mostly ignored"):
        model = JSMClassifier(random_state=0).fit(X.reset_index(), y)
    assert "index" not in model.scaling_.sources
    assert model.score(new.reset_index().assign(job="pilot"), truth) > 0.99


def test_explanations_hold_for_the_row_and_for_the_examples():
    (X, y), (new, _) = loans(), loans(30, seed=1)
    y[::9] = "yes"
    model = JSMClassifier(random_state=0).fit(X, y)
    old, rows, lines = *map(model.scaling_.transform, (X, new)), model.explain(new, top=None)
    predicted, hypotheses = pd.Series(model.predict(new), new.index), model.hypotheses_
    for label, reasons in lines.groupby("row"):
        own = hypotheses[hypotheses["class"] == predicted[label]]
        attributes = set(rows.intent(label))
        applying = [at for at in own.index if attributes.issuperset(model.model_.rules[at])]
        assert reasons.hypothesis.tolist() == applying
        assert set(reasons.prediction) == {predicted[label]}
    for line in lines.drop_duplicates("hypothesis").itertuples():
        extent = pd.Series(y, X.index)[list(old.extent(line.rule.split(" and ")))]
        assert line.examples == tuple(extent.index[extent == line.prediction])
        assert (line.support, line.support + line.counter_examples) == (
            len(line.examples),
            len(extent),
        )
    pd.testing.assert_frame_equal(
        model.explain(new, 2), lines.groupby("row").head(2).reset_index(drop=True)
    )


@pytest.mark.parametrize(
    ("classes", "label", "expected"),
    [
        ("aabbb", None, ["a", "?"]),
        ([1, 1, 2, 2, 2], None, [1, -1]),
        ([1, 1, 2, 2, 2], "none", [1, "none"]),
    ],
)
def test_it_abstains_only_if_asked(classes, label, expected):
    X, new = [["x"], ["x"], ["y"], ["y"], ["y"]], [["x"], ["z"]]
    model = JSMClassifier(abstain_label=label).fit(X, list(classes))
    assert model.predict(new).tolist() == [classes[0], classes[-1]]
    assert np.allclose(model.predict_proba(new), [[1, 0], [0.4, 0.6]])
    assert model.set_params(min_confidence=0).predict(new).tolist() == expected
    assert model.score(new, list(classes[:2])) == 0.5
    assert model.explain(new).rule.isna().tolist() == [False, True]


def test_a_rare_class_in_a_tail_and_many_classes_in_one_column():
    X = np.random.default_rng(0).random((10_000, 3))
    rare = JSMClassifier(random_state=0).fit(
        X[::2], (y := (X[:, :2] > [0.99, 0.2]).all(axis=1))[::2]
    )
    assert rare.predict(X[1::2])[y[1::2]].mean() > 0.8
    many = JSMClassifier(random_state=0).fit(X[::2], (y := (100 * X[:, 0]).astype(int))[::2])
    assert many.score(X[1::2], y[1::2]) > 0.95


def test_a_value_between_two_classes_joins_the_nearer():
    model = JSMClassifier().fit([[1], [2], [3], [100], [101]], [0, 0, 0, 1, 1])
    assert model.predict([[40], [60]]).tolist() == [0, 1]


def test_a_class_that_a_gap_marks_is_the_fallback():
    X, y = np.r_[np.arange(30), [np.nan] * 10][:, None], np.arange(40) >= 30
    assert JSMClassifier(random_state=0).fit(X, y).score(X, y) == 1


def test_finding_nothing_warns():
    with pytest.warns(UserWarning, match="no hypothesis was found"):
        JSMClassifier().fit([[1], [2]], [0, 1])


def test_features_of_flags_take_gaps_and_counts_later():
    features = ConceptFeatures(random_state=0).fit([[1], [0]])
    assert features.transform([[2], [np.nan], [0]]).toarray().tolist() == [[1], [0], [0]]


def test_abstention_raises_the_accuracy_of_the_rest():
    X, new, y, truth = train_test_split(*load_iris(return_X_y=True), test_size=0.7, random_state=0)
    model = JSMClassifier(random_state=0).fit(X, y)
    plain, sure = model.score(new, truth), model.set_params(min_confidence=0.95).predict(new)
    assert 0.5 < np.mean(sure >= 0) < 1
    assert np.mean(sure[sure >= 0] == truth[sure >= 0]) > plain


def test_attributes_are_taken_as_they_are():
    context = Context.from_transactions([list("ACDE"), list("BE"), list("ACD"), list("BD")])
    for X, rule in (context, "E"), (context.to_frame(), "E"), (context.to_sparse(), "col4"):
        model = JSMClassifier(negations=False).fit(X, [1, 1, 0, 0])
        assert model.hypotheses_.rule.tolist() == [rule]
        assert model.predict(X).tolist() == [1, 1, 0, 0]
    new = Context.from_transactions([list("ACE"), list("Z")])
    assert JSMClassifier().fit(context, [1, 1, 0, 0]).predict(new).tolist() == [1, 0]


def test_sparse_numbers_keep_their_size():
    X, y = load_iris(return_X_y=True)
    dense, thin = (
        JSMClassifier(random_state=0).fit(table, y) for table in (X, sparse.csr_array(X))
    )
    assert dense.model_ == thin.model_
    with pytest.raises(ValueError, match="pass `X > 0`"):
        JSMClassifier().fit(2.5 * sparse.eye(100_000), np.arange(100_000) % 2)


def test_grid_search_over_a_pipeline():
    X, y = loans()
    grid = {"jsmclassifier__tolerance": [None, 0.6], "jsmclassifier__covers": [5]}
    search = GridSearchCV(make_pipeline(JSMClassifier(random_state=0)), grid, cv=3).fit(X, y)
    assert search.best_params_["jsmclassifier__tolerance"] is None
    assert search.best_score_ > 0.97


def test_wine_is_told_apart():
    assert cross_val_score(JSMClassifier(random_state=0), *load_wine(return_X_y=True)).mean() > 0.95


@pytest.mark.parametrize("most", [None, 120])
def test_half_of_mushroom_is_enough(data, most):
    table = pd.read_csv(data / "tables" / "mushroom.csv")
    X, new, y, truth = train_test_split(table, table.pop("type"), test_size=0.5, random_state=0)
    model = JSMClassifier(max_hypotheses=most, random_state=0).fit(X, y)
    assert model.score(new, truth) >= 0.999
    assert not model.hypotheses_.counter_examples.any()


@pytest.mark.parametrize("method", [None, Uniform()])
def test_features_are_extents_and_their_names_are_true(method):
    (X, _), (new, _) = loans(), loans(seed=1)
    features = ConceptFeatures(50, method, min_support=20, bins=4, random_state=0).fit(X)
    assert np.array_equal(features.transform(X).toarray(), features.concepts_.extents().toarray().T)
    assert len(set(features.concepts_)) == 50
    assert features.concepts_.supports.min() >= 20
    rows = features.scaling_.transform(new).to_frame()
    expected = [rows[name.split(" and ")].all(axis=1) for name in features.get_feature_names_out()]
    assert np.array_equal(features.transform(new).toarray().T, expected)


def test_features_let_a_linear_model_see_interactions():
    X = np.random.default_rng(0).choice(list("abc"), (600, 3))
    pipeline = make_pipeline(ConceptFeatures(random_state=0), LogisticRegression())
    search = GridSearchCV(pipeline, {"conceptfeatures__n_concepts": [3, 100]}, cv=3)
    assert search.fit(X, X[:, 0] == X[:, 1]).best_score_ > 0.99


def test_feature_names_follow_a_pipeline():
    X = pd.DataFrame({"size": [1.0, 1.0, 3.0, 3.0]})
    pipeline = make_pipeline(StandardScaler(), ConceptFeatures(sparse_output=False, random_state=0))
    frame = pipeline.set_output(transform="pandas").fit_transform(X)
    assert (
        sorted(frame.columns) == sorted(pipeline.get_feature_names_out()) == ["size<=-1", "size>=1"]
    )


def test_a_new_row_goes_to_the_box_that_it_overshoots_least():
    known, new = np.random.default_rng(0).random((2, 300, 9))
    widths = np.linspace(0.4, 0.8, 9)
    model = IntervalClustering(widths).fit(known)
    lows, highs = model.bounds_.transpose(2, 0, 1)
    gaps = [(np.maximum(lows - row, row - highs) / widths).max(axis=1, initial=0) for row in new]
    assert np.array_equal(model.predict(new), np.argmin(gaps, axis=1))


def test_interval_clustering_is_clustering_by_width():
    X = np.random.default_rng(0).random((2000, 3))
    model = IntervalClustering(0.3, n_jobs=2).fit(X)
    assert np.array_equal(model.labels_, cluster_by_width(X, 0.3).labels)
    assert np.array_equal(model.predict(X), model.labels_)
    named = IntervalClustering({"a": 1}).fit(pd.DataFrame({"a": [0, 1, 9], "b": [0, 50, 0]}))
    assert named.predict(pd.DataFrame({"a": [3, 7], "b": 0})).tolist() == [0, 1]


@pytest.mark.parametrize(
    ("options", "y", "message"),
    [
        ({}, ["a", None], "y contains NaN, first in row 1"),
        ({}, [1], "X has 2 rows, but y has 1"),
        ({"n_jobs": 0}, [0, 1], "n_jobs must not be 0"),
        ({"min_confidence": 2}, [0, 1], "from 0 to 1"),
        ({"min_confidence": 0}, [-1, 1], "pass another abstain_label"),
    ],
)
def test_bad_arguments_name_their_cause(options, y, message):
    with pytest.raises(ValueError, match=message):
        JSMClassifier(**options).fit([[1], [2]], y)


def test_without_scikit_learn_the_error_says_how_to_get_it():
    code = "import sys; sys.modules['sklearn'] = None; import fcamc.estimators"
    stderr = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "pip install 'fcamc[sklearn]'" in stderr
