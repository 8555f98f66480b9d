"""Imports point one way. Only a convenience method may reach up, inside its own body."""

import ast
import inspect
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import fcamc

PACKAGE = Path(__file__).parents[1] / "python" / "fcamc"

#: From the bottom up. All other modules are the binary core, which is below these.
LAYERS = [
    ["io"],
    ["fuzzy", "scaling", "jsm"],
    ["patterns", "clustering"],
    ["storage", "estimators", "plots", "farm"],
    ["cli"],
    ["__init__", "__main__"],
]
HEIGHTS = {part: height for height, parts in enumerate(LAYERS, 1) for part in parts}


def imports():
    """For each module or package of the top level, the others that it loads."""
    found = {}
    for path in PACKAGE.rglob("*.py"):
        place = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ImportFrom) and node.level == len(place):
                names = [node.module] if node.module else [alias.name for alias in node.names]
                found.setdefault(place[0], set()).update(name.split(".")[0] for name in names)
    return found


def test_no_module_loads_one_from_a_layer_above():
    pairs = [(user, used) for user, all_used in imports().items() for used in all_used]
    assert ("cli", "io") in pairs
    assert not [pair for pair in pairs if HEIGHTS.get(pair[1], 0) > HEIGHTS.get(pair[0], 0)]


def test_imports_form_no_cycle():
    order = list(TopologicalSorter(imports()).static_order())
    assert order.index("_core") < order.index("context") < order.index("cli")


def test_no_signature_needs_a_name_that_only_the_type_checker_imports():
    names = {each.name for each in walk_packages(fcamc.__path__, "fcamc.")} - {"fcamc.__main__"}
    owners = [each for name in names for each in vars(import_module(name)).values()]
    owners = [each for each in owners if str(getattr(each, "__module__", "")).startswith("fcamc")]
    members = [each for kind in owners if inspect.isclass(kind) for each in vars(kind).values()]
    functions = set(filter(inspect.isfunction, owners + members))
    assert len(list(map(inspect.signature, functions))) > 500
