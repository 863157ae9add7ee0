"""The questions that the workbench offers, some with a model's recorded replies."""

from functools import cache
from typing import NamedTuple

from hexreason.api.reasoner import Reasoner
from hexreason.errors import InputError
from hexreason.examples.recorded import recorded_examples
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.ui.commands.demo import examples

RECORDED = "paper-recorded"
RECORDED_PARTS = ("planner", "quick-reflection", "deep-reflection", "tiebreak")
"""Those that a recording can do without. Without another, the prompts would be new ones."""
_STEERABLE = (
    {
        "id": "guess",
        "title": "A guess, for you to accept or refuse",
        "premises": ["Every surgeon is qualified.", "Ravi is unqualified."],
        "statement": "Ravi is a surgeon.",
    },
    {
        "id": "amount",
        "title": "A number that is missing",
        "premises": ["Members over 18 may vote.", "Tom is a member."],
        "statement": "Tom may vote.",
    },
)


class Example(NamedTuple):
    title: str
    question: Question
    recorded: bool


@cache
def offered() -> dict[str, Example]:
    plain = {
        row["id"]: Example(str(row["title"]), Question.model_validate(row), recorded=False)
        for row in (*examples().values(), *_STEERABLE)
    }
    recorded = {e.id: Example(e.title, e.question, recorded=True) for e in recorded_examples()}
    return {str(name): example for name, example in (plain | recorded).items()}


def replaying(question: Question, config: Config) -> Reasoner:
    for example in recorded_examples():
        if example.question == question:
            without = [part for part in config.without if part in RECORDED_PARTS]
            return Reasoner(example.settings().changed(without=without))
    raise InputError("the recorded replies are to another question: choose another method")
