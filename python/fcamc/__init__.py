"""Formal Concept Analysis by Markov chains, for lattices too big to list.

>>> import fcamc
>>> ctx = fcamc.Context.from_transactions([["a"], ["a", "b"], ["b", "c"]])
>>> sample = ctx.sample(1000, fcamc.Coupling(), seed=1)
>>> sorted(concept.intent for concept in sample.concepts)
[(), ('a',), ('a', 'b'), ('a', 'b', 'c'), ('b',), ('b', 'c')]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._core import VERSION, StepLimitError, TooManyConceptsError
from .concept import BaseConcept, Concept
from .concept_set import ConceptSet
from .context import Context, read_context
from .estimate import CountEstimate
from .lattice import Lattice
from .methods import Coupling, Monotonic, NonMonotonic, Stationary, Uniform, Weighted
from .sample import Sample, SamplingError
from .stability import Stability
from .structure import Structure
from .walk import Walk

if TYPE_CHECKING:
    from .clustering import (
        Box,
        Clustering,
        CutClustering,
        WidthClustering,
        cluster_by_cuts,
        cluster_by_width,
        dunn_index,
    )
    from .fuzzy import (
        CrisplyGenerated,
        FuzzyConcept,
        FuzzyConceptSet,
        FuzzyContext,
        ProtoConcept,
        ProtoConcepts,
    )
    from .io import read_table
    from .jsm import Hypotheses, induce
    from .patterns import (
        IntervalConcept,
        IntervalConceptSet,
        IntervalStructure,
        PatternConcept,
        PatternConceptSet,
        PatternStructure,
        TwoWayConcept,
        TwoWayPatternStructure,
        is_crisply_closed,
    )
    from .scaling import Dichotomic, Interordinal, Nominal, Ordinal, Scaling, scale
    from .storage import load, save

__version__ = VERSION

#: These load when one of their names is first used, which keeps `import fcamc` quick.
_LATER = ("io", "storage", "patterns", "scaling", "fuzzy", "clustering", "jsm")

__all__ = [
    "BaseConcept",
    "Box",
    "Clustering",
    "Concept",
    "ConceptSet",
    "Context",
    "CountEstimate",
    "Coupling",
    "CrisplyGenerated",
    "CutClustering",
    "Dichotomic",
    "FuzzyConcept",
    "FuzzyConceptSet",
    "FuzzyContext",
    "Hypotheses",
    "Interordinal",
    "IntervalConcept",
    "IntervalConceptSet",
    "IntervalStructure",
    "Lattice",
    "Monotonic",
    "Nominal",
    "NonMonotonic",
    "Ordinal",
    "PatternConcept",
    "PatternConceptSet",
    "PatternStructure",
    "ProtoConcept",
    "ProtoConcepts",
    "Sample",
    "SamplingError",
    "Scaling",
    "Stability",
    "Stationary",
    "StepLimitError",
    "Structure",
    "TooManyConceptsError",
    "TwoWayConcept",
    "TwoWayPatternStructure",
    "Uniform",
    "Walk",
    "Weighted",
    "WidthClustering",
    "cluster_by_cuts",
    "cluster_by_width",
    "dunn_index",
    "induce",
    "is_crisply_closed",
    "load",
    "read_context",
    "read_table",
    "save",
    "scale",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for package in _LATER if name in __all__ else ():
            if name in (module := import_module(f".{package}", __name__)).__all__:
                return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module 'fcamc' has no attribute {name!r}")
