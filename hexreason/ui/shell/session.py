"""What a shell session remembers. It prints nothing."""

from collections.abc import Collection, Sequence
from typing import Any

from hexreason.agents.case import Case, Request
from hexreason.api.reasoner import Reasoner
from hexreason.errors import InputError
from hexreason.graph.trace import Trace
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Translation
from hexreason.ui.terminal.inputs import question_of

NO_STATEMENT = "⊤"


class Session:
    def __init__(self, reasoner: Reasoner) -> None:
        self.settings, self.pipeline = reasoner.settings, reasoner.pipeline
        self.premises: list[str] = []
        self.corrections: dict[str, str] = {}
        self.accepted: list[str] = []
        self.statement: str | None = None
        self.trace: Trace | None = None
        self.ruled = 0
        """How many rules of a rulebook come before the premises, and shift their numbers."""

    @property
    def config(self) -> Config:
        return self.pipeline.config

    def configure(self, **changes: Any) -> None:
        reasoner = Reasoner(self.settings.changed(**changes))
        self.settings, self.pipeline = reasoner.settings, reasoner.pipeline

    def question(self, statement: str | None = None) -> Question:
        """About a statement, or else about the last one."""
        statement = statement or self.statement
        if statement is None:
            raise InputError("nothing has been asked yet: give a statement")
        texts = {*self.premises, statement}
        corrections = {text: formula for text, formula in self.corrections.items() if text in texts}
        return question_of(
            self.premises, statement, corrections=corrections, accepted=self.accepted
        )

    def add(self, sentences: Sequence[str]) -> None:
        """All of them or, if that would break a limit, none."""
        question_of([*self.premises, *sentences], NO_STATEMENT)
        self.premises += sentences

    def premise(self, number: int) -> str:
        first, last = self.ruled + 1, self.ruled + len(self.premises)
        if not first <= number <= last:
            known = f"they run from {first} to {last}" if self.premises else "there are none"
            raise InputError(f"there is no premise {number}: {known}")
        return self.premises[number - first]

    def drop(self, numbers: Collection[int]) -> list[str]:
        dropped = [self.premise(number) for number in sorted(numbers)]
        numbered = enumerate(self.premises, self.ruled + 1)
        self.premises = [text for number, text in numbered if number not in numbers]
        for text in set(dropped) - set(self.premises):
            self.corrections.pop(text, None)
        return dropped

    def translation(self) -> Translation:
        """How the premises and the last statement are read now."""
        question = self.question(self.statement or NO_STATEMENT)
        trace = self.trace
        if (
            trace
            and trace.translation
            and (trace.question, trace.config) == (question, self.config)
        ):
            return trace.translation
        translator = self.pipeline.setup.translator
        translation = translator and translator.translate(Case(question=question), Request())
        if not translation:
            raise InputError(f"method {self.config.method} makes no formulas here")
        return translation
