"""The tables of `hexreason report`."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from hexreason.benchmarks.reports.mistakes import MEANINGS, Mistake
from hexreason.benchmarks.reports.published import beside_the_paper
from hexreason.benchmarks.reports.scores import CATEGORIES, INDIVIDUAL, USAGE, RunScores
from hexreason.benchmarks.reports.statistics import Column
from hexreason.benchmarks.reports.study import Study, described
from hexreason.benchmarks.reports.table import Figure, Indices, Table, TableCell, percent, share
from hexreason.errors import InputError
from hexreason.logic.verdict import Status, Verdict

MACRO, ACCURACY = "macro average", "accuracy %"
INTERVALS = (
    "Intervals are 95%, clustered by story. An error is a question that could not be run: it "
    "counts as wrong, never as Unknown."
)
_EDGES = (4, 6, 8, 10, 12)
BANDS = (f"under {_EDGES[0]}", *(f"{a} to {b}" for a, b in pairwise(_EDGES)), f"{_EDGES[-1]} up")
UNMEASURED = "unmeasured"
_NO_FINDING = (Status.INCOMPLETE, Status.INCONSISTENT, Status.UNDECIDED)

_COVERAGE: dict[str, Any] = {"named": 1, "headline": "coverage %"}
_SCORED: dict[str, Any] = {"named": 1, "headline": ACCURACY}

_Rows = Iterator[Sequence[TableCell]]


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
    notes = [INTERVALS, *study.warnings()]
    for system, runs in study.systems.items():
        for data, scores in runs.items():
            count, stories = len(scores.records), len(np.unique(scores.records["story"]))
            right = int(scores.right.sum()) if scores.labelled.any() else None
            logic, score = scores.run.info.config.logic, percent(scores.accuracy())
            rows.append((system, data, logic, count, stories, right, scores.errors, score))
            name = f"{system} on {data}" if len(study.systems) > 1 else data
            notes += (f"{name}: {caveat}" for caveat in _caveats(scores))
        scored = [data for data, scores in runs.items() if scores.labelled.any()]
        if len(scored) > 1:
            macro = percent(study.macro(system, scored))
            rows.append((system, MACRO, "", None, None, None, None, macro))
    columns = ("run", "set", "logic", "questions", "stories", "right", "errors", "accuracy %")
    return Table("accuracy", "Accuracy", columns, rows, notes, 2, ACCURACY, optional=("errors",))


def _caveats(scores: RunScores) -> Iterator[str]:
    if unlabelled := int((~scores.labelled).sum()):
        yield f"no label, so no score, for {unlabelled:,} of {len(scores.records):,}."
    failed = scores.having("verdict", None)
    if (failed & scores.labelled).any() and (answered := scores.accuracy(~failed)):
        yield f"{100 * answered.value:.1f}% with the errors left out."
    counts = {s: int((scores.right & scores.having("status", s)).sum()) for s in _NO_FINDING}
    if lucky := sum(counts.values()):
        met = (status for status, count in counts.items() if count)
        yield f"{lucky:,} right by default (Unknown, with status {' or '.join(met)})."


def overview(study: Study) -> Table:
    """Systems by sets, as papers print it. It has rows only if there are several of each."""
    sets, rows = study.sets, list[Sequence[TableCell]]()
    if len(sets) > 1 and len(study.systems) > 1:
        for system, runs in study.systems.items():
            found = [runs[data].accuracy() if data in runs else None for data in sets]
            found.append(study.macro(system, sets))
            rows.append((system, *(f and Figure(f.value) for f in map(percent, found))))
    return Table("overview", "Accuracy by run and set, %", ("run", *sets, "macro"), rows, named=1)


def confusion(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        for label in (*Verdict, None):
            if (among := scores.having("label", label)).any():
                said = (among & scores.having("verdict", verdict) for verdict in (*Verdict, None))
                yield label or "none", *(int(both.sum()) for both in said)

    columns = ("label", *(f"said {verdict}" for verdict in Verdict), "error")
    return _table(
        study, "confusion", "Confusion matrix", columns, rows, named=1, optional=("error",)
    )


def _split(column: str) -> Callable[[RunScores], _Rows]:
    def rows(scores: RunScores) -> _Rows:
        for value in CATEGORIES[column]:
            if (among := scores.having(column, value)).any():
                yield value, *_part(scores, among)

    return rows


def _part(scores: RunScores, among: Column) -> Sequence[TableCell]:
    return int(among.sum()), share(among.sum(), len(among)), percent(scores.accuracy(among))


def statuses(study: Study) -> Table:
    columns = ("status", "questions", "coverage %", "precision %")
    note = "Coverage is the share of all questions. Precision is the share of those that are right."
    title = "Coverage and precision by status"
    return _table(study, "status", title, columns, _split("status"), note, **_COVERAGE)


def nodes(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        failed = scores.having("verdict", None)
        found = {node: (scores.records["node"] == n) & ~failed for node, n in scores.nodes.items()}
        for node, among in sorted(found.items(), key=lambda item: (-item[1].sum(), item[0])):
            if among.any():
                yield node, *_part(scores, among)
        if failed.any():
            yield "none (error)", *_part(scores, failed)

    columns = ("decided by", "questions", "coverage %", "precision %")
    return _table(
        study, "node", "Coverage and precision by deciding node", columns, rows, **_COVERAGE
    )


def anchors(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        if not scores.having("anchor", INDIVIDUAL).all():
            yield from _split("anchor")(scores)

    columns = ("anchor", "questions", "share %", "accuracy %")
    note = "A statement with no outer quantifier, or that was not read, counts as individual."
    return _table(study, "anchor", "Accuracy by anchor", columns, rows, note, **_SCORED)


def states(study: Study) -> Table:
    columns = ("state", "questions", "share %", "accuracy %")
    note = "A state is the six right verdicts, in the order A E I O U Y."
    return _table(study, "state", "Accuracy by state", columns, _split("state"), note, **_SCORED)


def complexity(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        values = scores.records["locm"]
        bands = np.where(np.isnan(values), len(BANDS), np.digitize(values, _EDGES))
        for place, band in enumerate((*BANDS, UNMEASURED)):
            if (among := bands == place).any():
                yield band, int(among.sum()), percent(scores.accuracy(among))

    note = (
        "LoCM comes from the file's formulas, or else from a run's. A question is unmeasured if "
        "neither has a formula for every sentence."
    )
    columns = ("LoCM", "questions", "accuracy %")
    title = "Accuracy by logical complexity"
    return _table(study, "complexity", title, columns, rows, note, **_SCORED, scale=BANDS)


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
            calls, cached, prompt, completion = map(scores.mean, USAGE)
            times = np.quantile(scores.records["seconds"], (0.5, 0.95))
            tokens = Figure(prompt, ",.0f"), Figure(completion, ",.0f")
            seconds = (Figure(float(time), ".3f") for time in times)
            yield Figure(calls, ".2f"), share(cached, calls), *tokens, *seconds

    columns = ("calls", "cached %", "tokens in", "tokens out", "median s", "95th pct s")
    note = (
        "A call answered from the cache keeps its tokens but takes no time, so compare times "
        "only between runs with nothing cached."
    )
    headline = "tokens in" if any(s.mean("prompt_tokens") for _, _, s in study) else "median s"
    title = "Calls, tokens and time a question"
    return _table(
        study, "cost", title, columns, rows, note, headline=headline, optional=columns[:4]
    )


def agents(study: Study) -> Table:
    def rows(scores: RunScores) -> _Rows:
        for agent, used in sorted(scores.agents.items()):
            yield agent, *(used[name] for name in USAGE)

    columns = ("agent", "calls", "cached", "tokens in", "tokens out")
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
    "paper": beside_the_paper,
    "confusion": confusion,
    "status": statuses,
    "node": nodes,
    "anchor": anchors,
    "state": states,
    "complexity": complexity,
    "mistakes": mistakes,
    "cost": cost,
    "agents": agents,
    "setup": setups,
}


def tables(study: Study, keys: Collection[str] = ()) -> list[Table]:
    """The tables named, or else each one that has rows."""
    for key in keys:
        if key not in SECTIONS:
            raise InputError(f"there is no table {key!r}; choose from: {', '.join(SECTIONS)}")
    made = [SECTIONS[key](study) for key in dict.fromkeys(keys or SECTIONS)]
    return [table for table in made if keys or table.rows]
