"""One column of a mixed table, read as categories or as quantities."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from ..labels import Labels, Selection, as_sequence, is_code
from .values import GAP_WORDS, Quantities, as_quantities, is_date, is_number, name_of

#: Text among at least so many distinct numbers, and this many times as many, looks like a slip.
_MANY_NUMBERS, _NUMBERS_TO_A_WORD = 20, 10


class Markers(NamedTuple):
    """The cells that stand for a missing value, besides NaN and its kin."""

    names: frozenset[str]
    numbers: tuple[Any, ...]

    @classmethod
    def of(cls, missing: Selection) -> Markers:
        given = () if missing is None else as_sequence(missing)
        names = frozenset(map(name_of, given)) | {""}
        return cls(names, tuple(float(name) for name in sorted(names) if is_number(name)))

    def has(self, name: str) -> bool:
        return name in self.names or bool(
            self.numbers and is_number(name) and float(name) in self.numbers
        )


class Factors(NamedTuple):
    """The distinct values that are not missing, and each cell's place among them or -1."""

    codes: NDArray[np.intp]
    values: Any
    names: list[str]


class Column:
    """Equal values are one category if they print alike, such as 2, 2.0 and "2"."""

    def __init__(self, heading: Hashable, cells: Any, objects: Labels, missing: Markers) -> None:
        self.heading, self._cells, self._objects, self._missing = heading, cells, objects, missing

    def __len__(self) -> int:
        return len(self._cells)

    def fail(self, complaint: str, row: int | None = None) -> NoReturn:
        place = "" if row is None else f"row {self._objects.names[row]!r}, "
        raise ValueError(f"{place}column {self.heading!r}: {complaint}")

    @cached_property
    def _factors(self) -> Factors:
        import pandas as pd

        # As an array of objects, text is read several times as fast.
        is_text = getattr(self._cells.dtype, "storage", None) == "python"
        try:
            codes, values = pd.factorize(np.asarray(self._cells) if is_text else self._cells)
        except TypeError:  # A cell that holds a list or the like is a category by its text.
            cells = pd.Series(self._cells, dtype=object)
            codes, values = pd.factorize(cells.map(str, na_action="ignore").to_numpy())
        is_temporal = isinstance(values, np.ndarray) and values.dtype.kind in "mM"
        names = list(map(name_of, pd.Index(values) if is_temporal else values))
        if not any(map(self._missing.has, names)):
            return Factors(codes, values, names)
        is_there = ~np.array(list(map(self._missing.has, names)))
        places = np.append(np.where(is_there, is_there.cumsum() - 1, -1), -1)
        return Factors(places[codes], values[is_there], list(compress(names, is_there)))

    @property
    def names(self) -> list[str]:
        """The name of each distinct value. Several may have the same."""
        return self._factors.names

    @cached_property
    def counts(self) -> dict[str, int]:
        """The number of rows in each category."""
        counts = dict.fromkeys(self.names, 0)
        rows = np.bincount(self._factors.codes + 1, minlength=len(self.names) + 1)[1:]
        for name, count in zip(self.names, rows.tolist(), strict=True):
            counts[name] += count
        return counts

    def codes(self, categories: Iterable[str], other: int = -1) -> NDArray[np.intp]:
        """Each cell's place among `categories`, or `other`, or -1 if it is missing."""
        places = {name: at for at, name in enumerate(categories)}
        if self._cells.dtype.kind in "iuf":
            places = {_as_number(name): at for name, at in places.items()} | places
        return np.array([*(places.get(name, other) for name in self.names), -1])[
            self._factors.codes
        ]

    @property
    def levels(self) -> list[str] | None:
        """The categories in the order that the type of the column gives them, if it does."""
        if not getattr(self._cells.dtype, "ordered", False):
            return None
        names = dict.fromkeys(map(name_of, self._cells.dtype.categories))
        return [name for name in names if not self._missing.has(name)]

    @property
    def is_boolean(self) -> bool:
        if self._is_plain:
            return False
        return bool(self.names) and {"False", "True"}.issuperset(self.names)

    @property
    def is_quantitative(self) -> bool:
        """Whether it holds numbers or dates, also as text, and is not declared to be categories."""
        if self._is_plain:
            return True
        if self._cells.dtype.name == "category":
            return False
        if self._holds_codes:
            return False
        if self._distinct_quantities is None:
            self._refuse_stray_words()
        return self._distinct_quantities is not None

    @property
    def _holds_codes(self) -> bool:
        codes = sum(map(is_code, self.names))
        has_one_length = len(set(map(len, self.names))) == 1
        return codes > 0 and (has_one_length or _NUMBERS_TO_A_WORD * codes >= len(self.names))

    def _refuse_stray_words(self) -> None:
        for kind, is_of_kind in ("numbers", is_number), ("dates", is_date):
            words = [name for name in self.names if not is_of_kind(name)]
            others = len(self.names) - len(words)
            are_gaps = others > 0 and GAP_WORDS.issuperset(map(str.lower, words))
            if words and (
                are_gaps or others >= max(_MANY_NUMBERS, _NUMBERS_TO_A_WORD * len(words))
            ):
                self.fail(
                    f"{words[0]!r} stands among {kind}; name it in missing=, or make these "
                    f"categories with scales={{{self.heading!r}: 'nominal'}}",
                    self.first_row_of(words[0]),
                )

    def first_row_of(self, name: str) -> int:
        return int((self.codes([name]) == 0).argmax())

    @cached_property
    def _is_plain(self) -> bool:
        """Whether the cells are quantities as they stand, and NumPy can tell the missing ones."""
        kinds = "iuf" if any(map(is_date, self._missing.names)) else "iufmM"
        return isinstance(self._cells, np.ndarray) and self._cells.dtype.kind in kinds

    @cached_property
    def _distinct_quantities(self) -> Quantities | None:
        return as_quantities(self._factors.values, self.names)

    @cached_property
    def quantities(self) -> tuple[Quantities, NDArray[np.bool_] | None]:
        """The cells that are not missing, and which those are unless it is all of them."""
        if self._is_plain:
            cells, is_there = self._cells, self._cells == self._cells
            if self._missing.numbers and cells.dtype.kind in "iuf":
                is_there &= ~np.isin(
                    cells, np.array(self._missing.numbers, np.result_type(cells, 0.0))
                )
            return (
                (Quantities(cells), None)
                if is_there.all()
                else (Quantities(cells[is_there]), is_there)
            )
        if (distinct := self._distinct_quantities) is None:
            word = next((name for name in self.names if not is_number(name)), self.names[0])
            self.fail(
                f"expected only numbers or only dates, but found {word!r}; name it in missing=, "
                "or give the order of categories as in Ordinal(['low', 'high'])",
                self.first_row_of(word),
            )
        codes = self._factors.codes
        return distinct._replace(values=distinct.values[codes[codes >= 0]]), codes >= 0


def _as_number(name: str) -> str:
    """What a category is called once a reader or a database has made a number of it."""
    return str(int(name)) if is_code(name) else {"False": "0", "True": "1"}.get(name, name)
