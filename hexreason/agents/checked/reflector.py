"""Reflection that is aimed at Unknown, and ends in a proof where it can."""

from hexreason.agents.case import Case, Outcome, Progress
from hexreason.agents.config import Config
from hexreason.agents.examine import examine
from hexreason.agents.roles import Linker, Translator
from hexreason.agents.translation import Assumption
from hexreason.agents.triage import triage
from hexreason.hexagon.relations import broken
from hexreason.logic.verdict import Status


class CheckedReflector:
    def __init__(self, config: Config, translator: Translator) -> None:
        self._config = config
        self._linker = translator if isinstance(translator, Linker) and not config.strict else None

    def resolve(self, case: Case) -> Progress:
        if not case.findings or case.verdicts != case.findings[-1].verdicts:
            referral = triage(case.verdicts, *case.stance(), broken(case.verdicts))
            return Progress(
                note="these verdicts are not the prover's", next=referral or "z3_tiebreak"
            )
        finding = case.findings[-1]
        unsettled = finding.status in (Status.OPEN, Status.INCOMPLETE)
        if unsettled and self._linker and self._config.uses("quick-reflection"):
            return Progress(note="no proof either way", next="quick_reflection")
        return Progress(note="the verdicts are consistent", next=Outcome.of(finding))

    def reflect_quickly(self, case: Case) -> Progress:
        if not case.findings or case.verdicts != case.findings[-1].verdicts or not self._linker:
            return Progress(note="only the prover can confirm a verdict", next="z3_tiebreak")
        literal, tried = case.findings[-1], []
        assumed: list[Assumption] = []
        seconds = self._config.timeout - case.proving_seconds
        for tier in filter(None, self._linker.links(case)):
            finding = examine(literal.translation, self._config, [*assumed, *tier], seconds)
            seconds -= finding.seconds
            tried.append(finding)
            if finding.status is Status.PROVED:
                note = "linking wordings gives a proof"
                return Progress(note=note, findings=tuple(tried), next=Outcome.of(finding))
            if finding.status is not Status.INCONSISTENT:
                assumed += tier
        return Progress(note="no link gives a proof", next=Outcome.of(literal))

    def reflect_deeply(self, case: Case) -> Progress:
        return Progress(note="only the prover can settle a conflict", next="z3_tiebreak")

    def break_tie(self, case: Case) -> Progress:
        assert case.translation is not None
        finding = examine(case.translation, self._config)
        return Progress(note=f"Z3: {finding.status}", findings=(finding,), next=Outcome.of(finding))
