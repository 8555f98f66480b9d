import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from scipy.sparse import csr_array

import tables
from fcamc import Context, Coupling, Monotonic, NonMonotonic
from reference import Reference, as_pair, subsets


@given(tables.small())
def test_derivations_match_the_reference(table):
    context, reference = Context(table), Reference(table)
    assert (as_pair(context.top), as_pair(context.bottom)) == (reference.top, reference.bottom)
    for objects in subsets(reference.objects):
        assert context.intent(objects) == tuple(sorted(reference.intent(objects)))
        assert as_pair(context.concept(objects=objects)) == reference.from_objects(objects)
    for attributes in subsets(reference.attributes):
        assert context.extent(attributes) == tuple(sorted(reference.extent(attributes)))
        assert as_pair(context.concept(attributes=attributes)) == reference.from_attributes(
            attributes
        )


@given(tables.small(4))
def test_implications_match_the_reference(table):
    context, reference = Context(table), Reference(table)
    for premise in subsets(reference.attributes):
        for conclusion in subsets(reference.attributes):
            holds = reference.extent(premise) <= reference.extent(conclusion)
            assert context.implies(premise, conclusion) is holds


@pytest.mark.parametrize("density", [0.001, 0.5])
def test_millions_of_cells_come_back_in_their_rows(density):
    cells = np.random.default_rng(0).random((3001, 1100)) < density
    assert np.array_equal(Context(cells).to_numpy(), cells)


def test_cells_come_back_in_every_form(cells):
    context = Context(cells)
    assert context.shape == cells.shape
    assert np.array_equal(context.to_numpy(), cells)
    assert np.array_equal(context.to_sparse().toarray(), cells)
    assert np.array_equal(context.T.to_numpy(), cells.T)
    assert Context(context.to_frame()) == context


def test_transposing_exchanges_the_labels(birds):
    assert (birds.T.objects, birds.T.attributes) == (birds.attributes, birds.objects)
    assert birds.T.intent("swims") == birds.extent("swims") == ("duck", "penguin")


@pytest.mark.parametrize("table", tables.DEGENERATE.values(), ids=tables.DEGENERATE)
@pytest.mark.parametrize(
    "method", [Coupling(), Coupling(p_object=0.3), Monotonic(50), NonMonotonic(5)], ids=repr
)
def test_degenerate_contexts_work(table, method):
    context = Context(table)
    sample = context.sample(100, method, seed=1)
    assert set(map(as_pair, sample)) <= set(Reference(table).concepts())
    assert sample.trivial_share == 1
    assert len(sample.to_frame(extents=True)) == 100
    assert len(context.walk(method, seed=1).to_frame()) == sample.steps[0] + 1
    assert np.array_equal(context.T.to_numpy(), table.T)
    assert context.to_sparse().shape == context.to_frame().shape == table.shape


def test_equality_goes_by_cells_and_labels(birds):
    same = Context(csr_array(birds.to_numpy()), birds.objects, birds.attributes)
    assert same == birds
    assert hash(same) == hash(birds)
    assert Context(birds.to_numpy()) != birds
    assert Context(~birds.to_numpy(), birds.objects, birds.attributes) != birds


def test_a_context_is_immutable():
    cells = np.eye(2, dtype=bool)
    context = Context(cells)
    cells[0, 1] = True
    context.to_sparse().indices[:] = 0
    assert context.intent(0) == (0,)
    assert not context.to_numpy().flags.writeable
    with pytest.raises(AttributeError, match="immutable"):
        context.T = None


@pytest.mark.parametrize("arguments", [{}, {"objects": [], "attributes": []}])
def test_a_concept_comes_from_one_side(birds, arguments):
    with pytest.raises(TypeError, match="exactly one"):
        birds.concept(**arguments)


def test_a_huge_sparse_context_is_never_made_dense():
    size = 1_000_000
    context = Context(csr_array(([True] * 3, ([0, 0, size - 1], [5, 7, 7])), (size, size)))
    assert context.extent(7) == (0, size - 1)
    assert context.sample(1000, Coupling(), seed=1).trivial_share == 1
    with pytest.raises(ValueError, match="to_sparse"):
        context.to_numpy()


def test_importing_and_sampling_load_only_numpy():
    program = (
        "import sys, fcamc; fcamc.Context([[1, 0]]).sample(9, fcamc.Coupling());"
        "print({'scipy', 'pandas', 'narwhals', 'tqdm', 'charset_normalizer'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
