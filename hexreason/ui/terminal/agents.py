"""What the agents said, node by node: formulas, plans and arguments."""

from hexreason.agents.case import Opinion
from hexreason.explain.wording import numbered
from hexreason.graph.trace import Step, Trace
from hexreason.ui.terminal.sentences import draw_sentences
from hexreason.ui.terminal.sheet import Sheet, verdict_style

_SPEAKERS = {
    "solve": "solver",
    "quick_reflection": "reflector.quick",
    "deep_reflection": "reflector.deep",
}


def draw_agents(sheet: Sheet, trace: Trace, step: Step) -> None:
    """For a method that visits each node once."""
    sheet.gap()
    sheet.line((step.note, "dim"), lead=(f"> {step.node.replace('_', ' ')}  ", "bold"))
    if step.node == "structure" and (structure := trace.structure):
        sheet.line(f"Subject: {structure.subject}. Trait: {structure.trait}.", lead="  ")
    if step.node == "translate" and (translation := trace.translation):
        draw_sentences(sheet, translation, range(len(translation.sentences)))
    for position, plan in trace.plans.items() if step.node == "plan" else ():
        sheet.line(plan.goal, lead=(f"  {position}  ", "bold"))
        for move in plan.path:
            sheet.line(move, lead=("     - ", "dim"))
    for opinion in trace.opinions:
        if opinion.by == _SPEAKERS.get(step.node):
            _draw_argument(sheet, trace, opinion)


def _draw_argument(sheet: Sheet, trace: Trace, opinion: Opinion) -> None:
    claim = trace.structure.positions[opinion.position].text if trace.structure else ""
    verdict = (str(opinion.verdict or "No verdict"), f"bold {verdict_style(opinion.verdict)}")
    sheet.line(f"{claim}  ", verdict, lead=(f"  {opinion.position}  ", "bold"))
    for reason in opinion.reasons:
        cites = numbered("premise", [place + 1 for place in reason.cites])
        sheet.line(
            reason.text, (f" ({cites})" if reason.cites else "", "dim"), lead=("     - ", "dim")
        )
