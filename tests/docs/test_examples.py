import re
import shutil
from pathlib import Path

import pytest

from tests.support.manual import run_page

ROOT = Path(__file__).parents[2]
PAGES = [
    "README.md",
    "docs/python.md",
    "docs/tutorial.md",
    "docs/terminal.md",
    "docs/logic.md",
    "docs/models.md",
    "docs/rulebooks.md",
    "docs/settings.md",
]


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "examples/leave/policy.rules.toml").unlink(missing_ok=True)  # a user's own run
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


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_a_pages_links_lead_somewhere(page):
    for file, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


@pytest.mark.parametrize("page", sorted(ROOT.glob("tests/docs/0.*/*.md")), ids=lambda p: p.name)
def test_the_examples_of_an_earlier_releases_manual_still_run(page):
    assert run_page(page) > 0
