"""Imports run one way, and heavy libraries load only where they are needed."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import hexreason

PACKAGE = Path(hexreason.__file__).parent
ROOMS = [
    "version",
    "limits",
    "errors",
    "cancellation",
    "logic",
    "options",
    "files",
    "hexagon",
    "english",
    "records",
    "assumptions",
    "prompts",
    "llm",
    "agents",
    "graph",
    "explain",
    "rulebooks",
    "api",
    "examples",
    "benchmarks",
    "ui",
    "__init__",
    "__main__",
]


def imports():
    """Each module of the package, with each module that it imports anywhere in its text."""
    for path in PACKAGE.rglob("*.py"):
        module = path.relative_to(PACKAGE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path} has a relative import"
                names = [f"{node.module}.{alias.name}" for alias in node.names]
                yield from ((module, name.split(".")) for name in names)


def test_a_room_imports_only_rooms_above_it():
    backwards = [
        f"{'.'.join(module)} imports {'.'.join(target)}"
        for module, target in imports()
        if target[0] == "hexreason"
        and (module, target[1]) != (("api", "answer"), "ui")  # an answer displays itself
        and (target[1] not in ROOMS or ROOMS.index(target[1]) > ROOMS.index(module[0]))
    ]
    assert backwards == []


def test_only_the_reasoner_assembles_a_pipeline():
    sources = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
    assert [path.name for path, text in sources.items() if "Pipeline(" in text] == ["reasoner.py"]


def test_one_module_knows_z3():
    knowing = {".".join(module) for module, target in imports() if target[0] == "z3"}
    assert knowing == {"logic.engine"}


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], ["pydantic", "rich", "z3", "langgraph"]),
        (["ask", "--help"], ["pydantic", "rich", "z3", "langgraph"]),
        (
            ["ask", "Tom is furry.", "-p", "Tom is a cat.", "-p", "Cats are furry."],
            ["langchain_openai", "networkx", "scipy", "matplotlib", "nltk"],
        ),
    ],
)
def test_a_command_loads_no_library_that_it_does_not_need(arguments, unwanted):
    script = (
        "import atexit, sys; from hexreason.ui.main import main;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "sys.exit(main(sys.argv[1:]))"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    loaded = done.stderr.split()
    assert done.returncode == 0
    assert "hexreason.ui.main" in loaded
    assert [name for name in unwanted if name in loaded] == []
