"""The ways to draw a concept; see docs/methods.md."""

from .chains import Chain, CoupledChain, Coupling, Monotonic, NonMonotonic, Stationary
from .method import Method, Outcome, check_method
from .weighted import Uniform, Weighted

#: Each can be saved, and named on the command line.
METHODS: tuple[type[Method], ...] = Uniform, Weighted, Coupling, Stationary, Monotonic, NonMonotonic

__all__ = [
    "METHODS",
    "Chain",
    "CoupledChain",
    "Coupling",
    "Method",
    "Monotonic",
    "NonMonotonic",
    "Outcome",
    "Stationary",
    "Uniform",
    "Weighted",
    "check_method",
]
