import numpy
import pandas
import pytest

import hexreason
from hexreason.api.agents import COT
from hexreason.llm.scripted import ScriptedModel
from tests.support.bench import question, right_verdicts, verdicts_in, write_questions

RECORDS = [question(number) for number in range(3)]


@pytest.mark.parametrize(
    "data",
    [
        lambda folder: write_questions(folder / "pets.jsonl", 3),
        lambda folder: iter(RECORDS),
        lambda folder: pandas.DataFrame(RECORDS),
        lambda folder: [r | {"premises": numpy.array(r["premises"]), "x": {1}} for r in RECORDS],
    ],
)
def test_any_source_gives_a_run_that_resumes(tmp_path, capsys, data):
    hexreason.evaluate(data(tmp_path), tmp_path / "run", limit=2)
    assert verdicts_in(hexreason.evaluate(data(tmp_path), tmp_path / "run")) == right_verdicts(3)
    printed, remarks = capsys.readouterr()
    assert not printed and "2 resumed" in remarks and "label=answer" in remarks


@pytest.mark.parametrize("shape", [lambda frame: frame, lambda frame: frame.to_dict("records")])
def test_columns_and_numbered_labels_are_mapped_and_a_gap_is_no_label(tmp_path, shape):
    frame = pandas.DataFrame({"p": "P(a)", "h": ["P(a)", "Q(a)", "R(a)"], "y": [1, 0, None]})
    columns = {"premises": "p", "statement": "h", "label": "y"}
    run = hexreason.evaluate(shape(frame), tmp_path, columns=columns, labels={1: True, 0: False})
    assert [record["correct"] for record in hexreason.read_run(run)] == [True, False, None]


def test_a_named_set_brings_its_logic(tmp_path):
    write_questions(tmp_path / "proofwriter.json", 1)
    run = hexreason.evaluate("proofwriter", tmp_path / "run", data_dir=tmp_path)
    assert '"logic": "forward"' in (run / "run.json").read_text()


def test_records_hold_calls_tokens_and_cost_and_a_model_object_keeps_to_a_budget(tmp_path):
    model, data = ScriptedModel("Answer: True"), [r | {"kind": "pets"} for r in RECORDS]
    hexreason.evaluate(data, tmp_path, model=model, method=COT.variant("mine"), max_calls=2)
    frame = pandas.DataFrame(hexreason.read_run(tmp_path, {"ScriptedModel": (1e6, 2e6)}))
    assert (len(frame), frame.calls.sum(), len(model.requests)) == (2, 2, 2)
    assert [*frame.cost] == [*(frame.prompt_tokens + 2 * frame.completion_tokens)]
    assert {*frame.method, *frame.tag_kind} == {"mine", "pets"} and frame.cost.min() > 0
    assert hexreason.read_run(tmp_path)[0]["cost"] is None


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "holds no questions"),
        (["Tom is a cat."], "record 1 must be a mapping"),
        (pandas.DataFrame([[1, 2]], columns=["a", "a"]), "two columns with the same name"),
        (pandas.DataFrame({"a": [1]}), "no field holds the statement"),
    ],
)
def test_what_is_no_set_of_questions_is_refused(tmp_path, data, cause):
    with pytest.raises(hexreason.InputError, match=cause):
        hexreason.evaluate(data, tmp_path / "run")
    assert not (tmp_path / "run").exists()
