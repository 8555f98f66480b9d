"""From examples to hypotheses."""

from collections.abc import Hashable, Iterable
from typing import Literal

import numpy as np

from .. import _core
from ..arguments import resolve_seed, thread_count, whole_number
from ..context import Context
from ..display import counted
from ..inputs.numbering import number_column
from ..labels import as_sequence
from .hypotheses import Hypotheses
from .settings import MOST_COVERS, Settings, limit, share

#: How many hypotheses of each class the coupling chain looks for by default.
DRAWN = 500


def induce(
    context: Context,
    classes: Iterable[Hashable],
    method: Literal["greedy", "coupling"] = "greedy",
    *,
    min_support: int = 2,
    tolerance: float | None = None,
    max_hypotheses: int | None = None,
    covers: int = 40,
    groups: Iterable[Hashable] | None = None,
    seed: int | np.random.Generator | None = None,
    threads: int | None = None,
) -> Hypotheses:
    """Find hypotheses for each class: concepts of its examples that other objects do not share.

    Parameters
    ----------
    context : Context
        The examples of all classes.
    classes : sequence of labels
        The class of each object, in order.
    method : "greedy" or "coupling", default "greedy"
        The first grows each hypothesis around an example that few others cover. The second draws
        candidates from `Coupling`, as published, and wants `Hypotheses.abduce` after it.
    min_support : int, default 2
        The fewest examples of a hypothesis.
    tolerance : float, optional
        The greatest share of counter-examples among the objects that have a hypothesis; 0 is the
        strict definition. By default "coupling" is strict, and "greedy" is as strict as the data
        allows, but its class must lead each other one by `min_support` objects.
    max_hypotheses : int, optional
        The most for each class. By default "coupling" looks for 500.
    covers : int, default 40
        How often "greedy" tries to cover each example, or less if a cover takes over 3,000 rules.
    groups : sequence of labels, optional
        For each attribute, the column that it was scaled from, as in `Scaling.sources`. "greedy"
        then gives each column the same chance, however many attributes it has.
    seed, threads : optional
        As for `Context.sample`.

    Examples
    --------
    >>> ctx = Context.from_transactions([list("ACDE"), list("BE"), list("ACD"), list("BD")])
    >>> induce(ctx, ["+", "+", "-", "-"]).rules
    (('E',),)
    """
    if not isinstance(context, Context):
        raise TypeError(f"expected a Context, not a {type(context).__name__}; use fcamc.scale")
    if method not in ("greedy", "coupling"):
        raise ValueError(f"method must be 'greedy' or 'coupling', not {method!r}")
    numbers, labels = number_column("classes", classes)
    _check_length("classes", len(numbers), context.shape[0], "object")
    if not labels:
        raise ValueError("there are no examples to learn from")
    settings = Settings(
        whole_number("min_support", min_support, least=1),
        share(tolerance),
        limit(max_hypotheses, DRAWN) if method == "coupling" else limit(max_hypotheses),
        whole_number("covers", covers, least=1, most=MOST_COVERS),
        () if groups is None else _numbered(groups, context.shape[1]),
        resolve_seed(seed),
    )
    examples = _core.Examples(context._native, numbers)
    find = examples.draw if method == "coupling" else examples.grow
    return Hypotheses(
        context, tuple(labels), numbers, settings, find(settings, thread_count(threads))
    )


def _numbered(groups: Iterable[Hashable], attributes: int) -> list[int]:
    numbers: dict[Hashable, int] = {}
    numbered = [numbers.setdefault(group, len(numbers)) for group in as_sequence(groups)]
    _check_length("groups", len(numbered), attributes, "attribute")
    return numbered


def _check_length(name: str, length: int, expected: int, item: str) -> None:
    if length != expected:
        raise ValueError(f"the context has {counted(expected, item)}, but {name} has {length:,}")
