"""Bytes and text to and from a path or an open file."""

import errno
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

type Source = str | os.PathLike[str] | IO[Any]

#: The most that a text may take, also once it is unpacked.
MAX_BYTES = 2_000_000_000
#: A few labels are too little to tell one code page from another, so only the commonest is tried.
_USUAL_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252")
_GZIP = b"\x1f\x8b"


def name_of(source: Source) -> str:
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return os.fspath(name) if isinstance(name, str | os.PathLike) and name else "<file>"


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Puts the name of the file before a `ValueError`."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name_of(source)}, {error}") from None


@contextmanager
def reading(source: Source) -> Iterator[IO[Any]]:
    if isinstance(source, str | os.PathLike):
        with Path(source).expanduser().open("rb") as file:
            yield file
    elif hasattr(source, "read"):
        yield source
    else:
        raise TypeError(f"expected a path or an open file, not a {type(source).__name__}")


def read_text(source: Source, encoding: str | None) -> str:
    """The text of a file, with its lines ended by `\\n`."""
    with reading(source) as file:
        data = _all_of(file)
    if isinstance(data, str):
        return io.StringIO(data.removeprefix("\ufeff"), newline=None).read()
    if data.startswith(_GZIP):
        data = _unpacked(data)
    if encoding is None:
        import chardet

        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_USUAL_ENCODINGS)
        encoding = found["encoding"]
    if encoding is None:
        raise ValueError(
            "line 1: this is not text; save a spreadsheet as CSV, unpack an archive, or for text "
            "in a rare form set encoding="
        )
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff")
    except LookupError:
        raise ValueError(
            f"which was to be read as {encoding!r}, cannot be: that is no encoding"
        ) from None
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start}: this is not {encoding}; set encoding=") from None


def _all_of(file: Any) -> Any:
    parts, size = [], 0
    while part := file.read(1 << 28):
        parts.append(part)
        if (size := size + len(part)) > MAX_BYTES:
            raise ValueError(f"byte {MAX_BYTES:,}: the file goes on past the limit of that size")
    return part.join(parts)


def _unpacked(data: bytes) -> Any:
    import gzip
    import zlib

    try:
        return _all_of(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"which is packed with gzip, is damaged: {error}") from None


def write_text(target: Source, text: str) -> None:
    """A path that ends in ``.gz`` is packed."""
    if isinstance(target, io.TextIOBase) or hasattr(target, "encoding"):
        target.write(text)  # type: ignore[union-attr]
        return
    data = text.encode()
    if isinstance(target, str | os.PathLike) and name_of(target).lower().endswith(".gz"):
        import gzip

        data = gzip.compress(data, 6, mtime=0)
    with writing(target) as file:
        file.write(data)


@contextmanager
def writing(target: Source) -> Iterator[IO[bytes]]:
    """A path is replaced in one step at the end, so that a failure leaves what was there."""
    if not isinstance(target, str | os.PathLike):
        if not hasattr(target, "flush"):
            raise TypeError(f"expected a path or an open file, not a {type(target).__name__}")
        yield target
        return
    path = Path(target).expanduser().resolve()
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        if path.exists() and not path.is_file():
            raise OSError(errno.EEXIST, "Not a regular file")
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
