"""An answer cut down to what an assistant needs from a tool."""

from collections.abc import Collection
from typing import Annotated, Any, Self, TypeAlias

from pydantic import BaseModel, Field

from hexreason.api.answer import Answer
from hexreason.logic.printer import show
from hexreason.logic.verdict import Status, Verdict

DESCRIPTION = (
    "Check with a theorem prover whether a statement follows from premises{rules}. The verdict is"
    " True (it follows), False (its negation follows) or Unknown. Trust True and False only with"
    " status 'proved', and compare `formulas` with what you meant. Unknown does not mean false."
    " Rephrase or give as a formula any sentence that is listed in `unread`."
)
Statement: TypeAlias = Annotated[
    str,
    Field(
        description="One sentence in plain English, or a first-order formula. With a policy, an"
        " attribute alone, such as `fee(c1)`, asks for its value."
    ),
]
Premises: TypeAlias = Annotated[
    tuple[str, ...],
    Field(
        description="Facts and rules to reason from, each in plain English or as a formula such as"
        " `all x. (Cat(x) & age(x) >= 2 -> -Kitten(x))`. Nothing else is taken as known."
    ),
]
FactsByName: TypeAlias = Annotated[
    dict[str, Any] | None,
    Field(
        description="Facts in the policy's vocabulary, by the name of what they are about:"
        ' {"today": "2024-03-05", "c1": {"nights": 2, "zone": "europe", "HasReceipt": true}}.'
    ),
]
Accepted: TypeAlias = Annotated[
    tuple[str, ...],
    Field(description="Those `guesses` of an earlier answer that the user vouches for, unchanged."),
]


def description(with_rulebook: bool) -> str:
    return DESCRIPTION.format(rules=" and the loaded policy's rules" * with_rulebook)


class ToolReport(BaseModel):
    answer: str = Field(description='In one line. "True, if …" rests on a guess.')
    statement: str
    verdict: Verdict | None
    status: Status
    value: int | float | str | None = Field(description="The value asked for, if it is forced.")
    broken: list[str] = Field(description="The policy's duties that the premises break.")
    reasons: str = Field(description="The derivation, a world each way, or the conflict.")
    used: list[str] = Field(description="The sentences behind a proof, or those in conflict.")
    assumptions: list[str] = Field(description="What the answer rests on, though nothing says it.")
    guesses: list[str] = Field(description="The assumptions that keep it from being proved.")
    unread: list[str] = Field(description="Sentences that the prover did not see.")
    unknown_words: list[str] = Field(description="Words that the policy does not know.")
    notes: list[str]
    formulas: dict[str, str] = Field(description="How the sentences that matter were understood.")

    @classmethod
    def of(cls, answer: Answer, known_unread: Collection[str] = ()) -> Self:
        """`known_unread` sentences are left out, as the caller names them once elsewhere."""
        trace = answer.trace
        shown = {*trace.question.premises, *trace.used, answer.statement}
        sentences = trace.translation.sentences if trace.translation else ()
        unread = [s for s in sentences if s.formula is None and s.text not in known_unread]
        problems = [f"Not read: {s.text} ({s.problem})" for s in unread]
        return cls(
            answer=str(answer),
            statement=answer.statement,
            verdict=answer.verdict,
            status=answer.status,
            value=answer.value,
            broken=[*answer.broken],
            reasons=answer.explain(),
            used=[*answer.used],
            assumptions=[*answer.assumptions],
            guesses=[*answer.guesses],
            unread=[sentence.text for sentence in unread],
            unknown_words=[*answer.unknown_words],
            notes=[*answer.notes, *problems],
            formulas={s.text: show(s.formula) for s in sentences if s.formula and s.text in shown},
        )
