"""Two runs compared question by question: the change, its test, and the answers behind it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from hexreason.api.multiple_choice import answer_line
from hexreason.benchmarks.reports.account import brief, side_by_side
from hexreason.benchmarks.reports.parting import Parting, parting
from hexreason.benchmarks.reports.scores import RunScores
from hexreason.benchmarks.reports.statistics import Estimate, holm, paired_test
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.table import ALPHA, P_VALUE, Figure, Table, text
from hexreason.benchmarks.runs import Row, Run
from hexreason.errors import InputError

FINDINGS = (
    *("significantly better", "significantly worse"),
    *("better but not significantly", "worse but not significantly", "no better or worse"),
)


@dataclass(frozen=True)
class Flip:
    """A question that one run has right and the other wrong."""

    index: int
    """In the run, which need not be its index in the baseline."""
    id: str | None
    won: bool
    statement: str
    label: str
    before: str
    after: str
    """The baseline's answer and the run's, each in one line."""
    parting: Parting | None


@dataclass(frozen=True, eq=False)
class Comparison:
    """A run against a baseline, on the labelled questions that both hold."""

    baseline: str
    run: str
    data: str
    before: float
    after: float
    """The two accuracies, from 0 to 1."""
    change: Estimate
    """Its interval leaves out zero exactly when `p` is under 0.05."""
    p: float
    """Adjusted, if this is one of several comparisons."""
    unadjusted_p: float
    won: tuple[int, ...]
    lost: tuple[int, ...]
    """Indices of the run's questions."""
    sides: tuple[RunScores, RunScores] = field(repr=False)
    pairs: dict[int, int] = field(repr=False)
    """The index in the baseline of each of the run's questions that is compared."""

    @property
    def questions(self) -> int:
        return len(self.pairs)

    @property
    def significant(self) -> bool:
        return self.p < ALPHA

    @property
    def finding(self) -> str:
        """How the run stands to the baseline: one of `FINDINGS`."""
        if len(self.won) == len(self.lost):
            return "no better or worse"
        way = "better" if len(self.won) > len(self.lost) else "worse"
        return f"significantly {way}" if self.significant else f"{way} but not significantly"

    @property
    def by_z3(self) -> list[Figure | None]:
        """The percentage of the compared answers that Z3 decided, in the baseline and the run."""
        asked = zip(self.sides, ([*self.pairs.values()], [*self.pairs]), strict=True)
        return [side.by_z3(np.isin(side.records["index"], indices)) for side, indices in asked]

    def __str__(self) -> str:
        head = f"On {self.data}, “{self.run}” is"
        won, lost = len(self.won), len(self.lost)
        counts = f"It won {won:,} and lost {lost:,} of {self.questions:,} questions."
        if won == lost:
            return f"{head} {self.finding} than “{self.baseline}”. {counts}"
        points = text(Figure(100 * abs(self.change.value), "+.1f")).removeprefix("+")
        p = f"p = {text(Figure(self.p, P_VALUE))}".replace("= <", "< ")
        return (
            f"{head} {'better' if won > lost else 'worse'} than “{self.baseline}” by {points} "
            f"points, {'which is' if self.significant else 'but that is not'} significant ({p}). "
            f"{counts}"
        )

    def rows(self, index: int) -> tuple[Row, Row]:
        """The baseline's row and the run's, for one of the run's questions."""
        return self.sides[0].row(self.pairs[index]), self.sides[1].row(index)

    @cached_property
    def flips(self) -> list[Flip]:
        """The questions lost, then those won. This reads both traces of each."""
        flips = []
        for index in (*self.lost, *self.won):
            old, new = self.rows(index)
            flips.append(
                Flip(
                    index=index,
                    id=new.id,
                    won=bool(new.right),
                    statement=new.asked,
                    label=str(new.label),
                    before=answer_line(old.trace),
                    after=answer_line(new.trace),
                    parting=parting(old.trace, new.trace),
                )
            )
        return flips

    def opened(self, index: int) -> Table:
        """A question's two traces, side by side."""
        old, new = self.rows(index)
        way = parting(old.trace, new.trace)
        result = "the same result" if old.right == new.right else "won" if new.right else "lost"
        table = side_by_side(
            f"Question {index} of {self.data}, labelled {new.label}: {result}",
            {self.baseline: old.trace, self.run: new.trace},
            way.place if way else None,
        )
        note = "The traces do not part."
        if way:
            first, second = brief(way.first), brief(way.second)
            note = f"They part at {way.node}: “{self.baseline}” {first}; “{self.run}” {second}."
        return replace(table, notes=[note])


