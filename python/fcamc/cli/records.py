"""Results as columns of plain values."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from ..concept_set import ConceptSet
from ..context import Context
from ..labels import ATTRIBUTES, OBJECTS


class Group(NamedTuple):
    """Columns that belong together, such as the degrees of an intent."""

    headings: list[Hashable]
    columns: list[list[Any]]


#: The values in a column are numbers, text, or tuples of labels.
type Records = dict[str, list[Any] | Group]


def of_concepts(concepts: ConceptSet[Any], extents: bool) -> Records:
    if not isinstance(concepts.context, Context):
        return of_frame(concepts.to_frame(extents))
    # Loading pandas would take longer than most commands do.
    records: Records = {
        "intent": concepts._label_tuples(ATTRIBUTES).tolist(),
        "support": concepts.supports.tolist(),
    }
    return records | ({"extent": concepts._label_tuples(OBJECTS).tolist()} if extents else {})


def of_frame(frame: Any) -> Records:
    parts = {name: frame[name] for name in frame.columns.get_level_values(0).unique()}
    return {
        name: part.tolist()
        if part.ndim == 1
        else Group(part.columns.tolist(), part.to_numpy().T.tolist())
        for name, part in parts.items()
    }
