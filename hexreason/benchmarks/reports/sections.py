"""The tables of `hexreason report`."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from typing import Any

import numpy as np

from hexreason.api.multiple_choice import NO_CHOICE
from hexreason.benchmarks.reports.mistakes import MEANINGS, Mistake
from hexreason.benchmarks.reports.scores import CATEGORIES, INDIVIDUAL, RunScores
from hexreason.benchmarks.reports.statistics import Column
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.systems import described
from hexreason.benchmarks.reports.table import Figure, Indices, Table, TableCell, percent, share
from hexreason.benchmarks.runs import Decider
from hexreason.benchmarks.spending import USAGE, dollars
from hexreason.files.labels import DOES_NOT_FOLLOW
from hexreason.logic.verdict import Status, Verdict

MACRO, ACCURACY = "macro average", "accuracy %"
INTERVALS = (
    "Intervals are 95%, clustered by story. An error is a question that could not be run: it "
    "counts as wrong, never as Unknown."
)
Z3 = "Z3 %"
BY_Z3 = (
    f"{Z3} is the share of answers that Z3 decided. The rest are a model's, or Unknown by default."
)
_EDGES = (4, 6, 8, 10, 12)
BANDS = (f"under {_EDGES[0]}", *(f"{a} to {b}" for a, b in pairwise(_EDGES)), f"{_EDGES[-1]} up")
_NO_FINDING = (Status.INCOMPLETE, Status.UNDECIDED, Status.INCONSISTENT)

_Rows = Iterator[Sequence[TableCell]]
_Parts = Iterator[tuple[str, Column]]
"""Some of a run's questions under each name."""


def _table(
    study: Study,
    key: str,
    title: str,
    columns: Sequence[str],
    rows: Callable[[RunScores], _Rows],
    *notes: str,
    **looks: Any,
) -> Table:
    """Each run's rows, after its name and its set's."""
    body = [(system, data, *row) for system, data, scores in study for row in rows(scores)]
    return Table(key, title, ("run", "set", *columns), body, notes, groups=2, **looks)


def accuracy(study: Study) -> Table:
    rows: list[Sequence[TableCell]] = []
    notes = [INTERVALS, f"{BY_Z3} A proof rests on no guess.", *study.warnings()]
    for system, runs in study.systems.items():
        for data, scores in runs.items():
            count, stories = len(scores.records), len(np.unique(scores.records["story"]))
            right = int(scores.right.sum()) if scores.labelled.any() else None
            proved = scores.having("status", Status.PROVED)
            precision = share((proved & scores.right).sum(), (proved & scores.labelled).sum())
            sizes = (scores.run.info.config.logic, count, stories, right, scores.errors)
            trust = (scores.by_z3(), share(proved.sum(), count), precision)
            rows.append((system, data, *sizes, percent(scores.accuracy()), *trust))
            name = f"{system} on {data}" if len(study.systems) > 1 else data
            if caveats := "; ".join(_caveats(scores)):
                notes.append(f"{name}: {caveats}.")
        scored = [data for data, scores in runs.items() if scores.labelled.any()]
        if len(scored) > 1:
            macro, figure = study.macro(system, scored), study.across(system, scored, ".1f")[-1]
            z3 = figure and figure.by_z3
            rows.append((system, MACRO, "", *[None] * 4, percent(macro), z3, None, None))
    columns = ("run", "set", "logic", "questions", "stories", "right", "errors", ACCURACY, Z3)
    headers = (*columns, "proved %", "proofs right %")
    return Table(
        "accuracy",
        "Accuracy",
        headers,
        rows,
        notes,
        groups=2,
        headline=ACCURACY,
        optional=("errors",),
        folded=("logic", "stories"),
    )


