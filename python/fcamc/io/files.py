"""Text to and from the disk."""

from __future__ import annotations

import errno
import io
import os
from contextlib import suppress
from pathlib import Path

#: A few labels are too little to tell one code page from another, so only the commonest is tried.
_USUAL_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252")


def read_text(path: Path, encoding: str | None) -> str:
    """The text of a file, with its lines ended by `\\n`."""
    import chardet

    data = path.read_bytes()
    if encoding is None:
        found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_USUAL_ENCODINGS)
        encoding = found["encoding"]
    if encoding is None:
        raise ValueError("line 1: this is not text; unpack the file first if it is compressed")
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start}: this is not {encoding}; set encoding=") from None


def write_text(path: Path, text: str) -> None:
    """Replaces the file in one step, so that a failure leaves what was there before."""
    path = path.resolve()
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        if path.exists() and not path.is_file():
            raise OSError(errno.EEXIST, "Not a regular file")
        with draft.open("xb") as file:
            file.write(text.encode())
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
