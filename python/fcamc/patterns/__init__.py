"""Pattern structures: objects with descriptions that have a meet."""

from .concepts import PatternConcept, PatternConceptSet
from .general import PatternStructure
from .interval_concepts import IntervalConcept, IntervalConceptSet, is_crisply_closed
from .intervals import IntervalStructure
from .two_way import TwoWayConcept, TwoWayPatternStructure

__all__ = [
    "IntervalConcept",
    "IntervalConceptSet",
    "IntervalStructure",
    "PatternConcept",
    "PatternConceptSet",
    "PatternStructure",
    "TwoWayConcept",
    "TwoWayPatternStructure",
    "is_crisply_closed",
]
