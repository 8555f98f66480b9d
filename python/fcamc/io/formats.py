"""The formats of contexts, and which one a file has.

A format is a module with `SUFFIXES`, `parse(text, options)` and perhaps `render(...)`. Its
`SIGNATURE` matches the start of a text that can be nothing else.
"""

from pathlib import PurePath
from types import ModuleType

from .._core import Matrix
from ..labels import Labels
from ..matrices import Table
from . import burmeister, conexp, cross, delimited, fimi, galicia, pairs, spmf
from .files import Source, name_of, naming, read_text, write_text
from .sheet import Options

FORMATS: dict[str, ModuleType] = {
    "burmeister": burmeister,
    "fimi": fimi,
    "spmf": spmf,
    "csv": delimited,
    "cross": cross,
    "pairs": pairs,
    "conexp": conexp,
    "galicia": galicia,
}


def read(source: Source, format: str | None, encoding: str | None, options: Options) -> Table:
    named = _named(format) if format is not None else _by_suffix(source)
    with naming(source):
        text = read_text(source, encoding)
        seeming = by_signature(text)
        if format is None and _suffix(source) in ("", ".txt"):
            named = seeming or ("csv" if fimi.looks_delimited(text) else named)
        if (name := named or seeming) is None:
            raise ValueError(f"line 1: the format is not clear; {_ADVICE}")
        if seeming not in (None, name) and {name, seeming} != {"fimi", "spmf"}:
            raise ValueError(
                f"line 1: this seems to be {FORMATS[seeming].DESCRIPTION}; set format={seeming!r}"
            )
        if options != Options() and FORMATS[name] not in (delimited, cross, pairs):
            raise ValueError(f"which is read as {name}, has no header, index or separator to set")
        table: Table = FORMATS[name].parse(text, options)
        return table


def write(target: Source, format: str | None, matrix: Matrix, *labels: Labels) -> None:
    name = _named(format) if format is not None else _by_suffix(target)
    if name is None:
        raise ValueError(f"the suffix of {name_of(target)!r} names no format; {_ADVICE}")
    if not hasattr(FORMATS[name], "render"):
        raise ValueError(f"the {name} format is only read; write a .cxt file instead")
    is_tabbed = f".{format}".lower() == ".tsv" or _suffix(target) in (".tsv", ".tab")
    options = Options(separator="\t" if is_tabbed else ",")
    write_text(target, FORMATS[name].render(matrix, *labels, options))


_ADVICE = f"set format= to one of {', '.join(map(repr, FORMATS))}"


def _suffix(source: Source) -> str:
    return PurePath(name_of(source).lower().removesuffix(".gz")).suffix


def _by_suffix(source: Source) -> str | None:
    suffix = _suffix(source)
    return next((name for name, format in FORMATS.items() if suffix in format.SUFFIXES), None)


def _named(asked: str) -> str:
    """A format goes by its name or by any of its suffixes."""
    wanted = str(asked).lower().removeprefix(".")
    for name, format in FORMATS.items():
        if wanted == name or f".{wanted}" in format.SUFFIXES:
            return name
    raise ValueError(f"{asked!r} is not a known format; {_ADVICE}")


def by_signature(text: str) -> str | None:
    signed = ((name, f.SIGNATURE) for name, f in FORMATS.items() if hasattr(f, "SIGNATURE"))
    return next((name for name, signature in signed if signature.match(text, 0, 2000)), None)
