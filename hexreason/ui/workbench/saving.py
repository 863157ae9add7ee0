"""An answer as a file: a page, a trace, or a row for `bench` and `check`."""

import json
from typing import Any

from hexreason.errors import InputError
from hexreason.examples.recorded import NOTICE
from hexreason.files.labels import verdict_named
from hexreason.graph.trace import Trace
from hexreason.logic.printer import show
from hexreason.ui.html.page import trace_page
from hexreason.ui.workbench.examples import RECORDED
from hexreason.ui.workbench.jobs import Moment


def saved(now: Moment, kind: str, expected: str) -> dict[str, str]:
    """The file's name and text."""
    if not (trace := now.branch.trace):
        raise InputError("there is no answer to save yet")
    if now.branch.pipeline.config.method == RECORDED:
        trace = trace.model_copy(update={"notes": (NOTICE, *trace.notes)})
    if kind == "page":
        explanation = now.view.answer.explanation if now.view else None
        return {"name": "answer.html", "text": trace_page(trace, explanation)}
    if kind == "trace":
        return {"name": "answer.json", "text": trace.model_dump_json() + "\n"}
    return {"name": "case.jsonl", "text": json.dumps(_case(trace, expected)) + "\n"}


def _case(trace: Trace, expected: str) -> dict[str, Any]:
    """A row has no place for the user's changes, so they become premises of its own."""
    if not (verdict := verdict_named(expected)):
        raise InputError("a test case expects True, False or Unknown")
    question = trace.question
    own = question.corrections
    accepted = [
        show(a.formula) for a in trace.assumptions if a.formula and a.text in question.accepted
    ]
    row: dict[str, Any] = {
        "premises": [*(own.get(text, text) for text in question.premises), *accepted],
        "statement": own.get(question.statement, question.statement),
        "answer": verdict,
    }
    if verdict is trace.verdict and trace.by_prover:
        row["status"] = trace.status
    if (translation := trace.translation) and translation.source == "given":
        *premises, statement = (
            show(s.formula) if s.formula else s.written or s.text for s in translation.sentences
        )
        row |= {"premises-FOL": [*premises, *accepted], "conclusion-FOL": statement}
    return row
