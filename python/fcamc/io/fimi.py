"""FIMI transactions: a line for each object, listing its attributes as integers or words."""

import re
import warnings
from collections import Counter
from numbers import Integral

import numpy as np

from .. import inputs, matrices
from .._core import Matrix
from ..labels import Labels
from ..matrices import Table

SUFFIXES = (".dat", ".fimi")

_WAY_OUT = "write a .cxt file, or drop the labels with Context(context.to_sparse())"
_NAME = re.compile(r"^[ \t]*@ITEM=([0-9]{1,18})=(.*)", re.MULTILINE | re.IGNORECASE)
#: Tokens that belong to some other kind of file.
_OTHER_KINDS = (
    (r"[0-9]+\([0-9.]+\)", "transactions with probabilities"),
    (r"[0-9]+:[0-9.:-]*", "transactions with utilities"),
    (r"-[12]", "sequences of itemsets"),
    (r"[+-]?[0-9]*\.[0-9]+(e[+-]?[0-9]+)?|-[0-9]+", "a table of numbers, for fcamc.read_table"),
)


def parse(text: str, _: object) -> Table:
    try:
        matrix, items = Matrix.from_fimi(text)
    except ValueError as error:
        return _parse_words(text, error)
    names = {int(item): name.strip() for item, name in _NAME.findall(text)} if "@" in text else {}
    if not names:
        return Table(matrix, None, items)
    # An item that has a name is an attribute even if no object has it.
    known = np.array(sorted({*items, *names}), np.uint64)
    starts, columns = matrix.to_lists()
    places = known.searchsorted(np.array(items, np.uint64))[columns]
    labels = [names.get(item, item) for item in known.tolist()]
    return Table(matrices.from_lists(len(known), np.diff(starts), places), None, labels)


def looks_delimited(text: str) -> bool:
    """Whether the first lines have cells between separators. Tabs alone may part integers too."""
    start = "\n".join(_without_comments(text[:10_000]))
    return any(map(start.__contains__, (*",;|", "sep="))) or (
        "\t" in start and any(map(str.isalpha, start))
    )


def _without_comments(text: str) -> list[str]:
    lines = text.strip().split("\n")
    return [line for line in lines if not line.lstrip().startswith(("#", "%", "@"))]


def _parse_words(text: str, error: ValueError) -> Table:
    """Unless most items are words, `error` stands: it names the first that is no integer."""
    rows = list(map(str.split, _without_comments(text)))
    tokens = Counter(token for row in rows for token in row)
    for pattern, kind in _OTHER_KINDS:
        if token := next(filter(re.compile(pattern).fullmatch, tokens), None):
            raise ValueError(f"{error}. With {token[:40]!r} in it, this seems to hold {kind}")
    are_mostly_flags = 2 * (tokens["0"] + tokens["1"]) > tokens.total() - len(rows[0])
    if looks_delimited(text) or are_mostly_flags:
        raise ValueError(f"{error}. If this is a table, set format='csv', and perhaps separator=")
    has_word = [not all(map(str.isdigit, row)) for row in rows if row]
    if sum(has_word) <= max(1, len(has_word) / 2) and not all(has_word):
        raise error
    return inputs.from_transactions(rows)


def render(matrix: Matrix, objects: Labels, attributes: Labels, _: object) -> str:
    refuse_labelled(objects, "a FIMI")
    items = [_item(label) for label in attributes.names]
    for item, count in Counter(items).most_common(1):
        if count > 1:
            raise ValueError(f"a FIMI file would merge the attributes labelled {item}; {_WAY_OUT}")
    if unused := np.count_nonzero(np.bincount(matrix.to_lists()[1], minlength=len(items)) == 0):
        message = f"a FIMI file leaves out attributes that no object has; here, {unused}"
        warnings.warn(message, stacklevel=4)
    return matrix.to_fimi(items)


def refuse_labelled(objects: Labels, format: str) -> None:
    """Positions are no loss, also where a file has turned them into text."""
    is_range = isinstance(objects.names, range)
    if not is_range and list(map(str, objects.names)) != list(map(str, range(len(objects)))):
        raise ValueError(f"{format} file cannot hold the labels of objects; {_WAY_OUT}")


def _item(label: object) -> int:
    if isinstance(label, str) and re.fullmatch(r"0|[1-9][0-9]{0,17}", label):
        return int(label)
    if isinstance(label, bool) or not isinstance(label, Integral) or not 0 <= int(label) < 2**64:
        raise ValueError(
            f"a FIMI file cannot hold the attribute {label!r}, only non-negative integers; "
            f"use format='spmf', {_WAY_OUT}"
        )
    return int(label)
