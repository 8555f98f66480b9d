"""A progress bar that costs nothing unless a run turns out to be long."""

from __future__ import annotations

import sys
import time
from typing import TYPE_CHECKING, NoReturn, Self

if TYPE_CHECKING:
    from tqdm import tqdm

_QUIET_SECONDS = 1.0


class Progress:
    """Call it with the number of items done.

    With `show=None`, the bar appears after a second, and only if a person can see it.
    """

    def __init__(self, total: int | None, unit: str, show: bool | None) -> None:
        if show not in (None, True, False):
            raise TypeError(f"progress must be True, False or None, not {show!r}")
        self._total, self._unit, self._show = total, f" {unit}", show
        self._started = time.monotonic()
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> Self:
        return self

    def __call__(self, done: int) -> None:
        if self._bar is None and self._is_due():
            from tqdm.auto import tqdm

            self._bar = tqdm(total=self._total, initial=done, unit=self._unit, unit_scale=True)
        if self._bar is not None:
            self._bar.update(done - self._bar.n)

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error is None and self._total is not None and (self._show or self._bar is not None):
            self(self._total)
        if self._bar is not None:
            self._bar.close()

    def _is_due(self) -> bool:
        if self._show is not None:
            return self._show
        in_terminal = sys.stderr is not None and sys.stderr.isatty()
        in_notebook = "ipykernel" in sys.modules
        return (in_terminal or in_notebook) and time.monotonic() - self._started > _QUIET_SECONDS
