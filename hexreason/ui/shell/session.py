"""What a shell session remembers. It prints nothing."""

from collections.abc import Collection, Sequence
from typing import Any

from hexreason.agents.case import Case, Request
from hexreason.api.reasoner import Reasoner
from hexreason.api.settings import Settings
from hexreason.errors import InputError
from hexreason.graph.amendments import corrected, reworded, ruled_on
from hexreason.graph.branch import Branch
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.trace import Trace
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Translation
from hexreason.ui.reasoners import Reasoners
from hexreason.ui.terminal.inputs import question_of

NO_STATEMENT = "⊤"


class Session:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self.premises: list[str] = []
        self.statement: str | None = None
        self.own = Question(statement=NO_STATEMENT)
        """Holds the user's corrections and rulings, and any question that was loaded."""
        self.branch: Branch | None = None
        """The last one that reached an answer."""
        self.ruled = 0
        """How many rules of a rulebook come before the premises, and shift their numbers."""

    @property
    def settings(self) -> Settings:
        return self._reasoner.settings

    @property
    def config(self) -> Config:
        return self.settings.config

    @property
    def pipeline(self) -> Pipeline:
        """A loaded question's formulas lapse when it changes, and its translator with them."""
        if self.own.translations and not self.question().translations:
            return Reasoners(self._reasoner).chosen(self.config, self.question()).pipeline
        return self._reasoner.pipeline

    def configure(self, **changes: Any) -> None:
        self._reasoner = Reasoner(self.settings.changed(**changes))

    def question(self, statement: str | None = None) -> Question:
        """About a statement, or else about the last one."""
        statement = statement or self.statement
        if statement is None:
            raise InputError("nothing has been asked yet: give a statement")
        return reworded(self.own, question_of(self.premises, statement))

    def begin(self, statement: str | None = None) -> Branch:
        question = self.question(statement)
        self.statement = question.statement
        return Branch(self.pipeline, question)

    def amended(self, branch: Branch) -> Branch:
        """With the user's latest corrections and rulings, unless the sentences have changed too."""
        question, asked = self.question(), branch.question
        if (question.premises, question.statement) != (asked.premises, asked.statement):
            return self.begin()
        return Reasoners(self._reasoner).amended(branch, question)

    def answered(self) -> Branch:
        if self.branch is None:
            raise InputError("nothing has been answered yet: try 'ask STATEMENT'")
        return self.branch

    def check_current(self, branch: Branch) -> None:
        """Refuse a branch that the premises or settings have since left behind."""
        if (branch.question, branch.pipeline.config) != (self.question(), self.pipeline.config):
            raise InputError("the question has changed since that answer: 'step' through it again")

    def open(self, trace: Trace) -> str:
        """Take a saved answer's question and settings. Returns what had to differ."""
        reasoners = Reasoners(self._reasoner)
        self.branch = reasoners.reopened(trace)
        self.own = self.branch.question
        self._reasoner = reasoners.chosen(reasoners.nearest(trace.config), self.own)
        self.premises, self.statement = [*self.own.premises], self.own.statement
        return reasoners.departures(trace)

    def rule_on(self, guesses: Sequence[str], *, accept: bool) -> None:
        self.own = ruled_on(self.own, guesses, accept=accept)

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
            self.own = corrected(self.own, text, "")
        return dropped

    def translation(self) -> Translation:
        """How the premises and the last statement are read now."""
        question = self.question(self.statement or NO_STATEMENT)
        trace = self.branch and self.branch.trace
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
