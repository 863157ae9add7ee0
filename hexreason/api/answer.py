"""The answer to one question, for a program."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NoReturn

from hexreason.api.smtlib import smtlib_of
from hexreason.graph.trace import Trace
from hexreason.logic.verdict import Status, Verdict

if TYPE_CHECKING:
    from hexreason.explain.explanation import Explanation


@dataclass(frozen=True, repr=False, eq=False)
class Answer:
    """A verdict, how sure it is, and what it rests on. In Jupyter it shows as its hexagon."""

    trace: Trace
    """The whole record, which `hexreason ask --json` prints."""

    @property
    def statement(self) -> str:
        return self.trace.question.statement

    @property
    def verdict(self) -> Verdict | None:
        """None only with status `error`."""
        return self.trace.verdict

    @property
    def status(self) -> Status:
        return self.trace.status

    @property
    def follows(self) -> bool:
        """Whether the statement was proved. A guess or a model's judgement does not count."""
        return self.verdict is Verdict.TRUE and self.status is Status.PROVED

    @property
    def value(self) -> int | float | str | None:
        """The answer to "how much" or "which", if the rules force one. A date is ISO text."""
        return self.trace.value

    @property
    def broken(self) -> tuple[str, ...]:
        """The sentences whose duty the premises break."""
        return self.trace.broken

    @property
    def used(self) -> tuple[str, ...]:
        """The rules and premises behind a proof, or those in conflict."""
        return self.trace.used

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What the answer rests on though no sentence says it."""
        return tuple(assumption.text for assumption in self.trace.assumptions)

    @property
    def guesses(self) -> tuple[str, ...]:
        """The assumptions that keep it from being proved. `accept=` makes them the caller's own."""
        return tuple(guess.text for guess in self.trace.guesses)

    @property
    def unread(self) -> tuple[str, ...]:
        """The sentences that the prover did not see."""
        return self.trace.unread

    @property
    def unknown_words(self) -> tuple[str, ...]:
        """The question's words that the rulebook does not know."""
        return self.trace.unknown_words

    @property
    def notes(self) -> tuple[str, ...]:
        return self.trace.notes

    @property
    def hexagon(self) -> dict[str, Verdict | None]:
        """The verdict on each of the positions A, E, I, O, U and Y."""
        return {position.value: verdict for position, verdict in self.trace.hexagon.items()}

    def explain(self) -> str:
        """In English: a derivation, a world each way, or the conflict. Made on first use."""
        from hexreason.ui.terminal.answer import explanation_text

        return explanation_text(self.trace, self._explanation).rstrip()

    def to_smtlib(self) -> str:
        """A script with which any SMT solver can check the answer again."""
        return smtlib_of(self.trace)

    @cached_property
    def _explanation(self) -> "Explanation":
        from hexreason.explain.explain import explain

        return explain(self.trace)

    def __bool__(self) -> NoReturn:
        raise TypeError("an answer may be True, False or Unknown: test .follows or .verdict")

    def __str__(self) -> str:
        return self.trace.headline

    def __repr__(self) -> str:
        return f"<Answer {self}: {self.statement!r}>"

    def _repr_html_(self) -> str:
        from hexreason.ui.html.page import notebook_html

        return notebook_html(self.trace)
