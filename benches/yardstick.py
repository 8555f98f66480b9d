"""Builds and runs `yardstick.rs`, the published chains on plain bitsets."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import NamedTuple

import fcamc

Chain = fcamc.Coupling | fcamc.Monotonic | fcamc.NonMonotonic


class Timing(NamedTuple):
    """A rate, and two figures that show which law was drawn from."""

    per_second: float
    trivial_share: float
    mean_steps: float


class Yardstick:
    def __init__(self, folder: Path) -> None:
        self._program, self._data = folder / "yardstick", folder / "context.dat"
        flags = ["--edition", "2021", "-C", "opt-level=3", "-C", "target-cpu=native"]
        source = Path(__file__).with_suffix(".rs")
        subprocess.run(["rustc", *flags, "-o", self._program, source], check=True)

    def load(self, context: fcamc.Context) -> None:
        fcamc.Context(context.to_sparse()).write(self._data)

    def time(self, method: Chain, seconds: float) -> Timing:
        result = self._run(method, seconds)
        return Timing(result["per_second"], result["top_or_bottom"], result["mean_steps"])

    def distinct_per_second(self, seconds: float) -> float:
        """Of the coupling chain, without the top and the bottom."""
        return (self._run(fcamc.Coupling(), seconds)["distinct"] - 2) / seconds

    def _run(self, method: Chain, seconds: float) -> dict[str, float]:
        mode = "lazy" if isinstance(method, fcamc.Coupling) else type(method).__name__.lower()
        options = getattr(method, "p_object", None) or "-", getattr(method, "steps", 0)
        command = map(str, (self._program, self._data, mode, seconds, *options))
        return dict(json.loads(subprocess.check_output(list(command))))
