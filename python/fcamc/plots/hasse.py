"""The Hasse diagram: attributes above a node, and objects below it."""

from __future__ import annotations

import textwrap
from collections.abc import Hashable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from numpy.typing import NDArray

from .. import display
from .axes import AS_TYPED, axes_for
from .layers import arrange

if TYPE_CHECKING:
    from ..lattice import Lattice

MOST_CONCEPTS = 300
#: In points, where there is room.
_FONT, _LINE, _RADIUS, _MARGIN = 9.0, 11.5, 4.0, 8.0
_MOST_LABELS, _LINE_LENGTH, _MOST_INCHES = 4, 32, 60
_COLORS = "#1f4e9c", "#333333"


def check_size(concepts: int) -> None:
    if not 0 < concepts <= MOST_CONCEPTS:
        raise ValueError(
            f"a diagram takes 1 to {MOST_CONCEPTS} concepts, not {concepts:,}; choose fewer with "
            "min_support or cover(k), or hand to_dot() to Graphviz"
        )


def plot(lattice: Lattice[Any], ax: Axes | None) -> Axes:
    check_size(len(lattice))
    above, below = (
        list(map(_lines, own)) for own in (lattice.attribute_labels, lattice.object_labels)
    )
    sizes = _sizes(above, below)
    centres, routes = arrange(lattice.edges, sizes)
    corners = np.vstack([centres - sizes / 2, centres + sizes / 2, *routes])
    low, high = corners.min(axis=0) - _MARGIN, corners.max(axis=0) + _MARGIN
    width, height = np.clip((high - low) / 72 + 0.2, 2, _MOST_INCHES)
    ax = axes_for(ax, (width, height))
    zoom = _frame(ax, low, high)

    ax.add_collection(LineCollection(routes, colors="#9aa0a6", linewidths=0.8 * zoom**0.5), False)
    fills = [
        _COLORS[0] if a else _COLORS[1] if b else "white" for a, b in zip(above, below, strict=True)
    ]
    ax.scatter(
        centres[:, 0],
        centres[:, 1],
        s=(2 * _RADIUS * zoom) ** 2,
        c=fills,
        edgecolors=_COLORS[1],
        linewidths=zoom,
        zorder=3,
    )
    backdrop = {"facecolor": "white", "edgecolor": "none", "pad": 0.5 * zoom, "alpha": 0.85}
    for labels, side, anchor, color in zip(
        (above, below), (1, -1), ("bottom", "top"), _COLORS, strict=True
    ):
        style: dict[str, Any] = {
            "ha": "center",
            "va": anchor,
            "color": color,
            "size": _FONT * zoom,
            "bbox": backdrop,
        }
        for (x, y), lines in zip(centres, labels, strict=True):
            if lines:
                ax.text(
                    x,
                    y + side * (_RADIUS + 2),
                    "\n".join(lines),
                    in_layout=False,
                    **style,
                    **AS_TYPED,
                )
    return ax


def _lines(labels: Sequence[Hashable]) -> list[str]:
    """A line for each of the first labels. A long one is wrapped."""
    shown = labels[: _MOST_LABELS - (len(labels) > _MOST_LABELS)]
    texts = (
        textwrap.fill(text, _LINE_LENGTH) if len(text) > _LINE_LENGTH else text
        for text in map(str, shown)
    )
    lines = [line for text in texts for line in text.split("\n")]
    more = display.counted(len(labels) - len(shown), "other")
    return lines + [f"+ {more}"] * (len(shown) < len(labels))


def _sizes(above: list[list[str]], below: list[list[str]]) -> NDArray[np.float64]:
    """The width and the height of a box around each node, which is in its centre."""
    renderer: Any = RendererAgg
    measure, font = renderer(1, 1, 720).get_text_width_height_descent, FontProperties(size=_FONT)
    bars = measure("||", font, False)[0]

    @cache
    def advance(character: str) -> float:
        """Labels have few distinct characters. Between two bars, even a space has its width."""
        return float(measure(f"|{character}|", font, False)[0] - bars) / 10

    widths = [
        max((sum(map(advance, line)) for line in a + b), default=0)
        for a, b in zip(above, below, strict=True)
    ]
    lines = np.maximum(list(map(len, above)), list(map(len, below)))
    return np.column_stack(
        [np.maximum(1.1 * np.array(widths), 2 * _RADIUS), 2 * (_RADIUS + 2 + _LINE * lines)]
    )


def _frame(ax: Axes, low: NDArray[np.float64], high: NDArray[np.float64]) -> float:
    """Fits the diagram into `ax`, and returns by how much its text must shrink."""
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    ax.set_axis_off()
    figure: Any = ax.figure
    if figure.figure.get_layout_engine() is not None:
        figure.figure.draw_without_rendering()
    points = ax.get_window_extent().size * 72 / figure.dpi
    return min(1.0, float((points / (high - low)).min()))
