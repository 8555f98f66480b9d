"""What a single value of a mixed table means, and what it is called."""

import re
from datetime import datetime, time, timedelta, tzinfo
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..display import number
from ..labels import GAPS

_NUMBER = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf)", re.IGNORECASE | re.ASCII)
_DATE = re.compile(r"\d{4}-(0[1-9]|1[012])-\d\d")
_OFFSET = re.compile(r":\d\d(\.\d+)? ?[Z+-]")
#: What programs and people write for a number that is missing, in lower case.
GAP_WORDS = frozenset([*map(str.lower, GAPS), "-", "--", "."])
_WORDS = {"true": "True", "false": "False", "nan": ""}


class Quantities(NamedTuple):
    """Numbers, durations or dates. Dates with a `zone` are held in UTC."""

    values: NDArray[Any]
    zone: tzinfo | None = None

    @property
    def kind(self) -> str:
        dates = "dates without a time zone" if self.zone is None else "dates with a time zone"
        return {"M": dates, "m": "durations"}.get(self.values.dtype.kind, "numbers")

    def names(self) -> list[str]:
        if self.kind == "numbers":
            values = self.values + 0
            return list(map(number, values.tolist() if values.itemsize == 8 else values))
        import pandas as pd

        index: Any = pd.Index(self.values)
        return list(
            map(name_of, index.tz_localize("UTC").tz_convert(self.zone) if self.zone else index)
        )


def name_of(value: Any) -> str:
    """The same text for a value, whichever type a reader gave it."""
    if isinstance(value, str):
        text = value.strip()
        return _WORDS.get(text.lower(), text)
    if isinstance(value, float | np.floating):
        return number(value + type(value)(0))  # That turns -0 into 0.
    if isinstance(value, datetime) and value.tzinfo is None and value.time() == time():
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_date(text: str) -> bool:
    return _DATE.match(text) is not None


def as_quantities(values: Any, names: list[str]) -> Quantities | None:
    """None unless all are numbers, durations or dates. Those may be text, dates as in ISO 8601."""
    if all(map(is_number, names)):
        return Quantities(_as_numbers(values, names))
    import pandas as pd

    if all(map(is_date, names)):
        return _as_dates(values, names)
    if all(isinstance(value, timedelta | np.timedelta64) for value in values):
        return Quantities(pd.to_timedelta(values).to_numpy())
    if {"False", "True"}.issuperset(names):
        return Quantities(np.array([name == "True" for name in names], np.int64))
    return None


def _as_numbers(values: Any, names: list[str]) -> NDArray[Any]:
    """Integers stay integers where they fit, since a float holds only 15 digits."""
    if (array := np.asarray(values)).dtype.kind in "iuf":
        return array
    try:
        return np.array(list(map(int, names)), np.int64)
    except ValueError, OverflowError:
        return np.array(list(map(float, names)))


def _as_dates(values: Any, names: list[str]) -> Quantities | None:
    import pandas as pd

    dates = pd.Index(values).infer_objects()
    if not isinstance(dates, pd.DatetimeIndex):
        has_zones = {_OFFSET.search(name) is not None for name in names}
        if len(has_zones) > 1:
            return None
        try:
            dates = pd.to_datetime(names, format="ISO8601", utc=has_zones.pop())
        except ValueError:
            return None
    return Quantities((dates.tz_convert(None) if dates.tz else dates).to_numpy(), dates.tz)
