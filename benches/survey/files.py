"""Reading and writing files."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

import fcamc
from habits import split_and_int

from .inputs import Input
from .jobs import Job


def jobs(data: Input) -> Iterator[Job]:
    yield from _transactions(data)
    yield from _pairs(data)
    if data.kind != "sparse":
        yield from _cross_tables(data)
    path = data.folder / "table.csv"
    data.mixed.to_csv(path, index=False)
    yield Job("`read_table`", partial(fcamc.read_table, path), partial(pd.read_csv, path))


def _transactions(data: Input) -> Iterator[Job]:
    path, csr = data.folder / "cells.dat", data.csr
    context = fcamc.Context(csr[:, csr.sum(axis=0) > 0])

    def write() -> None:
        rows = np.split(csr.indices, csr.indptr[1:-1])
        path.write_text("".join(" ".join(map(str, row.tolist())) + "\n" for row in rows))

    context.write(path)
    yield Job("read FIMI", partial(fcamc.read_context, path), partial(split_and_int, path))
    yield Job("write FIMI", partial(context.write, path), write)


def _pairs(data: Input) -> Iterator[Job]:
    path = data.folder / "pairs.csv"

    def write() -> None:
        columns = (labels[at] for labels, at in zip(data.labels, data.csr.nonzero(), strict=True))
        pd.DataFrame(dict(enumerate(columns))).to_csv(path, index=False)

    def read() -> object:
        return [column.factorize() for _, column in pd.read_csv(path).items()]

    data.context.write(path, "pairs")
    yield Job("read pairs", partial(fcamc.read_context, path), read)
    yield Job("write pairs", partial(data.context.write, path, "pairs"), write)


def _cross_tables(data: Input) -> Iterator[Job]:
    path, (height, width) = data.folder / "cells.csv", data.shape
    frame = pd.DataFrame(data.cells.view(np.int8), *data.labels)
    data.context.write(path)
    read = partial(pd.read_csv, path, index_col=0)
    yield Job("read a cross table", partial(fcamc.read_context, path), read)
    yield Job("write a cross table", partial(data.context.write, path), partial(frame.to_csv, path))
    cxt = path.with_suffix(".cxt")

    def read_cxt() -> object:
        lines = cxt.read_text().splitlines()[5:]
        cells = np.frombuffer("".join(lines[height + width :]).encode(), np.uint8) == ord("X")
        return fcamc.Context(cells.reshape(height, width), lines[:height], lines[height:][:width])

    def write_cxt() -> None:
        rows = map(bytes.decode, map(bytes, np.where(data.cells, b"X", b".")))
        cxt.write_text("\n".join([f"B\n\n{height}\n{width}\n", *np.hstack(data.labels), *rows]))

    data.context.write(cxt)
    yield Job("read Burmeister", partial(fcamc.read_context, cxt), read_cxt)
    yield Job("write Burmeister", partial(data.context.write, cxt), write_cxt)
