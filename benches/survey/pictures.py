"""Pictures, from the result to the pixels."""

from collections.abc import Callable, Iterator
from functools import partial

import networkx as nx
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import fcamc

from .inputs import Input
from .jobs import Job


def jobs(data: Input) -> Iterator[Job]:
    sample, points = data.sample, data.points
    yield _job(
        "a sample",
        lambda ax: sample.plot(ax=ax),
        lambda ax: ax.hist(sample.concepts.supports[sample.draws], 60),
    )
    clusters = fcamc.cluster_by_width(points, 0.6)
    yield _job(
        "a clustering",
        lambda ax: clusters.plot(points, ax=ax),
        lambda ax: ax.scatter(points[:, 0], points[:, 1], c=clusters.labels, cmap="tab10"),
    )
    lattice = data.context.restrict(attributes=data.labels[1][:5]).lattice()

    def with_networkx(ax: Axes) -> None:
        graph = lattice.to_networkx()
        places = nx.multipartite_layout(graph, dict(enumerate(nx.topological_generations(graph))))
        labels = {at: ", ".join(graph.nodes[at]["intent"]) for at in graph}
        nx.draw(graph.to_undirected(), places, ax, labels=labels)

    yield _job("a lattice", lambda ax: lattice.plot(ax=ax), with_networkx)


def _job(name: str, *plots: Callable[[Axes], object]) -> Job:
    return Job(f"`plot` of {name}", *(partial(_render, plot) for plot in plots))


def _render(plot: Callable[[Axes], object]) -> None:
    canvas = FigureCanvasAgg(Figure())
    plot(canvas.figure.add_subplot())
    canvas.draw()  # type: ignore[no-untyped-call]
