"""Answering each sentence of a paragraph. No claim is ever a premise for another."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexreason.agents.case import Case, Outcome, Request
from hexreason.api.answer import Answer
from hexreason.api.exchange import Claim, Exchange
from hexreason.api.questions import question_of
from hexreason.assumptions.caveats import READING, means
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.trace import Step, Trace
from hexreason.llm.failures import FailedCall, Unavailable
from hexreason.llm.usage import recording
from hexreason.logic.formula import negate
from hexreason.logic.printer import show
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.assumption import Assumption
from hexreason.records.question import Question

if TYPE_CHECKING:
    from hexreason.rulebooks.rulebook import Rulebook

_PRONOUN = re.compile(r"\b(?:he|him|his|she|her|hers|it|its|they|them|their)\b", re.IGNORECASE)
_SENTENCES_BACK = 8
_UNSURE = {
    Status.JUDGED: "judged by a model, not proved",
    Status.INCOMPLETE: "with a sentence that was not read",
    Status.INCONSISTENT: "from premises that contradict each other",
    Status.UNDECIDED: "not decided in time",
}


@dataclass(frozen=True)
class Claims:
    """The answer to each sentence of a paragraph, in order."""

    answers: tuple[Answer, ...]
    passed_over: tuple[str, ...] = ()
    """The greetings, thanks and the like, which claim nothing."""
    unread_rules: tuple[str, ...] = ()
    """The rulebook's sentences that the prover did not see."""

    @property
    def refuted(self) -> bool:
        """Whether any claim is False."""
        return any(answer.verdict is Verdict.FALSE for answer in self.answers)

    @property
    def follows(self) -> bool:
        """Whether every claim was proved."""
        return all(answer.follows for answer in self.answers)

    @property
    def summary(self) -> str:
        """One line, such as "3 claims: 1 True, 1 False, 1 Unknown."."""
        verdicts = Counter(answer.verdict for answer in self.answers)
        statuses = Counter(answer.status for answer in self.answers)
        parts = [f"{verdicts[verdict]} {verdict}" for verdict in Verdict]
        parts += [f"{verdicts[None]} not answered"] if verdicts[None] else []
        guessed = sum(bool(answer.guesses) for answer in self.answers)
        statuses[Status.JUDGED] -= guessed
        doubts = [f"{guessed} only if a guess holds"] if guessed else []
        doubts += [f"{statuses[s]} {words}" for s, words in _UNSURE.items() if statuses[s]]
        total = len(self.answers)
        line = f"{total} claim{'s' * (total != 1)}: {', '.join(parts)}"
        return f"{line} ({'; '.join(doubts)})." if doubts else f"{line}."

    def __iter__(self) -> Iterator[Answer]:
        return iter(self.answers)

    def __bool__(self) -> bool:
        raise TypeError("claims may be True, False or Unknown: test .follows or .answers")


def claims_of(answers: Iterable[Answer], exchange: Exchange, book: "Rulebook | None") -> Claims:
    unread = tuple(book.sentences[place].text for place in book.unread) if book else ()
    return Claims(tuple(answers), exchange.passed_over, unread)


def answer_claims(
    pipeline: Pipeline, exchange: Exchange, premises: Sequence[str]
) -> Iterator[Answer]:
    """`premises` are sentences. What the customer told is added to them."""
    premises = (*premises, *exchange.told)
    questions = [question_of(claim.text, premises) for claim in exchange.claims]
    by_model = pipeline.config.translator == "model"
    for place, (claim, question) in enumerate(zip(exchange.claims, questions, strict=True)):
        before = exchange.claims[max(place - _SENTENCES_BACK, 0) : place]
        earlier = [*exchange.context, *(each.text for each in before if each.text == each.asked)]
        depends = _PRONOUN.search(claim.asked) or (exchange.context and by_model)
        if claim.text != claim.asked:
            earlier = [text for text in earlier if text != claim.asked]
        if pipeline.setup.translator and (claim.text != claim.asked or (earlier and depends)):
            yield Answer(_in_context(pipeline, question, claim, earlier if depends else ()))
        else:
            yield Answer(pipeline.run(question))


def _in_context(
    pipeline: Pipeline, question: Question, claim: Claim, earlier: Sequence[str]
) -> Trace:
    """Read a claim after what came before it, so that "she" is whom the paragraph means."""
    assert pipeline.setup.translator is not None
    changes = {"premises": (*question.premises, *earlier), "statement": claim.asked}
    whole = question.model_copy(update=changes)
    with recording() as calls:
        try:
            translation = pipeline.setup.translator.translate(Case(question=whole), Request())
        except (FailedCall, Unavailable) as failure:
            return Trace.failed(question, pipeline.config, str(failure))
    if translation is None:
        return Trace.failed(question, pipeline.config, "the Translator gave no translation")
    step = Step(node="translate", note="read after what came before it", calls=tuple(calls))
    own = len(translation.premises) - len(earlier)
    unread = [s.text for s in translation.premises[own:] if s.formula is None]
    statement = translation.statement
    if unread and statement.formula is not None and _PRONOUN.search(claim.asked):
        problem = f"its pronoun may refer to a sentence that was not read: {unread[-1]}"
        statement = statement.model_copy(update={"formula": None, "problem": problem})
    if statement.formula is None:
        kept = {"premises": translation.premises[:own], "statement": statement}
        case = Case(question=question, translations=(translation.model_copy(update=kept),))
        outcome = Outcome(verdict=Verdict.UNKNOWN, status=Status.INCOMPLETE)
        return Trace.of(case, outcome, pipeline.config, (step,))
    formula = negate(statement.formula) if claim.denied else statement.formula
    corrections = {question.statement: show(formula)}
    trace = pipeline.run(question.model_copy(update={"corrections": corrections}))
    # As a correction, the formula has lost its Translator's reservations.
    guesses = [*statement.assumptions]
    if statement.readings:
        guesses.append(Assumption(kind=READING, text=means(statement, statement.formula)))
    if guesses and trace.verdict and trace.verdict.decisive:
        judged = {"status": Status.JUDGED, "assumptions": (*trace.assumptions, *guesses)}
        refused = {
            "status": Status.INCOMPLETE,
            "verdict": Verdict.UNKNOWN,
            "used": (),
            "used_places": (),
        }
        trace = trace.model_copy(update=refused if pipeline.config.strict else judged)
    return trace.model_copy(update={"steps": (step, *trace.steps)})
