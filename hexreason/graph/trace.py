"""The one record of an answer, behind the terminal, the page, `--json`, resume and reports."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any, Self

from pydantic import Field, ValidationError

from hexreason.agents.case import TIEBREAK, Case, Opinion, Outcome, Plan, Structure
from hexreason.errors import InputError
from hexreason.hexagon.positions import Position
from hexreason.llm.usage import Call
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.finding import Finding, Verdicts
from hexreason.records.question import Question
from hexreason.records.record import Record, input_error
from hexreason.records.translation import Translation

TRACE_VERSION = 2
OVERRIDE, USER_OVERRIDE = "override", "user override"
"""Steps in which a person, and no agent, set verdicts: a method's node, and the user at a pause."""


class Step(Record):
    """One visit to a node."""

    node: str
    note: str = ""
    verdicts: Verdicts | None = None
    """The verdicts after the visit, if it set any."""
    calls: tuple[Call, ...] = ()
    seconds: float = 0.0

    @property
    def by_hand(self) -> bool:
        return self.node in (OVERRIDE, USER_OVERRIDE)


class Trace(Record):
    version: int = TRACE_VERSION
    verdict: Verdict | None
    """None only with status `error`."""
    status: Status
    decided_by: str
    used: tuple[str, ...] = ()
    """The premises behind a proof, those in conflict, or those that a judgement cites."""
    unread: tuple[str, ...] = ()
    anchor: Position
    hexagon: Verdicts
    assumptions: tuple[Assumption, ...] = ()
    notes: tuple[str, ...] = ()
    unknown_words: tuple[str, ...] = ()
    """Words of the question that the rulebook does not know."""
    broken: tuple[str, ...] = ()
    """The sentences whose duty the premises break."""
    value: int | float | str | None = None
    """The answer to "how much" or "which", if the rules force one. A date is ISO text."""
    drawn: int = 0
    """How many independent translations were drawn."""
    agreeing: int | None = None
    """How many of them gave this verdict."""
    collapsed: bool = True
    imported: bool = False
    """Whether `hexagon` takes the statement's subject class to be inhabited."""
    used_places: tuple[int, ...] = ()
    """`used` as places in `translation.premises`, or in the question's if there is none."""
    question: Question
    config: Config
    translation: Translation | None = None
    """The formulas that the answer rests on."""
    structure: Structure | None = None
    plans: dict[Position, Plan] = Field(default_factory=dict)
    opinions: tuple[Opinion, ...] = ()
    other_findings: tuple[Finding, ...] = ()
    """What the prover made of the translations that the answer does not rest on."""
    steps: tuple[Step, ...] = ()

    @property
    def guesses(self) -> tuple[Assumption, ...]:
        """The guesses and conventions that keep a derivation from being a proof."""
        doubted = (assumption for assumption in self.assumptions if not assumption.grade.proves)
        return tuple(doubted) if self.status is Status.JUDGED else ()

    @property
    def by_prover(self) -> bool:
        """Whether the answer is Z3's finding on the formulas, and no model's opinion."""
        if self.status is Status.JUDGED:
            return bool(self.guesses)
        if self.status is Status.UNDECIDED and self.opinions and self.decided_by != TIEBREAK:
            return False
        return self.translation is not None and self.status is not Status.ERROR

    @property
    def overrides(self) -> Verdicts:
        """The verdicts that were set by hand, whether or not they lasted."""
        given = [step for step in self.steps if step.verdicts]
        return {
            position: verdict
            for before, step in pairwise(given)
            for position, verdict in (step.verdicts or {}).items()
            if step.by_hand and verdict is not (before.verdicts or {}).get(position)
        }

    @property
    def after_override(self) -> bool:
        """Whether an override may have decided it, so that it is not a model's own verdict."""
        return bool(self.overrides) and not self.by_prover and self.status is not Status.ERROR

    @property
    def headline(self) -> str:
        """The answer in one line, as every display opens: "True (proved)" or "True, if …"."""
        condition = ", and if ".join(guess.text for guess in self.guesses)
        status = f"{self.status}{', after an override' * self.after_override}"
        verdict = self.verdict or "No answer"
        found = "" if self.value is None else f": the value is {self.value}"
        return f"{verdict}{found}{condition and f', if {condition}'} ({status})"

    @property
    def calls(self) -> list[Call]:
        return [call for step in self.steps for call in step.calls]

    @property
    def seconds(self) -> float:
        return sum(step.seconds for step in self.steps)

    @classmethod
    def of(cls, case: Case, outcome: Outcome, config: Config, steps: tuple[Step, ...]) -> Self:
        translation = outcome.translation or case.translation
        texts = [s.text for s in translation.premises] if translation else case.question.premises
        broken = translation.broken if translation else ()
        anchor, collapsed = case.stance(translation)
        latest = {id(f.translation): f for f in case.findings if f.translation is not translation}
        return cls(
            verdict=outcome.verdict,
            status=outcome.status,
            decided_by=steps[-1].node,
            used=tuple(texts[place] for place in outcome.used),
            unread=translation.unread if translation else (),
            anchor=anchor,
            hexagon={position: outcome.verdicts.get(position) for position in Position},
            assumptions=outcome.assumptions,
            notes=(
                *(step.note for step in steps if step.by_hand),
                *(f"The premises break a duty: {text}" for text in broken),
                *outcome.notes,
            ),
            unknown_words=translation.unknown_words if translation else (),
            broken=broken,
            value=translation.value if translation and outcome.verdict is Verdict.TRUE else None,
            drawn=len({drawn.sample for drawn in case.translations}),
            agreeing=outcome.agreeing,
            collapsed=collapsed,
            imported=outcome.imported,
            used_places=outcome.used,
            question=case.question,
            config=config,
            translation=translation,
            structure=case.structure,
            plans=case.plans,
            opinions=case.opinions,
            other_findings=tuple(f for f in latest.values() if f.translation != translation),
            steps=steps,
        )

    @classmethod
    def failed(cls, question: Question, config: Config, reason: str) -> Self:
        """The trace of a question that could not be run at all."""
        outcome = Outcome(verdict=None, status=Status.ERROR, notes=(reason,))
        return cls.of(Case(question=question), outcome, config, (Step(node="structure"),))

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> Self:
        """Open a trace from its JSON form. Other keys, such as a run's `index`, are ignored."""
        version = stored.get("version")
        if not isinstance(version, int):
            raise InputError("this is not a hexreason trace: it has no version")
        if version > TRACE_VERSION:
            raise InputError(f"this trace has format {version}; upgrade hexreason to open it")
        try:
            return cls.model_validate(stored)
        except ValidationError as error:
            raise InputError(f"this trace is damaged: {input_error(error)}") from None
