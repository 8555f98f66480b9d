"""What the formats with a label or a row on each line share."""

from __future__ import annotations

import re
from itertools import compress, count

import numpy as np

from .. import matrices
from .._core import Matrix
from ..display import counted
from ..labels import Labels

COUNT = re.compile(r"[0-9]{1,18}")


class Lines:
    """The lines of a text that are not blank, without spaces at their ends."""

    def __init__(self, text: str) -> None:
        self._all = list(map(str.strip, text.split("\n")))
        self.texts = list(filter(None, self._all))

    def number(self, at: int) -> int:
        """Where line `at` is in the text. Past the end, that is where the last one is."""
        numbers = compress(count(1), self._all)
        return max((number for _, number in zip(range(at + 1), numbers, strict=False)), default=1)

    def error(self, at: int, complaint: str) -> ValueError:
        return ValueError(f"line {self.number(at)}: {complaint}")

    def require(self, total: int, height: int, width: int) -> None:
        """Nothing is allocated for what a header claims before its lines are known to be there."""
        if (missing := total - len(self.texts)) > 0:
            needs = f"a {height} x {width} context needs {counted(missing, 'more line')} with text"
            raise self.error(len(self.texts), f"the file ends early; {needs}")

    def cells(self, first: int, rows: list[str], height: int, width: int, symbols: str) -> Matrix:
        """`rows` are the last lines from `first` on, of `symbols` for yes and for no."""
        wanted = height if width else 0
        if set(map(len, rows[:wanted])) - {width}:
            at, row = next((at, row) for at, row in enumerate(rows) if len(row) != width)
            found = f"the row {row[:40]!r} has {len(row)} cells"
            raise self.error(first + at, f"{found}, but there are {width} attributes")
        codes = np.frombuffer("".join(rows[:wanted]).encode("ascii", "replace"), np.uint8)
        yes, no = symbols.encode()
        crosses = (codes == yes) | (codes == ord(symbols[0].lower()))
        if not (valid := crosses | (codes == no)).all():
            at, column = divmod(int(valid.argmin()), width)
            found = f"cell {column + 1} is {rows[at][column]!r}"
            raise self.error(first + at, f"{found}, not {symbols[0]!r} or {symbols[1]!r}")
        if len(rows) > wanted:
            raise self.error(first + wanted, f"the file goes on after its {height} rows")
        return matrices.from_bools(crosses.reshape(height, width))


def one_line_each(labels: Labels, format: str) -> list[str]:
    names = list(map(str, labels.names))
    if list(filter(None, map(str.strip, "\n".join(names).splitlines()))) == names:
        return names
    for name in names:
        if name != name.strip() or len(name.splitlines()) != 1:
            raise ValueError(
                f"{format} file cannot hold the {labels.kind} {name!r}: a label must be one "
                "line, not empty, with no space at either end"
            )
    return names
