"""Questions that come with formulas, as a model's recorded output does."""

from hexreason.graph.pipeline import Pipeline
from hexreason.records.config import Config
from hexreason.records.question import Given, Question


def recorded(english, *translations, judgements=(), two_valued=False):
    """`english` and each translation are sentences joined by " | ", with the statement last."""
    *premises, statement = english.split(" | ")
    samples = [text.split(" | ") for text in translations]
    return Question(
        premises=tuple(premises),
        statement=statement,
        translations=tuple(Given(premises=tuple(s[:-1]), statement=s[-1]) for s in samples),
        judgements=tuple(judgements),
        two_valued=two_valued,
    )


def answer(question, **settings):
    return Pipeline(Config(**{"translator": "given", **settings})).run(question)


def route(trace):
    return [step.node for step in trace.steps]
