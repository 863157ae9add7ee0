"""Paired comparisons of each system with the first, question by question."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hexreason.benchmarks.reports import statistics
from hexreason.benchmarks.reports.scores import RunScores
from hexreason.benchmarks.reports.sections import INTERVALS, MACRO
from hexreason.benchmarks.reports.statistics import Estimate
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.table import P_VALUE, Figure, Table, TableCell, percent
from hexreason.errors import InputError
from hexreason.logic.verdict import Status

_TEST = "p is from an exact permutation test that swaps whole stories, with Holm's adjustment"


@dataclass(frozen=True, slots=True)
class Paired:
    """Two runs on the labelled questions that both hold."""

    questions: int
    before: float
    after: float
    change: Estimate
    won: int
    lost: int
    p: float

    @classmethod
    def of(cls, baseline: RunScores, other: RunScores) -> "Paired | None":
        """Runs of one file are matched by index, and others by their premises and statement."""
        key = "index" if _same_data(baseline, other) else "question"
        _, ours, theirs = np.intersect1d(
            baseline.records[key], other.records[key], return_indices=True
        )
        labels = baseline.records["label"][ours]
        scored = (labels >= 0) & (labels == other.records["label"][theirs])
        if not scored.any():
            return None
        before, after = baseline.right[ours[scored]], other.right[theirs[scored]]
        gains, stories = after.astype(int) - before, baseline.records["story"][ours[scored]]
        return cls(
            questions=len(gains),
            before=float(before.mean()),
            after=float(after.mean()),
            change=statistics.difference(gains, stories),
            won=int((gains > 0).sum()),
            lost=int((gains < 0).sum()),
            p=statistics.sign_flip(gains, stories),
        )


def _same_data(first: RunScores, second: RunScores) -> bool:
    return first.run.info.data.sha256 == second.run.info.data.sha256


def _adjusted(pairs: dict[tuple[str, str], Paired]) -> dict[tuple[str, str], Figure]:
    p_values = statistics.holm([pair.p for pair in pairs.values()]) if pairs else []
    return {key: Figure(p, P_VALUE) for key, p in zip(pairs, p_values, strict=True)}


def compare(study: Study, *, align: bool = False) -> list[Table]:
    """Runs on different data are refused, unless `align` matches their questions by text."""
    (first, baselines), *others = study.systems.items()
    if not others:
        raise InputError("there is nothing to compare: give two runs on the same questions")
    pairs: dict[tuple[str, str], Paired] = {}
    notes = [INTERVALS, *study.warnings()]
    for system, runs in others:
        for data, scores in runs.items():
            same = [baselines[data]] if data in baselines else []
            found = [
                (b, Paired.of(b, scores)) for b in same or (baselines.values() if align else ())
            ]
            matched = [(baseline, pair) for baseline, pair in found if pair]
            if not matched:
                notes.append(f"{scores.run.folder} is left out: nothing in the baseline matches.")
                continue
            baseline, pair = max(matched, key=lambda match: match[1].questions)
            pairs[system, data] = pair
            notes += _caveats(baseline, scores, pair)
        if not any(name == system for name, _ in pairs):
            raise _unmatched(baselines, runs, align)
    return [_changes(first, pairs, notes), _tests(first, pairs)]


def _unmatched(
    baselines: dict[str, RunScores], runs: dict[str, RunScores], align: bool
) -> InputError:
    both = " and ".join(str(next(iter(side.values())).run.folder) for side in (baselines, runs))
    if align or baselines.keys() & runs.keys():
        return InputError(f"{both} have no labelled question in common")
    return InputError(
        f"{both} are runs on different data ({', '.join(baselines)}; {', '.join(runs)}): "
        "add --align to compare the questions that they share"
    )


def _caveats(baseline: RunScores, other: RunScores, pair: Paired) -> list[str]:
    notes = []
    for scores in (baseline, other):
        if (count := len(scores.records)) > pair.questions:
            notes.append(
                f"{scores.run.folder}: {pair.questions:,} of {count:,} questions are paired."
            )
        if scores.errors:
            notes.append(f"{scores.run.folder} has errors: {scores.errors:,}.")
    return notes


def _changes(first: str, pairs: dict[tuple[str, str], Paired], notes: list[str]) -> Table:
    rows: list[Sequence[TableCell]] = []
    adjusted = _adjusted(pairs)
    for system in dict.fromkeys(name for name, _ in pairs):
        own = {data: pair for (name, data), pair in pairs.items() if name == system}
        for data, pair in own.items():
            scores = Figure(100 * pair.before), Figure(100 * pair.after)
            change = percent(pair.change, "+.1f")
            rows.append((system, data, pair.questions, *scores, change, adjusted[system, data]))
        if len(own) > 1:
            before, after = np.mean([(pair.before, pair.after) for pair in own.values()], axis=0)
            macro = statistics.macro_average([pair.change for pair in own.values()])
            scores = Figure(100 * float(before)), Figure(100 * float(after))
            rows.append((system, MACRO, None, *scores, percent(macro, "+.1f"), None))
    columns = ("run", "set", "questions", "baseline %", "run %", "change", "p")
    notes = [f"The baseline is {first}. {_TEST} over the table.", *dict.fromkeys(notes)]
    return Table("comparison", "Change from the baseline", columns, rows, notes, 2, "change")


def _tests(first: str, pairs: dict[tuple[str, str], Paired]) -> Table:
    rows = [
        (
            *key,
            pair.won,
            pair.lost,
            Figure(pair.p, P_VALUE),
            Figure(statistics.mcnemar(pair.won, pair.lost), P_VALUE),
        )
        for key, pair in pairs.items()
    ]
    note = (
        f"Won: right here and wrong in the baseline, {first}. Neither p is adjusted. McNemar's "
        "test takes the questions to be independent, so it overstates where they share stories."
    )
    columns = ("run", "set", "won", "lost", "p by story", "p McNemar")
    return Table("tests", "Paired tests", columns, rows, (note,), groups=2)


def ablation(study: Study, notes: Sequence[str] = ()) -> Table:
    """Every cell of a grid beside the first."""
    (first, baselines), *others = study.systems.items()
    pairs = {
        (cell, data): pair
        for cell, runs in others
        for data, scores in runs.items()
        if data in baselines and (pair := Paired.of(baselines[data], scores))
    }
    rows: list[Sequence[TableCell]] = []
    sets, adjusted = study.sets, dict[tuple[str, str], Figure]()
    for data in sets:
        adjusted |= _adjusted({key: pair for key, pair in pairs.items() if key[1] == data})
    for cell, data, scores in sorted(study, key=lambda run: sets.index(run[1])):
        pair = pairs.get((cell, data))
        wrong = scores.having("status", Status.PROVED) & scores.labelled & ~scores.right
        rows.append(
            (
                data,
                cell,
                percent(scores.accuracy()),
                Figure(100 * pair.change.value, "+.1f") if pair else None,
                adjusted.get((cell, data)),
                int(wrong.sum()),
                scores.errors,
                Figure(scores.mean("calls")),
            )
        )
    columns = ["set", "cell", "accuracy %", "change", "p", "wrong proofs", "errors", "mean calls"]
    legend = f"Change is in points from {first}. {_TEST} over each set's cells."
    notes = [*notes, legend, INTERVALS, *study.warnings()]
    return Table(
        "ablation",
        "Ablation",
        columns,
        rows,
        notes,
        1,
        "accuracy %",
        optional=columns[-2:],
        named=1,
    )
