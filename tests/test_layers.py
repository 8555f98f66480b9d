"""Imports point one way. Only a convenience method may reach up, inside its own body."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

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
