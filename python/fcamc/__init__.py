"""Formal Concept Analysis by Markov chains, for lattices too big to list.

>>> import fcamc
>>> ctx = fcamc.Context.from_transactions([["a"], ["a", "b"], ["b", "c"]])
>>> sample = ctx.sample(1000, fcamc.Coupling(), seed=1)
>>> sorted(concept.intent for concept in sample.concepts)
[(), ('a',), ('a', 'b'), ('a', 'b', 'c'), ('b',), ('b', 'c')]
"""

from ._core import VERSION, StepLimitError, TooManyConceptsError
from .concept import Concept
from .concept_set import ConceptSet
from .context import Context, read_context
from .lattice import Lattice
from .methods import Coupling, Monotonic, NonMonotonic
from .sample import Sample
from .stability import Stability
from .walk import Walk

__version__ = VERSION

__all__ = [
    "Concept",
    "ConceptSet",
    "Context",
    "Coupling",
    "Lattice",
    "Monotonic",
    "NonMonotonic",
    "Sample",
    "Stability",
    "StepLimitError",
    "TooManyConceptsError",
    "Walk",
    "read_context",
]
