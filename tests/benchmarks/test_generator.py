import json
from collections import Counter

import pytest

from hexreason.benchmarks.generator import MAX_DEPTH, MAX_DISTRACTORS, generate
from hexreason.graph.pipeline import Pipeline
from hexreason.hexagon.positions import Position
from hexreason.hexagon.states import spell, states
from hexreason.records.config import Config
from hexreason.ui.main import main


@pytest.fixture(scope="module")
def questions():
    return list(generate(84, seed=5))


def test_every_anchor_meets_every_state_equally_often(questions):
    expected = {(anchor, spell(state)): 2 for anchor in Position for state in states()}
    assert Counter((question.anchor, question.state) for question in questions) == expected


def test_depth_and_distractors_vary_within_their_bounds(questions):
    assert {question.depth for question in questions} == {1, 2, 3, 4}
    assert {question.distractors for question in questions} == {0, 1, 2, 3, 4}


def test_a_longer_run_starts_with_the_same_questions(questions):
    assert list(generate(5, seed=5)) == questions[:5]


def test_another_seed_gives_other_premises(questions):
    assert next(generate(1, seed=6)).premises != questions[0].premises


def test_the_vocabulary_suffices_for_the_largest_questions():
    largest = list(generate(42, depth=MAX_DEPTH, distractors=MAX_DISTRACTORS))
    assert max(len(question.premises) for question in largest) > 20


@pytest.mark.parametrize("translator", ["given", "english"])
def test_the_pipeline_proves_each_label_anchor_and_state(questions, translator):
    pipeline = Pipeline(Config(translator=translator, strict=True))
    for generated in questions:
        trace = pipeline.run(generated.question)
        found = (trace.verdict, trace.anchor, spell(trace.hexagon), trace.unread)
        assert found == (generated.answer, generated.anchor, generated.state, ()), generated.row()


def test_needs_import_marks_exactly_the_answers_that_are_lost_without_it(questions):
    pipeline = Pipeline(Config(translator="given", strict=True, existential_import=False))
    lost = [
        pipeline.run(question.question).verdict is not question.answer for question in questions
    ]
    assert lost == [question.needs_import for question in questions]
    assert any(lost)


def test_the_command_prints_what_it_would_save(tmp_path, capsys):
    path = tmp_path / "new" / "questions.jsonl"
    assert main(["generate", "--count", "3", "--out", str(path)]) == 0
    assert main(["generate", "--count", "3"]) == 0
    printed = capsys.readouterr().out
    assert printed == path.read_text(encoding="utf-8")
    assert [json.loads(line) for line in printed.splitlines()] == [q.row() for q in generate(3)]


def test_a_file_with_other_content_is_replaced_only_by_force(tmp_path, capsys):
    path = tmp_path / "questions.jsonl"
    path.write_text("precious")
    command = ["generate", "--count", "1", "--out", str(path)]
    assert main(command) == 2
    assert "--force" in capsys.readouterr().err
    assert path.read_text() == "precious"
    assert main([*command, "--force"]) == 0
    assert main(command) == 0
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("option", ["--count=0", "--depth=0", "--depth=9", "--distractors=-1"])
def test_a_size_out_of_range_is_refused(option, capsys):
    assert main(["generate", option]) == 2
    assert option[2:].split("=")[0] in capsys.readouterr().err
