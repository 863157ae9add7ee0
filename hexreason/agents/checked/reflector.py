"""Reflection on the English reader's one reading: an Unknown may yield to linked wordings."""

from functools import partial

from hexreason.agents.case import Case, Outcome, Progress
from hexreason.agents.checked import overrides
from hexreason.agents.roles import Linker, Translator
from hexreason.assumptions.examine import examine
from hexreason.assumptions.search import Search
from hexreason.logic.verdict import Status
from hexreason.records.config import Config
from hexreason.records.finding import Finding

UNSETTLED = (Status.OPEN, Status.INCOMPLETE)


class LinkingReflector:
    def __init__(self, config: Config, translator: Translator) -> None:
        self._config = config
        links = config.uses("quick-reflection")
        self._linker = translator if links and isinstance(translator, Linker) else None

    def resolve(self, case: Case) -> Progress:
        if overrides.is_overridden(case):
            return overrides.refer(case, self._config)
        if self._linker and case.findings[-1].status in UNSETTLED:
            return Progress(note="no proof either way", next="quick_reflection")
        return Progress(note=resolution_note(case.findings[-1]), next=_answer(case.findings[-1]))

    def reflect_quickly(self, case: Case) -> Progress:
        if overrides.is_overridden(case):
            return overrides.look_quickly()
        linked = self._linked(case, case.findings[-1], self._config.timeout - case.proving_seconds)
        note = f"{'an' if linked.verdict.decisive else 'no'} assumption settles it"
        return Progress(note=note, findings=(linked,), next=_answer(linked))

    def reflect_deeply(self, case: Case) -> Progress:
        return overrides.look_deeply(case)

    def break_tie(self, case: Case) -> Progress:
        assert case.translation is not None
        finding = examine(case.translation, self._config)
        linkable = self._linker is not None and finding.status in UNSETTLED
        if linkable and case.findings:
            finding = self._linked(case, finding, self._config.timeout - finding.seconds)
        return Progress(
            note=f"Z3: {finding.status}",
            verdicts=finding.verdicts,
            findings=(finding,),
            next="quick_reflection" if linkable and not case.findings else _answer(finding),
        )

    def _linked(self, case: Case, literal: Finding, seconds: float) -> Finding:
        assert self._linker is not None
        attempt = partial(examine, literal.translation, self._config)
        offers = self._linker.offers(case)
        return Search(literal, attempt, offers, case.question, self._config).run(seconds)


def resolution_note(finding: Finding) -> str:
    if finding.status is Status.INCONSISTENT:
        return "the premises contradict each other"
    return "the verdicts are consistent"


def _answer(finding: Finding) -> Outcome:
    return Outcome.of(finding, agreeing=1)
