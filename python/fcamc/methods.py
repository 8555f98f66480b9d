"""The ways to draw a random concept. Each has a law of its own; see docs/chains.md."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass, fields
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _core
from .arguments import whole_number
from .concept import BaseConcept

if TYPE_CHECKING:
    from .structure import Structure

Start: TypeAlias = BaseConcept | Literal["bottom", "top"]


@dataclass(frozen=True, repr=False)
class Method(ABC):
    """What `sample` and `walk` accept."""

    @abstractmethod
    def _chain(self, context: Structure[Any]) -> _core.Chain: ...

    def __repr__(self) -> str:
        changed = (field for field in fields(self) if getattr(self, field.name) != field.default)
        arguments = ", ".join(f"{field.name}={getattr(self, field.name)!r}" for field in changed)
        return f"{type(self).__name__}({arguments})"


@dataclass(frozen=True, repr=False)
class NonMonotonic(Method):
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
class Monotonic(Method):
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
class Coupling(Method):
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

    p_object: float | None = None
    max_steps: int = 100_000_000

    def __post_init__(self) -> None:
        _check_p_object(self.p_object)
        whole_number("max_steps", self.max_steps, least=1)

    def _chain(self, context: Structure[Any]) -> _core.Chain:
        return _core.Chain.coupling(self.p_object, self.max_steps)


def chain_of(method: Method, context: Structure[Any]) -> _core.Chain:
    if not isinstance(method, Method):
        raise TypeError(
            "method must be an object such as fcamc.Coupling() or fcamc.Monotonic(1000), "
            f"not {method!r}"
        )
    return method._chain(context)


def _check_p_object(p_object: object) -> None:
    if p_object is None:
        return
    if not isinstance(p_object, Real):
        raise TypeError(f"p_object must be a number or None, not {p_object!r}")
    if not 0 < float(p_object) < 1:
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
