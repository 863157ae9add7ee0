"""An explanation: the premises used and the derivation, or the worlds and what would settle it."""

from collections.abc import Sequence

from rich.text import Text

from hexreason.agents.case import Opinion
from hexreason.explain.explanation import Explanation, Inference, Scenario
from hexreason.explain.wording import listed, numbered
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import Position
from hexreason.ui.terminal.sentences import draw_sentences, label
from hexreason.ui.terminal.sheet import Sheet, verdict_style


def draw_explanation(
    sheet: Sheet, trace: Trace, explanation: Explanation, position: Position | None = None
) -> None:
    """Of the answer, or of one position of its hexagon."""
    cited = {place for step in explanation.derivation for place in step.premises}
    used = sorted(cited) if position else trace.used_places
    if used:
        titles = {"conflict": "Premises in conflict", "proof": "Premises used"}
        sheet.heading(titles.get(explanation.kind, "Premises cited"))
        _draw_premises(sheet, trace, used)
    draw_reasoning(sheet, explanation)
    if position or explanation.kind == "none":
        for opinion in trace.opinions:
            if opinion.position is (position or trace.anchor):
                _draw_opinion(sheet, opinion)


def draw_reasoning(sheet: Sheet, explanation: Explanation) -> None:
    if explanation.derivation:
        sheet.heading("Derivation", "Z3 confirmed each step from what it cites")
        _draw_derivation(sheet, explanation.derivation)
    for world in explanation.worlds:
        _draw_world(sheet, world)
    if explanation.settlers:
        sheet.heading(explanation.advice)
    elif explanation.advice:
        sheet.gap()
        sheet.line(explanation.advice)
    for settler in explanation.settlers:
        verdict = (str(settler.verdict), verdict_style(settler.verdict))
        sheet.line(verdict, settler.text.removeprefix(settler.verdict), lead="  ", hang="    ")


def _draw_premises(sheet: Sheet, trace: Trace, places: Sequence[int]) -> None:
    if trace.translation:
        draw_sentences(sheet, trace.translation, places)
        return
    for place, text in zip(trace.used_places, trace.used, strict=False):
        sheet.line(text, lead=(label(place + 1, len(str(max(places) + 1))), "bold"))


def _draw_derivation(sheet: Sheet, steps: Sequence[Inference]) -> None:
    """A step's reason stands to its right where every one fits there, and else under it."""
    rows = []
    for step in steps:
        number, bars = label(step.number, len(str(len(steps)))), "│ " * len(step.suppositions)
        rows.append((step, number + bars, " " * len(number) + bars))
    column = 2 + max(sheet.text(lead, s.text).cell_len for s, lead, _ in rows if s.reason)
    beside = all(column + len(step.reason) <= sheet.width for step in steps)
    for step, lead, hang in rows:
        text = (step.text, "bold" if step is steps[-1] else "")
        lines = sheet.paragraph(text, lead=(lead, "dim"), hang=hang)
        reason = (step.reason, "dim")
        if step.reason and beside:
            lines = [Text.assemble(lines[0], " " * (column - lines[0].cell_len), reason)]
        elif step.reason:
            under = hang + "  "
            lines += sheet.paragraph((f"({step.reason})", "dim"), lead=(under, "dim"), hang=under)
        sheet.write(lines)


def _draw_world(sheet: Sheet, world: Scenario) -> None:
    remark = ""
    if world.unnamed:
        verb = "stand for things" if len(world.unnamed) > 1 else "stands for something"
        remark = f"{listed(world.unnamed)} {verb} that no premise names"
    sheet.heading(f"A world where it is {'true' if world.holds else 'false'}", remark)
    more = [f"({world.omitted} more left out.)"] if world.omitted else []
    sheet.line(" ".join([*(fact.text for fact in world.facts), *more]), lead="  ")


def _draw_opinion(sheet: Sheet, opinion: Opinion) -> None:
    verdict = opinion.verdict or "no verdict"
    sheet.heading(f"Argument on {opinion.position}", f"{opinion.by}: {verdict}; unproved")
    for number, reason in enumerate(opinion.reasons, 1):
        cites = numbered("premise", [place + 1 for place in reason.cites])
        lead = label(number, len(str(len(opinion.reasons))))
        sheet.line(reason.text, (f" ({cites})" if reason.cites else "", "dim"), lead=(lead, "dim"))
