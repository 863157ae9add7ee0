"""The tables that say what changed between runs, and why."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from hexreason.benchmarks.reports.account import brief
from hexreason.benchmarks.reports.comparison import FINDINGS, Comparison, Flip
from hexreason.benchmarks.reports.sections import ACCURACY, BY_Z3, INTERVALS, MACRO, Z3
from hexreason.benchmarks.reports.statistics import macro_average, mcnemar
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.table import P_VALUE, Figure, Table, TableCell, percent
from hexreason.logic.verdict import Status

_TEST = "p is from an exact permutation test that swaps whole stories, with Holm's adjustment"
_FLIPS_SHOWN, _FEWEST_SHOWN, _SENTENCES = 100, 6, 5


def comparison(study: Study, found: Sequence[Comparison]) -> Table:
    """Among several, a comparison in which no question was won or lost gets no row to read."""
    changed = [one for one in found if one.won or one.lost] or found
    rows: list[Sequence[TableCell]] = []
    folded = []
    for system in dict.fromkeys(one.run for one in found):
        own = [one for one in found if one.run == system]
        for one in own:
            folded += [] if one in changed else [len(rows)]
            scores = (Figure(100 * one.before), Figure(100 * one.after))
            test = (percent(one.change, "+.1f"), Figure(one.p, P_VALUE))
            rows.append((system, one.data, one.questions, *scores, *test, *one.by_z3))
        if len(own) > 1:
            means = 100 * np.mean([(one.before, one.after) for one in own], axis=0)
            macro = percent(macro_average([one.change for one in own]), "+.1f")
            folded += [] if any(one in changed for one in own) else [len(rows)]
            rows.append((system, MACRO, None, *map(Figure, means.tolist()), macro, *[None] * 3))
    first, *others = study.systems
    compared = {(one.run, one.data) for one in found}
    notes = [
        f"The baseline is {first}. {_TEST} over the table. An interval leaves out zero exactly "
        "when its p is under 0.05.",
        BY_Z3,
        *study.warnings(),
        *dict.fromkeys(caveat for one in found for caveat in _caveats(one)),
        *(
            f"{scores.run.folder} is left out: nothing in the baseline matches."
            for system, data, scores in study
            if system in others and (system, data) not in compared
        ),
    ]
    return Table(
        "comparison",
        "Change from the baseline",
        (
            "run",
            "set",
            "questions",
            "baseline %",
            "run %",
            "change",
            "p",
            f"baseline {Z3}",
            f"run {Z3}",
        ),
        rows,
        notes,
        groups=2,
        headline="change",
        folded=folded,
        lead=[
            *(map(str, changed) if len(changed) <= _SENTENCES else _findings(changed)),
            *_by_set([one for one in found if one not in changed], "No question won or lost"),
        ],
    )


def _findings(found: Sequence[Comparison]) -> Iterator[str]:
    for finding in FINDINGS:
        if alike := [one for one in found if one.finding == finding]:
            yield from _by_set(alike, f"Against “{alike[0].baseline}”, {finding}")


def _by_set(chosen: Sequence[Comparison], saying: str) -> Iterator[str]:
    """A sentence for each set, which names the runs."""
    for data in dict.fromkeys(one.data for one in chosen):
        names = (f"“{one.run}”" for one in chosen if one.data == data)
        yield f"{saying} on {data}: {', '.join(names)}."


def _caveats(one: Comparison) -> Iterator[str]:
    for scores in one.sides:
        if (count := len(scores.records)) > one.questions:
            yield f"{scores.run.folder}: {one.questions:,} of {count:,} questions are paired."
        if scores.errors:
            yield f"{scores.run.folder} has errors, which count as wrong: {scores.errors:,}."


def tests(study: Study, found: Sequence[Comparison]) -> Table:
    rows: list[Sequence[TableCell]] = []
    for one in found:
        won, lost = len(one.won), len(one.lost)
        p_values = (Figure(p, P_VALUE) for p in (one.unadjusted_p, mcnemar(won, lost)))
        rows.append((one.run, one.data, won, lost, *p_values))
    note = (
        "Won: right here and wrong in the baseline. Neither p is adjusted. McNemar's test takes "
        "the questions to be independent, so it overstates where they share stories."
    )
    columns = ("run", "set", "won", "lost", "p by story", "p McNemar")
    zeros = [n for n, one in enumerate(found) if not (one.won or one.lost)]
    return Table("tests", "Paired tests", columns, rows, (note,), groups=2, folded=zeros)


def ablation(study: Study, found: Sequence[Comparison]) -> Table:
    """Every cell of a grid beside the first."""
    first, sets = next(iter(study.systems)), study.sets
    pairs = {(one.run, one.data): one for one in found}
    rows: list[Sequence[TableCell]] = []
    same: dict[tuple[str, str], int] = {}
    for cell, data, scores in sorted(study, key=lambda run: sets.index(run[1])):
        wrong = scores.having("status", Status.PROVED) & scores.labelled & ~scores.right
        rest = (scores.by_z3(), int(wrong.sum()), scores.errors, Figure(scores.mean("calls")))
        change: Sequence[TableCell] = [None] * 4
        if cell == first:
            usual = rest
        elif one := pairs.get((cell, data)):
            points = Figure(100 * one.change.value, "+.1f")
            change = (points, Figure(one.p, P_VALUE), len(one.won), len(one.lost))
            if not (one.won or one.lost) and rest == usual:
                same[cell, data] = len(rows)
        rows.append((data, cell, percent(scores.accuracy()), *change, *rest))
    lead = [*_findings([one for one in found if (one.run, one.data) not in same])]
    lead += _by_set([one for one in found if (one.run, one.data) in same], "No figure changes")
    legend = f"Change, won and lost are against {first}. {_TEST} over each set's cells."
    columns = ("set", "cell", ACCURACY, "change", "p", "won", "lost", Z3)
    optional = ("wrong proofs", "errors", "mean calls")
    return Table(
        "ablation",
        "Ablation",
        (*columns, *optional),
        rows,
        (legend, INTERVALS, BY_Z3, *study.warnings()),
        groups=1,
        named=1,
        headline=ACCURACY,
        optional=optional,
        folded=list(same.values()),
        lead=lead,
    )


def partings(study: Study, found: Sequence[Comparison]) -> Table:
    rows = []
    for one in found:
        counts = Counter((_node(flip), flip.won) for flip in one.flips)
        for node, _ in Counter(map(_node, one.flips)).most_common():
            rows.append((one.run, one.data, node, counts[node, True], counts[node, False]))
    title = "Where the traces first part"
    return Table("partings", title, ("run", "set", "node", "won", "lost"), rows, groups=2, named=1)


def flips(study: Study, found: Sequence[Comparison]) -> Table:
    rows: list[Sequence[TableCell]] = []
    folded: set[int] = set()
    for one in found:
        shown = set(first_flips(one, found))
        for flip in one.flips:
            if flip not in shown:
                folded.add(len(rows))
            name = None if flip.id == str(flip.index) else flip.id
            which = ("won" if flip.won else "lost", flip.index, name)
            there = flip.parting[2:] if flip.parting else ("", "")
            more = (flip.label, flip.before, flip.after, *there)
            rows.append((one.run, one.data, *which, _node(flip), brief(flip.statement, 160), *more))
    notes = ["Open one side by side with --question INDEX, or all of them with --html FILE."]
    if folded:
        notes.append(f"{len(folded):,} more are left out; --table flips --format csv has them all.")
    details = ("label", "baseline", "answer", "baseline there", "run there")
    return Table(
        "flips",
        "Questions won and lost",
        ("run", "set", "result", "index", "id", "parts at", "statement", *details),
        rows,
        notes,
        groups=2,
        named=2,
        optional=("id",),
        folded={*folded, *details},
    )


def first_flips(
    one: Comparison, found: Sequence[Comparison], most: int = _FLIPS_SHOWN
) -> list[Flip]:
    """A comparison's share of the `most` that people see, as many won as lost if there are."""
    room = max(_FEWEST_SHOWN, most // max(1, sum(bool(other.flips) for other in found)))
    lost = min(len(one.lost), max(room // 2, room - len(one.won)))
    return one.flips[:lost] + one.flips[len(one.lost) :][: room - lost]


def _node(flip: Flip) -> str:
    return flip.parting.node if flip.parting else "none"


CHANGES: dict[str, Callable[[Study, Sequence[Comparison]], Table]] = {
    "comparison": comparison,
    "ablation": ablation,
    "tests": tests,
    "partings": partings,
    "flips": flips,
}
