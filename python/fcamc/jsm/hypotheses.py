"""Hypotheses, and the predictions that follow from them."""

from __future__ import annotations

import sys
from collections.abc import Hashable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core, display, matrices, rules
from ..arguments import position_in, thread_count
from ..concept import Concept
from ..context import Context
from ..frozen import Frozen, read_only
from ..labels import ATTRIBUTES, OBJECTS, Labels
from .settings import Settings, limit

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array


class Figures(NamedTuple):
    classes: NDArray[np.uint32]
    supports: NDArray[np.uint32]
    counter_examples: NDArray[np.uint32]
    weights: NDArray[np.uint32]


class Hypotheses(Frozen):
    """The result of `induce`: class by class, the most reliable first.

    Each is a concept of the examples of its class, and is matched by a short rule that generates
    it. Two rules may generate the same concept, and yet differ on new objects.

    Attributes
    ----------
    context : Context
        The examples.
    classes : tuple
        The labels of the classes, sorted.
    """

    context: Context
    classes: tuple[Hashable, ...]
    #: For each object, its position in `classes`.
    _numbers: NDArray[np.uint32]
    _settings: Settings
    _native: _core.Hypotheses

    def __init__(
        self,
        context: Context,
        classes: tuple[Hashable, ...],
        numbers: NDArray[np.uint32],
        settings: Settings,
        native: _core.Hypotheses,
    ) -> None:
        vars(self).update(
            context=context, classes=classes, _numbers=numbers, _settings=settings, _native=native
        )

    @property
    def seed(self) -> int:
        """What gives the same hypotheses again."""
        return self._settings.seed

    @cached_property
    def rules(self) -> tuple[tuple[Hashable, ...], ...]:
        """The attributes of each rule."""
        return tuple(self._rules.to_tuples(self.context.attributes))

    @cached_property
    def _rules(self) -> _core.Matrix:
        return self._native.rules()

    @cached_property
    def _figures(self) -> Figures:
        return Figures(*read_only(self._native.figures().reshape(-1, 4).T.copy()))

    def to_frame(self) -> pd.DataFrame:
        """A row for each: ``class``, ``rule``, ``support``, ``counter_examples`` and ``weight``.

        The weight is its number of votes, which is how often it was found.
        """
        return self._frame.copy()

    @cached_property
    def _frame(self) -> pd.DataFrame:
        import pandas as pd

        classes, *counts = np.array(self._figures, np.int64)
        labels = Labels(OBJECTS, len(self.classes), self.classes).to_index()
        texts = pd.Series(rules.texts(self._rules, self.context.attributes), dtype=str)
        columns = dict(zip(("support", "counter_examples", "weight"), counts, strict=True))
        return pd.DataFrame({"class": labels[classes], "rule": texts, **columns})

    def concept(self, index: int) -> Concept:
        """Hypothesis `index` as a concept of the examples of its class, with its whole intent."""
        at = np.array([position_in(len(self), index, "hypotheses")], np.uint32)
        examples = self._examples_by_class[self._figures.classes[at[0]]]
        _, rule = self._rules.select(at).to_lists()
        return Concept(examples, examples._native.concept(ATTRIBUTES, rule.tolist()))

    @cached_property
    def _examples_by_class(self) -> list[Context]:
        everything = np.arange(self.context.shape[1], dtype=np.uint32)
        each = (np.flatnonzero(self._numbers == number) for number in range(len(self.classes)))
        return [self.context._part(objects.astype(np.uint32), everything) for objects in each]

    def abduce(
        self, max_hypotheses: int | None = None, *, threads: int | None = None
    ) -> Hypotheses:
        """These, and the joins of each unexplained example with them that are hypotheses too.

        `max_hypotheses` is the most for each class in all; by default, 1,000 or twice as many as
        the class with the most has now. Without a tolerance, the new ones are strict.
        """
        default = max(1000, 2 * int(np.bincount(self._figures.classes).max(initial=0)))
        settings = self._settings._replace(most=limit(max_hypotheses, default))
        examples = _core.Examples(self.context._native, self._numbers)
        native = examples.abduce(self._native, settings, thread_count(threads))
        return Hypotheses(self.context, self.classes, self._numbers, self._settings, native)

    def matches(self, objects: Context, *, threads: int | None = None) -> csr_array[np.bool_]:
        """A row for each of `objects` and a column for each hypothesis, true where it applies."""
        found = self._cells_of(objects).matches(self._rules, sys.maxsize, thread_count(threads))
        return matrices.to_sparse(found)

    def votes(self, objects: Context, *, threads: int | None = None) -> NDArray[np.float64]:
        """A row for each of `objects` and a column for each class.

        Each hypothesis that an object has shares out its weight as its examples and
        counter-examples fall into classes.
        """
        return self._votes(self._cells_of(objects), thread_count(threads))

    def _votes(self, cells: _core.Matrix, threads: int | None) -> NDArray[np.float64]:
        return self._native.votes(cells, threads).reshape(-1, len(self.classes))

    def predict(self, objects: Context, *, threads: int | None = None) -> list[Hashable]:
        """For each of `objects`, the class with the most votes, or None if no class has.

        Examples
        --------
        >>> ctx = Context.from_transactions([list("ACDE"), list("BE"), list("ACD"), list("BD")])
        >>> induce(ctx, list("++--")).predict(Context.from_transactions([list("ACE"), list("BD")]))
        ['+', None]
        """
        votes = self.votes(objects, threads=threads)
        most = votes.max(axis=1, keepdims=True)
        is_decided = ((votes == most) & (most > 0)).sum(axis=1) == 1
        return list(
            map((*self.classes, None).__getitem__, np.where(is_decided, votes.argmax(1), -1))
        )

    def _cells_of(self, objects: Context) -> _core.Matrix:
        if not isinstance(objects, Context):
            raise TypeError(f"expected a Context of objects, not a {type(objects).__name__}")
        return objects._over(self.context._labels[ATTRIBUTES]).matrix(OBJECTS)

    def __len__(self) -> int:
        return len(self._figures.classes)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hypotheses):
            return NotImplemented
        return (
            (self.context, self.classes, self.rules) == (other.context, other.classes, other.rules)
            and np.array_equal(self._numbers, other._numbers)
            and np.array_equal(self._figures, other._figures)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        found = matrices.dump(self._rules), self._figures.classes, self._figures.weights
        return _unpickle, (self.context, self.classes, self._numbers, tuple(self._settings), *found)

    def __repr__(self) -> str:
        examples = display.counted(len(self._numbers), "example")
        return f"<Hypotheses: {len(self):,} for {len(self.classes):,} classes, from {examples}>"

    def _repr_html_(self) -> str:
        frame = self.to_frame().groupby("class", sort=False).head(5).head(display.MOST_LINES)
        return display.html_table(repr(self)[1:-1], ("", *frame.columns), frame.itertuples())


def _unpickle(
    context: Context,
    classes: tuple[Hashable, ...],
    numbers: NDArray[np.uint32],
    settings: tuple[Any, ...],
    dumped: tuple[Any, ...],
    *classes_and_weights: NDArray[np.uint32],
) -> Hypotheses:
    examples = _core.Examples(context._native, numbers)
    native = examples.hypotheses(matrices.load(dumped), *classes_and_weights)
    return Hypotheses(context, classes, numbers, Settings(*settings), native)
