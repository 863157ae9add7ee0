import shutil
from pathlib import Path

import pytest

from tests.support.manual import run_page

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    "docs/python.md",
    "docs/runs.md",
    "docs/rulebooks.md",
    "docs/integrations.md",
    "docs/settings.md",
]


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    ignored = shutil.ignore_patterns("*.rules.toml")
    shutil.copytree(ROOT / "examples", tmp_path / "examples", ignore=ignored)
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLUMNS", raising=False)


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_examples_do_what_it_says(page):
    assert run_page(ROOT / page) > 0


@pytest.mark.parametrize(
    "block",
    [
        "```pycon\n>>> 1 + 1\n3\n```",
        "```python\nassert 1 + 1 == 3\n```",
        "```console\n$ echo two\nthree\n```",
        "```console\n$ hexreason lint absent.toml\n...\n```",
    ],
)
def test_a_wrong_example_fails(block):
    Path("page.md").write_text(block)
    with pytest.raises(AssertionError):
        run_page(Path("page.md"))
