"""Refuting a statement through a contrary in meaning, such as "cold" for "hot"."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pydantic import BaseModel

from hexreason.agents.case import Opinion, Reason
from hexreason.agents.paper.argument import ask_opinion
from hexreason.agents.paper.brief import Brief
from hexreason.agents.paper.wording import denial, sections
from hexreason.agents.translators.written import written_sentence
from hexreason.llm.failures import FailedCall
from hexreason.logic.formula import negate
from hexreason.logic.printer import show
from hexreason.logic.verdict import Verdict
from hexreason.records.translation import Sentence

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


class Contrary(BaseModel):
    english: str
    formula: str = ""


def through_a_contrary(chat: "Chat", brief: Brief) -> Iterator[Opinion]:
    """The statement is False if a contrary is true, or if the contrary's negation is false.

    Any other verdict on them says nothing about the statement, and is given as Unknown.
    """
    contrary = _named(chat, brief)
    if contrary is None:
        return
    formula = contrary.formula and negate(contrary.formula)
    negation = Sentence(text=contrary.text and denial(contrary.text), formula=formula)
    for role, claim, refuting in (
        ("A contrary", contrary, Verdict.TRUE),
        ("The contrary's negation", negation, Verdict.FALSE),
    ):
        found = ask_opinion(chat, "solver.contrary", brief, brief.anchor, claim=brief.shown(claim))
        said = claim.text or (claim.formula and show(claim.formula))
        lead = Reason(text=f"{role} is judged {found.verdict or 'neither way'}: {said}")
        verdict = Verdict.FALSE if found.verdict is refuting else found.verdict and Verdict.UNKNOWN
        yield found.model_copy(update={"verdict": verdict, "reasons": (*found.reasons, lead)})


def _named(chat: "Chat", brief: Brief) -> Sentence | None:
    """In English, as a formula or both, as the statement itself is shown."""
    user = sections(brief.opening(), f"Claim: {brief.claim(brief.anchor)}")
    try:
        reply = chat.ask("structurer.contrary", chat.prompt("contrary"), user, Contrary)
    except FailedCall:
        return None
    text = reply.english.strip() if brief.worded else ""
    formula = written_sentence(text, reply.formula, guess=False)[0].formula
    formula = formula if brief.formal else None
    return Sentence(text=text, formula=formula) if text or formula else None
