"""The pattern structure of any meet that a user supplies."""

import reprlib
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core, display, matrices
from ..arguments import whole_number
from ..constraints import Constraints, counter_examples
from ..inputs.containers import is_frame
from ..labels import ATTRIBUTES, OBJECTS, Names, as_sequence, both_axes, is_missing
from ..progress import Progress
from .concepts import Members, PatternConcept
from .keys import key_of
from .structure import Described

_LAWS = "a meet must be idempotent, commutative and associative, and its results compare by =="


class PatternStructure(Described[PatternConcept]):
    """Objects with descriptions of any kind, and a meet that says what two have in common.

    An object fits the pattern ``p`` if ``meet(p, description) == p``. The intent of an empty
    extent is None.

    Parameters
    ----------
    descriptions : sequence, mapping or pandas Series
        One for each object. Keys, or the index, label the objects.
    meet : callable
        Takes two patterns and returns a third, without changing them. It must be idempotent,
        commutative and associative.
    objects : sequence of hashable values, optional
        Other labels.
    max_patterns : int, default 100,000
        Listing and sampling first close the descriptions under the meet, which takes a call for
        each pair of a description and a pattern. Past this many patterns they raise an error.

    Examples
    --------
    >>> from math import gcd
    >>> numbers = PatternStructure([12, 18, 8], gcd)
    >>> numbers.concept(objects=[0, 1])
    <PatternConcept: extent {0, 1}, intent 6>
    >>> sorted(numbers.concepts(min_support=2).intents())
    [2, 4, 6]
    """

    _CONSTRAINTS = ("min_support", "avoiding", "nontrivial")
    _meet: Callable[[Any, Any], Any]
    _max_patterns: int
    #: The distinct descriptions, and the place of each object's among them.
    _distinct: Sequence[Any]
    _places: NDArray[np.intp]

    def __init__(
        self,
        descriptions: Iterable[Any] | Mapping[Any, Any],
        meet: Callable[[Any, Any], Any],
        *,
        objects: Names = None,
        max_patterns: int = 100_000,
    ) -> None:
        if not callable(meet):
            raise TypeError(f"meet must be a function of two patterns, not {meet!r}")
        values, keys = _values_and_keys(descriptions)
        labels = both_axes((len(values), 1), keys if objects is None else objects, ["description"])
        numbers: dict[Hashable, int] = {}
        places = np.array([numbers.setdefault(key_of(d), len(numbers)) for d in values], np.intp)
        firsts = np.unique(places, return_index=True)[1].tolist()
        for row in firsts:
            _check(values[row], values[firsts[0]], meet, labels[OBJECTS].names[row])
        vars(self).update(
            _labels=labels,
            _meet=meet,
            _max_patterns=whole_number("max_patterns", max_patterns, least=1),
            _distinct=[values[row] for row in firsts],
            _places=places,
        )

    @property
    def descriptions(self) -> tuple[Any, ...]:
        """The description of each object."""
        return tuple(self._distinct[place] for place in self._places)

    def _common(self, pattern: Any, other: Any) -> Any:
        if (shared := self._meet(pattern, other)) is None:
            raise ValueError(
                f"the meet of {reprlib.repr(pattern)} and {reprlib.repr(other)} is None, which "
                "stands for the empty extent; return a pattern that everything fits instead"
            )
        return shared

    def _subsumes(self, pattern: Any, description: Any) -> bool:
        return key_of(self._meet(pattern, description)) == key_of(pattern)

    def _meet_of(self, members: Members) -> Any:
        if len(members):
            chosen = (self._distinct[at] for at in sorted(set(self._places[members].tolist())))
            return reduce(self._common, chosen)
        # A description that has all others in it leaves no extent empty.
        fullest = reduce(lambda a, b: b if self._subsumes(a, b) else a, self._distinct or [None])
        return fullest if all(self._subsumes(other, fullest) for other in self._distinct) else None

    def _fitting(self, pattern: Any) -> NDArray[np.bool_]:
        key, meet = key_of(pattern), self._meet
        fits = (pattern is not None and key_of(meet(pattern, d)) == key for d in self._distinct)
        return np.fromiter(fits, np.bool_)[self._places]

    @cached_property
    def _closure(self) -> tuple[list[Any], NDArray[np.uint8]]:
        """All meets of descriptions, the general first, and the bits of those that fit each."""
        found: dict[Hashable, list[Any]] = {}
        with Progress(len(self._distinct), "descriptions", None) as report:
            for at, description in enumerate(self._distinct):
                meets = [(self._common(old, description), bits) for old, bits in found.values()]
                for pattern, bits in [(description, 0), *meets]:
                    found.setdefault(key_of(pattern), [pattern, 0])[1] |= bits | 1 << at
                self._check_count(len(found))
                report(at + 1)
        if len({bits for _, bits in found.values()}) < len(found):
            raise ValueError(f"this meet gives two patterns for the same objects; {_LAWS}")
        entries = sorted(found.values(), key=lambda entry: -entry[1].bit_count())
        size = -(-len(self._distinct) // 8)
        packed = b"".join(bits.to_bytes(size, "little") for _, bits in entries)
        return [pattern for pattern, _ in entries], np.frombuffer(packed, np.uint8)

    def _check_count(self, patterns: int) -> None:
        if patterns > self._max_patterns:
            raise _core.TooManyConceptsError(
                f"the descriptions have more than max_patterns={self._max_patterns} meets; raise "
                "that limit, or use a Context for sets and an IntervalStructure for numbers"
            )

    @cached_property
    def _native(self) -> _core.Context:
        patterns, packed = self._closure
        extents = _core.Matrix.from_packed(len(patterns), len(self._distinct), packed.tobytes())
        return _core.Context(extents.transpose().select(self._places.astype(np.uint32)))

    def _patterns(self) -> Iterable[Hashable]:
        return list(map(key_of, self._closure[0]))

    def _decode(self, native: _core.Concept) -> Any:
        """The last attribute of an intent is its most specific pattern."""
        if not self._native.size(native, OBJECTS):
            return None
        return self._closure[0][self._native.positions(native, ATTRIBUTES)[-1]]

    def _counter_examples(self, given: Constraints) -> _core.Context | None:
        others = counter_examples(given, PatternStructure)
        if others is None:
            return None
        patterns = self._closure[0]
        cells = [[self._subsumes(pattern, d) for pattern in patterns] for d in others._distinct]
        shape = len(others._distinct), len(patterns)
        return _core.Context(matrices.from_bools(np.array(cells, np.bool_).reshape(shape)))

    def _has_the_cells_of(self, other: Self) -> bool:
        is_same = self._meet == other._meet and np.array_equal(self._places, other._places)
        return is_same and key_of(self._distinct) == key_of(other._distinct)

    def __reduce__(self) -> tuple[Any, ...]:
        names = self._labels[OBJECTS].names
        return _unpickle, (self.descriptions, self._meet, names, self._max_patterns)

    def __repr__(self) -> str:
        distinct = display.counted(len(self._distinct), "distinct description")
        return f"<PatternStructure: {display.counted(len(self._places), 'object')}, {distinct}>"

    def _repr_html_(self) -> str:
        return self._html(lambda row, _: [reprlib.repr(self._distinct[self._places[row]])])


def _values_and_keys(given: Any) -> tuple[Sequence[Any], Names]:
    if isinstance(given, str | bytes | set | frozenset) or is_frame(given):
        raise TypeError(f"expected a sequence of descriptions, not a {type(given).__name__}")
    if not hasattr(given, "keys"):
        return list(given) if getattr(given, "ndim", 1) > 1 else as_sequence(given), None
    return list(given.values()) if isinstance(given, Mapping) else as_sequence(given), given.keys()


def _check(description: Any, other: Any, meet: Callable[[Any, Any], Any], label: Hashable) -> None:
    if is_missing(description):
        raise ValueError(f"row {label!r}: {description} is a missing value, not a description")
    is_idempotent = key_of(meet(description, description)) == key_of(description)
    if not is_idempotent or key_of(meet(description, other)) != key_of(meet(other, description)):
        raise ValueError(f"row {label!r}: {_LAWS}; this one fails on {reprlib.repr(description)}")


def _unpickle(
    descriptions: Sequence[Any], meet: Callable[[Any, Any], Any], names: Names, limit: int
) -> PatternStructure:
    return PatternStructure(descriptions, meet, objects=names, max_patterns=limit)
