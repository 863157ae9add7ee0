"""Reflection on the English reader's one reading: an Unknown may yield to linked wordings."""

from hexreason.agents.case import Case, Finding, Outcome, Progress
from hexreason.agents.checked import overrides
from hexreason.agents.config import Config
from hexreason.agents.examine import examine
from hexreason.agents.roles import Linker, Translator
from hexreason.agents.translation import Assumption
from hexreason.logic.verdict import Status

UNSETTLED = (Status.OPEN, Status.INCOMPLETE)
_SHARE_A_TIER = 0.15
"""Of the time limit. A tier that stalls the prover must leave time for the next."""


class LinkingReflector:
    def __init__(self, config: Config, translator: Translator) -> None:
        self._config = config
        links = config.uses("quick-reflection") and not config.strict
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
        literal = case.findings[-1]
        if linked := self._linked(case, literal, self._config.timeout - case.proving_seconds):
            note = "linking wordings gives a proof"
            return Progress(note=note, findings=(linked,), next=_answer(linked))
        return Progress(note="no link gives a proof", next=_answer(literal))

    def reflect_deeply(self, case: Case) -> Progress:
        return overrides.look_deeply(case)

    def break_tie(self, case: Case) -> Progress:
        assert case.translation is not None
        finding = examine(case.translation, self._config)
        linkable = self._linker is not None and finding.status in UNSETTLED
        if linkable and case.findings:
            finding = self._linked(case, finding, self._config.timeout - finding.seconds) or finding
        return Progress(
            note=f"Z3: {finding.status}",
            verdicts=finding.verdicts,
            findings=(finding,),
            next="quick_reflection" if linkable and not case.findings else _answer(finding),
        )

    def _linked(self, case: Case, literal: Finding, seconds: float) -> Finding | None:
        assumed: list[Assumption] = []
        for tier in filter(None, self._linker.links(case) if self._linker else ()):
            allowed = min(seconds, self._config.timeout * _SHARE_A_TIER)
            finding = examine(literal.translation, self._config, [*assumed, *tier], allowed)
            seconds -= finding.seconds
            if finding.status is Status.PROVED:
                return finding
            if finding.status in UNSETTLED:
                assumed += tier
        return None


def resolution_note(finding: Finding) -> str:
    if finding.status is Status.INCONSISTENT:
        return "the premises contradict each other"
    return "the verdicts are consistent"


def _answer(finding: Finding) -> Outcome:
    return Outcome.of(finding, agreeing=1)
