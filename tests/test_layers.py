"""Imports go one way. Those inside functions and those for type checking count too."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
# From the bottom up. A module may import from its own layer and from those before it.
LAYERS = [
    "theory.errors theory.progress theory.formats",
    "theory.numbers",
    "theory.reference",
    "theory.bounds",
    "theory.piecewise theory.planar",
    "theory.symbolic",
    "theory.tracing",
    "theory.proving",
    "theory.fast",
    "theory.weights",
    "theory.families theory.cells",
    "theory.segments theory.sequences",
    "theory.learners theory.privacy",
    "theory.lecture theory.growth",
    "checks.language",
    "checks.strategies",
    "checks.loading",
    "checks.storage",
    "checks.display",
    "checks.readers",
    "checks.workers",
    "checks.conformance",
    "checks.claims checks.catalogue checks.deciding checks.proving",  # a claim's `by` runs another
    "checks.workers.cluster",
    "checks.faults",
    "checks.report",
    "checks.calling checks.pytest_items checks.cli",
]
# Paths that the manual gives to users, for functions that live higher up.
ENTRY_POINTS = {("theory.fast", "theory.sequences"), ("theory.families", "theory.sequences")}

FILES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("theory", "checks")
    for path in (ROOT / package).rglob("*.py")
}


def home(module, name):
    """The module that `from module import name` loads, also through a package's lazy names."""
    if f"{module}.{name}" in FILES:
        return f"{module}.{name}"
    if (stub := FILES[module].with_suffix(".pyi")).exists():
        for node in ast.parse(stub.read_text(encoding="utf-8")).body:
            if name in (alias.name for alias in node.names):
                return f"{module}.{node.module}"
    return module


def imports(module):
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and (module, node.module) not in ENTRY_POINTS:
            if node.module in FILES:
                yield from (home(node.module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in FILES)


GRAPH = {module: {each for each in imports(module) if "." in each} - {module} for module in FILES}


def layer(module):
    """The layer of the innermost folder that has one."""
    places = {name: number for number, names in enumerate(LAYERS) for name in names.split()}
    folders = [name for name in places if f"{module}.".startswith(f"{name}.")]
    assert folders, f"{module} has no place in LAYERS"
    return places[max(folders, key=len)]


def test_no_module_imports_from_a_higher_layer():
    upwards = [(a, b) for a, used in GRAPH.items() for b in used if layer(b) > layer(a)]
    assert upwards == []


def test_there_is_no_cycle():
    TopologicalSorter(GRAPH).prepare()


def test_the_reference_shares_no_code_with_the_other_layers():
    used = {b for a in GRAPH if a.startswith("theory.reference") for b in GRAPH[a]}
    assert all(each.startswith("theory.reference") for each in used)
