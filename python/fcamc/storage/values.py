"""Turns values into JSON and numbered arrays, and back."""

import datetime as dt
import math
from collections.abc import Callable
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
from numpy.typing import NDArray

from . import records

_MOST_IN_HEX = 10_000
_COLLECTIONS = {"list": list, "set": set, "frozenset": frozenset}


def _pandas() -> Any:
    import pandas as pd

    return pd


def _zone_of(key: str | float | None) -> dt.tzinfo | None:
    if isinstance(key, str):
        return ZoneInfo(key)
    return None if key is None else dt.timezone(dt.timedelta(seconds=key))


def _key_of(zone: Any) -> str | float | None:
    """The name of a time zone, or else its offset in seconds."""
    if zone is None:
        return None
    key: str | None = getattr(zone, "key", None) or getattr(zone, "zone", None)
    if key is None and zone.utcoffset(None) is None:
        raise TypeError(f"the time zone {zone!r} cannot be saved; use one from zoneinfo")
    return key or float(zone.utcoffset(None).total_seconds())


def _moment(value: Any) -> list[Any]:
    return [value.isoformat(), _key_of(value.tzinfo)]


def _in_zone(value: Any, key: str | float | None) -> Any:
    return value if key is None else value.astimezone(_zone_of(key))


#: By the name of a type: how a value becomes plain JSON, and how that becomes the value.
_SCALARS: dict[str, tuple[Callable[[Any], Any], Callable[[Any], Any]]] = {
    "int": (hex, lambda text: int(text, 16)),
    "float": (str, float),
    "bytes": (bytes.hex, bytes.fromhex),
    "Decimal": (str, Decimal),
    "range": (lambda r: [r.start, r.stop, r.step], lambda ends: range(*ends)),
    "date": (dt.date.isoformat, dt.date.fromisoformat),
    "datetime": (_moment, lambda v: _in_zone(dt.datetime.fromisoformat(v[0]), v[1])),
    "timedelta": (lambda t: [t.days, t.seconds, t.microseconds], lambda v: dt.timedelta(*v)),
    "Timestamp": (_moment, lambda v: _in_zone(_pandas().Timestamp(v[0]), v[1])),
    "Timedelta": (lambda t: t.isoformat(), lambda text: _pandas().Timedelta(text)),
    "dtype": (lambda dtype: dtype.str, np.dtype),
    "zone": (_key_of, _zone_of),
}
#: Types of pandas, and the arguments that make a value again.
_COMPOSED: dict[str, Callable[[Any], tuple[Any, ...]]] = {
    "Series": lambda series: (series.tolist(), series.index.tolist()),
    "Interval": lambda interval: (interval.left, interval.right, interval.closed),
    "Period": lambda period: (period.start_time, period.freqstr),
}
_MODULES = ("builtins", "decimal", "datetime", "pandas")


class Encoder:
    """A JSON array is a tuple. Any other value that JSON lacks is an object keyed by its type."""

    def __init__(self) -> None:
        self.arrays: list[NDArray[Any]] = []
        #: By `id`. It holds on to each record, so that no other can get the same.
        self._records: dict[int, tuple[int, object]] = {}

    def encode(self, value: Any) -> Any:
        kind = type(value)
        if value is None or kind in (bool, str) or _is_plain_number(value):
            return value
        if kind is tuple:
            return value if set(map(type, value)) == {str} else list(map(self.encode, value))
        if kind in _COLLECTIONS.values():
            items = list(map(self.encode, value))
            return {kind.__name__: items if kind is list else sorted(items, key=str)}
        if kind is bytes and len(value) > _MOST_IN_HEX:
            return {"buffer": self._array(np.frombuffer(value, np.uint8))}
        if kind is dict:
            return {"dict": list(map(self.encode, value.items()))}
        if isinstance(value, np.ndarray | np.generic):
            return self._array(value)
        name = _name_of(kind)
        if name in _COMPOSED:
            return {name: self.encode(_COMPOSED[name](value))}
        return {name: _SCALARS[name][0](value)} if name in _SCALARS else self._record(value)

    def _array(self, value: Any) -> Any:
        if value.dtype.hasobject or isinstance(value, str | bytes):
            return self.encode(value.tolist())
        if isinstance(value, np.generic):
            return {"scalar": [value.dtype.str, value.tobytes().hex()]}
        self.arrays.append(value)
        return {"array": len(self.arrays) - 1}

    def _record(self, value: object) -> Any:
        if id(value) in self._records:
            return {"same": self._records[id(value)][0]}
        name, fields = records.take_apart(value)
        encoded = {field: self.encode(part) for field, part in fields.items()}
        self._records[id(value)] = len(self._records), value
        return {name: encoded}


def _name_of(kind: type) -> str:
    """Its key in the tables above. A user's class of the same name has none."""
    for base, name in (np.dtype, "dtype"), (dt.tzinfo, "zone"):
        if issubclass(kind, base):
            return name
    return kind.__name__ if kind.__module__.partition(".")[0] in _MODULES else ""


def _is_plain_number(value: Any) -> bool:
    return (
        abs(value) < 2**63 if type(value) is int else type(value) is float and math.isfinite(value)
    )


class Decoder:
    def __init__(self, array: Callable[[int], NDArray[Any]]) -> None:
        self._array = array
        self._records: list[object] = []

    def decode(self, value: Any) -> Any:
        if isinstance(value, list):
            is_flat = set(map(type, value)) <= {str, int}
            return tuple(value if is_flat else map(self.decode, value))
        if not isinstance(value, dict):
            return value
        ((name, content),) = value.items()
        if name in _SCALARS:
            return _SCALARS[name][1](content)
        if name in _COLLECTIONS:
            return _COLLECTIONS[name](self.decode(content))
        if name in _COMPOSED:
            return getattr(_pandas(), name)(*self.decode(content))
        match name:
            case "dict":
                return dict(self.decode(content))
            case "scalar":
                return np.frombuffer(bytes.fromhex(content[1]), content[0])[0]
            case "array":
                return self._array(content)
            case "buffer":
                return self.decode(content).tobytes()
            case "same":
                return self._records[content]
        fields = {field: self.decode(part) for field, part in content.items()}
        self._records.append(records.put_together(name, fields))
        return self._records[-1]
