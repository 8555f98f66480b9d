"""The result of drawing concepts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import display, frames
from .arguments import position_in
from .concept import COLUMNS, BaseConcept
from .concept_set import ConceptSet
from .constraints import Constraints
from .frozen import ArrayRecord
from .methods import Method, Outcome

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

    from .structure import Structure


class SamplingError(ValueError):
    """A request that cannot be met: too few concepts qualify, or a chain meets them too seldom.

    Attributes
    ----------
    acceptance_rate : float
        The share of a chain's attempts that gave a wanted concept, or of `n` that a search found.
    sample : Sample
        What was drawn until then.
    """

    __module__ = "fcamc"

    def __init__(self, message: str, acceptance_rate: float, sample: Sample[Any]) -> None:
        super().__init__(message, acceptance_rate, sample)
        self.acceptance_rate, self.sample = acceptance_rate, sample

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True, repr=False, eq=False)
class Sample[ConceptT: BaseConcept](ArrayRecord):
    """Random concepts. Its length, indexing, iteration and frame go by draw.

    Attributes
    ----------
    concepts : ConceptSet
        The distinct concepts, in the order in which they were first drawn.
    counts : ndarray
        How often each of `concepts` was drawn.
    draws : ndarray
        For each draw, its index in `concepts`.
    steps : ndarray or None
        For each draw of a chain, the number of steps that it took.
    method, seed, distinct, constraints
        What gives the same draws again.
    exact : bool
        Whether the draws are independent and follow the method's law. For chains they do.
    """

    concepts: ConceptSet[ConceptT]
    counts: NDArray[np.int64]
    draws: NDArray[np.int32]
    steps: NDArray[np.int64] | None
    method: Method
    seed: int
    exact: bool
    _effective_size: float | None
    distinct: bool

    @classmethod
    def _of(
        cls,
        structure: Structure[ConceptT],
        outcome: Outcome,
        method: Method,
        seed: int,
        distinct: bool,
        constraints: Constraints,
    ) -> Sample[ConceptT]:
        (concepts, counts, draws, steps, size), shortfall = outcome
        arrays = (
            counts.view(np.int64),
            draws.view(np.int32),
            steps if steps is None else steps.view(np.int64),
        )
        drawn = structure._concept_set(concepts)._meeting(constraints)
        sample = cls(drawn, *arrays, method, seed, size is None, size, distinct)
        if shortfall is not None:
            raise SamplingError(*shortfall, sample)
        return sample

    @property
    def constraints(self) -> Constraints:
        return self.concepts.constraints

    @property
    def effective_size(self) -> float:
        """About how many exact draws these are worth. For an exact sample, that is its length."""
        return len(self) if self._effective_size is None else self._effective_size

    @property
    def trivial_share(self) -> float:
        """The share of draws that are the top or the bottom concept."""
        encoded = self.concepts.context._native
        # No other concept has as few members on one side as an end does, or as many.
        ends = [encoded.size(end, encoded.narrow) for end in (encoded.top(), encoded.bottom())]
        is_end = np.isin(self.concepts._native.sizes(encoded.narrow), ends)
        return int(self.counts[is_end].sum()) / max(len(self), 1)

    def to_frame(self, extents: bool = False) -> pd.DataFrame:
        """A row for each draw: as in `ConceptSet.to_frame`, plus any ``steps`` and ``concept``.

        ``concept`` is the index in `concepts`.
        """
        frame = self.concepts.to_frame(extents).take(self.draws).reset_index(drop=True)
        steps = {} if self.steps is None else {"steps": self.steps.copy()}
        return frames.extended(frame, **steps, concept=self.draws.copy())

    def plot(
        self,
        kind: Literal["supports", "distinct", "steps", "lattice"] = "supports",
        *,
        ax: Axes | None = None,
    ) -> Axes:
        """Draw on `ax`, or on new axes, and return them. It needs the ``plot`` extra.

        The kinds are a histogram of the "supports" or of the "steps" of the draws, the number of
        "distinct" concepts against that of draws, and the "lattice" of the distinct concepts.
        """
        from .plots import samples

        return samples.plot(self, kind, ax)

    def __len__(self) -> int:
        return len(self.draws)

    def __iter__(self) -> Iterator[ConceptT]:
        return self.concepts._each_at(self.draws)

    @overload
    def __getitem__(self, key: slice | Sequence[int] | NDArray[Any]) -> list[ConceptT]: ...
    @overload
    def __getitem__(self, key: int | np.integer[Any]) -> ConceptT: ...
    def __getitem__(self, key: Any) -> ConceptT | list[ConceptT]:
        if isinstance(key, slice) or np.ndim(key) == 1:
            return list(self.concepts._each_at(self.draws[key]))
        return self.concepts[int(self.draws[position_in(len(self), key, "draws")])]

    def __contains__(self, concept: object) -> bool:
        return concept in self.concepts

    def __repr__(self) -> str:
        worth = "" if self.exact else f"; inexact, effective size {self.effective_size:,.0f}"
        return (
            f"<Sample: {display.counted(len(self), 'draw')} of {self.method}, seed {self.seed}; "
            f"{len(self.concepts):,} distinct, {self.trivial_share:.1%} top or bottom{worth}>"
        )

    def _repr_html_(self) -> str:
        commonest = np.argsort(-self.counts, kind="stable")[: display.MOST_LINES]
        rows = ((self.counts[at], *self.concepts[int(at)]._summary()) for at in commonest)
        return display.html_table(repr(self)[1:-1], ("draws", *COLUMNS), rows)
