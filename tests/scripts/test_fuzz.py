import importlib
from pathlib import Path

import pytest

from hexreason.english.meaning import relations


@pytest.fixture
def fuzz(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "scripts")
    return importlib.import_module("fuzz")


def test_the_reader_survives_a_short_run(fuzz, capsys):
    assert fuzz.main(["english", "1", "--seed", "1"]) == 0
    assert " 0 faults" in capsys.readouterr().out


@pytest.mark.parametrize("bug", [AttributeError, KeyError, TypeError, RecursionError])
def test_a_crash_planted_in_the_reader_is_reported(fuzz, bug, monkeypatch, capsys):
    def crash(*_):
        raise bug("planted")

    monkeypatch.setattr(relations, "relate", crash)

    assert fuzz.main(["english", "0.3", "--seed", "2"]) == 1
    assert f"{bug.__name__} at" in capsys.readouterr().out