def compare_runs(baseline: Run, run: Run, *, align: bool = False) -> Comparison:
    """Runs on different data are refused, unless `align` matches their questions by text."""
    names = str(baseline.folder), str(run.folder)
    if names[0] == names[1]:
        raise InputError("there is nothing to compare: both runs are the same folder")
    study = Study.of({names[0]: [baseline], names[1]: [run]})
    return every_comparison(study, align=align)[0]


def every_comparison(study: Study, *, align: bool = False) -> list[Comparison]:
    """As `comparisons`, but a system with nothing to compare is refused."""
    (_, baselines), *others = study.systems.items()
    if not others:
        raise InputError("there is nothing to compare: give two runs on the same questions")
    found = comparisons(study, align=align)
    for system, runs in others:
        if not any(comparison.run == system for comparison in found):
            both = " and ".join(str(next(iter(s.values())).run.folder) for s in (baselines, runs))
            if align or baselines.keys() & runs.keys():
                raise InputError(f"{both} have no labelled question in common")
            raise InputError(
                f"{both} are runs on different data ({', '.join(baselines)}; {', '.join(runs)}): "
                "add --align to compare the questions that they share"
            )
    return found


def comparisons(study: Study, *, align: bool = False, by_set: bool = False) -> list[Comparison]:
    """Each system's runs against the first system's. p is adjusted over all, or set by set."""
    (first, baselines), *others = study.systems.items()
    families: dict[str, list[Comparison]] = {}
    for system, runs in others:
        for data, scores in runs.items():
            rivals = [baselines[data]] if data in baselines else baselines.values() if align else ()
            found = (paired(first, system, data, rival, scores) for rival in rivals)
            if best := max(filter(None, found), key=lambda c: c.questions, default=None):
                families.setdefault(data if by_set else "", []).append(best)
    return [comparison for family in families.values() for comparison in adjusted(family)]


def pooled_p(parts: Sequence[Comparison]) -> float:
    """One test over several seeds and sets. A story counts once, however often it was asked."""
    gains, stories = [], []
    for one in parts:
        records = one.sides[1].records
        records = records[np.isin(records["index"], [*one.pairs])]
        won, lost = (np.isin(records["index"], flipped) for flipped in (one.won, one.lost))
        gains.append(won.astype(int) - lost)
        stories.append(records["story"])
    return paired_test(np.hstack(gains), np.hstack(stories))[1]


def adjusted(family: Sequence[Comparison]) -> list[Comparison]:
    """With Holm's adjustment for making them all at once, and intervals widened to agree."""
    found = []
    for one, p in zip(family, holm([one.unadjusted_p for one in family]), strict=True):
        factor = p / one.unadjusted_p if one.unadjusted_p else len(family)
        found.append(paired(one.baseline, one.run, one.data, *one.sides, factor) or one)
    return found


def paired(
    baseline: str, run: str, data: str, old: RunScores, new: RunScores, factor: float = 1
) -> Comparison | None:
    """Runs of one file are matched by index, and others by their premises and statement.

    None if they share no labelled question. `factor` multiplies p.
    """
    key = "index" if old.run.info.data.identity == new.run.info.data.identity else "question"
    _, ours, theirs = np.intersect1d(old.records[key], new.records[key], return_indices=True)
    scored = old.labelled[ours] & (old.records["label"][ours] == new.records["label"][theirs])
    if not scored.any():
        return None
    order = np.argsort(theirs[scored])
    ours, theirs = ours[scored][order], theirs[scored][order]
    before, after, indices = old.right[ours], new.right[theirs], new.records["index"][theirs]
    change, p = paired_test(after.astype(int) - before, old.records["story"][ours], factor)
    return Comparison(
        baseline=baseline,
        run=run,
        data=data,
        before=float(before.mean()),
        after=float(after.mean()),
        change=change,
        p=min(1.0, factor * p),
        unadjusted_p=p,
        won=tuple(indices[after & ~before].tolist()),
        lost=tuple(indices[before & ~after].tolist()),
        sides=(old, new),
        pairs=dict(zip(indices.tolist(), old.records["index"][ours].tolist(), strict=True)),
    )
