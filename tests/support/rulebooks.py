"""Rulebooks written as formulas, so that a test does not depend on how English is read."""

from dataclasses import replace

from hexreason.agents.methods import built_in
from hexreason.graph.pipeline import Pipeline
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.rulebooks.compiler import compile_policy
from hexreason.rulebooks.method import with_rulebook


def book_of(*rules, closed=(), distinct=False):
    book = compile_policy("\n".join(rules), Config(translator="given"))
    return replace(book, false_unless_stated=tuple(closed), distinct_names=distinct)


def pipeline_of(book, chat=None, **settings):
    config = Config(**settings)
    return Pipeline(config, chat, with_rulebook(built_in(config.method), book))


def answer(book, statement, *facts, **settings):
    return pipeline_of(book, **settings).run(Question(premises=facts, statement=statement))