def _caveats(scores: RunScores) -> Iterator[str]:
    config = scores.run.info.config
    if config.logic != "classical":
        yield f"{config.logic} logic"
    if config.assume:
        yield f"assumes {', '.join(config.assume)}"
    if not config.existential_import:
        yield "no existential import"
    for decider, words in ((Decider.GUESS, "on a guess"), (Decider.MODEL, "by a model")):
        if count := int(scores.having("decider", decider).sum()):
            yield f"{count:,} judged {words}"
    if unlabelled := int((~scores.labelled).sum()):
        yield f"no label, so no score, for {unlabelled:,} of {len(scores.records):,}"
    failed = scores.having("answer", None)
    if (failed & scores.labelled).any() and (answered := scores.accuracy(~failed)):
        yield f"{100 * answered.value:.1f}% with the errors left out"
    counts = {s: int((scores.right & scores.having("status", s)).sum()) for s in _NO_FINDING}
    if lucky := sum(counts.values()):
        met = (status for status, count in counts.items() if count)
        yield f"{lucky:,} right by default (Unknown, with status {' or '.join(met)})"


def overview(study: Study) -> Table:
    """Systems by sets, as papers print it. It has rows only if there are several of each."""
    sets, rows = study.sets, list[Sequence[TableCell]]()
    if len(sets) > 1 and len(study.systems) > 1:
        rows = [(system, *study.across(system, sets, ".1f")) for system in study.systems]
    return Table("overview", "Accuracy by run and set, %", ("run", *sets, "macro"), rows, named=1)


def confusion(study: Study) -> Table:
    columns = [scores.records[column] for _, _, scores in study for column in ("label", "answer")]
    met = [CATEGORIES["answer"][code] for code in np.unique(np.hstack(columns)) if code >= 0]
    answers = list(Verdict) if {*met} <= {*Verdict, DOES_NOT_FOLLOW} else met

    def rows(scores: RunScores) -> _Rows:
        for label in (*met, None):
            if (among := scores.having("label", label)).any():
                said = (among & scores.having("answer", answer) for answer in (*answers, None))
                yield label or "none", *(int(both.sum()) for both in said)

    headers = ("label", *(a if a == NO_CHOICE else f"said {a}" for a in answers), "error")
    return _table(
        study, "confusion", "Confusion matrix", headers, rows, named=1, optional=("error",)
    )


def _shares(scores: RunScores, among: Column) -> Sequence[TableCell]:
    return int(among.sum()), share(among.sum(), len(among)), percent(scores.accuracy(among))


