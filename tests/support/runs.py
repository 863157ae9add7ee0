"""Run folders written by hand, so that a report's right figures are known."""

import hashlib

from hexreason.benchmarks.items import Item
from hexreason.benchmarks.runs import DataInfo, RunInfo, row_line
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import Position
from hexreason.logic.verdict import Verdict
from hexreason.records.config import Config
from hexreason.records.question import Question

VERDICTS = {"T": Verdict.TRUE, "F": Verdict.FALSE, "?": Verdict.UNKNOWN, "-": None}
_USUAL_STATUS = {"T": "proved", "F": "proved", "?": "open", "-": "error"}


def answered(label, verdict, story=None, hops=None, **trace):
    """A row. The label and the verdict are each one of `TF?-`."""
    return label, verdict, story, hops, trace


def answers(labels, verdicts):
    return [answered(*pair) for pair in zip(labels, verdicts, strict=True)]


def write_run(folder, rows, data="set", dataset=None, questions=None, model=None, **config):
    """Rows go to disk last first, since a run may hold them in any order."""
    config, lines = Config(**config), []
    for index, (label, verdict, story, hops, fields) in enumerate(rows):
        usual = {
            "verdict": VERDICTS[verdict],
            "status": _USUAL_STATUS[verdict],
            "decided_by": "direct_resolution",
            "anchor": "A",
            "hexagon": dict.fromkeys(Position),
            "question": Question(statement=f"Claim {index}."),
            "config": config,
        }
        trace = Trace(**usual | fields)
        story = str(index if story is None else story)
        item = Item(index, index + 1, trace.question, VERDICTS[label], story, hops=hops)
        lines.append(row_line(item, trace))
    digest = hashlib.sha256(data.encode()).hexdigest()
    info = RunInfo(
        data=DataInfo(name=data, path=data, sha256=digest, dataset=dataset),
        questions=questions or len(rows),
        config=config,
        model=model and {"model": model},
    )
    folder.mkdir(parents=True)
    (folder / "run.json").write_text(info.model_dump_json(), encoding="utf-8")
    (folder / "results.jsonl").write_bytes(b"".join(reversed(lines)))
    return str(folder)
