"""The inputs of the benchmark. The real ones are in `$FCAMC_DATA`."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

import fcamc

FIMI = ("mushroom", "chess", "connect", "retail", "T10I4D100K")


def path(folder: str, name: str) -> Path:
    if "FCAMC_DATA" not in os.environ:
        sys.exit("Set FCAMC_DATA to a folder that holds fimi/mushroom.dat and the other files.")
    return Path(os.environ["FCAMC_DATA"], folder, name)


def fimi(name: str) -> fcamc.Context:
    return fcamc.read_context(path("fimi", f"{name}.dat"))


def measurements(name: str, separator: str = ",") -> NDArray[np.float64]:
    """A numeric table without its last column, the class."""
    return pd.read_csv(path("tables", name), sep=separator).iloc[:, :-1].to_numpy(np.float64)


def labelled(name: str) -> tuple[pd.DataFrame, NDArray[Any]]:
    """A table without its identifiers, and its classes."""
    separator = ";" if name.startswith("winequality") else ","
    table = pd.read_csv(path("tables", f"{name}.csv"), sep=separator, na_values="?")
    classes = table.pop("type" if name == "mushroom" else table.columns[-1]).to_numpy()
    return table.drop(columns=["id", "animal"], errors="ignore"), classes


def cube(size: int) -> fcamc.Context:
    return fcamc.Context(~np.eye(size, dtype=bool))


def random(height: int, width: int, density: float) -> fcamc.Context:
    return fcamc.Context(np.random.default_rng(0).random((height, width)) < density)


def skewed_matrix(height: int, width: int, per_row: int) -> csr_array[np.bool_]:
    """Each row has one column from each of `per_row` bands, and prefers a band's first columns."""
    band = width // per_row
    uniform = np.random.default_rng(0).random((height, per_row), dtype=np.float32)
    columns = (uniform**3 * band).astype(np.int32) + np.arange(per_row, dtype=np.int32) * band
    starts = np.arange(0, columns.size + 1, per_row, dtype=np.int32)
    return csr_array((np.ones(columns.size, bool), columns.ravel(), starts), (height, width))
