"""What a Translator can do beside translating. One that does not say is taken to be a model."""

from collections.abc import Callable

from hexreason.agents.case import Case
from hexreason.agents.roles import Translator
from hexreason.assumptions.offer import Offers
from hexreason.logic.parser import looks_like_formula
from hexreason.records.question import Question


def is_typed(question: Question, text: str) -> bool:
    """Whether the user gave the formula, so that no translator has a say."""
    return text in question.corrections or looks_like_formula(text)


def all_typed(question: Question) -> bool:
    return all(is_typed(question, text) for text in (*question.premises, question.statement))


def exhausted(translator: Translator, case: Case) -> bool:
    """Whether it has no further translation to give."""
    own = getattr(translator, "exhausted", None)
    return bool(own(case)) if own else all_typed(case.question)


def revisable(translator: Translator, question: Question, text: str) -> bool:
    """Whether it can be asked about this sentence again."""
    own = getattr(translator, "revisable", None)
    return bool(own(question, text)) if own else not is_typed(question, text)


def own_offers(translator: Translator) -> Callable[[Case], Offers] | None:
    """Its source of assumptions. Without one, its formulas are checked against the English."""
    return getattr(translator, "offers", None)
