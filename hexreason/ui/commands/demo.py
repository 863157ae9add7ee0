"""Answer the example questions, with the embedded reader or with a model's recorded replies."""

import argparse
import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexreason.graph.trace import Trace
    from hexreason.ui.terminal.sheet import Sheet

_ASK = 'hexreason ask "Pip can swim." -p "Pip is a penguin." -p "All penguins can swim."'
_KEY = (
    "The graph, the agents and Z3 are real. A statement has six positions: A all, E none, I some, "
    "O some not, U all or none, Y some but not all. For an individual, A is the statement and O "
    "its negation. A row such as T--F-- gives their verdicts in that order."
)


def examples() -> dict[str, dict[str, Any]]:
    lines = files("hexreason.examples").joinpath("questions.jsonl").read_text("utf-8").splitlines()
    return {example["id"]: example for example in map(json.loads, lines)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "example",
        nargs="?",
        choices=[*examples(), "agents"],
        help="just this one; agents replays a model's recorded replies through the paper's agents",
    )
    parser.add_argument("--html", type=Path, metavar="DIR", help="also write a page for each")


def run(args: argparse.Namespace) -> int:
    from hexreason.ui.overwriting import check_outputs
    from hexreason.ui.terminal.outputs import write_page
    from hexreason.ui.terminal.sheet import Sheet

    sheet, recorded = Sheet(), args.example == "agents"
    check_outputs([("--html", args.html and args.html / "NAME.html")])
    for name, trace in _replayed(sheet) if recorded else _proved(sheet, args.example):
        if args.html:
            write_page(page := args.html / f"{name}.html", trace, None)
            sheet.heading("Page", str(page))
    if recorded:
        sheet.heading("Now run them live")
        sheet.line("hexreason shell --method paper --model NAME")
    else:
        sheet.heading("Now ask your own")
        sheet.write([sheet.text(_ASK), sheet.text("hexreason shell")])
        sheet.heading("Or watch a model's agents plan, argue and reflect", "no key is needed")
        sheet.line("hexreason demo agents")
    return 0


def _title(sheet: "Sheet", title: str) -> None:
    sheet.gap()
    sheet.line((f"== {title} ".ljust(min(sheet.width, 80), "="), "bold blue"))


def _proved(sheet: "Sheet", only: str | None) -> Iterator[tuple[str, "Trace"]]:
    """Shorter than `ask`: the premises are all listed, so the formulas and the route are not."""
    from hexreason.agents.checked.method import CHECKED
    from hexreason.api.reasoner import Reasoner
    from hexreason.api.settings import Settings
    from hexreason.explain.explain import explain
    from hexreason.records.config import Config
    from hexreason.records.question import Question
    from hexreason.ui.terminal.answer import draw_cautions, draw_verdict
    from hexreason.ui.terminal.hexagon import draw_hexagon
    from hexreason.ui.terminal.reasons import draw_reasoning

    pipeline = Reasoner(Settings(Config(), CHECKED)).pipeline
    for name, example in examples().items():
        if only not in (None, name):
            continue
        _title(sheet, example["title"])
        trace = pipeline.run(Question(premises=example["premises"], statement=example["statement"]))
        explanation = explain(trace)
        for number, premise in enumerate(trace.question.premises, 1):
            sheet.line(premise, lead=(f"Premise {number}  ", "bold"))
        sheet.line(trace.question.statement, lead=("Statement  ", "bold"))
        draw_verdict(sheet, trace, explanation.summary)
        draw_cautions(sheet, trace, explanation.notes)
        draw_reasoning(sheet, explanation)
        if not trace.collapsed:
            draw_hexagon(sheet, trace)
        yield name, trace


def _replayed(sheet: "Sheet") -> Iterator[tuple[str, "Trace"]]:
    from hexreason.api.reasoner import Reasoner
    from hexreason.examples.recorded import NOTICE, RECORDING, recorded_examples
    from hexreason.explain.explain import explain
    from hexreason.graph.trace import OVERRIDE
    from hexreason.ui.terminal.agents import draw_agents
    from hexreason.ui.terminal.answer import draw_verdict
    from hexreason.ui.terminal.hexagon import draw_hexagon

    sheet.line((NOTICE, "bold"), f" {_KEY}")
    for example in recorded_examples():
        _title(sheet, f"{example.title} (recorded)")
        sheet.line(example.question.statement, lead=("Statement  ", "bold"))
        with Reasoner(example.settings()) as reasoner:
            trace = reasoner.pipeline.run(example.question)
        for step in trace.steps:
            if step.node == OVERRIDE:
                sheet.gap()
                sheet.line((step.note, "bold magenta"), lead=("! ", "bold magenta"))
            elif step.node != RECORDING:
                draw_agents(sheet, trace, step)
        sheet.gap()
        draw_verdict(sheet, trace, explain(trace).summary)
        if not trace.collapsed:
            draw_hexagon(sheet, trace)
        yield example.id, trace.model_copy(update={"notes": (NOTICE, *trace.notes)})
    sheet.gap()
    sheet.line((NOTICE, "bold"))