def statuses(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        for status, decider in product(Status, Decider):
            if (among := scores.having("status", status) & scores.having("decider", decider)).any():
                yield status, decider, *_shares(scores, among)

    columns = ("status", "by", "questions", "coverage %", "precision %")
    note = "Coverage is the share of all questions. Precision is the share of those that are right."
    title = "Coverage and precision by status"
    return _table(study, "status", title, columns, rows, note, named=2, headline="coverage %")


def _breakdown(
    key: str,
    title: str,
    parts: Callable[[RunScores], _Parts],
    columns: Sequence[str],
    *notes: str,
    scale: Sequence[str] = (),
) -> Callable[[Study], Table]:
    """The table of accuracy on each part of a run. `columns` name the part, its share and score."""

    def rows(scores: RunScores) -> _Rows:
        for name, among in parts(scores):
            if among.any():
                yield name, *_shares(scores, among), scores.by_z3(among)

    headers, looks = (columns[0], "questions", *columns[1:], Z3), {"named": 1, "scale": scale}
    return lambda study: _table(
        study, key, title, headers, rows, *notes, headline=columns[-1], **looks
    )


def _nodes(scores: RunScores) -> _Parts:
    failed = scores.having("answer", None)
    found = {node: (scores.records["node"] == n) & ~failed for node, n in scores.nodes.items()}
    yield from sorted(found.items(), key=lambda item: (-item[1].sum(), item[0]))
    yield "none (error)", failed


def _anchors(scores: RunScores) -> _Parts:
    if not scores.having("anchor", INDIVIDUAL).all():
        yield from ((anchor, scores.having("anchor", anchor)) for anchor in CATEGORIES["anchor"])


def _states(scores: RunScores) -> _Parts:
    return ((state, scores.having("state", state)) for state in CATEGORIES["state"])


def _bands(scores: RunScores) -> _Parts:
    values = scores.records["locm"]
    bands = np.where(np.isnan(values), len(BANDS), np.digitize(values, _EDGES))
    return ((band, bands == place) for place, band in enumerate((*BANDS, "unmeasured")))


def mistakes(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        for kind in Mistake:
            if indices := scores.indices(scores.having("mistake", kind)):
                yield kind.value, len(indices), Indices(indices)

    seen = {row[0] for _, _, scores in study for row in rows(scores)}
    notes = [f"{kind.capitalize()}: {MEANINGS[kind]}." for kind in Mistake if kind in seen]
    notes.append("Open one with: hexreason trace RUN INDEX")
    columns = ("kind", "questions", "indices")
    return _table(
        study, "mistakes", "Kinds of error", columns, rows, *notes, named=1, headline="questions"
    )


def cost(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        if len(scores.records):
            calls, cached, prompt, completion = map(scores.mean, USAGE[:4])
            times = np.quantile(scores.records["seconds"], (0.5, 0.95))
            tokens = Figure(prompt, ",.0f"), Figure(completion, ",.0f")
            seconds = (Figure(float(time), ".3f") for time in times)
            spent = dollars(scores.bill, study.prices)
            price = None if spent is None else Figure.money(spent / len(scores.records))
            yield Figure(calls, ".2f"), share(cached, calls), *tokens, price, *seconds

    columns = ("calls", "cached %", "tokens in", "tokens out", "dollars", "median s", "95th pct s")
    note = (
        "A call answered from the cache keeps its tokens but takes no time, so compare times "
        "only between runs with nothing cached."
    )
    headline = "tokens in" if any(s.mean("prompt_tokens") for _, _, s in study) else "median s"
    title = "Calls, tokens and time a question"
    return _table(
        study, "cost", title, columns, rows, note, headline=headline, optional=columns[:5]
    )


def agents(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        for agent, used in sorted(scores.agents.items()):
            yield agent, *(used[name] for name in USAGE)

    columns = ("agent", "calls", "cached", "tokens in", "tokens out", "paid calls", "paid tokens")
    return _table(study, "agents", "Total calls and tokens by agent", columns, rows, named=1)


def setups(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        info = scores.run.info
        version = info.versions.get("hexreason", "")
        yield described(info), version, info.data.sha256[:8], str(scores.run.folder)

    return _table(study, "setup", "Set-up", ("settings", "version", "data", "folder"), rows)


SECTIONS: dict[str, Callable[[Study], Table]] = {
    "accuracy": accuracy,
    "overview": overview,
    "confusion": confusion,
    "status": statuses,
    "node": _breakdown(
        "node",
        "Coverage and precision by deciding node",
        _nodes,
        ("decided by", "coverage %", "precision %"),
    ),
    "anchor": _breakdown(
        "anchor",
        "Accuracy by anchor",
        _anchors,
        ("anchor", "share %", ACCURACY),
        "A statement with no outer quantifier, or that was not read, counts as individual.",
    ),
    "state": _breakdown(
        "state",
        "Accuracy by state",
        _states,
        ("state", "share %", ACCURACY),
        "A state is the six right verdicts, in the order A E I O U Y.",
    ),
    "complexity": _breakdown(
        "complexity",
        "Accuracy by logical complexity",
        _bands,
        ("LoCM", "share %", ACCURACY),
        "LoCM comes from the file's formulas, or else from a run's. A question is unmeasured if "
        "neither has a formula for every sentence.",
        scale=BANDS,
    ),
    "mistakes": mistakes,
    "cost": cost,
    "agents": agents,
    "setup": setups,
}
