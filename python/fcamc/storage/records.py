"""The types that can be saved, with the names that they and their fields have in a file.

These names are the format: a change to one needs a new version, and a way to read the old.
The same holds for the names of the methods and their fields.
"""

import dataclasses
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

from .. import concept, concept_set, context, labels
from ..clustering import Box, CutClustering, WidthClustering
from ..estimate import CountEstimate
from ..fuzzy import CrisplyGenerated, FuzzyConcept, ProtoConcept, ProtoConcepts
from ..fuzzy import context as fuzzy_context
from ..fuzzy.scale import Scale
from ..jsm import hypotheses
from ..lattice import Lattice
from ..methods import METHODS, Method, Weighted
from ..patterns import IntervalConcept, PatternStructure, TwoWayPatternStructure, intervals
from ..patterns.bins import Bins
from ..sample import Sample
from ..scaling import attributes, scaling
from ..scaling.columns import Markers
from ..scaling.values import Quantities
from ..stability import Stability
from ..walk import Walk


@dataclasses.dataclass(frozen=True)
class NamedFunction:
    """Stands in for a function that was saved by its name alone."""

    name: str

    @property
    def __name__(self) -> str:
        return self.name

    def __call__(self, *_: object) -> NoReturn:
        raise TypeError(
            f"only the name of {self.name} was saved; pass the function to Weighted again"
        )


class Kind(NamedTuple):
    """`build` takes the fields in order. A value gives them through `_parts`."""

    build: Callable[..., Any]
    fields: str


def _of_method(method: type[Method]) -> Kind:
    names = [field.name for field in dataclasses.fields(method)]
    return Kind(lambda *parts: method(**dict(zip(names, parts, strict=True))), " ".join(names))


KINDS = {
    "Context": Kind(context._unpickle, "cells objects attributes"),
    "FuzzyContext": Kind(fuzzy_context._unpickle, "cells degrees logic scale objects attributes"),
    "Grades": Kind(Scale, "grades steps tolerance"),
    "CrisplyGenerated": Kind(CrisplyGenerated, "context by"),
    "IntervalStructure": Kind(intervals._unpickle, "ends bins dtypes objects attributes"),
    "Bins": Kind(Bins, "lows highs"),
    "Concept": Kind(concept._unpickle, "context axis members"),
    "FuzzyConcept": Kind(FuzzyConcept, "context intent"),
    "IntervalConcept": Kind(IntervalConcept, "context members"),
    "ProtoConcept": Kind(ProtoConcept, "extent intent level"),
    "ConceptSet": Kind(concept_set._unpickle, "context axis members constraints"),
    "ProtoConcepts": Kind(ProtoConcepts, "context levels supports starts columns"),
    "Lattice": Kind(Lattice, "concepts edges"),
    "Sample": Kind(Sample, "concepts counts draws steps method seed exact effective_size distinct"),
    "Walk": Kind(Walk, "concepts states axes positions method seed draw"),
    "CountEstimate": Kind(CountEstimate, "value low high exact seed by_support constraints"),
    "Stability": Kind(Stability, "value low high error seed"),
    "WidthClustering": Kind(WidthClustering, "labels exact bounds seed names"),
    "CutClustering": Kind(CutClustering, "labels exact concepts"),
    "Box": Kind(Box, "extent intent"),
    "Labels": Kind(labels.Labels, "axis count names"),
    "Hypotheses": Kind(
        hypotheses._unpickle, "context classes numbers settings rules owners weights"
    ),
    "Scaling": Kind(scaling._unpickle, "headings is_of_frame missing fitted"),
    "Markers": Kind(Markers, "names numbers"),
    "Categories": Kind(attributes.Categories, "names negated"),
    "Levels": Kind(attributes.Levels, "names both_ways"),
    "Thresholds": Kind(attributes.Thresholds, "at_most at_least"),
    "Flag": Kind(attributes.Flag, "at_most at_least"),
    "Quantities": Kind(Quantities, "values zone"),
    "Function": Kind(NamedFunction, "name"),
} | {method.__name__: _of_method(method) for method in METHODS}

_NAMES = {kind.build: name for name, kind in KINDS.items()} | {m: m.__name__ for m in METHODS}


def take_apart(value: Any) -> tuple[str, dict[str, Any]]:
    if isinstance(value, PatternStructure | TwoWayPatternStructure):
        raise TypeError(
            f"a {type(value).__name__} cannot be saved, as it is built on functions and a saved "
            "file holds no code; save its to_context(), or use pickle"
        )
    build, parts = _parts(value)
    if build not in _NAMES:
        raise TypeError(
            f"{value!r:.60} cannot be saved, as it is a {type(value).__name__}; labels may be "
            "text, numbers, booleans, None, bytes, dates, durations, and tuples or sets of those"
        )
    return _NAMES[build], dict(zip(KINDS[_NAMES[build]].fields.split(), parts, strict=True))


def _parts(value: Any) -> tuple[Any, tuple[Any, ...]]:
    """What builds a value, and from what. Our own types say so to pickle, too."""
    if isinstance(value, Weighted) and callable(value.by):
        name = getattr(value.by, "__name__", type(value.by).__name__)
        return type(value), (value.budget, NamedFunction(name))
    if type(value) in _NAMES and dataclasses.is_dataclass(value):
        return type(value), tuple(getattr(value, field.name) for field in dataclasses.fields(value))
    if isinstance(value, tuple):
        return type(value), value
    return value.__reduce__()[:2] if type(value).__module__.startswith("fcamc.") else (None, ())


def put_together(name: str, fields: dict[str, Any]) -> Any:
    kind = KINDS[name]
    return kind.build(*(fields[field] for field in kind.fields.split()))
