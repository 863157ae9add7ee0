"""The agents that answer from a rulebook. They prove or say Unknown; no model judges."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hexreason.agents.case import Case, Outcome, Progress, Request
from hexreason.agents.checked.reflector import UNSETTLED
from hexreason.agents.roles import Team, Translator
from hexreason.errors import InputError
from hexreason.hexagon.states import spell
from hexreason.logic.verdict import Status
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.finding import Finding
from hexreason.rulebooks.examiner import Examiner
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.translator import RulebookTranslator

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


def rulebook_team(
    book: Rulebook, config: Config, chat: "Chat | None" = None, translator: Translator | None = None
) -> Team:
    """`translator` replaces the configured one for the question's own sentences."""
    if config.method != "checked":
        raise InputError(f"a rulebook needs method checked, not {config.method}")
    reader = RulebookTranslator(book, config, chat, translator)
    agent = RulebookAgent(book, config, reader)
    return Team(agent, agent, reader, syllogisms_to_prover=False)


class RulebookAgent:
    """The Solver and the Reflector."""

    def __init__(self, book: Rulebook, config: Config, translator: RulebookTranslator) -> None:
        self._book, self._config, self._translator = book, config, translator
        self._examiner = Examiner(book, config)

    def solve(self, case: Case) -> Progress:
        finding = self._examine(case, self._config.timeout - case.proving_seconds)
        note = f"Z3 gives {spell(finding.verdicts)}: {finding.status}"
        return Progress(note=note, verdicts=finding.verdicts, findings=(finding,))

    def resolve(self, case: Case) -> Progress:
        if not _verified(case):
            return Progress(note="these verdicts are not the prover's", next="z3_tiebreak")
        finding = case.findings[-1]
        config = self._config
        if finding.status in UNSETTLED:
            again = config.translator == "model" and config.uses("deep-reflection")
            if again and self._strays(finding):
                return Progress(note="the question strays from the rules", next="deep_reflection")
            linking = config.uses("quick-reflection") and not config.strict
            if linking and self._translator.links(case):
                return Progress(note="no proof either way", next="quick_reflection")
        return Progress(note="the verdicts are consistent", next=self._outcome(finding))

    def reflect_quickly(self, case: Case) -> Progress:
        if not _verified(case):
            return Progress(note="only the prover can confirm a verdict", next="z3_tiebreak")
        seconds = self._config.timeout - case.proving_seconds
        assumed: list[Assumption] = []
        for tier in self._translator.links(case):
            finding = self._examine(case, seconds, [*assumed, *tier])
            seconds -= finding.seconds
            if finding.verdict.decisive:
                note = "linking wordings gives a proof"
                return Progress(note=note, findings=(finding,), next=self._outcome(finding))
            if finding.status is not Status.INCONSISTENT:
                assumed += tier
        return Progress(note="no link gives a proof", next=self._outcome(case.findings[-1]))

    def reflect_deeply(self, case: Case) -> Progress:
        if not _verified(case):
            return Progress(note="only the prover can settle a conflict", next="z3_tiebreak")
        if (drawn := len(case.requests) + 1) < self._config.samples:
            return Progress(note="translating the question again", next=Request(sample=drawn))
        return Progress(note="no sample gives a proof", next=self._outcome(case.findings[-1]))

    def break_tie(self, case: Case) -> Progress:
        finding = self._examine(case, self._config.timeout)
        note = f"Z3: {finding.status}"
        return Progress(note=note, findings=(finding,), next=self._outcome(finding))

    def _examine(self, case: Case, seconds: float, assumed: Sequence[Assumption] = ()) -> Finding:
        assert case.translation is not None
        possible = self._translator.doubts(case) if self._book.closed else []
        changed = self._translator.changed(case.question)
        return self._examiner.examine(case.translation, seconds, changed, assumed, possible)

    def _strays(self, finding: Finding) -> bool:
        own = finding.translation.sentences[len(self._book.rules) :]
        return bool(finding.translation.unknown_words) or any(s.formula is None for s in own)

    def _outcome(self, finding: Finding) -> Outcome:
        return Outcome.of(finding, *self._translator.remarks(finding.translation))


def _verified(case: Case) -> bool:
    return bool(case.findings) and case.verdicts == case.findings[-1].verdicts
