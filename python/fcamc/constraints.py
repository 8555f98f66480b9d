"""The keyword arguments that say which concepts are wanted."""

from __future__ import annotations

from bisect import bisect_left
from fractions import Fraction
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, TypedDict

import numpy as np

from . import _core
from .arguments import whole_number
from .labels import ATTRIBUTES, Selection

if TYPE_CHECKING:
    from .context import Context


class Constraints(TypedDict, total=False):
    """See `Context.concepts`."""

    min_support: int | float | None
    min_intent: int | None
    containing: Selection
    avoiding: Context | None
    nontrivial: bool


def resolve(context: Context, given: Constraints) -> _core.Constraints:
    for name in given.keys() - Constraints.__optional_keys__:
        known = ", ".join(Constraints.__annotations__)
        raise TypeError(f"unexpected keyword argument {name!r}; the constraints are {known}")
    min_intent, containing, avoiding = (
        _min_intent(given.get("min_intent")),
        _containing(context, given.get("containing")),
        _avoiding(context, given.get("avoiding")),
    )
    # An empty extent would pass any of these three, and nobody who uses them wants it.
    default = 1 if min_intent or containing or avoiding is not None else 0
    asked = given.get("min_support")
    min_support = default if asked is None else _min_support(asked, context.shape[0])
    nontrivial: object = given.get("nontrivial", False)
    if not isinstance(nontrivial, bool | np.bool_):
        raise TypeError(f"nontrivial must be True or False, not {nontrivial!r}")
    return _core.Constraints(min_support, min_intent, containing, avoiding, bool(nontrivial))


def _min_support(value: Any, objects: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise TypeError(f"min_support must be an int (objects) or a float (a share), not {value!r}")
    if isinstance(value, Integral):
        return whole_number("min_support", int(value))
    if not 0 <= float(value) <= 1:
        raise ValueError(
            f"a float min_support is a share from 0 to 1, not {value}; "
            "for a number of objects, pass an int"
        )
    # Rounding each share as `value` was rounded makes 7 of 25 equal to 0.28, as 0.28 * 25 is not 7.
    rounded: Any = type(value)
    return bisect_left(range(objects), True, key=lambda k: rounded(Fraction(k, objects)) >= value)


def _min_intent(value: int | None) -> int:
    return 0 if value is None else whole_number("min_intent", value)


def _containing(context: Context, labels: Selection) -> list[int]:
    return [] if labels is None else context._labels[ATTRIBUTES].positions(labels)


def _avoiding(context: Context, others: Context | None) -> _core.Context | None:
    """The counter-examples over the attributes of `context`. They lack any they do not name."""
    if others is None:
        return None
    if not isinstance(others, type(context)):
        raise TypeError(
            f"avoiding must be a Context of counter-examples, not {type(others).__name__}"
        )
    ours, theirs = context._labels[ATTRIBUTES], others._labels[ATTRIBUTES]
    if ours == theirs:
        return others._native
    shared = [label for label in ours.names if label in theirs]
    if not shared:
        raise ValueError(
            "avoiding matches attributes by label, but the two contexts have none in common"
        )
    matches = dict(zip(ours.positions(shared), theirs.positions(shared), strict=True))
    return others._native.over_attributes(list(map(matches.get, range(len(ours)))))
