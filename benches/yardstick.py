"""Builds and runs `yardstick.rs`, the published chains on plain bitsets, and `floor.rs`."""

import json
import math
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


def _compiled(name: str, folder: Path) -> Path:
    flags = ["--edition", "2021", "-C", "opt-level=3", "-C", "target-cpu=native"]
    source = Path(__file__).with_name(f"{name}.rs")
    subprocess.run(["rustc", *flags, "-o", folder / name, source], check=True)
    return folder / name


def floor(context: fcamc.Context, folder: Path) -> float:
    """Nanoseconds to load a random row, held as bits or as 32-bit items, whichever is shorter."""
    height, width = context.shape
    words = math.ceil(min(width / 64, context.to_sparse().nnz / height / 2))
    return float(subprocess.check_output([_compiled("floor", folder), str(height), str(words)]))


class Yardstick:
    def __init__(self, folder: Path) -> None:
        self._program, self._data = _compiled("yardstick", folder), folder / "context.dat"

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
