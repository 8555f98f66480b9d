"""What the formats with a label or a row on each line share."""

import re

from .. import _core
from .._core import Matrix
from ..display import counted
from ..labels import Labels

COUNT = re.compile(r"[0-9]{1,18}")


class Lines:
    """The lines of a text that are not blank, without spaces at their ends."""

    def __init__(self, text: str) -> None:
        self._native = _core.Lines(text)

    def __len__(self) -> int:
        return len(self._native)

    def text(self, at: int) -> str:
        """Past the end, it is empty."""
        return "".join(self.texts(at, 1))

    def texts(self, first: int, count: int) -> tuple[str, ...]:
        return self._native.texts(first, count)

    def number(self, at: int) -> int:
        """Where line `at` is in the text. Past the end, that is where the last one is."""
        return self._native.number(at)

    def error(self, at: int, complaint: str) -> ValueError:
        return ValueError(f"line {self.number(at)}: {complaint}")

    def require(self, total: int, height: int, width: int) -> None:
        """Nothing is allocated for what a header claims before its lines are known to be there."""
        if (missing := total - len(self)) > 0:
            needs = f"a {height} x {width} context needs {counted(missing, 'more line')} with text"
            raise self.error(len(self), f"the file ends early; {needs}")

    def cells(self, first: int, height: int, width: int, symbols: bytes, is_spaced: bool) -> Matrix:
        """The rows are the last lines from `first` on, of `symbols` for yes and for no."""
        if len(self) > (end := first + (height if width else 0)):
            past = f"past the {height} x {width} context that it declares"
            raise self.error(end, f"the file goes on with {self.text(end)[:40]!r}, {past}")
        return self._native.cells(first, (height, width), symbols, is_spaced)


def one_line_each(labels: Labels, format: str) -> list[str]:
    names = list(map(str, labels.names))
    # This settles nearly all labels at once, far faster than the loop.
    if all(names) and list(map(str.strip, names)) == names and "".join(names).isprintable():
        return names
    for name in names:
        if name != name.strip() or len(name.splitlines()) != 1:
            raise ValueError(
                f"{format} file cannot hold the {labels.kind} {name!r}: a label must be one "
                "line, not empty, with no space at either end"
            )
    return names
