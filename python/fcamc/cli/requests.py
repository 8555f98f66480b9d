"""The options that say which concepts are wanted, and how to draw them."""

from dataclasses import MISSING, fields
from typing import Any

import click

from ..constraints import Constraints
from ..methods import METHODS, Method, Weighted
from ..structure import Structure
from .sources import Source, options

_METHODS: dict[str, tuple[type[Method], dict[str, str]]] = {
    **{kind.__name__.lower(): (kind, {}) for kind in METHODS if kind is not Weighted},
    **{weight: (Weighted, {"by": weight}) for weight in ("support", "area")},
}


def _count_or_share(text: str) -> float:
    if text.endswith("%"):
        return float(f"{text[:-1]}e-2")
    return int(text) if text.strip().isdigit() else float(text)


CONSTRAINTS = options(
    click.option(
        "--min-support",
        type=_count_or_share,
        metavar="N",
        help="The fewest objects: 20, or a share such as 0.1 or 10%.",
    ),
    click.option("--min-intent", type=int, help="The fewest attributes."),
    click.option(
        "--containing", multiple=True, metavar="ATTRIBUTE", help="One that the intent must have."
    ),
    click.option("--avoiding", metavar="FILE", help="Counter-examples, read in the same way."),
    click.option("--max-width", type=float, help="For intervals, the longest side."),
    click.option("--nontrivial", is_flag=True, help="Leave out the top and the bottom."),
    click.option("--threads", type=int, help="The most threads.  [default: one for each core]"),
)
METHOD = options(
    click.option(
        "--method",
        "-m",
        type=click.Choice(list(_METHODS), case_sensitive=False),
        required=True,
        help="The law to draw from. For many different concepts, take uniform.",
    ),
    click.option("--steps", type=int, help="For monotonic and nonmonotonic."),
    click.option("--start", type=click.Choice(["bottom", "top"]), help="For the same two."),
    click.option("--p-object", type=float, help="The chance that a step picks an object."),
    click.option("--max-steps", type=int, help="For coupling and stationary."),
    click.option(
        "--budget", type=float, help="For uniform, support and area, about the most seconds."
    ),
)


def constrained(source: Source, given: dict[str, Any]) -> tuple[Structure[Any], Constraints]:
    """Takes the options of `CONSTRAINTS`, except the threads, out of `given`."""
    wanted: Any = {name: given.pop(name) for name in Constraints.__annotations__}
    structure, *others = source.structures(*filter(None, [wanted["avoiding"]]))
    labels = {str(label): label for label in structure.attributes} if wanted["containing"] else {}
    wanted["containing"] = [labels.get(text, text) for text in wanted["containing"]] or None
    wanted["avoiding"] = others[0] if others else None
    return structure, wanted


def method_of(given: dict[str, Any]) -> Method:
    """Takes the options of `METHOD` out of `given`."""
    name = given.pop("method")
    kind, arguments = _METHODS[name]
    tuning = {key: given.pop(key) for key in ("steps", "start", "p_object", "max_steps", "budget")}
    tuning = {key: value for key, value in tuning.items() if value is not None}
    known = {field.name for field in fields(kind)}
    for field in fields(kind):
        if field.default is MISSING and field.name not in arguments | tuning:
            raise click.UsageError(f"--method {name} needs --{field.name.replace('_', '-')}")
    if unknown := set(tuning) - known:
        raise click.UsageError(
            f"--{min(unknown).replace('_', '-')} has no meaning for --method {name}"
        )
    return kind(**arguments, **tuning)
