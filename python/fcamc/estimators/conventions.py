"""Translates ``random_state`` and ``n_jobs`` into a seed and a number of threads."""

import numpy as np
from joblib import effective_n_jobs
from sklearn.utils import check_random_state

from ..arguments import resolve_seed, whole_number

type RandomState = int | np.random.RandomState | np.random.Generator | None


def seed_from(random_state: RandomState) -> int:
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).randint(2**63 - 1, dtype=np.int64))
    if isinstance(random_state, np.random.Generator):
        return resolve_seed(random_state)
    return whole_number("random_state", random_state)


def threads_from(n_jobs: int | None) -> int:
    """None is one thread, unless a joblib context says otherwise, and -1 is one for each core."""
    if n_jobs is not None and whole_number("n_jobs", n_jobs, least=-(2**31)) == 0:
        raise ValueError("n_jobs must not be 0; use 1 for one thread, or -1 for all cores")
    return int(effective_n_jobs(n_jobs))
