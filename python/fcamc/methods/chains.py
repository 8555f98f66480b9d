"""The Markov chains; see docs/chains.md."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import KW_ONLY, dataclass
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal

from .. import _core
from ..arguments import real_number, whole_number
from ..concept import BaseConcept
from ..progress import Progress
from .method import Method, Outcome

if TYPE_CHECKING:
    from ..structure import Structure

type Start = BaseConcept | Literal["bottom", "top"]


@dataclass(frozen=True, repr=False)
class Chain(Method):
    """A method that `walk` can replay."""

    @abstractmethod
    def _chain(self, context: Structure[Any]) -> _core.Chain: ...

    def _draw(
        self, structure: Structure[Any], request: _core.Request, show: bool | None
    ) -> Outcome:
        chain = self._chain(structure)
        with Progress(request.n, "draws", show) as report:
            return request.by_chain(structure._native, chain, report)


@dataclass(frozen=True, repr=False)
class NonMonotonic(Chain):
    """Step by a random object or attribute that is not in the concept, so that every step moves.

    Parameters
    ----------
    steps : int
        The number of steps. The draw is the state after the last one.
    start : Concept, "bottom" or "top", default "bottom"
        Where each draw starts.
    """

    steps: int
    _: KW_ONLY
    start: Start = "bottom"

    def __post_init__(self) -> None:
        whole_number("steps", self.steps)
        _check_start(self.start)

    def _chain(self, context: Structure[Any]) -> _core.Chain:
        return _core.Chain.non_monotonic(self.steps, _start_in(context, self.start))


@dataclass(frozen=True, repr=False)
class Monotonic(Chain):
    """Step by a random object or attribute. One that is already in the concept changes nothing.

    Parameters
    ----------
    steps : int
        The number of steps, idle ones included. The draw is the state after the last one.
    p_object : float, optional
        The chance that a step picks an object, strictly between 0 and 1. By default, as
        published, all objects and attributes are equally likely.
    start : Concept, "bottom" or "top", default "bottom"
        Where each draw starts.
    """

    steps: int
    _: KW_ONLY
    p_object: float | None = None
    start: Start = "bottom"

    def __post_init__(self) -> None:
        whole_number("steps", self.steps)
        _check_p_object(self.p_object)
        _check_start(self.start)

    def _chain(self, context: Structure[Any]) -> _core.Chain:
        return _core.Chain.monotonic(self.steps, self.p_object, _start_in(context, self.start))


@dataclass(frozen=True, repr=False, kw_only=True)
class CoupledChain(Chain):
    """It steps the bottom and the top by the same random elements."""

    p_object: float | None = None
    max_steps: int = 100_000_000

    def __post_init__(self) -> None:
        _check_p_object(self.p_object)
        whole_number("max_steps", self.max_steps, least=1)


@dataclass(frozen=True, repr=False)
class Coupling(CoupledChain):
    """Step the bottom and the top by the same random elements, and draw where they first meet.

    The meeting point is neither uniform nor stationary: on large real data it is mostly the top
    or the bottom.

    Parameters
    ----------
    p_object : float, optional
        As for `Monotonic`.
    max_steps : int, default 100,000,000
        A draw that needs more steps raises `StepLimitError`. It is not restarted, because that
        would change the law.
    """

    def _chain(self, context: Structure[Any]) -> _core.Chain:
        return _core.Chain.coupling(self.p_object, self.max_steps)


@dataclass(frozen=True, repr=False)
class Stationary(CoupledChain):
    """An exact draw from the law that `Monotonic` tends to, by coupling from the past.

    Like the coupling, on large real data it is mostly the top or the bottom.

    Parameters
    ----------
    p_object : float, optional
        As for `Monotonic`.
    max_steps : int, default 100,000,000
        A draw that has to look further back raises `StepLimitError`.
    """

    def _chain(self, context: Structure[Any]) -> _core.Chain:
        return _core.Chain.stationary(self.p_object, self.max_steps)


def _check_p_object(p_object: object) -> None:
    if p_object is None:
        return
    if not isinstance(p_object, Real):
        raise TypeError(f"p_object must be a number or None, not {p_object!r}")
    if not 0 < real_number("p_object", p_object) < 1:
        raise ValueError(f"p_object must lie strictly between 0 and 1, not {p_object}")


def _check_start(start: object) -> None:
    if not (
        isinstance(start, BaseConcept) or (isinstance(start, str) and start in ("bottom", "top"))
    ):
        error = ValueError if isinstance(start, str) else TypeError
        raise error(f"start must be a Concept, 'bottom' or 'top', not {start!r}")


def _start_in(context: Structure[Any], start: Start) -> _core.Concept:
    if isinstance(start, BaseConcept):
        return start._native_in(context)
    return context._native.top() if start == "top" else context._native.bottom()
