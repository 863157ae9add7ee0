"""Asking the model for a verdict with its steps, and reading a reply that strays from the form."""

from typing import TYPE_CHECKING, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field

from hexreason.agents.case import Opinion, Reason
from hexreason.agents.paper.brief import Brief
from hexreason.agents.paper.citations import argument_lines, cited, places
from hexreason.agents.paper.judge import no_opinion
from hexreason.agents.paper.wording import sections
from hexreason.hexagon.positions import Position
from hexreason.llm.failures import FailedCall
from hexreason.llm.replies import UnreadableReply, VerdictWord, read_object, read_verdict
from hexreason.logic.verdict import Verdict

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

MOST_STEPS = 30
_PROMPTS = {"reflector.quick": "quick-reflection", "reflector.deep": "deep-reflection"}


class ArgumentStep(BaseModel):
    premises: list[int] = Field(max_length=20)
    text: str


class Argument(BaseModel):
    steps: list[ArgumentStep] = Field(max_length=MOST_STEPS)
    verdict: VerdictWord


def ask_opinion(
    chat: "Chat", agent: str, brief: Brief, position: Position, *context: str, claim: str = ""
) -> Opinion:
    """On the position's own claim, unless another is given. A failed call gives no verdict."""
    system = chat.prompt(_PROMPTS.get(agent, "solver"))
    user = sections(brief.opening(), *context, f"Claim: {claim or brief.claim(position)}")
    try:
        argument = chat.ask(agent, system, user, Argument, loose=read_loosely)
    except FailedCall as failure:
        return no_opinion(position, agent, failure)
    reasons = tuple(
        Reason(text=step.text, cites=places(step.premises, brief.premise_count))
        for step in argument.steps
    )
    return Opinion(position=position, verdict=Verdict(argument.verdict), reasons=reasons, by=agent)


_VERDICT_KEYS = ("final_verdict", "final_answer", "verdict", "answer", "label", "result")
_STEP_KEYS = ("steps", "reasoning", "reasons", "explanation", "rationale", "reason")


class _LooseArgument(BaseModel):
    """The names under which models that ignore the schema put the same two things."""

    model_config = ConfigDict(extra="allow")

    final_verdict: Any = None
    final_answer: Any = None
    verdict: Any = None
    answer: Any = None
    label: Any = None
    result: Any = None
    steps: Any = Field(default=(), validation_alias=AliasChoices(*_STEP_KEYS))


def read_loosely(text: str) -> Argument:
    """Prose or JSON of another shape, provided that it states one final verdict.

    Raises `UnreadableReply` otherwise: a verdict is never inferred from the steps.
    """
    try:
        loose = read_object(text, _LooseArgument)
    except UnreadableReply:
        return _argument(read_verdict(text), text)
    stated = [str(value) for key in _VERDICT_KEYS if (value := getattr(loose, key)) is not None]
    after = text.rpartition("}")[2]
    # What follows the JSON may repeat its verdict, but not take it back.
    verdict = read_verdict("\n".join([*stated[:1], after]))
    if any(read_verdict(value) != verdict for value in stated):
        raise UnreadableReply("the reply states more than one verdict")
    return _argument(verdict, loose.steps)


def _argument(verdict: VerdictWord, steps: Any) -> Argument:
    if isinstance(steps, str):
        steps = argument_lines(steps)
    found = [_step(step) for step in steps] if isinstance(steps, list) else []
    return Argument.model_construct(steps=[step for step in found if step.text], verdict=verdict)


def _step(step: Any) -> ArgumentStep:
    numbers = []
    if isinstance(step, dict):
        listed = step.get("premises") or step.get("cites")
        numbers = [n for n in listed if type(n) is int] if isinstance(listed, list) else []
        step = " ".join(value for value in step.values() if isinstance(value, str))
    text = step.strip() if isinstance(step, str) else ""
    return ArgumentStep.model_construct(premises=[*numbers, *cited(text)], text=text)
