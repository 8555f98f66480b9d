"""What all pictures share."""

from typing import Any

from matplotlib.axes import Axes

#: For any text with a user's label in it, or else two dollar signs would start a formula.
AS_TYPED: dict[str, Any] = {"parse_math": False, "usetex": False}


def axes_for(ax: Axes | None, inches: tuple[float, float] | None = None) -> Axes:
    if ax is None:
        from matplotlib import pyplot

        return pyplot.figure(figsize=inches, layout="constrained").add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be a matplotlib Axes, not {ax!r}")
    return ax
