"""What a tab is shown of its branches, and how its draft is read."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from hexreason.agents.case import Case, Opinion, Reason, Request
from hexreason.agents.paper.argument import read_loosely
from hexreason.agents.paper.brief import Brief
from hexreason.agents.paper.citations import places
from hexreason.benchmarks.reports.account import side_by_side
from hexreason.benchmarks.reports.parting import parting
from hexreason.examples.recorded import NOTICE
from hexreason.explain.wording import paraphraser
from hexreason.graph.branch import Branch
from hexreason.graph.trace import Step, Trace
from hexreason.hexagon.positions import Position
from hexreason.llm.replies import UnreadableReply
from hexreason.llm.usage import Call
from hexreason.logic.verdict import Verdict
from hexreason.ui.html.rendering import fragment
from hexreason.ui.html.view import TraceView, sketch_of, view_of
from hexreason.ui.reasoners import Reasoners
from hexreason.ui.shell.session import NO_STATEMENT
from hexreason.ui.workbench.draft import Draft
from hexreason.ui.workbench.examples import RECORDED
from hexreason.ui.workbench.jobs import Job, Moment

_MOST_READ = 200
"""Premises, at each pause in typing."""


class Contribution(NamedTuple):
    step: Step
    record: Trace
    """With only the arguments that this step added."""


def stage(job: Job, now: Moment, held: list[Job], origin: Job | None) -> str:
    branch = now.branch
    recorded = branch.pipeline.config.method == RECORDED
    values: dict[str, Any] = {"job": job, "now": now, "held": held, "notice": NOTICE * recorded}
    if branch.trace:
        view = now.view or view_of(branch.trace)
        values |= _comparison(origin.now, now) if origin else {}
    else:
        arrivals = [(call, _opinion(branch, call)) for call in now.arrived]
        view = _sketch(branch, [opinion for _, opinion in arrivals if opinion])
        steps = enumerate(branch.so_far.steps)
        said = [Contribution(step, branch.contribution(place)) for place, step in steps]
        values |= {"said": said, "arrivals": arrivals}
    steerable = not recorded and now.state != "running"
    return fragment("workbench/stage.html", **values, view=replace(view, steerable=steerable))


def _comparison(first: Moment, second: Moment) -> dict[str, Any]:
    one, other = first.branch.trace, second.branch.so_far
    way = parting(one, other) if one else None
    traces = {f"Before: {first.title}": one or other, f"After: {second.title}": other}
    return {
        "sides": [(side, sketch_of(side.branch.so_far)) for side in (first, second)],
        "way": way,
        "account": one and side_by_side("", traces, way.place if way else None),
    }


def _sketch(branch: Branch, arrived: list[Opinion]) -> TraceView:
    """The Solver's verdicts fill the hexagon as they arrive. A reflection's must be weighed."""
    record = branch.so_far
    verdicts = {opinion.position: opinion.verdict for opinion in arrived if opinion.by == "solver"}
    return sketch_of(record.model_copy(update={"hexagon": record.hexagon | verdicts}))


def _opinion(branch: Branch, call: Call) -> Opinion | None:
    """The argument in a reply whose node has not ended, and so has not yet filed it."""
    if call.error or not branch.checkpoints or not call.agent.startswith(("solver", "reflector")):
        return None
    brief = Brief(branch.checkpoints[-1].case, branch.pipeline.config)
    claims = {f"Claim: {brief.claim(p)}": p for p in reversed((brief.anchor, *Position))}
    claims[f"Statement: {branch.question.statement}"] = brief.anchor
    asked = next(message.content for message in call.messages if message.role == "user")
    if position := next((p for claim, p in claims.items() if asked.endswith(claim)), None):
        with suppress(UnreadableReply):
            argument = read_loosely(call.reply)
            reasons = tuple(
                Reason(text=step.text, cites=places(step.premises, brief.premise_count))
                for step in argument.steps
            )
            verdict = Verdict(argument.verdict)
            return Opinion(position=position, verdict=verdict, reasons=reasons, by=call.agent)
    return None


def readings(reasoners: Reasoners, draft: Draft) -> str:
    """No model is called for this, so typing costs nothing."""
    whole = draft.question(otherwise=NO_STATEMENT)
    question = whole.model_copy(update={"premises": whole.premises[:_MOST_READ]})
    translator = reasoners.reader(draft.config, whole).pipeline.setup.translator
    assert translator is not None
    translation = translator.translate(Case(question=question), Request())
    assert translation is not None
    rules = len(translation.premises) - len(question.premises) if reasoners.first.rulebook else 0
    return fragment(
        "workbench/readings.html",
        premises=[*enumerate(translation.premises, 1)][rules : rules + _MOST_READ],
        statement=translation.statement if draft.statement.strip() else None,
        more=len(whole.premises) - len(question.premises),
        words=paraphraser(translation),
        question=whole,
        by_model=draft.config.translator == "model",
    )
