"""Files as each released version wrote them. They must open whole, and are never regenerated."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from operator import attrgetter
from pathlib import Path

import pytest

from hexreason import Reasoner, Trace
from hexreason.benchmarks.runs import Run
from hexreason.llm.chat import Chat
from hexreason.llm.settings import ModelSettings
from hexreason.ui.main import main

VERSIONS = sorted(Path(__file__).parent.glob("v[0-9]*"))
NAME = attrgetter("name")


def holding(file):
    return [folder for folder in VERSIONS if (folder / file).exists()]


@pytest.fixture(params=VERSIONS, ids=NAME)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def is_within(old, new):
    """Whether everything in an old record is in the new one, which may have more fields."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def test_a_trace_opens_whole(stored, capsys):
    old = json.loads((stored / "trace.json").read_text(encoding="utf-8"))
    assert is_within(old, Trace.load(old).model_dump(mode="json"))
    assert main(["trace", str(stored / "trace.json")]) == 0
    assert re.search(r"Verdict +True\b[^.]*\(judged\)", capsys.readouterr().out)


def test_a_run_opens_and_resumes_with_nothing_redone(stored):
    run, results = stored / "run", stored / "run" / "results.jsonl"
    rows = sorted(Run.open(run).rows(), key=lambda row: row.index)
    assert [row.trace.verdict for row in rows] == ["True", "False", "Unknown"]
    before = results.read_bytes()
    assert main(["bench", str(stored / "questions.jsonl"), "--out", str(run)]) == 0
    assert results.read_bytes() == before


def test_a_rulebook_answers_with_its_declarations(stored):
    answer = Reasoner(rulebook=stored / "policy.rules.toml").ask(
        "Lee gets sick pay.", "Lee is an intern."
    )
    assert answer.follows
    assert len(answer.assumptions) == 1


@pytest.mark.parametrize("stored", holding("typed.rules.toml"), indirect=True, ids=NAME)
def test_a_typed_rulebook_gives_a_value_from_facts(stored):
    facts = {"c": {"HasReceipt": False}}
    answer = Reasoner(rulebook=stored / "typed.rules.toml").ask("decision(c)", facts=facts)
    assert (answer.value, answer.status) == ("refused", "proved")


@pytest.mark.parametrize("stored", holding("cache.sql"), indirect=True, ids=NAME)
def test_a_cache_replays(stored):
    with closing(sqlite3.connect(stored / "cache.sqlite")) as database:
        database.executescript((stored / "cache.sql").read_text(encoding="utf-8"))
    with Chat(
        ModelSettings(model="scripted", cache=stored / "cache.sqlite", mode="replay")
    ) as chat:
        assert chat.ask_verdict("solver", "You judge.", "Does Pip wade?")[0] == "True"
