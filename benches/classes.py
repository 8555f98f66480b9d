"""Compares `JSMClassifier` with a decision tree and a random forest, all on default settings.

The peers get a ready array of one-hot floats. `JSMClassifier` gets the frame, and pays to scale it.
"""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn import datasets as bundled
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import RepeatedStratifiedKFold, train_test_split
from sklearn.tree import DecisionTreeClassifier

import datasets
from fcamc.estimators import JSMClassifier
from report import print_header, print_row, summary, timed

TABLES = (
    *("adult", "breast-cancer-wisconsin", "car", "iris", "kr-vs-kp", "mushroom", "seeds"),
    *("tic-tac-toe", "votes", "winequality-red", "zoo"),
)
Labelled = tuple[pd.DataFrame, NDArray[Any]]


def tables() -> Iterator[tuple[str, Labelled]]:
    for name in TABLES:
        yield name, datasets.labelled(name)
    for name in "breast_cancer", "digits", "wine":
        table, classes = getattr(bundled, f"load_{name}")(return_X_y=True, as_frame=True)
        yield f"sklearn {name}", (table, classes.to_numpy())


def trial(model: Any, X: Any, y: NDArray[Any], train: Any, test: Any) -> tuple[float, float, float]:
    """The accuracy in percent, and the seconds for `fit` and for `predict`."""
    old, new, started = X.take(train, axis=0), X.take(test, axis=0), perf_counter()
    model.fit(old, y[train])
    fitting = perf_counter() - started
    predicting, predicted = timed(partial(model.predict, new))
    return 100 * np.mean(predicted == y[test]), fitting, predicting


def contest(table: pd.DataFrame, classes: NDArray[Any], splits: Any) -> NDArray[np.float64]:
    """The means of `trial`, with a row each for ours, the forest and the tree."""
    one_hot = pd.get_dummies(table).to_numpy(np.float32)
    models = (
        (JSMClassifier, table),
        (RandomForestClassifier, one_hot),
        (DecisionTreeClassifier, one_hot),
    )
    results = [
        [trial(model(random_state=0), X, classes, *split) for model, X in models]
        for split in splits
    ]
    return np.asarray(np.mean(results, axis=0))


HEADINGS = "JSM, %", "Forest, %", "Tree, %", "`fit`, ms", "Ratio", "`predict`, ms", "Ratio"


def print_contest(name: str, results: NDArray[np.float64]) -> None:
    ours, forest, _ = results
    times = (f"{1000 * ours[at]:,.1f} | **{forest[at] / ours[at]:.1f}**" for at in (1, 2))
    print_row(name, *(f"{accuracy:.1f}" for accuracy in results[:, 0]), *times)


def cross_validated() -> None:
    print_header("Table", *HEADINGS)
    results = []
    for name, (table, classes) in tables():
        folds = RepeatedStratifiedKFold(
            n_splits=4, n_repeats=5 if len(table) < 2000 else 1, random_state=0
        )
        splits = folds.split(table, classes)
        results.append(contest(table, classes, splits))
        print_contest(name, results[-1])
    fit, predict = (summary([each[1, at] / each[0, at] for each in results]) for at in (1, 2))
    means = (f"{accuracy:.2f}" for accuracy in np.mean(results, axis=0)[:, 0])
    print_row("Mean", *means, "", fit, "", predict)


def on_mushroom() -> None:
    print_header("Settings", *(f"Split {seed}" for seed in range(5)), "Median", "Hypotheses")
    table, classes = datasets.labelled("mushroom")
    halves = [train_test_split(table, classes, test_size=0.5, random_state=s) for s in range(5)]
    settings: dict[str, Any]
    for settings in (
        {},
        {"max_hypotheses": 120},
        {"method": "coupling"},
        {"method": "coupling", "max_hypotheses": 120},
    ):
        scores, sizes = [], []
        for old, new, known, truth in halves:
            model = JSMClassifier(**settings, random_state=0).fit(old, known)
            scores.append(100 * model.score(new, truth))
            sizes.append(len(model.model_))
        shown = ", ".join(f"`{name}={value!r}`" for name, value in settings.items()) or "default"
        print_row(shown, *(f"{s:.2f}" for s in [*scores, median(scores)]), f"{median(sizes):,}")


def at_scale() -> None:
    print_header("Rows to fit, and to predict", *HEADINGS)
    for rows in 2_000, 20_000, 200_000:
        cells, classes = bundled.make_classification(
            2 * rows, 20, n_informative=8, n_classes=3, flip_y=0.05, random_state=0
        )
        halves = np.arange(2 * rows).reshape(1, 2, rows)
        print_contest(f"{rows:,}", contest(pd.DataFrame(cells), classes, halves))


SECTIONS: dict[str, Callable[[], None]] = {
    "classes": cross_validated,
    "classes-mushroom": on_mushroom,
    "classes-scale": at_scale,
}
