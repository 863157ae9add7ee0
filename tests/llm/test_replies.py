import json
from contextlib import suppress
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from hexreason.llm.replies import UnreadableReply, read_object, read_verdict, split_reasoning


class Solution(BaseModel):
    why: str = ""
    verdict: Literal["True", "False", "Unknown"] = "Unknown"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("True", "True"),
        ("**false.**", "False"),
        ("Answer: Uncertain", "Unknown"),
        ("Otters swim.\n\n**Final Answer:**\n\nTrue", "True"),
        ("It is not True. The answer is False.", "False"),
        ("Pip is an otter, so the answer is True because otters swim.", "True"),
        ("Therefore, the correct answer is (B) False", "False"),
        ("Answer: True\nNo, I misread.\nAnswer: False", "False"),
        ("Final answer: Unknown. It is neither true nor false.", "Unknown"),
        ("Answer: False\nThe claim cannot be true.", "False"),
        ("So the final answer is $\\boxed{\\text{True}}$", "True"),
        ("- Verdict: True", "True"),
        ("Answer: False (Pip is no fish)", "False"),
        ("Answer: Unknown - nothing links them", "Unknown"),
        ("True, since all otters swim.", "True"),
        ('Maybe False.\n```json\n{"verdict": "True"}\n```', "True"),
        ('{"answer": false}', "False"),
    ],
)
def test_the_stated_final_verdict_is_read(text, verdict):
    assert read_verdict(text) == verdict


@pytest.mark.parametrize(
    "text",
    [
        "",
        "It could be True, False or Unknown.",
        "The answer is not True.",
        "Answer: True or False",
        "Answer: True|False|Unknown",
        "Answer: True - or False",
        "Answer: True (or False)",
        "Answer: True?",
        "If the answer is True, Pip swims.",
        "I doubt that the answer is True.",
        "Answer: True\nWait, no: it is False, I think",
        "Answer: True\nAnswer: I cannot tell",
        "Final answer: True\nFinal answer: True or False",
        "True friends swim.",
        "Options:\n- True\n- False\n- Unknown",
        "True\nFalse\nUnknown",
        "Answer: Trueish",
        '{"verdict": "True"',
        '{"why": "Otters swim.",\n"verdict": "True',
        '{"verdict": "True", "verdict": "False"}',
    ],
)
def test_a_verdict_that_is_only_mentioned_is_not_read(text):
    with pytest.raises(UnreadableReply):
        read_verdict(text)


@pytest.mark.parametrize(
    "text",
    [
        '{"verdict": "False"} Correction: {"verdict": "True"}',
        '{"verdict": "True"} where the model is {"Pip": "otter"}',
        '{"verdict": "True"}, as the set {} is empty',
        '{"verdict": "True"}, as the set is {"Pip", "Moss"}',
        '{"why": "a } and a \\" and a\nline", "verdict": "True"}',
        '{"why": "\\ud800", "verdict": "True"}',
    ],
)
def test_the_last_object_of_the_right_kind_is_read(text):
    assert read_object(text, Solution).verdict == "True"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("True", "no JSON object"),
        ('{"verdict": "Yes"}', "verdict: Input should be 'True'"),
        ('{"verdict": "True"} Correction: {"verdict": "Fal', "not valid JSON"),
        ('{"verdict": "True"} Correction: {"verdict": "No"}', "Input should be"),
        ('{"verdict": "False", "verdict": "True"}', "given twice"),
        ('{"why": oops, "example": {"verdict": "True"}}', "not valid JSON"),
        ('{"properties": {"verdict": "True"}}', "none of the fields"),
        ('{"verdict":' * 5000, "not valid JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_no_draft_part_or_default_stands_in_for_a_broken_reply(text, complaint):
    with pytest.raises(UnreadableReply, match=complaint):
        read_object(text, Solution)


TRICKY = st.lists(
    st.sampled_from(["{", "}", '"', "\\", "<think>", "</think>", "\n", "Answer: ", "True", "`"])
    | st.text(max_size=3)
).map("".join)


@given(TRICKY, st.sampled_from(["{}", "```json\n{}\n```", "Here: {}", "<think>hm</think>{}"]))
def test_any_text_survives_inside_a_wrapped_object(why, wrapping):
    answer, _ = split_reasoning(wrapping.format(json.dumps({"why": why, "verdict": "True"})))
    assert read_object(answer, Solution) == Solution(why=why, verdict="True")


@given(TRICKY)
def test_any_text_is_read_or_refused(text):
    answer, _ = split_reasoning(text)
    assert answer in text
    with suppress(UnreadableReply):
        assert read_verdict(answer).lower() in answer.lower()
    with suppress(UnreadableReply):
        assert isinstance(read_object(answer, Solution), Solution)
