"""Fuzzy contexts, with their fuzzy, crisply generated and proto-fuzzy concepts."""

from .concepts import FuzzyConcept, FuzzyConceptSet
from .context import FuzzyContext
from .generated import CrisplyGenerated
from .proto import ProtoConcept, ProtoConcepts

__all__ = [
    "CrisplyGenerated",
    "FuzzyConcept",
    "FuzzyConceptSet",
    "FuzzyContext",
    "ProtoConcept",
    "ProtoConcepts",
]
