"""A report: a study, the comparisons within it, and the tables that were chosen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexreason.benchmarks.reports.backbones import by_backbone
from hexreason.benchmarks.reports.changes import CHANGES
from hexreason.benchmarks.reports.comparison import Comparison
from hexreason.benchmarks.reports.published import beside_the_paper, published_ablations
from hexreason.benchmarks.reports.sections import SECTIONS
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.table import Table
from hexreason.errors import InputError

_OF_A_STUDY = SECTIONS | {
    "study": by_backbone,
    "paper": beside_the_paper,
    "paper-ablations": published_ablations,
}
TABLES = (*_OF_A_STUDY, *CHANGES)


@dataclass(frozen=True)
class StudyReport:
    study: Study
    comparisons: Sequence[Comparison]
    tables: Sequence[Table]

    @classmethod
    def of(
        cls,
        study: Study,
        comparisons: Sequence[Comparison],
        usual: Sequence[str],
        named: Sequence[str] = (),
    ) -> "StudyReport":
        """With the tables that the user named, or else each of the usual ones that has rows."""
        made = [
            CHANGES[key](study, comparisons) if key in CHANGES else _OF_A_STUDY[key](study)
            for key in dict.fromkeys(named or usual)
        ]
        tables = [table for table in made if named or table.condensed().rows]
        simulations = dict.fromkeys(filter(None, (s.run.info.simulation for _, _, s in study)))
        tables[:1] = [replace(t, lead=[*simulations, *t.lead]) for t in tables[:1]]
        return cls(study, comparisons, tables)

    def opening(self, index: int) -> "StudyReport":
        """Only one question, side by side for each run that won or lost it, or else for all."""
        holding = [one for one in self.comparisons if index in one.pairs]
        if not holding:
            raise InputError(f"no two of these runs share a labelled question {index}")
        flipped = [one for one in holding if index in (*one.won, *one.lost)]
        tables = [
            replace(
                one.opened(index),
                key=f"question-{number}",
                lead=[*dict.fromkeys(filter(None, (s.run.info.simulation for s in one.sides)))],
            )
            for number, one in enumerate(flipped or holding, 1)
        ]
        return replace(self, tables=tables)
