"""The forms in which users give a fuzzy set of objects or of attributes."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..display import counted
from ..labels import Labels, Selection, as_sequence
from .scale import Degrees, Scale, read_degrees

#: A degree for each element in order, or for some by label. Strings, or a set of any labels,
#: stand for degree 1.
type FuzzySet = ArrayLike | Mapping[Any, float] | Iterable[str]


def crisp_set(labels: Labels, members: Selection) -> Degrees:
    degrees = np.zeros(len(labels))
    degrees[labels.positions(members)] = 1
    return degrees


def fuzzy_set(labels: Labels, scale: Scale, given: Any) -> Degrees:
    name = f"the {labels.kind}s"
    if hasattr(given, "keys"):
        degrees = np.zeros(len(labels))
        values = list(given.values()) if isinstance(given, Mapping) else given
        positions = labels.positions(list(as_sequence(given.keys())))
        degrees[positions] = scale.snap(*read_degrees(name, values))
        return degrees
    is_numeric = isinstance(given, np.ndarray) and given.dtype.kind in "biuf"
    entries = given if is_numeric else as_sequence(given)
    if isinstance(given, set | frozenset) or all(isinstance(entry, str) for entry in entries):
        return crisp_set(labels, entries)
    degrees = scale.snap(*read_degrees(name, entries))
    if len(degrees) != len(labels):
        raise ValueError(
            f"expected a degree for each of {counted(len(labels), labels.kind)}, "
            f"not {len(degrees)}; to give only some, map their labels to degrees"
        )
    return degrees
