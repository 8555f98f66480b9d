import math
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse
from scipy.spatial.distance import cdist

from fcamc import FuzzyContext, IntervalStructure, cluster_by_cuts, cluster_by_width, dunn_index
from reference import Reference


def tenths(rows, columns):
    shapes = st.tuples(st.integers(1, rows), st.integers(1, columns))
    return arrays(int, shapes, elements=st.integers(0, 10), fill=st.nothing())


def by_width(cells, delta):
    """Tries every box, in the order of their upper bounds."""
    labels = np.full(len(cells), -1)
    corners = np.array(list(product(*map(np.unique, cells.T))))[:, None]
    boxes = ((cells <= corners) & (cells >= corners - delta)).all(axis=2)
    while (labels < 0).any():
        labels[boxes[boxes.sum(axis=1).argmax()]] = labels.max() + 1
        boxes &= labels < 0
    return labels.tolist()


def by_cuts(cells, k):
    """Lists the concepts of each cut anew for each cluster."""
    left, clusters = list(range(len(cells))), []
    for level in range(9, -1, -1):
        while left:
            concepts = Reference(cells[left] >= level).concepts()
            wanted = [(sorted(a), sorted(b)) for a, b in concepts if a and len(b) >= k]
            if not wanted:
                break
            rows, intent = min(wanted, key=lambda pair: (-len(pair[1]), -len(pair[0]), pair[0]))
            clusters.append((tuple(left[row] for row in rows), tuple(intent), level / 10))
            left = [row for row in left if row not in clusters[-1][0]]
    return clusters


def assert_describes(clusters, cells, delta):
    for label, box in enumerate(clusters.concepts):
        rows = cells[clusters.labels == label]
        assert np.array_equal(box.intent.T, [rows.min(axis=0), rows.max(axis=0)])
        assert np.diff(box.intent).max() <= delta
        is_inside = ((cells >= box.intent[:, 0]) & (cells <= box.intent[:, 1])).all(axis=1)
        assert box.extent == tuple(np.flatnonzero(is_inside & (clusters.labels >= label)))


@given(tenths(40, 3), st.integers(0, 6), st.sampled_from([np.float32, np.float64]))
def test_each_cluster_on_tenths_is_the_first_largest_box(cells, delta, dtype):
    clusters = cluster_by_width((cells / 10).astype(dtype), delta / 10)
    assert clusters.exact
    assert clusters.labels.tolist() == by_width(cells, delta)


