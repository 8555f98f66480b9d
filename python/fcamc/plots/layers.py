"""Where the nodes of a diagram go, given their sizes."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from fast_sugiyama import from_edges
from numpy.typing import NDArray

#: The room between two nodes of a layer, and between two layers, in points.
_BESIDE, _BELOW = 16.0, 22.0
_SWEEPS = 8


class Diagram(NamedTuple):
    """Positions in points. Each route leads down from one node to another, with bends."""

    centres: NDArray[np.float64]
    routes: list[NDArray[np.float64]]


def arrange(edges: NDArray[np.int32], sizes: NDArray[np.float64]) -> Diagram:
    """`sizes` has the width and the height of each node."""
    layers, links = _layers(edges, len(sizes))
    count = sum(map(len, layers))
    widths, heights = np.pad(sizes, ((0, count - len(sizes)), (0, 0))).T
    layers = _with_loners_below(layers, set(range(len(sizes))) - set(edges.ravel().tolist()), sizes)
    xs, ys, y = _across(layers, links, widths), np.zeros(count), 0.0
    # The wider the diagram, the flatter its edges would be.
    gap = max(_BELOW, 0.35 * np.ptp(xs) / len(layers))
    for layer in layers:
        ys[layer] = y - heights[layer].max() / 2
        y -= heights[layer].max() + gap
    centres = np.column_stack([xs, ys])
    return Diagram(centres[: len(sizes)], [centres[path] for path in _paths(links, len(sizes))])


def _with_loners_below(
    layers: list[list[int]], loners: set[int], sizes: NDArray[np.float64]
) -> list[list[int]]:
    """A sample has many concepts with no edge, which would make one endless layer."""
    layers = [kept for layer in layers if (kept := [node for node in layer if node not in loners])]
    in_a_row = max(
        1, round((len(sizes) * sizes[:, 1].mean() / sizes[:, 0].mean()) ** 0.5), *map(len, layers)
    )
    return layers + [sorted(loners)[at : at + in_a_row] for at in range(0, len(loners), in_a_row)]


def _layers(edges: NDArray[np.int32], count: int) -> tuple[list[list[int]], list[tuple[int, int]]]:
    """The nodes from top left to bottom right, and the links between neighbouring layers.

    An edge that skips layers has a node in each, numbered from `count` on.
    """
    # One more node above all keeps the layout in one piece.
    tops = sorted(set(range(count)) - set(edges[:, 0].tolist()))
    downward = [(upper, lower) for lower, upper in edges.tolist()] + [(count, top) for top in tops]
    found: Any = from_edges(
        downward, dummy_vertices=True, ranking_type="up" if len(tops) == 1 else None
    )
    ((positions, _, _, links),) = found
    below = defaultdict(list)
    for upper, lower in links:
        below[upper].append(lower)
    helpers, pending = set(), [count]
    while pending:
        helpers.add(node := pending.pop())
        pending += [lower for lower in below[node] if lower >= count]
    kept = sorted(node for node, _ in positions if node not in helpers)
    numbers, by_height = {node: at for at, node in enumerate(kept)}, defaultdict(list)
    for node, (_, y) in sorted(positions, key=lambda each: (-each[1][1], each[1][0])):
        if node in numbers:
            by_height[y].append(numbers[node])
    return list(by_height.values()), [(numbers[a], numbers[b]) for a, b in links if a in numbers]


def _across(
    layers: list[list[int]], links: list[tuple[int, int]], widths: NDArray[np.float64]
) -> NDArray[np.float64]:
    """Keeps the order within layers, and moves each node toward its neighbours if it has room."""
    offsets = [(widths[layer] + _BESIDE).cumsum() - widths[layer] / 2 for layer in layers]
    xs, ends = np.zeros(len(widths)), np.array(links, np.intp).reshape(-1, 2)
    for layer, packed in zip(layers, offsets, strict=True):
        xs[layer] = packed - packed.mean()
    nodes, neighbors = ends.ravel(), ends[:, ::-1].ravel()
    degrees = np.bincount(nodes, minlength=len(xs)) + 1
    for _ in range(_SWEEPS):
        wishes = (xs + np.bincount(nodes, xs[neighbors], len(xs))) / degrees
        for layer, packed in zip(layers, offsets, strict=True):
            slack = wishes[layer] - packed
            # Pushing right and pushing left both leave enough room, and so does their mean.
            pushed = np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]
            xs[layer] = packed + pushed / 2
    return xs


def _paths(links: list[tuple[int, int]], count: int) -> Iterator[list[int]]:
    following = {upper: lower for upper, lower in links if upper >= count}
    for path in ([upper, lower] for upper, lower in links if upper < count):
        while path[-1] >= count:
            path.append(following[path[-1]])
        yield path
