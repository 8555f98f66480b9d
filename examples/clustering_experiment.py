"""Reruns the clustering experiment of Pankratieva and Kuznetsov (CLA 2010) on a generated table."""

import numpy as np
from numpy.typing import NDArray

import fcamc

#: The number of clusters and the Dunn index that their slides report for each delta and each k.
BY_WIDTH = {
    0.1: (323, 0.447),
    0.2: (108, 0.224),
    0.3: (53, 0.149),
    0.4: (29, 0.117),
    0.5: (19, 0.093),
}
BY_CUTS = {1: (46, 0.053), 2: (80, 0.064), 3: (11, 0.05), 4: (11, 0.053), 5: (10, 0.047)}


def ratings() -> NDArray[np.float64]:
    """11,947 rows of five degrees on tenths, which scatter around a level for each row."""
    random = np.random.default_rng(0)
    levels = random.normal(0.5, 0.2, (11_947, 1))
    return random.normal(levels, 0.1, (len(levels), 5)).clip(0, 1).round(1)


def main() -> None:
    table = ratings()
    runs: list[tuple[str, fcamc.Clustering, tuple[int, float]]] = []
    runs += [(f"delta {d}", fcamc.cluster_by_width(table, d), BY_WIDTH[d]) for d in BY_WIDTH]
    runs += [(f"k {k}", fcamc.cluster_by_cuts(table, k), BY_CUTS[k]) for k in BY_CUTS]
    print("The original data is not public. This table is generated, with its shape and scale.\n")
    print(f"{'generated':>27}{'slides':>18}\n{'clusters   Dunn':>27}{'clusters   Dunn':>18}")
    for name, clusters, (count, dunn) in runs:
        ours = fcamc.dunn_index(table, clusters)
        print(f"{name:9}{len(clusters):11}{ours:7.3f}{count:11}{dunn:7.3f}")


if __name__ == "__main__":
    main()
