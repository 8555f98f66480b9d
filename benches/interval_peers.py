"""The quickest way that each peer has to list interval concepts, with their bounds."""

from collections.abc import Sized

import numpy as np
from fcapy.algorithms.concept_construction import close_by_one_objectwise_fbarray
from fcapy.mvcontext import PS, MVContext
from numpy.typing import NDArray
from paspailleur.pattern_structures.built_in_patterns import CartesianPattern, ClosedIntervalPattern
from paspailleur.pattern_structures.pattern_structure import PatternStructure


def with_fcapy(table: NDArray[np.float64]) -> Sized:
    names = list(map(str, range(table.shape[1])))
    context = MVContext(table.tolist(), dict.fromkeys(names, PS.IntervalPS), attribute_names=names)
    return list(close_by_one_objectwise_fbarray(context))


def with_paspailleur(table: NDArray[np.float64]) -> Sized:
    sides = {
        str(at): type("Side", (ClosedIntervalPattern,), {"BoundsUniverse": tuple(sorted(set(own)))})
        for at, own in enumerate(table.T.tolist())
    }
    box = type("Box", (CartesianPattern,), {"DimensionTypes": sides})
    boxes = [box({str(at): (x, x) for at, x in enumerate(row)}) for row in table.tolist()]
    structure = PatternStructure()
    structure.fit({str(at): own for at, own in enumerate(boxes)})
    return list(structure.mine_concepts(algorithm="CbOI"))
