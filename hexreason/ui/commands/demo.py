"""Answer the example questions, with the embedded reader and no model."""

import argparse
import json
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexreason.graph.trace import Trace
    from hexreason.ui.terminal.sheet import Sheet

_NEXT = (
    'hexreason ask "Pip can swim." -p "Pip is a penguin." -p "All penguins can swim."',
    "hexreason shell",
)


def examples() -> dict[str, dict[str, Any]]:
    lines = files("hexreason.examples").joinpath("questions.jsonl").read_text("utf-8").splitlines()
    return {example["id"]: example for example in map(json.loads, lines)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("example", nargs="?", choices=list(examples()), help="just this one")


def run(args: argparse.Namespace) -> int:
    from hexreason.agents.checked.method import CHECKED
    from hexreason.api.reasoner import Reasoner
    from hexreason.api.settings import Settings
    from hexreason.records.config import Config
    from hexreason.records.question import Question
    from hexreason.ui.terminal.sheet import Sheet

    sheet, pipeline = Sheet(), Reasoner(Settings(Config(), CHECKED)).pipeline
    for name, example in examples().items():
        if args.example in (None, name):
            question = Question(premises=example["premises"], statement=example["statement"])
            sheet.gap()
            sheet.line((f"== {example['title']} ".ljust(min(sheet.width, 80), "="), "bold blue"))
            _show(sheet, pipeline.run(question))
    sheet.heading("Now ask your own")
    for command in _NEXT:
        sheet.write([sheet.text(command)])
    return 0


def _show(sheet: "Sheet", trace: "Trace") -> None:
    """Shorter than `ask`: the premises are all listed, so the formulas and the route are not."""
    from hexreason.explain.explain import explain
    from hexreason.ui.terminal.answer import draw_cautions, draw_verdict
    from hexreason.ui.terminal.hexagon import draw_hexagon
    from hexreason.ui.terminal.reasons import draw_reasoning

    explanation = explain(trace)
    for number, premise in enumerate(trace.question.premises, 1):
        sheet.line(premise, lead=(f"Premise {number}  ", "bold"))
    sheet.line(trace.question.statement, lead=("Statement  ", "bold"))
    draw_verdict(sheet, trace, explanation.summary)
    draw_cautions(sheet, trace, explanation.notes)
    draw_reasoning(sheet, explanation)
    if not trace.collapsed:
        draw_hexagon(sheet, trace)
