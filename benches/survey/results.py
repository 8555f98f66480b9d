"""Decoding, pickling and saving a sample."""

import pickle
from collections.abc import Iterator
from io import BytesIO
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import fcamc

from .inputs import Input
from .jobs import Job


def _tuples(labels: NDArray[Any], rows: Any) -> list[tuple[Any, ...]]:
    members = labels[rows.indices].tolist()
    return [tuple(members[start:end]) for start, end in pairwise(rows.indptr.tolist())]


def jobs(data: Input) -> Iterator[Job]:
    """The plain version holds the intents as a sparse matrix, and their supports."""
    sample = data.sample
    concepts, attributes = sample.concepts, data.labels[1]
    intents, supports, draws = concepts.intents(), concepts.supports, sample.draws
    steps = np.asarray(sample.steps)

    def frame() -> pd.DataFrame:
        return pd.DataFrame({"intent": _tuples(attributes, intents), "support": supports})

    yield Job(
        "a loop over intents",
        lambda: [concept.intent for concept in concepts],
        lambda: [tuple(attributes[intents.indices[a:b]]) for a, b in pairwise(intents.indptr)],
    )
    yield Job("`to_frame` of concepts", concepts.to_frame, frame)
    yield Job(
        "`to_frame` of a sample",
        sample.to_frame,
        lambda: frame().take(draws).reset_index().assign(steps=steps),
    )
    plain = data.csr, data.labels, intents, draws, steps
    yield Job(
        "pickling a sample",
        lambda: pickle.loads(pickle.dumps(sample)),
        lambda: pickle.loads(pickle.dumps(plain)),
    )

    def save_and_load() -> object:
        fcamc.save(sample, file := BytesIO())
        return fcamc.load(BytesIO(file.getvalue()))

    def with_numpy() -> object:
        arrays = data.csr.indices, data.csr.indptr, intents.indices, intents.indptr
        np.savez(
            file := BytesIO(), *arrays, draws, steps, *(each.astype(str) for each in data.labels)
        )
        return dict(np.load(BytesIO(file.getvalue())))

    yield Job("`save` and `load`", save_and_load, with_numpy)
