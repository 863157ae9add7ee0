"""Answers of every kind, for the tests of pages."""

from functools import cache

from hexreason.graph.pipeline import Pipeline
from hexreason.graph.trace import Trace
from hexreason.logic.verdict import Status
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.question import Given, Question
from tests.support import paper

MARKUP = "</script><b id=stray>bold</b> [red]x[/red] {{ 7*7 }} &amp; \"'\x1b[31m\u202e"
SHOWN = MARKUP.replace("\x1b", "\\x1b").replace("\u202e", "\\u202e")


def ask(statement, *premises, **settings):
    return Pipeline(Config.of(**settings)).run(Question(premises=premises, statement=statement))


def _with_markup():
    """In a premise, the statement, a name, a formula that does not parse and a model's reply."""
    premises = (f"Every cat is furry. {MARKUP}", "Tom is a cat.", f"Broken. {MARKUP}")
    name = '"<b id=stray>tom</b>"'
    formulas = ("∀x (Cat(x) → Furry(x))", f"Cat({name})", f"∀∀ {MARKUP}")
    given = Given(premises=formulas, statement=f"Furry({name})")
    question = Question(premises=premises, statement=f"Tom. {MARKUP}", translations=(given,))
    reply = {"steps": [{"premises": [1], "text": MARKUP}], "verdict": "True"}
    return paper.run(question, lambda request: reply, planning="never")


def _second_translation():
    good = Given(premises=("Cat(tom)", "∀x (Cat(x) → Furry(x))"), statement="Furry(tom)")
    poor = good.model_copy(update={"premises": ("Cat(tom)", "∃x (Cat(x) ∧ Furry(x))")})
    premises = ("Tom is a cat.", "Every cat is furry.")
    question = Question(premises=premises, statement="Tom is furry.", translations=(poor, good))
    return Pipeline(Config(translator="given")).run(question)


def _recorded():
    """No translation gives a proof, so the recorded judgements decide."""
    given = Given(premises=("∃x (Cat(x) ∧ Furry(x))",), statement="∀x (Cat(x) → Furry(x))")
    question = Question(
        premises=("Cats are furry.",),
        statement="Every cat is furry.",
        translations=(given,),
        judgements=("True",) * 3,
    )
    return Pipeline(Config(translator="given")).run(question)


def _guess():
    """Put together by hand, so that it does not depend on what the reader would guess."""
    trace = ask("Ann smokes.", "Ann is a smoker.", "Ann is tall.")
    proof = ask("Ann smokes.", "Ann is a smoker.", "Every smoker smokes.")
    formula = proof.translation.premises[1].formula
    guess = Assumption(kind="derivation", text="every smoker smokes", formula=formula)
    found = {"verdict": proof.verdict, "hexagon": proof.hexagon, "status": Status.JUDGED}
    used = {"used": ("Ann is a smoker.",), "used_places": (0,), "assumptions": (guess,)}
    return trace.model_copy(update=found | used)


def _long():
    traits = [
        "tall",
        "kind",
        "brave",
        "calm",
        "quiet",
        "smart",
        "young",
        "strong",
        "honest",
        "polite",
        "careful",
    ]
    statement = f"Every pilot who is {' and '.join(traits)} is {' or '.join(traits)} or rich."
    return ask(statement, "Ada is a pilot.")


def chain(steps):
    rules = [f"∀x (P{n}(x) → P{n + 1}(x))" for n in range(steps)]
    return ask(f"P{steps}(tom)", "P0(tom)", "Idle(tom)", *rules)


_MAKERS = {
    "proof": lambda: ask(
        "Ada is licensed.",
        "Ada is a pilot or a surgeon.",
        "Every pilot is licensed.",
        "Every cat is furry.",
        "Every surgeon is licensed.",
    ),
    "quantified": lambda: ask(
        "All birds are grey.", "Pip is a bird.", "Pip is not grey.", "Some birds are grey."
    ),
    "unknown": lambda: ask("Mina is escorted.", "Every visitor is escorted."),
    "conflict": lambda: ask(
        "Lena is tall.", "Theo is a cat.", "Lena is a cat.", "No cat is red.", "Theo is red."
    ),
    "assumed": lambda: ask("Some unicorns are white.", "All unicorns are white."),
    "empty class": lambda: ask(
        "Some unicorns are white.", "All unicorns are white.", existential_import=False
    ),
    "unread": lambda: ask("Tom is furry.", "Tom is a cat.", "Of the which so the."),
    "unread statement": lambda: ask("Of the which so the.", "Tom is a cat."),
    "deep": lambda: paper.run(
        paper.QUANTIFIED, paper.model(paper.QUANTIFIED, solver="O=T"), planning="always"
    ),
    "tiebreak": lambda: paper.run(paper.INDIVIDUAL, paper.model(paper.INDIVIDUAL, solver="*=T")),
    "tie": lambda: paper.run(
        paper.INDIVIDUAL,
        paper.model(paper.INDIVIDUAL, solver="*=T", deep="*=T"),
        without=("tiebreak",),
    ),
    "direct": lambda: paper.run(paper.QUANTIFIED, method="direct"),
    "cot": lambda: paper.run(paper.QUANTIFIED, method="cot"),
    "vote": lambda: paper.run(paper.QUANTIFIED, method="vote"),
    "error": lambda: Trace.failed(paper.INDIVIDUAL, Config(), "the server gave no reply"),
    "second translation": _second_translation,
    "recorded": _recorded,
    "guess": _guess,
    "long": _long,
    "markup": _with_markup,
}
KINDS = tuple(_MAKERS)


@cache
def answer(kind):
    return _MAKERS[kind]()
