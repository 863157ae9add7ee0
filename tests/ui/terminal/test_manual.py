from pathlib import Path

import pytest

from tests.support.manual import run_page


@pytest.mark.parametrize("page", ["terminal.md", "explanations.md"])
def test_the_manuals_examples_print_what_it_says(page, monkeypatch):
    monkeypatch.delenv("COLUMNS", raising=False)
    assert run_page(Path(__file__).parents[3] / "docs" / page) == 2
