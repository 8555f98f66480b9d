"""The JSM method as a classifier."""

import sys
import warnings
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin
from sklearn.utils import assert_all_finite, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted

from .._core import Matrix
from ..arguments import flag, real_number, whole_number
from ..context import Context
from ..jsm import Hypotheses, explanations, induce
from ..labels import OBJECTS, Selection
from ..scaling import Scales
from .conventions import RandomState, seed_from, threads_from
from .tabular import TabularEstimator


class JSMClassifier(ClassifierMixin, TabularEstimator):  # type: ignore[misc]
    """Predicts by a vote of short rules, each of which generates a concept of one class.

    ``X`` is a frame or an array of mixed columns with gaps, a sparse matrix, or a `Context`.

    Parameters
    ----------
    method : "greedy" or "coupling", default "greedy"
        See `fcamc.induce`. "coupling" is the published procedure: it draws up to half the
        hypotheses from the coupling chain, and abduction adds to them.
    min_support, tolerance, max_hypotheses, covers : optional
        As for `fcamc.induce`. A tolerance of 0 allows no counter-example.
    min_confidence : float, optional
        If given, `predict` abstains where no hypothesis applies, or the best class has less than
        this share of the votes.
    abstain_label : optional
        What `predict` gives then. By default that is -1 if the classes are numbers, and else "?".
    scales, missing, bins : optional
        As for `fcamc.Scaling`.
    negations : bool, optional
        Whether rules may say what a row is not, as in ``odor!=none``. By default they may with
        "greedy". Without them, only the ones count in a table of 0 and 1.
    random_state : int, RandomState or Generator, optional
        An int gives the same model each time, whatever `n_jobs` is.
    n_jobs : int, optional
        The most threads. None is one, and -1 is one for each core.

    Attributes
    ----------
    hypotheses_ : pandas.DataFrame
        The rules, as `fcamc.Hypotheses.to_frame` gives them.
    model_ : fcamc.Hypotheses
        The same, with their concepts.
    scaling_ : fcamc.Scaling or None
    classes_ : ndarray
    fallback_ : ndarray
        The probabilities for a row that has no hypothesis. They follow the training rows that have
        none, or else all training rows.

    Examples
    --------
    >>> X = pd.DataFrame({"odor": ["foul", "foul", "none", "none"], "rings": [1, 2, 1, 2]})
    >>> model = JSMClassifier(random_state=0).fit(X, ["no", "no", "yes", "yes"])
    >>> model.hypotheses_[["class", "rule", "support"]]
      class       rule  support
    0    no  odor=foul        2
    1   yes  odor=none        2
    """

    def __init__(
        self,
        method: Literal["greedy", "coupling"] = "greedy",
        *,
        min_support: int = 2,
        tolerance: float | None = None,
        max_hypotheses: int | None = None,
        covers: int = 40,
        min_confidence: float | None = None,
        abstain_label: Any = None,
        scales: Scales = None,
        missing: Selection = "?",
        bins: int = 32,
        negations: bool | None = None,
        random_state: RandomState = None,
        n_jobs: int | None = None,
    ) -> None:
        self.method = method
        self.min_support = min_support
        self.tolerance = tolerance
        self.max_hypotheses = max_hypotheses
        self.covers = covers
        self.min_confidence = min_confidence
        self.abstain_label = abstain_label
        self.scales = scales
        self.missing = missing
        self.bins = bins
        self.negations = negations
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: ArrayLike) -> Self:
        """Find hypotheses for each class of `y`."""
        negations = self.method == "greedy" if self.negations is None else self.negations
        min_support = whole_number("min_support", self.min_support, least=1)
        X = self._fit_input(X)
        self.classes_, labels = _classes_of(y, X.shape[0])
        self._check_abstention()
        context = self._fit_context(X, flag("negations", negations), min_support, labels)
        if self.scaling_ is None and not self._has_names:
            context = Context._labelled(
                context._native, range(len(labels)), self._attribute_names()
            )
        self.model_ = self._induce(context, labels)
        if not len(self.model_):
            advice = "try a lower min_support, a higher tolerance or more examples"
            warnings.warn(
                f"no hypothesis was found, so all rows get one class; {advice}", stacklevel=2
            )
        self.fallback_ = self._fallback()
        return self

    def _fallback(self) -> NDArray[np.float64]:
        """The shares of the classes in the unexplained examples, and one more example's worth."""
        numbers, threads = self.model_._numbers, threads_from(self.n_jobs)
        cells = self.model_.context._native.matrix(OBJECTS)
        starts, _ = cells.matches(self.model_._rules, 1, threads).to_lists()
        weights = (starts[1:] == starts[:-1]) + 1 / len(numbers)
        return np.asarray(np.bincount(numbers, weights) / weights.sum(), np.float64)

    def _induce(self, context: Context, labels: NDArray[Any]) -> Hypotheses:
        most, threads = self.max_hypotheses, threads_from(self.n_jobs)
        if self.method == "coupling" and most is not None:
            most = -(-whole_number("max_hypotheses", most, least=1) // 2)
        found = induce(
            context,
            labels,
            self.method,
            min_support=self.min_support,
            tolerance=self.tolerance,
            max_hypotheses=most,
            covers=self.covers,
            groups=None if self.scaling_ is None else self.scaling_.sources,
            seed=seed_from(self.random_state),
            threads=threads,
        )
        return (
            found.abduce(self.max_hypotheses, threads=threads)
            if self.method == "coupling"
            else found
        )

    @property
    def hypotheses_(self) -> pd.DataFrame:
        check_is_fitted(self)
        return self.model_.to_frame()

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Each class's share of the votes, or `fallback_` where no hypothesis applies."""
        return self._shares(self._cells(X)[0])[0]

    def predict(self, X: Any) -> NDArray[Any]:
        """The class with the most votes, unless `min_confidence` says to abstain."""
        numbers = self._decide(*self._shares(self._cells(X)[0]))
        return self._outcomes()[numbers]

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of rows that get their class. An abstention is wrong."""
        predicted = self.predict(X)
        is_right = predicted == _classes_of(y, len(predicted))[1]
        return float(
            np.average(
                is_right, weights=None if sample_weight is None else np.asarray(sample_weight)
            )
        )

    def explain(self, X: Any, top: int | None = 3) -> pd.DataFrame:
        """The `top` most reliable hypotheses behind each prediction, or with None all of them.

        Each is one line, with the label of the ``row``, its ``prediction`` and ``confidence``, the
        index of the ``hypothesis`` in `hypotheses_`, its ``rule``, ``support`` and
        ``counter_examples``, and the labels of the training rows that are its ``examples``. A row
        that has no hypothesis for its prediction gets one line without a rule.
        """
        most = sys.maxsize if top is None else whole_number("top", top, least=1)
        (cells, labels), threads = self._cells(X), threads_from(self.n_jobs)
        shares, has_votes = self._shares(cells)
        numbers = self._decide(shares, has_votes)
        rows, positions = explanations.reasons(self.model_, cells, numbers, most, threads)
        about_rows = {
            "row": labels.to_index()[rows],
            "prediction": self._outcomes()[numbers[rows]],
            "confidence": shares.max(axis=1)[rows],
        }
        evidence = explanations.evidence(self.model_, positions, threads).reset_index(drop=True)
        return pd.concat([pd.DataFrame(about_rows), evidence], axis=1)

    def _shares(self, cells: Matrix) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        votes = self.model_._votes(cells, threads_from(self.n_jobs))
        has_votes = votes.sum(axis=1) > 0
        votes[~has_votes] = self.fallback_
        return votes / votes.sum(axis=1, keepdims=True), has_votes

    def _decide(
        self, shares: NDArray[np.float64], has_votes: NDArray[np.bool_]
    ) -> NDArray[np.intp]:
        """Positions in `_outcomes`."""
        numbers: NDArray[np.intp] = shares.argmax(axis=1)
        if self.min_confidence is not None:
            numbers[~has_votes | (shares.max(axis=1) < self.min_confidence)] = -1
        return numbers

    def _outcomes(self) -> NDArray[Any]:
        """The classes and then, if it may abstain, the label for that."""
        if self.min_confidence is None:
            return self.classes_
        self._check_abstention()
        label = self._abstention()
        kinds = {np.array(label).dtype.kind, np.array(self.classes_.tolist()).dtype.kind}
        return np.array(
            [*self.classes_.tolist(), label],
            None if kinds <= set("if") or len(kinds) == 1 else object,
        )

    def _abstention(self) -> Any:
        default = "?" if isinstance(self.classes_[0], str | np.bool_) else -1
        return default if self.abstain_label is None else self.abstain_label

    def _check_abstention(self) -> None:
        if self.min_confidence is None:
            return
        if not 0 <= real_number("min_confidence", self.min_confidence) <= 1:
            raise ValueError(f"min_confidence must be from 0 to 1, not {self.min_confidence}")
        if self._abstention() in self.classes_.tolist():
            raise ValueError(f"{self._abstention()!r} is a class, so pass another abstain_label")


def _classes_of(y: Any, rows: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The sorted classes, and `y` as an array."""
    if y is None:
        raise ValueError("JSMClassifier requires y to be passed, but the target y is None")
    labels = column_or_1d(np.asarray(y), warn=True)
    if len(labels) != rows:
        raise ValueError(f"X has {rows:,} rows, but y has {len(labels):,}")
    if pd.isna(labels).any():
        raise ValueError(f"y contains NaN, first in row {pd.isna(labels).argmax()}; drop such rows")
    # The distinct labels tell all that is checked, and sorting a million strings takes seconds.
    classes = pd.unique(labels)
    assert_all_finite(classes, input_name="y")
    check_classification_targets(classes.repeat(2))
    return np.sort(classes), labels
