"""The shape of the package, read from its imports."""

import ast
from pathlib import Path

import pytest

import ztracker

PACKAGE = Path(ztracker.__file__).parent
# Lowest first. A package may import from its own layer and those before it.
LAYERS = (
    {"core"},
    {"statblocks"},
    {"commands", "views", "forecast"},
    {"storage"},
    {"session"},
    {"ui", "cli", "__main__"},
)
LEVELS = {name: level for level, layer in enumerate(LAYERS) for name in layer}
# None of these can reach a screen, a file, the wall clock or a random generator.
PURE_LIBRARIES = {
    "__future__", "attrs", "bisect", "collections", "contextlib", "difflib", "enum", "fractions",
    "functools", "hashlib", "heapq", "itertools", "math", "operator", "re", "typing",
    "typing_extensions",
}  # fmt: skip
RULE_SETS = ("d20", "island")


def nodes(path):
    return ast.walk(ast.parse(path.read_bytes()))


def imports(folder):
    """Each file under the folder, with the parts of each dotted name that it imports."""
    paths = sorted((PACKAGE / folder).rglob("*.py"))
    assert paths
    for path in paths:
        for node in nodes(path):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert not getattr(node, "level", 0), f"{path} has a relative import"
                stem = node.module.split(".") if isinstance(node, ast.ImportFrom) else []
                for alias in node.names:
                    yield path.relative_to(PACKAGE), (*stem, *alias.name.split("."))


def test_the_core_imports_only_itself_and_pure_libraries():
    strays = [
        (path, name)
        for path, name in imports("core")
        if name[0] not in PURE_LIBRARIES and name[:2] != ("ztracker", "core")
    ]
    assert not strays


def test_the_core_uses_no_builtin_that_reaches_outside():
    outward = {"open", "print", "input", "exec", "eval", "__import__"}
    for path in (PACKAGE / "core").rglob("*.py"):
        assert not outward & {node.id for node in nodes(path) if isinstance(node, ast.Name)}, path


def test_imports_run_downward():
    upward = [
        (path, name)
        for path, name in imports("")
        if name[0] == "ztracker"
        and len(name) > 1
        and name[1] != "__version__"
        and LEVELS[name[1]] > LEVELS[path.parts[0].removesuffix(".py")]
    ]
    assert not upward


def test_only_the_top_layer_imports_textual():
    users = {path.parts[0].removesuffix(".py") for path, name in imports("") if "textual" in name}
    assert users <= LAYERS[-1]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_rule_set_is_imported_only_by_its_own_commands_and_the_list_of_them(rules):
    users = {
        path.as_posix()
        for path, name in imports("")
        if name[:3] == ("ztracker", "core", rules) and path.parts[:2] != ("core", rules)
    }
    if rules == "d20":  # the game that stat blocks are written for
        users = {user for user in users if not user.startswith("statblocks/")}
    assert users == {"core/rulesets.py", f"commands/{rules}.py"}
