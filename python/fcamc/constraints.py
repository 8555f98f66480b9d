"""The keyword arguments that say which concepts are wanted."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, cast

import numpy as np

from . import _core
from .arguments import flag, whole_number
from .labels import ATTRIBUTES, OBJECTS, Selection, as_sequence
from .widths import Widths

if TYPE_CHECKING:
    from .structure import Structure


class Constraints(TypedDict, total=False):
    """See `Structure.concepts`."""

    min_support: int | float | None
    min_intent: int | None
    containing: Selection
    avoiding: Structure[Any] | None
    max_width: Widths | None
    nontrivial: bool


class Least(NamedTuple):
    """A least size as the engine takes it: so many encoded members, and perhaps a further test."""

    members: int
    floors: tuple[_core.Floor, ...] = ()


def recorded(given: Constraints) -> Constraints:
    """The same constraints in values that nobody else holds, so that a result can keep them."""
    kept = {name: _own(value) for name, value in given.items()}
    return cast(Constraints, kept)


def _own(value: Any) -> Any:
    if hasattr(value, "copy") and (hasattr(value, "keys") or isinstance(value, set | np.ndarray)):
        return value.copy()
    if isinstance(value, str | bytes | tuple | frozenset | Mapping):
        return value
    return list(as_sequence(value)) if isinstance(value, Iterable) else value


def resolve(structure: Structure[Any], given: Constraints) -> _core.Constraints:
    _check_names(structure, given)
    asked, wanted = given.get("min_intent"), given.get("containing")
    min_intent = 0 if asked is None else whole_number("min_intent", asked)
    containing = [] if wanted is None else structure._containing(wanted)
    avoiding = structure._counter_examples(given)
    # An empty extent would pass any of these three, and nobody who uses them wants it.
    default = 1 if min_intent or containing or avoiding is not None else 0
    extent = structure._least(OBJECTS, _min_support(given.get("min_support"), default))
    intent = structure._least(ATTRIBUTES, min_intent)
    nontrivial = flag("nontrivial", given.get("nontrivial", False))
    floors = extent.floors + intent.floors
    return _core.Constraints(
        extent.members, intent.members, containing, avoiding, nontrivial, floors
    )


def _check_names(structure: Structure[Any], given: Constraints) -> None:
    for name, value in given.items():
        if name not in Constraints.__optional_keys__:
            fault = f"unexpected keyword argument {name!r}"
        elif name not in structure._CONSTRAINTS and value is not None:
            fault = f"{name} has no meaning for {type(structure).__name__}"
        else:
            continue
        raise TypeError(f"{fault}; the constraints are {', '.join(structure._CONSTRAINTS)}")


def _min_support(value: Any, default: int) -> Any:
    if value is None:
        return default
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"min_support must be an int (objects) or a float (a share), not {value!r}")
    if isinstance(value, Integral):
        return whole_number("min_support", int(value))
    if not 0 <= float(value) <= 1:
        raise ValueError(
            f"a float min_support is a share from 0 to 1, not {value}; "
            "for a number of objects, pass an int"
        )
    return value


def objects_in(share: float, objects: int) -> int:
    """The fewest of so many `objects` that make up `share`."""
    from fractions import Fraction

    # Rounding each share as this one was rounded makes 7 of 25 equal 0.28, as 0.28 * 25 is not 7.
    rounded: Any = type(share)
    return bisect_left(range(objects), True, key=lambda k: rounded(Fraction(k, objects)) >= share)


def counter_examples[Kind](given: Constraints, kind: type[Kind]) -> Kind | None:
    others = given.get("avoiding")
    if others is None or isinstance(others, kind):
        return others
    raise TypeError(
        f"avoiding must be a {kind.__name__} of counter-examples, not {type(others).__name__}"
    )


def columns_by_label(ours: Structure[Any], theirs: Structure[Any]) -> list[int]:
    """Where the counter-examples keep each of our columns. They must have them all."""
    wanted, found = ours._labels[ATTRIBUTES], theirs._labels[ATTRIBUTES]
    if wanted == found:
        return list(range(len(wanted)))
    for label in wanted.names:
        if label not in found:
            raise ValueError(f"avoiding matches columns by label, but it has no column {label!r}")
    return found.positions(list(wanted.names))