@pytest.mark.parametrize(("rows", "columns"), [(300, 2), (45, 3), (20, 4), (11, 5)])
@pytest.mark.parametrize("delta", [150, 400, 700])
def test_each_cluster_on_many_values_is_the_first_largest_box(rows, columns, delta):
    random = np.random.default_rng(delta)
    cells = random.integers(0, 1000, (rows, columns))[random.integers(0, rows, rows * 3 // 2)]
    clusters = cluster_by_width(cells, delta)
    assert clusters.exact
    assert clusters.labels.tolist() == by_width(cells, delta)
    assert_describes(clusters, cells, delta)


def test_the_first_cluster_is_a_largest_interval_concept():
    cells = np.random.default_rng(0).normal(size=(40, 6))
    largest = IntervalStructure(cells).concepts(max_width=2).supports.max()
    assert cluster_by_width(cells, 2).sizes[0] == largest


def test_the_approximate_search_is_seeded_and_nearly_as_good():
    cells = np.random.default_rng(0).normal(size=(1000, 4))
    exact, rough = (cluster_by_width(cells, 1.5, exact=exact) for exact in (True, False))
    assert (exact.exact, rough.exact) == (True, False)
    assert_describes(rough, cells, 1.5)
    assert rough.sizes[0] >= 0.85 * exact.sizes[0]
    assert len(rough) <= 1.1 * len(exact)
    assert rough == cluster_by_width(cells, 1.5, exact=False)
    assert (rough.labels != cluster_by_width(cells, 1.5, exact=False, seed=1).labels).any()


def test_a_table_beyond_the_exact_search_is_still_clustered_within_delta():
    cells = np.random.default_rng(0).normal(size=(1500, 25))
    clusters = cluster_by_width(cells, 4)
    assert not clusters.exact
    assert_describes(clusters, cells, 4)


def test_widths_compare_as_on_paper_and_no_more_loosely():
    assert len(cluster_by_width([[0.1], [0.4]], 0.3)) == 1
    assert len(cluster_by_width([[1000.1], [1000.4]], 0.3)) == 1
    assert len(cluster_by_width(np.float32([[10000.1], [10000.2]]), np.array(0.1))) == 1
    assert len(cluster_by_width([[0.1], [0.400000001]], 0.3)) == 2
    assert len(cluster_by_width([[10**15], [10**15 + 4]], 3)) == 2
    assert len(cluster_by_width([[0.3], [0.3], [np.nextafter(0.3, 1)]], 0)) == 2
    assert len(cluster_by_width([[-1e308], [1e308]], math.inf)) == 1


def test_clusters_have_the_labels_and_a_width_for_each_column():
    frame = pd.DataFrame({"age": [30, 38, 60], "size": [1.0, 1.5, 1.1]}, ["ash", "oak", "elm"])
    clusters = cluster_by_width(frame, {"age": 10})
    assert [box.extent for box in clusters.concepts] == [("ash", "oak"), ("elm",)]
    assert clusters.concepts == cluster_by_width(frame, [10, 5]).concepts
    assert clusters.to_frame()["high"]["size"].tolist() == [1.5, 1.1]
    assert cluster_by_width(frame, [40, 0.2]).labels.tolist() == [0, 1, 0]


@given(tenths(12, 4), st.integers(1, 4))
def test_clusters_by_cuts_follow_the_definition(cells, k):
    k = min(k, cells.shape[1])
    clusters, expected = cluster_by_cuts(cells / 10, k), by_cuts(cells, k)
    assert list(clusters.concepts) == expected
    assert all((clusters.labels[list(c[0])] == label).all() for label, c in enumerate(expected))
    assert clusters == cluster_by_cuts(sparse.csr_array(cells / 10), k)
    assert clusters.concepts == cluster_by_cuts((cells / 10).astype(np.float32), k).concepts


def test_the_levels_of_the_cuts_can_be_chosen():
    assert cluster_by_cuts([[0.2], [1], [0.7]], 1, levels=[0.5, 1]).levels.tolist() == [1, 0.5, 0]


def test_a_fuzzy_context_is_a_table():
    cells = np.random.default_rng(0).random((30, 2))
    assert cluster_by_width(FuzzyContext(cells, "godel"), 0.3) == cluster_by_width(cells, 0.3)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match=r"delta must be at least 0, not -0\.1"):
        cluster_by_width([[1]], -0.1)
    with pytest.raises(ValueError, match="delta must be at least 0, not nan"):
        cluster_by_width([[1]], math.nan)
    with pytest.raises(ValueError, match="row 1, column 0: nan is a missing value"):
        cluster_by_width([[1], [math.nan]], 1)
    with pytest.raises(ValueError, match="k is 3, but the table has only 2 columns"):
        cluster_by_cuts([[1, 0]], 3)
    with pytest.raises(ValueError, match="has 2 rows, but there are 3 labels"):
        dunn_index([[1], [2]], [0, 1, 1])


def test_no_rows_make_no_clusters():
    for clusters in cluster_by_width(np.empty((0, 2)), 1), cluster_by_cuts(np.empty((0, 2)), 1):
        assert (len(clusters), clusters.concepts, len(clusters.to_frame())) == (0, (), 0)


@pytest.mark.parametrize(
    ("rows", "columns"), [(5, 1), (64, 2), (65, 3), (700, 2), (900, 12), (40, 99)]
)
@pytest.mark.parametrize("kind", ["random", "stripes", "boxes"])
def test_the_dunn_index_is_that_of_all_pairs(rows, columns, kind):
    random = np.random.default_rng(rows)
    cells = random.normal(size=(rows, columns))
    labels = {
        "random": np.arange(rows) % 3,
        "stripes": cells[:, 0] > np.median(cells[:, 0]),
        "boxes": cluster_by_width(cells, np.ptp(cells) / 2).labels,
    }[kind]
    distances, is_kin = cdist(cells, cells), labels[:, None] == labels
    expected = distances[~is_kin].min() / distances[is_kin].max()
    for factor in 1, 1e300, 1e-300:
        assert dunn_index(cells * factor, labels) == pytest.approx(expected, rel=1e-9)


def test_the_dunn_index_of_odd_clusterings():
    assert math.isnan(dunn_index([[1], [2]], ["a", "a"]))
    assert dunn_index([[0], [1e-165], [1e-19]], [0, 0, 1]) == pytest.approx(1e146)
    assert dunn_index([[1], [2], [2]], ["a", "b", "b"]) == math.inf
    assert dunn_index([[1], [1]], ["a", "b"]) == dunn_index([[1], [1], [2]], [0, 1, 1]) == 0


def test_a_million_rows_on_tenths():
    cells = np.random.default_rng(0).integers(0, 11, (1_000_000, 5)) / 10
    clusters = cluster_by_width(cells, 0.2)
    assert clusters.exact
    assert dunn_index(cells, clusters) == pytest.approx(0.1 / (0.2 * math.sqrt(5)))
    assert cluster_by_cuts(cells, 5).sizes[0] == (cells >= 0.9).all(axis=1).sum()
