"""What every way to draw a concept has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from .. import _core

if TYPE_CHECKING:
    from ..structure import Structure

type Outcome = _core._Outcome


@dataclass(frozen=True, repr=False)
class Method(ABC):
    """A law to draw concepts from, as `sample` accepts it."""

    @abstractmethod
    def _draw(
        self, structure: Structure[Any], request: _core.Request, show: bool | None
    ) -> Outcome:
        """What ``request.by_chain`` or ``request.by_weight`` returns. `show` is for `Progress`."""

    def __repr__(self) -> str:
        in_order = sorted(fields(self), key=lambda field: bool(field.kw_only))
        changed = (field for field in in_order if getattr(self, field.name) != field.default)
        arguments = ", ".join(
            f"{field.name}={_shown(getattr(self, field.name))}" for field in changed
        )
        return f"{type(self).__name__}({arguments})"


def _shown(value: object) -> str:
    return str(getattr(value, "__name__", None) or repr(value))


def check_method(method: Method) -> None:
    if not isinstance(method, Method):
        raise TypeError(
            f"method must be an object such as fcamc.Uniform() or fcamc.Coupling(), not {method!r}"
        )
