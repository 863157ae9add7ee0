"""The reasoning behind the answer and behind each position of its hexagon."""

from collections.abc import Sequence
from dataclasses import dataclass

from hexreason.agents.case import Opinion, Plan
from hexreason.explain.explain import explain_position
from hexreason.explain.explanation import Explanation, Inference
from hexreason.explain.positions import WordedPosition
from hexreason.explain.problem import Deadline
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import A, E, I, O, Position, U, Y
from hexreason.logic.verdict import Verdict
from hexreason.records.assumption import IMPORT, Assumption, Grade
from hexreason.ui.html.derivation_figure import DerivationFigure, cited, derivation_figure
from hexreason.ui.html.sentences import ListedSentence, assumed, entries

_INHABITED = Assumption(kind=IMPORT, text="The subject class is not empty.", grade=Grade.DECLARED)
_TWINS = {A: I, I: A, E: O, O: E}
_NOT_A_MODEL = "reflector"
"""Stored traces hold an opinion by this name, which only restates the answer's guess."""


@dataclass(frozen=True)
class Panel:
    position: Position
    reading: WordedPosition
    verdict: Verdict | None
    earlier: Verdict | None
    """A verdict that the position had at an earlier step, if it differs."""
    summary: str
    refers_to: Position | None
    """The position whose reasoning also serves for this one."""
    explanation: Explanation | None
    premises: list[ListedSentence]
    assumptions: dict[int, Assumption]
    """By their numbers from 1."""
    steps: list[tuple[Inference, list[str]]]
    """Each with the keys of what it cites."""
    figure: DerivationFigure | None
    plan: Plan | None
    opinions: list[Opinion]


def answer_panel(trace: Trace, explanation: Explanation | None) -> Panel:
    statement = trace.translation.statement if trace.translation else None
    reading = WordedPosition(text=trace.question.statement, formula=statement and statement.formula)
    return _panel(trace, trace.anchor, reading, explanation, trace.used_places)


def position_panel(
    trace: Trace, position: Position, reading: WordedPosition, deadline: Deadline | None
) -> Panel:
    """Any position but the anchor. With no deadline, the prover is not asked."""
    verdict, summary, refers_to = trace.hexagon.get(position), "", None
    unproved = not trace.by_prover
    if trace.collapsed and position in (U, Y):
        fate = "holds" if position is U else "fails"
        summary = f"With no class as the subject, {position} {fate} whatever the premises say."
        return _panel(trace, position, reading, summary=summary)
    if trace.collapsed:
        kin = "says the same as" if _TWINS[position] is trace.anchor else "is the negation of"
        summary = f"With no class as the subject, {position} {kin} the statement. "
        refers_to = trace.anchor
    elif verdict is None:
        summary = "This position has no verdict. "
    if deadline is None or (summary and not unproved):
        return _panel(trace, position, reading, summary=summary, refers_to=refers_to)
    explanation = explain_position(trace, position, deadline.remaining / 2)
    if unproved and explanation.kind == "none":
        return _panel(trace, position, reading, summary=summary, refers_to=refers_to)
    if unproved:
        summary += "The answer is unproved. The prover's own finding follows. "
    elif explanation.kind != ("proof" if verdict and verdict.decisive else "unknown"):
        summary = "The prover gave this verdict, but no account of it could be made for this page."
        return _panel(trace, position, reading, summary=summary)
    used = sorted({place for step in explanation.derivation for place in step.premises})
    summary += explanation.summary
    return _panel(trace, position, reading, explanation, used, summary=summary, refers_to=refers_to)


def _panel(
    trace: Trace,
    position: Position,
    reading: WordedPosition,
    explanation: Explanation | None = None,
    used: Sequence[int] = (),
    *,
    summary: str = "",
    refers_to: Position | None = None,
) -> Panel:
    steps = explanation.derivation if explanation else ()
    premises, listed = entries(trace, used), assumed(trace)
    assumptions = {
        place + 1: listed[place] if place < len(listed) else _INHABITED
        for place in sorted({place for step in steps for place in step.assumptions})
    }
    needed = {place for step in steps for place in step.premises}
    given = {f"p{entry.place + 1}": entry.english for entry in premises if entry.place in needed}
    given |= {f"a{number}": assumption.text for number, assumption in assumptions.items()}
    verdict = trace.hexagon.get(position)
    history = (step.verdicts.get(position) for step in trace.steps if step.verdicts)
    return Panel(
        position=position,
        reading=reading,
        verdict=verdict,
        earlier=next((earlier for earlier in history if earlier not in (None, verdict)), None),
        summary=summary,
        refers_to=refers_to,
        explanation=explanation,
        premises=premises,
        assumptions=assumptions,
        steps=[(step, cited(step)) for step in steps],
        figure=derivation_figure(steps, given),
        plan=trace.plans.get(position),
        opinions=[o for o in trace.opinions if o.position is position and o.by != _NOT_A_MODEL],
    )
