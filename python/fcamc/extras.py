"""Imports of packages that only an extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str, feature: str) -> Iterator[None]:
    """Adds the command that installs what is missing to an `ImportError`."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"{feature} needs a package that is missing or too old ({error}): "
            f"pip install 'fcamc[{extra}]'"
        ) from error
