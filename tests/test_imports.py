"""No module imports itself by way of others, not even lazily or only for its types."""

import ast
import graphlib
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "src"
PATHS = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
}
# import-linter keeps the parts in layers, so a cycle can only lie within one part.
PARTS = sorted(f"keypeg.{path.parent.name}" for path in SOURCE.glob("keypeg/*/__init__.py"))


def is_module(name):
    """A compiled module has only a stub among the sources."""
    return name in PATHS or SOURCE.joinpath(*name.split(".")).with_suffix(".pyi").exists()


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if is_module(name) else node.module


@pytest.mark.parametrize("part", PARTS)
def test_a_part_has_no_import_cycle(part):
    graph = {name: {*imported_by(path)} for name, path in PATHS.items() if name.startswith(part)}
    assert any(graph.values())
    graphlib.TopologicalSorter(graph).prepare()  # It raises CycleError, which names the modules.
