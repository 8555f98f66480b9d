"""Text to and from the disk."""

from __future__ import annotations

import os
from pathlib import Path


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with its lines ended by `\\n`."""
    from charset_normalizer import from_bytes

    # Rows of dots and crosses look like noise to the detector, so it may not reject noise.
    encodings = ["utf_8", "utf_16", "cp1252"]
    best = from_bytes(path.read_bytes(), cp_isolation=encodings, threshold=float("inf")).best()
    if best is None:
        raise ValueError("line 1: this is not text; unpack the file first if it is compressed")
    return str(best).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def write_text(path: Path, text: str) -> None:
    """Replaces the file in one step, so that a failure leaves what was there before."""
    path = path.resolve()
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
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
        draft.unlink(missing_ok=True)
