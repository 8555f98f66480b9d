"""Times the public operations on six kinds of input, each at a usual size and at ten times that.

Each stands against a peer, or else against what one would write in NumPy, SciPy or pandas.
"""

from collections.abc import Callable
from functools import partial

from . import commands, contexts, estimators, files, measures, pictures, results, searches, tables
from .jobs import survey

_MODULES = contexts, searches, results, measures, files, tables, estimators, pictures, commands

SECTIONS: dict[str, Callable[[], None]] = {
    module.__name__.replace(".", "-"): partial(survey, module.jobs) for module in _MODULES
}
