"""The workbench's one page: the editor, with the methods and settings that it offers."""

from typing import NamedTuple

from hexreason.agents.paper.method import PAPER
from hexreason.graph.branch import Branch
from hexreason.options import REASONING
from hexreason.records.assumption import CONVENTIONS
from hexreason.records.question import Question
from hexreason.ui.html.page import STYLES
from hexreason.ui.html.rendering import document
from hexreason.ui.html.view import sketch_of
from hexreason.ui.reasoners import Reasoners
from hexreason.ui.shell.session import NO_STATEMENT
from hexreason.ui.workbench.draft import Draft
from hexreason.ui.workbench.examples import RECORDED, RECORDED_PARTS, offered

_TRANSLATORS = REASONING["translator"].choices


class Part(NamedTuple):
    name: str
    meaning: str
    applies: list[str]
    """Each "method translator" under which it can be switched off."""


def workbench_page(reasoners: Reasoners, *, has_runs: bool) -> str:
    first = reasoners.first.settings
    return document(
        "workbench/page.html",
        (*STYLES, "report.css", "editor.css", "stage.css"),
        ("trace.js", "editor.js", "stage.js"),
        served=True,
        has_runs=has_runs,
        settings=first,
        methods={name: reasoners.can_run(method) for name, method in reasoners.methods.items()},
        recorded=RECORDED,
        parts=_parts(reasoners),
        options={name: o for name, o in REASONING.items() if name not in ("method", "without")},
        conventions=CONVENTIONS,
        examples=offered(),
        blank=sketch_of(Branch(reasoners.first.pipeline, Question(statement=NO_STATEMENT)).so_far),
        start={
            "draft": Draft(config=first.config).model_dump(mode="json"),
            "translator": reasoners.usual_translator,
            "recorded": RECORDED,
        },
    )


def _parts(reasoners: Reasoners) -> list[Part]:
    offers = [
        (f"{name}/{translator}", part)
        for name, method in reasoners.methods.items()
        for translator in _TRANSLATORS
        for part in method.parts(translator).items()
    ]
    recorded = (part for part in PAPER.parts("model").items() if part[0] in RECORDED_PARTS)
    offers += [(f"{RECORDED}/model", part) for part in recorded]
    parts = dict.fromkeys(part for _, part in offers)
    return [Part(*part, [where for where, same in offers if same == part]) for part in parts]
