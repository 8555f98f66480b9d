"""Whatever a call is given, it answers or raises an ordinary error, and never panics."""

import inspect
import io
import json
import operator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse

import fcamc
import tables
from fcamc import Context, Coupling, FuzzyContext, IntervalStructure, Monotonic, Uniform, Weighted
from fcamc.estimators import ConceptFeatures, IntervalClustering, JSMClassifier
from fcamc.storage import archive

pytestmark = pytest.mark.filterwarnings("ignore")

#: A panic is no `Exception` at all, so it passes these and fails the test.
REFUSALS = (ValueError, TypeError, LookupError, OverflowError, fcamc.StepLimitError)

CELLS = tables.drawn("XX.", "X.X", ".XX", "X..")
DEGREES = np.array([[0.1, 0.6, 1], [1, 0.2, 0], [0.8, 0.3, 0.5], [0, 0, 0.5]])
CLASSES = [0, 0, 1, 1]
BINARY, FUZZY, BOXES = Context(CELLS), FuzzyContext(DEGREES, "godel"), IntervalStructure(DEGREES)
SETS = fcamc.PatternStructure([{1}, {1, 2}, {2}], operator.and_)
STRUCTURES = [BINARY, FUZZY, FUZZY.crisply_generated("attributes"), BOXES, SETS]
STRANGER = Context(tables.cube(70))

#: No value here is both valid and large, so that each call ends at once.
ODD = [
    *(None, True, 0, 1, 2, -1, 70, 2**63, 2**64, -(2**63), 10**400, np.uint8(255), np.int8(-128)),
    *(0.0, -0.0, 0.5, 1.0, 5e-324, 1e308, np.nan, np.inf, -np.inf, np.float16(0.1)),
    *(Fraction(1, 3), Decimal("0.5"), 1j, pd.NA, pd.NaT, "", "top", "\ud800", b"\0", ..., len),
    *([], [[]], [0, 0], [-1], [70], [None], [np.nan] * 3, [0, 1, 2, 3], [[1], [0, 1]], [[2, 1]]),
    *((), set(), {0}, {}, {0: 0.5}, {0: np.nan}, {0: (1, 0)}, {70: 1}, range(0), slice(9, 0, -2)),
    *(np.zeros(shape) for shape in [(), 0, 3, 4, (0, 0), (0, 3), (4, 0), (4, 3), (4, 3, 2)]),
    *(CELLS.T, CELLS[::-1, ::-1], DEGREES.astype(">f4"), DEGREES * 1e308, np.full((4, 3), np.inf)),
    *(np.ma.masked_equal(DEGREES, 0), sparse.csr_array((4, 3)), sparse.coo_array(DEGREES)),
    *(pd.DataFrame(), pd.DataFrame(DEGREES, columns=[0, 0, None]), pd.Series([0.5, None, 1])),
    *(Context(np.zeros((0, 3))), STRANGER, STRANGER.bottom, Uniform(budget=0), Monotonic(0)),
    *STRUCTURES,
    *(structure.bottom for structure in STRUCTURES),
]


def fitted(estimator, **usual):
    def fit(X, y, new_rows, **parameters):
        model = estimator(**parameters).fit(X, y)
        uses = "predict", "predict_proba", "explain", "transform"
        return [getattr(model, name)(new_rows) for name in uses if hasattr(model, name)]

    parameters = estimator(random_state=0, **usual).get_params()
    return fit, {"X": DEGREES, "y": CLASSES, "new_rows": DEGREES, **parameters}


def drawn_by(method):
    return lambda **arguments: BINARY.sample(5, method(**arguments), seed=1)


