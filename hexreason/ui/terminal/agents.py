"""What the agents said, node by node: formulas, plans and arguments."""

from typing import TYPE_CHECKING

from hexreason.agents.case import Opinion
from hexreason.explain.wording import numbered
from hexreason.graph.trace import Step, Trace
from hexreason.hexagon.positions import Position
from hexreason.ui.terminal.route import draw_step
from hexreason.ui.terminal.sentences import draw_sentences
from hexreason.ui.terminal.sheet import Sheet, verdict_style

if TYPE_CHECKING:
    from hexreason.graph.branch import Branch

_MOST_SENTENCES = 30
"""The last ones, since a rulebook's rules come first."""
_SPEAKERS = {
    "solve": "solver",
    "quick_reflection": "reflector.quick",
    "deep_reflection": "reflector.deep",
}


def draw_agents(sheet: Sheet, trace: Trace, step: Step) -> None:
    """From a whole trace, for a method that visits each node once."""
    sheet.gap()
    sheet.line((step.note, "dim"), lead=(f"> {step.node.replace('_', ' ')}  ", "bold"))
    opinions = tuple(o for o in trace.opinions if o.by == _SPEAKERS.get(step.node))
    draw_said(sheet, trace.model_copy(update={"opinions": opinions}), step)


def draw_so_far(sheet: Sheet, branch: "Branch", position: Position | None) -> None:
    """Every step of an unfinished question, with the arguments on one position or on all."""
    sheet.line(branch.question.statement, ("  no answer yet", "dim"), lead=("Statement  ", "bold"))
    for place, work in enumerate(branch.checkpoints):
        draw_step(sheet, work.steps[-1])
        record = branch.contribution(place)
        if position is None:
            draw_said(sheet, record, work.steps[-1])
        for opinion in record.opinions:
            if opinion.position is position:
                _draw_argument(sheet, record, opinion)


def draw_said(sheet: Sheet, record: Trace, step: Step) -> None:
    """What one step produced. The record holds no other step's arguments."""
    if step.node == "structure" and (structure := record.structure):
        sheet.line(f"Subject: {structure.subject}. Trait: {structure.trait}.", lead="  ")
    if step.node == "translate" and (translation := record.translation):
        draw_sentences(sheet, translation, range(len(translation.sentences))[-_MOST_SENTENCES:])
    for position, plan in record.plans.items() if step.node == "plan" else ():
        sheet.line(plan.goal, lead=(f"  {position}  ", "bold"))
        for move in plan.path:
            sheet.line(move, lead=("     - ", "dim"))
    for opinion in record.opinions:
        _draw_argument(sheet, record, opinion)


def _draw_argument(sheet: Sheet, trace: Trace, opinion: Opinion) -> None:
    claim = trace.question.statement if opinion.position is trace.anchor else ""
    claim = trace.structure.positions[opinion.position].text if trace.structure else claim
    verdict = (str(opinion.verdict or "No verdict"), f"bold {verdict_style(opinion.verdict)}")
    sheet.line(f"{claim}  ", verdict, lead=(f"  {opinion.position}  ", "bold"))
    for reason in opinion.reasons:
        cites = numbered("premise", [place + 1 for place in reason.cites])
        sheet.line(
            reason.text, (f" ({cites})" if reason.cites else "", "dim"), lead=("     - ", "dim")
        )
