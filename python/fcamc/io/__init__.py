"""Context files. A format is a module with `SUFFIXES`, `parse(text)` and `render(...)`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Protocol, TypeAlias

from .._core import Matrix
from ..labels import Labels
from ..matrices import Table
from . import burmeister, fimi
from .files import read_text, write_text

FilePath: TypeAlias = str | os.PathLike[str]


class _Format(Protocol):
    SUFFIXES: tuple[str, ...]

    def parse(self, text: str) -> Table: ...

    def render(self, matrix: Matrix, objects: Labels, attributes: Labels) -> str: ...


_FORMATS: dict[str, _Format] = {"burmeister": burmeister, "fimi": fimi}


def read(path: FilePath, format: str | None, encoding: str | None) -> Table:
    parse = _format_of(Path(path), format).parse
    try:
        return parse(read_text(Path(path), encoding))
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}, {error}") from None


def write(
    path: FilePath, format: str | None, matrix: Matrix, objects: Labels, attributes: Labels
) -> None:
    write_text(Path(path), _format_of(Path(path), format).render(matrix, objects, attributes))


def _format_of(path: Path, asked: str | None) -> _Format:
    """A format goes by its name or by any of its suffixes."""
    wanted = (path.suffix if asked is None else str(asked)).lower().removeprefix(".")
    for name, format in _FORMATS.items():
        if wanted == name or f".{wanted}" in format.SUFFIXES:
            return format
    problem = f"the suffix of {path.name!r} names no" if asked is None else f"{asked!r} is not a"
    known = " or ".join(f"{name!r} ({format.SUFFIXES[0]})" for name, format in _FORMATS.items())
    raise ValueError(f"{problem} known format; set format= to {known}")
