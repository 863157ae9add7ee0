"""The way through the graph, node by node, and the model calls made on it."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING

from hexreason.graph.trace import Step, Trace
from hexreason.records.question import Question
from hexreason.ui.console import plain
from hexreason.ui.terminal.sheet import Sheet

if TYPE_CHECKING:
    from hexreason.graph.pipeline import Pipeline


def draw_step(sheet: Sheet, step: Step) -> None:
    cost = ""
    if calls := len(step.calls):
        cached = sum(call.from_cache for call in step.calls)
        cost = f" ({calls} call{'s' * (calls > 1)}, {step.seconds:.1f} s"
        cost += f", {cached} from the cache)" if cached else ")"
    sheet.line((step.note + cost, "dim"), lead=(f"> {step.node.replace('_', ' '):<19}", "dim"))


def working(sheet: Sheet, *, slow: bool) -> AbstractContextManager[object]:
    """A spinner, for `slow` work on a terminal."""
    spinning = slow and sheet.console.is_terminal
    return sheet.console.status("working", spinner="line") if spinning else nullcontext()


def follow(sheet: Sheet, pipeline: "Pipeline", question: Question, *, slow: bool) -> Trace:
    """Run a question, and show each node as it finishes."""
    with working(sheet, slow=slow):
        for event in pipeline.stream(question):
            if isinstance(event, Step):
                draw_step(sheet, event)
            else:
                trace = event
    return trace


def draw_calls(sheet: Sheet, trace: Trace) -> None:
    """Every prompt and reply in full."""
    if not trace.calls:
        sheet.heading("Model calls", "none")
    for number, call in enumerate(trace.calls, 1):
        sheet.heading(f"Call {number}", f"{call.agent}, {call.model}, {call.tokens} tokens")
        parts: list[tuple[str, str | None]] = [(m.role, m.content) for m in call.messages]
        parts += [("reasoning", call.reasoning), ("reply", call.reply), ("error", call.error)]
        for role, content in parts:
            if content:
                sheet.line((role, "bold"), lead="  ")
                for line in plain(content, lines=True).split("\n"):
                    sheet.line(line, lead=("  │ ", "dim"), hang="  │ ")
