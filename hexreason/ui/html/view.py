"""All that the templates show of one trace."""

from dataclasses import dataclass, replace

from hexreason.benchmarks.runs import SIMULATION
from hexreason.explain.explanation import Explanation
from hexreason.explain.positions import broken_relations, describe_edge, positions
from hexreason.explain.problem import Deadline
from hexreason.graph.trace import Trace
from hexreason.hexagon.relations import Edge, broken
from hexreason.logic.verdict import Status
from hexreason.records.assumption import Assumption
from hexreason.records.finding import Verdicts
from hexreason.ui.html.hexagon_figure import EdgeLine, lines
from hexreason.ui.html.panels import Panel, answer_panel, position_panel
from hexreason.ui.html.route_figure import RouteFigure, route_figure
from hexreason.ui.html.sentences import (
    ListedSentence,
    OtherReading,
    assumed,
    entries,
    other_readings,
)
from hexreason.ui.terminal.answer import has_hexagon

_MEANINGS = {
    Status.PROVED: "Z3 derived this verdict from the formulas shown.",
    Status.OPEN: "Every sentence was read, and neither the statement nor its negation follows.",
    Status.JUDGED: "This is a model's verdict. Nothing was proved.",
    Status.INCONSISTENT: "The premises contradict each other.",
    Status.INCOMPLETE: "There is no proof, and a sentence could not be read.",
    Status.UNDECIDED: "The prover reached a limit, or the model's verdicts ended in a tie.",
    Status.ERROR: "The question could not be run.",
}


@dataclass(frozen=True)
class Breach:
    edge: Edge
    rule: str
    verdicts: Verdicts
    """The first verdicts that broke the relation."""
    lasts: bool


@dataclass(frozen=True)
class HexagonView:
    panels: list[Panel]
    lines: list[EdgeLine]
    breaches: list[Breach]
    imported: bool


@dataclass(frozen=True)
class TraceView:
    trace: Trace
    summary: str
    answer: Panel
    hexagon: HexagonView | None
    assumptions: list[Assumption]
    notes: list[str]
    sentences: list[ListedSentence]
    others: list[OtherReading]
    route: RouteFigure
    steerable: bool = False
    """Whether to offer the workbench's buttons."""

    @property
    def simulation(self) -> str:
        """The warning for an answer that a simulated Solver gave, or else ""."""
        return next((note for note in self.trace.notes if note.startswith(SIMULATION)), "")

    @property
    def long(self) -> bool:
        """Whether the statement is too long to repeat."""
        return len(self.sentences[-1].english) > 120

    @property
    def meaning(self) -> str:
        if self.trace.guesses:
            return "Z3 derived this verdict, but only with what no premise says. It is not proved."
        if self.trace.after_override:
            own = self.trace.overrides.get(self.trace.anchor) is self.trace.verdict
            how = "This verdict was set by hand" if own else "A verdict was overridden on the way"
            return f"{how}. Nothing was proved."
        meaning = _MEANINGS[self.trace.status]
        return meaning.replace("model", "simulated Solver") if self.simulation else meaning

    @property
    def role(self) -> str:
        """What the answer did with the premises in `trace.used`."""
        if self.trace.status is Status.INCONSISTENT:
            return "in conflict"
        return "used" if self.trace.by_prover else "cited"

    @property
    def agreeing(self) -> int:
        """Counted from the findings that the page shows, so that the two cannot be at odds."""
        others = (other.finding.verdict for other in self.others if other.stands)
        return bool(self.trace.agreeing) + sum(verdict is self.trace.verdict for verdict in others)


def view_of(
    trace: Trace,
    explanation: Explanation | None = None,
    deadline: Deadline | None = None,
) -> TraceView:
    """The other positions are explained only if there is a deadline for it."""
    answer, translation = answer_panel(trace, explanation), trace.translation
    notes = [
        *(note for note in trace.notes if not note.startswith(SIMULATION)),
        *(explanation.notes if explanation else ()),
        *(repair.text for repair in (translation.repairs if translation else ())),
        *(warning for call in trace.calls for warning in call.warnings),
    ]
    return TraceView(
        trace=trace,
        summary=explanation.summary if explanation and explanation.kind != "none" else "",
        answer=answer,
        hexagon=_hexagon(trace, answer, deadline) if has_hexagon(trace) else None,
        assumptions=assumed(trace),
        notes=list(dict.fromkeys(notes)),
        sentences=entries(trace),
        others=other_readings(trace),
        route=route_figure(trace.steps),
    )


def sketch_of(trace: Trace) -> TraceView:
    """For work in progress, which has a hexagon before it has any verdict."""
    view = view_of(trace)
    return replace(view, hexagon=view.hexagon or _hexagon(trace, view.answer, None))


def _hexagon(trace: Trace, answer: Panel, deadline: Deadline | None) -> HexagonView:
    panels = [
        answer if position is trace.anchor else position_panel(trace, position, reading, deadline)
        for position, reading in positions(trace).items()
    ]
    vectors = [*(step.verdicts for step in trace.steps if step.verdicts), trace.hexagon]
    edges, imported = broken_relations(trace), trace.collapsed or trace.imported
    breaches = [
        Breach(
            edge,
            describe_edge(edge),
            next(vector for vector in vectors if edge in broken(vector)),
            edge in broken(trace.hexagon),
        )
        for edge in edges
    ]
    return HexagonView(panels, lines(imported, edges), breaches, imported)
