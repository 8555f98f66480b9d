"""The estimators, beside those of scikit-learn that do a like job. All have one thread."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier, RandomTreesEmbedding
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from fcamc.estimators import ConceptFeatures, IntervalClustering, JSMClassifier

from .inputs import Input
from .jobs import Job


def jobs(data: Input) -> Iterator[Job]:
    warnings.simplefilter("ignore")
    rows = 2_000 * data.times
    table, classes = data.mixed[:rows], data.classes[:rows]
    ours, forest = JSMClassifier(random_state=0), _encoded(RandomForestClassifier(random_state=0))
    yield Job(
        "`JSMClassifier.fit`", lambda: ours.fit(table, classes), lambda: forest.fit(table, classes)
    )
    yield Job("`predict`", lambda: len(ours.predict(table)), lambda: len(forest.predict(table)))
    some = table[: rows // 10]
    yield Job(
        "`explain`",
        lambda: ours.explain(some),
        lambda: forest[-1].decision_path(forest[:-1].transform(some)),
    )
    features = ConceptFeatures(random_state=0)
    trees = _encoded(RandomTreesEmbedding(25, max_depth=3, random_state=0))
    yield Job("`ConceptFeatures.fit`", lambda: features.fit(table), lambda: trees.fit(table))
    yield Job("`transform`", lambda: features.transform(table), lambda: trees.transform(table))
    yield from _clustering(data.points)


def _encoded(estimator: Any) -> Any:
    text = OneHotEncoder(sparse_output=False), make_column_selector(dtype_exclude="number")
    return make_pipeline(make_column_transformer(text, remainder="passthrough"), estimator)


def _clustering(points: Any) -> Iterator[Job]:
    boxes = IntervalClustering(0.6)
    linkage = AgglomerativeClustering(
        None, metric="chebyshev", linkage="complete", distance_threshold=0.6
    )
    yield Job("`IntervalClustering.fit`", lambda: boxes.fit(points), lambda: linkage.fit(points))

    def nearest() -> Any:
        lows, highs = boxes.bounds_.transpose(2, 0, 1).copy()
        gaps = (np.maximum(lows - row, row - highs).max(axis=1, initial=0) for row in points)
        return np.array([gap.argmin() for gap in gaps])

    yield Job("`IntervalClustering.predict`", lambda: boxes.predict(points), nearest)