#: A valid call of each function. Its other parameters are found in its signature.
FUNCTIONS = {
    "Context": (Context, {"data": CELLS}),
    "from_transactions": (Context.from_transactions, {"rows": [[1], [1, 2]]}),
    "from_pairs": (Context.from_pairs, {"objects": [0, 1, 1], "attributes": [0, 0, 1]}),
    "FuzzyContext": (FuzzyContext, {"data": DEGREES, "logic": "godel"}),
    "IntervalStructure": (IntervalStructure, {"data": DEGREES}),
    "PatternStructure": (fcamc.PatternStructure, {"descriptions": [1, 2], "meet": min}),
    "from_fuzzy": (fcamc.TwoWayPatternStructure.from_fuzzy, {"fuzzy": FUZZY}),
    "is_crisply_closed": (fcamc.is_crisply_closed, {"concept": BOXES.top}),
    "cluster_by_width": (fcamc.cluster_by_width, {"data": DEGREES, "delta": 0.5}),
    "cluster_by_cuts": (fcamc.cluster_by_cuts, {"data": DEGREES, "k": 1}),
    "dunn_index": (fcamc.dunn_index, {"data": DEGREES, "labels": CLASSES}),
    "scale": (fcamc.scale, {"table": DEGREES}),
    "Scaling": (fcamc.Scaling, {"table": DEGREES}),
    "Ordinal": (lambda at: fcamc.scale(DEGREES, fcamc.Ordinal(at)), {"at": [0.5]}),
    "induce": (fcamc.induce, {"context": BINARY, "classes": CLASSES, "seed": 1}),
    "save": (lambda result: fcamc.save(result, io.BytesIO()), {"result": BINARY}),
    "Monotonic": (drawn_by(Monotonic), {"steps": 3, "p_object": 0.5, "start": "top"}),
    "NonMonotonic": (drawn_by(fcamc.NonMonotonic), {"steps": 3, "start": "top"}),
    "Coupling": (drawn_by(Coupling), {"p_object": 0.5, "max_steps": 99}),
    "Stationary": (drawn_by(fcamc.Stationary), {"p_object": 0.5, "max_steps": 99}),
    "Weighted": (drawn_by(Weighted), {"by": "area", "budget": 0}),
    "weights": (lambda w: BINARY.sample(5, Weighted(lambda *_: w), seed=1), {"w": 1}),
    "JSMClassifier": fitted(JSMClassifier),
    "ConceptFeatures": fitted(ConceptFeatures, n_concepts=2),
    "IntervalClustering": fitted(IntervalClustering),
}

#: A valid value for each parameter of a method that needs one.
USUAL = {"n": 5, "method": Coupling(), "seed": 1, "k": 2, "level": 0.5, "attributes": [0]}
CONSTRAINTS = ["min_support", "min_intent", "containing", "avoiding", "max_width", "nontrivial"]
OPERATORS = ["__getitem__", "__contains__", "__eq__", "__le__", "__or__", "__and__"]


def results_of(structure):
    concepts = structure.concepts()
    return [structure, concepts, concepts[:0], concepts[1]]


OWNERS = [
    *(result for structure in STRUCTURES for result in results_of(structure)),
    BINARY.lattice(),
    BINARY.sample(5, Coupling(), seed=1),
    BINARY.walk(Coupling(), seed=1),
    BINARY.estimate_count(seed=1),
    FUZZY.proto_concepts(),
    fcamc.TwoWayPatternStructure.from_fuzzy(FUZZY),
    fcamc.Scaling(DEGREES),
    fcamc.induce(BINARY, CLASSES, seed=1),
]


def public(value):
    """Pictures are slow, and `write` would leave files with odd names."""
    return [name for name in dir(type(value)) if name[0] != "_" and name not in ("plot", "write")]


def parameters_of(function):
    return list(inspect.signature(function).parameters.values())


def methods_of(owner):
    for name in public(owner) + OPERATORS:
        if inspect.isfunction(getattr(type(owner), name, None)):
            yield getattr(owner, name)


def odd_call(data, function, usual):
    """Calls `function` with one or two odd arguments among usual ones."""
    names = {each.name for each in parameters_of(function) if each.kind != each.VAR_KEYWORD}
    if any(each.name == "constraints" for each in parameters_of(function)):
        names |= set(CONSTRAINTS)
    names = sorted((names | usual.keys()) - {"client", "progress"})
    if names:
        odd = st.dictionaries(st.sampled_from(names), st.sampled_from(ODD), min_size=1, max_size=2)
        usual = usual | data.draw(odd)
    with suppress(*REFUSALS):
        look_at(function(**usual))


def look_at(result):
    """Much is worked out only on demand, so ask for all that needs no argument."""
    if not type(result).__module__.startswith("fcamc"):
        return list(islice(result, 3)) if isinstance(result, map) else None
    repr(result)
    for name in [*public(result), "_repr_html_"]:
        if hasattr(type(result), name):
            with suppress(*REFUSALS):
                member = getattr(result, name)
                if inspect.ismethod(member):
                    member()
    return None


@pytest.mark.parametrize("name", FUNCTIONS)
@settings(max_examples=30)
@given(data=st.data())
def test_a_function_answers_or_refuses_odd_arguments(name, data):
    odd_call(data, *FUNCTIONS[name])


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_usual_arguments_are_valid(name):
    function, usual = FUNCTIONS[name]
    function(**usual)


