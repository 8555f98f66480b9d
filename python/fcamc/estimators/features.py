"""Random concepts as features."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from .. import matrices, rules
from ..arguments import flag, whole_number
from ..labels import Selection
from ..methods import Method, Monotonic, Weighted
from ..sample import SamplingError
from ..scaling import Scales
from ..scaling.scales import BINS
from .conventions import RandomState, seed_from, threads_from
from .tabular import TabularEstimator

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_DEFAULT_METHODS = Monotonic(3, p_object=0.2, start="top"), Weighted("support", budget=0.5)


class ConceptFeatures(TransformerMixin, TabularEstimator):  # type: ignore[misc]
    """A column of 0 and 1 for each of some random concepts: whether a row belongs to it.

    ``X`` is as for `JSMClassifier`, but in a table of 0 and 1 only the ones count. Each concept
    is named and matched by a short rule that generates it.

    Parameters
    ----------
    n_concepts : int, default 200
        The number of distinct concepts. There are fewer if the method finds no more.
    method : a method of `Context.sample`, optional
        By default, three steps of `Monotonic` down from the top, as short rules carry over to new
        rows best. If that finds too few, it is ``Weighted("support")``.
    min_support : int or float, default 0.01
        The fewest rows of a concept: an int is their number and a float their share.
    sparse_output : bool, default True
        Whether `transform` gives a ``csr_array`` or a NumPy array.
    scales, missing, bins : optional
        As for `fcamc.Scaling`.
    random_state, n_jobs : optional
        As for `JSMClassifier`.

    Attributes
    ----------
    concepts_ : fcamc.ConceptSet
        The concepts of the training rows, one for each feature.
    scaling_ : fcamc.Scaling or None

    Examples
    --------
    >>> import pandas as pd
    >>> X = pd.DataFrame({"milk": [1, 1, 0, 0], "tea": [1, 0, 1, 0]})
    >>> sorted(ConceptFeatures(random_state=0).fit(X).get_feature_names_out())
    ['milk', 'milk and tea', 'tea']
    """

    def __init__(
        self,
        n_concepts: int = 200,
        method: Method | None = None,
        *,
        min_support: int | float = 0.01,
        sparse_output: bool = True,
        scales: Scales = None,
        missing: Selection = "?",
        bins: int = BINS,
        random_state: RandomState = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_concepts = n_concepts
        self.method = method
        self.min_support = min_support
        self.sparse_output = sparse_output
        self.scales = scales
        self.missing = missing
        self.bins = bins
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64"]
        return tags

    def fit(self, X: Any, y: object = None) -> Self:
        """Draw concepts of `X`."""
        wanted = whole_number("n_concepts", self.n_concepts, least=1)
        flag("sparse_output", self.sparse_output)
        context = self._fit_context(self._fit_input(X), negations=False, min_count=2)
        seed, threads = seed_from(self.random_state), threads_from(self.n_jobs)
        for method in _DEFAULT_METHODS if self.method is None else [self.method]:
            try:
                # One more, because the top is no feature: every row has it.
                drawn = context.sample(
                    wanted + 1, method, seed, True, threads, False, min_support=self.min_support
                ).concepts
                break
            except SamplingError as error:
                drawn = error.sample.concepts
        concepts = drawn[(drawn.supports < context.shape[0]) & (drawn.supports > 0)][:wanted]
        if not len(concepts):
            raise ValueError(
                f"no concept but the top was found with min_support={self.min_support} and "
                f"n_samples={context.shape[0]}"
            )
        self.concepts_ = concepts
        self._rules = matrices.dump(concepts._native.generators(threads))
        return self

    def transform(self, X: Any) -> csr_array[np.float64] | NDArray[np.float64]:
        """A row for each of `X` and a column for each concept."""
        cells, _ = self._cells(X)
        found = cells.matches(matrices.load(self._rules), sys.maxsize, threads_from(self.n_jobs))
        features: csr_array[np.float64] = matrices.to_sparse(found).astype(np.float64)
        return features if self.sparse_output else features.toarray()

    def get_feature_names_out(self, input_features: Sequence[str] | None = None) -> NDArray[Any]:
        """The rule of each concept, such as ``age>=40 and job=vet``."""
        check_is_fitted(self)
        if input_features is not None:
            if len(input_features) != self.n_features_in_:
                raise ValueError(
                    "input_features should have length equal to number of features "
                    f"({self.n_features_in_}), got {len(input_features)}"
                )
            if list(input_features) != list(getattr(self, "feature_names_in_", input_features)):
                raise ValueError("input_features is not equal to feature_names_in_")
        names = self._attribute_names(input_features)
        return np.array(rules.texts(matrices.load(self._rules), names), dtype=object)
