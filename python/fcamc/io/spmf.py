"""SPMF transactions: those of FIMI, with lines such as ``@ITEM=1=milk`` that name the items."""

import re

from .._core import Matrix
from ..labels import Labels
from .fimi import parse, refuse_labelled
from .lines import one_line_each

__all__ = ["parse", "render"]

SUFFIXES = (".spmf", ".txt")
SIGNATURE = re.compile(r"\s*@(CONVERTED_FROM|ITEM=)", re.IGNORECASE)
DESCRIPTION = "an SPMF file"


def render(matrix: Matrix, objects: Labels, attributes: Labels, _: object) -> str:
    refuse_labelled(objects, "an SPMF")
    names = enumerate(one_line_each(attributes, "an SPMF"), start=1)
    head = "".join(f"@ITEM={item}={name}\n" for item, name in names)
    return f"@CONVERTED_FROM_TEXT\n{head}{matrix.to_fimi(range(1, len(attributes) + 1))}"