@pytest.mark.parametrize("owner", OWNERS, ids=lambda owner: type(owner).__name__)
@settings(max_examples=30)
@given(data=st.data())
def test_a_method_answers_or_refuses_odd_arguments(owner, data):
    method = data.draw(st.sampled_from(list(methods_of(owner))))
    needed = [each.name for each in parameters_of(method) if each.name in USUAL]
    odd_call(data, method, {name: USUAL[name] for name in needed})


def tables_of(*values):
    sizes = st.integers(0, 3)
    return arrays(float, st.tuples(sizes, sizes), elements=st.sampled_from(values))


DEGENERATE_DEGREES = tables_of(0.0, -0.0, 5e-324, 1 / 3, 0.5, 1 - 2**-53, 1.0)
DEGENERATE_NUMBERS = tables_of(0.0, -0.0, 5e-324, 1.0, 1.7e308, -1.7e308, np.inf)
BUILDERS = {
    "binary": (tables.small(3), Context),
    "sparse": (tables.small(3), lambda cells: Context(sparse.coo_array(cells))),
    "godel": (DEGENERATE_DEGREES, lambda table: FuzzyContext(table, "godel")),
    "lukasiewicz": (DEGENERATE_DEGREES, lambda table: FuzzyContext(table, "lukasiewicz", 2)),
    "product": (DEGENERATE_DEGREES, lambda t: FuzzyContext(t, "product").crisply_generated()),
    "intervals": (DEGENERATE_NUMBERS, IntervalStructure),
    "scaled": (DEGENERATE_NUMBERS, fcamc.scale),
    "by width": (DEGENERATE_NUMBERS, lambda table: fcamc.cluster_by_width(table, 1)),
    "roughly": (DEGENERATE_NUMBERS, lambda table: fcamc.cluster_by_width(table, 1, exact=False)),
    "by cuts": (DEGENERATE_DEGREES, lambda table: fcamc.cluster_by_cuts(table, 1)),
    "dunn": (DEGENERATE_NUMBERS, lambda table: fcamc.dunn_index(table, CLASSES[-len(table) :])),
    "induced": (tables.small(4), lambda cells: fcamc.induce(Context(cells), CLASSES[: len(cells)])),
}
METHODS = [Coupling(), fcamc.Stationary(), Monotonic(3), fcamc.NonMonotonic(3), Uniform(budget=0)]


@pytest.mark.parametrize("name", BUILDERS)
@settings(max_examples=20)
@given(data=st.data())
def test_degenerate_data_gives_usable_results_or_is_refused(name, data):
    table, build = BUILDERS[name]
    with suppress(*REFUSALS):
        look_at(built := build(data.draw(table)))
        if isinstance(built, fcamc.Structure):
            method = data.draw(st.sampled_from(METHODS))
            for result in built.top, built.bottom, built.concepts(), built.lattice():
                look_at(result)
            look_at(built.sample(3, method, seed=1))
            look_at(built.walk(method, seed=1))


@pytest.mark.parametrize("edges", [[[0, 99]], [[99, 0]], [[-1, 0]], [[0, 0]], [[0, 1], [1, 0]]])
def test_a_lattice_with_wrong_edges_answers_or_refuses(edges):
    with suppress(*REFUSALS):
        look_at(replace(BINARY.lattice(), edges=np.array(edges, np.int32)))


def with_a_short_array(result):
    """Each file that `result` saves to once an array is cut short and the checksum is put right."""
    fcamc.save(result, file := io.BytesIO())
    with ZipFile(file) as saved:
        members = {name: saved.read(name) for name in saved.namelist()}
    header = json.loads(members.pop("fcamc.json"))
    for name in sorted(members.keys() - {"value.json"}):
        np.save(array := io.BytesIO(), np.load(io.BytesIO(members[name]))[:-1])
        edited = members | {name: array.getvalue()}
        edited["fcamc.json"] = json.dumps(header | {"sha256": archive._digest(edited)})
        with ZipFile(file := io.BytesIO(), "w") as written:
            for member in edited.items():
                written.writestr(*member)
        yield io.BytesIO(file.getvalue())


@pytest.mark.parametrize(
    "result",
    [FUZZY, BOXES, BINARY.lattice(), fcamc.induce(BINARY, CLASSES, seed=1)],
    ids=lambda result: type(result).__name__,
)
def test_a_saved_file_whose_parts_do_not_fit_is_read_or_refused(result):
    for file in with_a_short_array(result):
        with suppress(*REFUSALS):
            look_at(fcamc.load(file))
