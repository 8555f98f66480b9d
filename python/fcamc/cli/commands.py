"""The commands. What only some need is reached through `fcamc`, which loads it on first use."""

import sys
from collections.abc import Iterator
from typing import Any

import click

import fcamc

from .. import _core
from ..context import Context
from ..labels import OBJECTS
from ..matrices import Table
from ..progress import Progress
from ..sample import Sample
from ..structure import Structure
from . import records
from .output import OUTPUT, write
from .records import Records
from .requests import CONSTRAINTS, METHOD, constrained, method_of
from .sources import SAVED, STRUCTURE, TABLE, Source, with_source

#: Concepts are turned into text about so many labels or numbers at a time.
_BATCH = 1_000_000

_EXTENTS = click.option("--extents", is_flag=True, help="Print the objects of each concept too.")
_SEED = click.option("--seed", type=int, help="The same seed gives the same result.")
_PROGRESS = click.option(
    "--progress/--no-progress",
    default=None,
    help="A bar on standard error.  [default: on a terminal]",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(_core.VERSION, message="%(prog)s %(version)s")
def commands() -> None:
    """Formal Concept Analysis for lattices too big to list. A FILE of - is standard input."""


@commands.command()
@STRUCTURE
@OUTPUT
@with_source
def info(source: Source, output: str | None) -> None:
    """Describe a context, a table or a saved result."""
    if source.is_saved and not isinstance(saved := fcamc.load(source.file), Structure):
        write([{"kind": [type(saved).__name__], "summary": [repr(saved).strip("<>")]}], output)
        return
    (structure,) = source.structures()
    objects, attributes = structure.shape
    facts: dict[str, Any] = {
        "kind": type(structure).__name__,
        "objects": objects,
        "attributes": attributes,
    }
    if isinstance(structure, Context):
        ones = structure._native.ones
        facts |= {"ones": ones, "density": float(f"{ones / max(objects * attributes, 1):.3g}")}
    elif isinstance(structure, fcamc.FuzzyContext):
        facts |= {"logic": structure.logic, "grades": len(structure.grades)}
    write([{name: [fact] for name, fact in facts.items()}], output)


@commands.command()
@click.option("-n", "n", type=int, default=10, show_default=True, help="The number of draws.")
@METHOD
@_SEED
@click.option("--distinct", is_flag=True, help="Skip each draw that repeats an earlier one.")
@click.option(
    "--save", "target", metavar="FILE", help=f"Write the sample to a {SAVED} file instead."
)
@CONSTRAINTS
@STRUCTURE
@_EXTENTS
@OUTPUT
@_PROGRESS
@with_source
def sample(
    source: Source, target: str | None, extents: bool, output: str | None, **given: Any
) -> None:
    """Draw random concepts. A summary with the seed goes to standard error."""
    if target is not None and not target.lower().endswith(SAVED):
        raise click.UsageError(f"--save takes a name that ends in {SAVED}")
    method = method_of(given)
    structure, constraints = constrained(source, given)
    drawn = structure.sample(method=method, **given, **constraints)
    if target is None:
        write(_draws(drawn, extents), output)
    else:
        fcamc.save(drawn, target)
    click.echo(repr(drawn)[1:-1], err=True)


def _draws(drawn: Sample[Any], extents: bool) -> Iterator[Records]:
    size = _batch_size(drawn.concepts.context, extents)
    for start in range(0, max(len(drawn), 1), size):
        draws = drawn.draws[start : start + size]
        steps = {} if drawn.steps is None else {"steps": drawn.steps[start : start + size].tolist()}
        yield (
            records.of_concepts(drawn.concepts[draws], extents)
            | steps
            | {"concept": draws.tolist()}
        )


def _batch_size(structure: Structure[Any], extents: bool) -> int:
    objects, attributes = structure.shape
    width = min(attributes, 100) if isinstance(structure, Context) else attributes
    return max(1, _BATCH // (1 + width + extents * objects))


@commands.command()
@click.option("--estimate", is_flag=True, help="Estimate the number, with a 95% interval.")
@click.option("--rtol", type=float, help="The relative width to aim for.  [default: 0.05]")
@click.option("--budget", type=float, help="About the most seconds for that.  [default: 3]")
@_SEED
@CONSTRAINTS
@STRUCTURE
@OUTPUT
@_PROGRESS
@with_source
def count(source: Source, estimate: bool, output: str | None, **given: Any) -> None:
    """Count the concepts. Without --output, an exact count is a bare number."""
    tuning = {
        key: value for key in ("rtol", "budget", "seed") if (value := given.pop(key)) is not None
    }
    if tuning and not estimate:
        raise click.UsageError(f"--{next(iter(tuning))} goes with --estimate")
    structure, constraints = constrained(source, given)
    if estimate:
        found = structure.estimate_count(**tuning, **given, **constraints)
        names = {
            "concepts": "value",
            "low": "low",
            "high": "high",
            "exact": "exact",
            "seed": "seed",
        }
        write([{heading: [getattr(found, name)] for heading, name in names.items()}], output)
    elif output is None:
        click.echo(structure.count(**given, **constraints))
    else:
        write([{"concepts": [structure.count(**given, **constraints)]}], output)


@commands.command()
@CONSTRAINTS
@STRUCTURE
@_EXTENTS
@OUTPUT
@_PROGRESS
@with_source
def concepts(
    source: Source, extents: bool, output: str | None, progress: bool | None, **given: Any
) -> None:
    """List the concepts as they are found, however many there are."""
    structure, constraints = constrained(source, given)
    found = structure.iter_concepts(_batch_size(structure, extents), **given, **constraints)

    def batches() -> Iterator[Records]:
        done = 0
        # A bar would be in the way of a table on the same terminal.
        with Progress(
            None, "concepts", progress or (False if sys.stdout.isatty() else progress)
        ) as report:
            for batch in found:
                yield records.of_concepts(batch, extents)
                report(done := done + len(batch))
        if not done:
            yield records.of_concepts(structure.concepts(**constraints), extents)

    write(batches(), output)


@commands.command()
@click.option("--width", type=float, help="Cluster numbers into boxes of this width.")
@click.option("--cuts", type=int, metavar="K", help="Cluster degrees by cuts, with K attributes.")
@click.option("--exact/--approximate", default=None, help="For --width.  [default: exact if quick]")
@click.option("--seed", type=int, default=0, help="For an approximate search.")
@click.option("--describe", is_flag=True, help="Print a line for each cluster instead of each row.")
@TABLE
@OUTPUT
@with_source
def cluster(
    source: Source,
    width: float | None,
    cuts: int | None,
    describe: bool,
    output: str | None,
    **given: Any,
) -> None:
    """Cluster the rows of a table. A summary goes to standard error."""
    if (width is None) == (cuts is None):
        raise click.UsageError("give either --width or --cuts")
    if width is None and given != {"exact": None, "seed": 0}:
        raise click.UsageError("--exact, --approximate and --seed go with --width")
    table = source.table()
    found: fcamc.Clustering = (
        fcamc.cluster_by_cuts(table, cuts or 0)
        if width is None
        else fcamc.cluster_by_width(table, width, **given)
    )
    if describe:
        write([{"cluster": list(range(len(found))), **records.of_frame(found.to_frame())}], output)
    else:
        write([{"object": table.index.tolist(), "cluster": found.labels.tolist()}], output)
    click.echo(repr(found)[1:-1], err=True)


@commands.command()
@STRUCTURE
@click.argument("target")
@click.option("--to", metavar="FORMAT", help="The format of TARGET.  [default: by suffix]")
@click.option("--drop-labels", type=click.Choice(["objects", "all"]), help="Number them instead.")
@with_source
def convert(source: Source, target: str, to: str | None, drop_labels: str | None) -> None:
    """Write the binary context of FILE to TARGET, or the structure itself to a .fcamc file."""
    (structure,) = source.structures()
    if drop_labels:
        context = structure.to_context()
        attributes = None if drop_labels == "all" else context.attributes
        structure = Context(Table(context._native.matrix(OBJECTS), None, attributes))
    if target.lower().endswith(SAVED) and to is None:
        fcamc.save(structure, target)
    else:
        try:
            structure.to_context().write(sys.stdout.buffer if target == "-" else target, to)
        except ValueError as error:
            raise ValueError(str(error).replace("format=", "--to ")) from None
