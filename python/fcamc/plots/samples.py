"""Diagnostics of a sample."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator
from numpy.typing import NDArray

from .axes import AS_TYPED, axes_for
from .hasse import check_size

if TYPE_CHECKING:
    from ..sample import Sample

_BARS, _POINTS = 60, 2000


def plot(sample: Sample[Any], kind: str, ax: Axes | None) -> Axes:
    if kind == "lattice":
        check_size(len(sample.concepts))
        return sample.concepts.lattice().plot(ax=ax)
    if kind not in ("supports", "distinct", "steps"):
        raise ValueError(f"kind must be 'supports', 'distinct', 'steps' or 'lattice', not {kind!r}")
    if not len(sample):
        raise ValueError("the sample has no draws to plot")
    if kind == "supports":
        ax = _histogram(ax, sample.concepts.supports, sample.counts, "support")
    elif kind == "distinct":
        ax = _distinct(axes_for(ax), sample.draws)
    elif sample.steps is None:
        raise ValueError(f"{sample.method} is no chain, so it has no steps to plot")
    else:
        ax = _histogram(ax, sample.steps, None, "steps")
    ax.set_title(f"{len(sample):,} draws of {sample.method}", size="medium", **AS_TYPED)
    return ax


def _histogram(
    ax: Axes | None, values: NDArray[Any], counts: NDArray[Any] | None, name: str
) -> Axes:
    """Each bar has as many whole numbers. The scale is logarithmic if one bar would dwarf most."""
    bins: Any = _BARS if values.max() < 2**52 else [0.0, 2.0**63]
    if values.dtype.kind == "i" and values.max() < 2**52:
        step = int(np.ptp(values)) // _BARS + 1
        bins = np.arange(values.min(), values.max() + step + 1, step) - 0.5
    heights, edges = np.histogram(values, bins, weights=counts)
    ax = axes_for(ax)
    ax.stairs(heights, edges, fill=True)
    ax.set(xlabel=name, ylabel="draws")
    if heights.max() > 100 * np.median(heights[heights > 0]):
        ax.set(yscale="log", ylim=(0.5, None))
        # Plain counts read better than powers, and take half the time to draw.
        ax.yaxis.set(major_formatter="{x:,.0f}", minor_locator=NullLocator())
    return ax


def _distinct(ax: Axes, draws: NDArray[np.int32]) -> Axes:
    """Concepts are numbered as they first come up, so the greatest number so far counts them."""
    taken = np.unique(np.linspace(1, len(draws), _POINTS).astype(np.intp))
    greatest = np.maximum.accumulate(np.maximum.reduceat(draws, np.append(0, taken[:-1])))
    ax.plot(np.append(0, taken), np.concatenate([[0], greatest + 1]))
    ax.set(xlabel="draws", ylabel="distinct concepts", xlim=(0, len(draws)), ylim=(0, None))
    return ax
