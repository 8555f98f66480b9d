"""Generated inputs of six kinds. At ten times the size, the longer side is ten times as long."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

import datasets
import fcamc

#: The rows, the columns and the share of ones at the usual size.
KINDS = {
    "tiny": (17, 8, 0.55),
    "tall": (32_000, 28, 0.4),
    "wide": (55, 5_200, 0.25),
    "sparse": (11_000, 1_500, 1 / 100),
    "dense": (1_900, 260, 0.82),
    "duplicates": (14_000, 70, 0.3),
}
_DISTINCT_ROWS = 60
#: Each leaves some thousands of concepts, and costs the peer no more than seconds.
_MIN_SUPPORTS = {"tall": 0.05, "wide": 0.36, "sparse": 0.003, "dense": 0.677}


@dataclass
class Input:
    kind: str
    times: int
    folder: Path

    @cached_property
    def shape(self) -> tuple[int, int]:
        height, width, _ = KINDS[self.kind]
        return (height, self.times * width) if width > height else (self.times * height, width)

    @cached_property
    def cells(self) -> NDArray[np.bool_]:
        (height, width), density = self.shape, KINDS[self.kind][2]
        if self.kind == "sparse":
            return datasets.skewed_matrix(height, width, round(width * density)).toarray()
        return self._repeated(np.random.default_rng(18).random(self.shape) < density)

    @cached_property
    def csr(self) -> csr_array[np.bool_]:
        return csr_array(self.cells)

    @cached_property
    def labels(self) -> tuple[NDArray[Any], NDArray[Any]]:
        objects, attributes = (np.arange(size).astype(str).astype(object) for size in self.shape)
        return "g" + objects, "m" + attributes

    @cached_property
    def context(self) -> fcamc.Context:
        return fcamc.Context(self.csr, *self.labels)

    @cached_property
    def least_support(self) -> int:
        return max(1, int(_MIN_SUPPORTS.get(self.kind, 0) * self.shape[0]))

    @cached_property
    def sample(self) -> fcamc.Sample[fcamc.Concept]:
        method = fcamc.Monotonic(3, p_object=0.01, start="top")
        return self.context.sample(5_000 * self.times, method, seed=1, min_support=1)

    @cached_property
    def degrees(self) -> NDArray[np.float64]:
        """Tenths, in a table with a sixth of the columns."""
        cells: NDArray[Any] = self.cells[:, ::6]
        return np.asarray(
            cells * self._repeated(np.random.default_rng(9).integers(1, 11, cells.shape)) / 10
        )

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """Like `degrees`, but continuous."""
        cells: NDArray[Any] = self.cells[:, ::6]
        return np.asarray(
            cells * self._repeated(np.random.default_rng(9).random(cells.shape))
        ).round(5)

    @cached_property
    def mixed(self) -> pd.DataFrame:
        """Every third column of `numbers` has become text."""
        words = np.array(["none", "red", "green", "blue", "black", "white"])
        columns = (
            words[np.ceil(5 * column).astype(int)] if at % 3 == 1 else column
            for at, column in enumerate(self.numbers.T)
        )
        return pd.DataFrame({f"x{at}": column for at, column in enumerate(columns)})

    @cached_property
    def classes(self) -> NDArray[np.bool_]:
        score = self.numbers[:, :40] @ np.linspace(1, 0, self.numbers[:, :40].shape[1]) ** 2
        return np.asarray(score > np.median(score))

    @cached_property
    def points(self) -> NDArray[np.float64]:
        """As many of `numbers` as a peer that compares all pairs can cluster."""
        return self.numbers[: 600 * self.times]

    def _repeated(self, rows: NDArray[Any]) -> NDArray[Any]:
        if self.kind != "duplicates":
            return rows
        return rows[np.random.default_rng(7).integers(_DISTINCT_ROWS, size=len(rows))]
