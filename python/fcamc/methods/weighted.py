"""The methods whose law a weight gives: they search the lattice instead of walking through it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from ..arguments import BUDGET, work_in
from ..progress import Progress
from .method import Method, Outcome

if TYPE_CHECKING:
    from ..concept_set import ConceptSet
    from ..structure import Structure

type Floats = NDArray[np.float64]
type Weigh = Callable[[_core.ConceptSet], Floats]


@dataclass(frozen=True, repr=False)
class ByWeight(Method):
    """A method that searches the lattice. A subclass says what each concept weighs."""

    _: KW_ONLY
    budget: float = BUDGET

    def __post_init__(self) -> None:
        work_in(self.budget)

    def _weigh(self, structure: Structure[Any]) -> Weigh | None:
        """A function from a batch of concepts to their weights, or None if all weigh the same."""
        return None

    def _draw(
        self, structure: Structure[Any], request: _core.Request, show: bool | None
    ) -> Outcome:
        weigh, work = self._weigh(structure), work_in(self.budget)
        with Progress(None, "concepts", show) as report:
            return request.by_weight(structure._native, weigh, work, report)


@dataclass(frozen=True, repr=False)
class Uniform(ByWeight):
    """Every concept that meets the constraints is equally likely.

    Parameters
    ----------
    budget : float, default 3
        The draws are exact if going through all concepts takes no more than about so many seconds
        of one core, for each 50,000 draws. Otherwise they come from thinned searches, which get as
        much work, and the sample says what it is worth. Work is counted, not timed.

    Examples
    --------
    >>> sample = Context([[1, 0], [0, 0]]).sample(3000, Uniform(), seed=1)
    >>> sample.exact, (sample.counts / 3000).round(1).tolist()
    (True, [0.3, 0.3, 0.3])
    """


@dataclass(frozen=True, repr=False)
class Weighted(ByWeight):
    """The chance of a concept is in proportion to its weight.

    Parameters
    ----------
    by : "support", "area" or callable
        The area is the support times the size of the intent. A function gets those two as arrays
        of floats, and returns finite weights that are not negative. A pattern has NaN as its size.
    budget : float, default 3
        As for `Uniform`.

    Examples
    --------
    >>> ctx = Context([[1, 0], [0, 0]])
    >>> {c.support for c in ctx.sample(100, Weighted(lambda support, size: support**2), seed=1)}
    {1, 2}
    """

    by: Literal["support", "area"] | Callable[[Floats, Floats], ArrayLike]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (callable(self.by) or (isinstance(self.by, str) and self.by in ("support", "area"))):
            error = ValueError if isinstance(self.by, str) else TypeError
            raise error(f"by must be 'support', 'area' or a function, not {self.by!r}")

    def _weigh(self, structure: Structure[Any]) -> Weigh:
        if self.by == "area" and not _has_sizes(structure):
            raise TypeError(f"a pattern has no size, so {self} has no meaning for {structure}")
        return lambda native: self._weights(structure._concept_set(native))

    def _weights(self, concepts: ConceptSet[Any]) -> Floats:
        supports = concepts.supports.astype(np.float64)
        if isinstance(self.by, str):
            return supports * concepts.intent_sizes if self.by == "area" else supports
        has_sizes = _has_sizes(concepts.context)
        sizes = np.full(len(concepts), concepts.intent_sizes if has_sizes else np.nan, np.float64)
        return (
            _checked(self.by(supports.copy(), sizes.copy()), supports, sizes)
            if len(sizes)
            else sizes
        )


def _has_sizes(structure: Structure[Any]) -> bool:
    return "min_intent" in structure._CONSTRAINTS


def _checked(returned: ArrayLike, supports: Floats, sizes: Floats) -> Floats:
    given = np.asarray(returned)
    if given.dtype.kind not in "biuf" or given.shape not in ((), supports.shape):
        raise TypeError(
            f"by must return a number for each of {len(supports)} concepts, not an array of "
            f"{given.dtype} with shape {given.shape}"
        )
    weights = np.full(len(supports), given, np.float64)
    if not (is_valid := np.isfinite(weights) & (weights >= 0)).all():
        at = is_valid.argmin()
        raise ValueError(
            f"a weight must be finite and not negative, but by({supports[at]}, {sizes[at]}) "
            f"is {weights[at]}"
        )
    return weights
