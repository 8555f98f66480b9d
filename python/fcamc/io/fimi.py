"""FIMI transactions: a line for each object, listing its attributes as integers."""

from __future__ import annotations

import warnings
from collections import Counter
from numbers import Integral

import numpy as np

from .._core import Matrix
from ..labels import Labels
from ..matrices import Table

SUFFIXES: tuple[str, ...] = (".dat",)

_WAY_OUT = "write a .cxt file, or drop the labels with Context(context.to_sparse())"


def parse(text: str) -> Table:
    matrix, items = Matrix.from_fimi(text)
    return Table(matrix, None, items)


def render(matrix: Matrix, objects: Labels, attributes: Labels) -> str:
    if not isinstance(objects.names, range) and objects.all != tuple(range(len(objects))):
        raise ValueError(f"a FIMI file cannot hold the labels of objects; {_WAY_OUT}")
    items = [_item(label) for label in attributes.names]
    for item, count in Counter(items).most_common(1):
        if count > 1:
            raise ValueError(f"a FIMI file would merge the attributes labelled {item}; {_WAY_OUT}")
    if unused := np.count_nonzero(np.bincount(matrix.to_lists()[1], minlength=len(items)) == 0):
        message = f"a FIMI file leaves out attributes that no object has; here, {unused}"
        warnings.warn(message, stacklevel=4)
    return matrix.to_fimi(items)


def _item(label: object) -> int:
    if isinstance(label, bool) or not isinstance(label, Integral) or not 0 <= int(label) < 2**64:
        raise ValueError(
            f"a FIMI file cannot hold the attribute {label!r}, only non-negative integers; "
            + _WAY_OUT
        )
    return int(label)
