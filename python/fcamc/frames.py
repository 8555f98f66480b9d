"""Frames of concepts whose intent or extent takes a column for each of the user's labels."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from .labels import Labels

if TYPE_CHECKING:
    import pandas as pd


def nested(**parts: NDArray[Any] | tuple[NDArray[Any], Labels]) -> pd.DataFrame:
    """Each name selects a column, or a frame with the labels, so that no label can clash."""
    import pandas as pd

    def frame(part: NDArray[Any] | tuple[NDArray[Any], Labels]) -> pd.DataFrame:
        if isinstance(part, tuple):
            return pd.DataFrame(part[0], columns=part[1].to_index(), copy=False)
        return pd.DataFrame({"": part})

    return pd.concat({name: frame(part) for name, part in parts.items()}, axis=1)


def extended(frame: pd.DataFrame, **columns: Any) -> pd.DataFrame:
    """Like ``frame.assign``, also if `frame` is `nested`."""
    import pandas as pd

    more = nested(**columns) if frame.columns.nlevels > 1 else pd.DataFrame(columns)
    return pd.concat([frame, more], axis=1)
