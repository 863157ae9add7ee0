"""The chat model as the Structurer. It names the triple; code builds and checks the positions."""

from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field

from hexreason.agents.case import Structure
from hexreason.agents.paper.wording import denial, one_line
from hexreason.agents.translators.abilities import is_typed
from hexreason.hexagon.anchor import Hexagon, hexagon_of
from hexreason.hexagon.positions import A, E, I, O, Position, Triple, U, Y
from hexreason.llm.failures import FailedCall
from hexreason.logic.formula import Formula, Iff, Not
from hexreason.logic.parser import parse
from hexreason.logic.prover import entails
from hexreason.logic.tokens import FormulaError
from hexreason.logic.walk import free_variables
from hexreason.records.question import Question
from hexreason.records.translation import Sentence

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

Letter = Literal["A", "E", "I", "O", "U", "Y"]

_MIRROR = {A: E, E: A, I: O, O: I, U: U, Y: Y}
"""Where each position goes when the property is negated."""
_CHECK_SECONDS = 1.0


class Wording(BaseModel):
    position: Letter
    english: str


class Analysis(BaseModel):
    formula: str
    subject: str
    trait: str
    subject_formula: str
    trait_formula: str
    anchor: Letter
    positions: list[Wording] = Field(max_length=6)


class Unsound(Exception):
    """An analysis does not fit its own formula. The message goes back to the model."""


class ModelStructurer:
    def __init__(self, chat: "Chat") -> None:
        self._chat = chat

    def structure(self, question: Question) -> Structure | None:
        """None for a statement that has a formula already, or if the model's reply is no use."""
        statement = question.statement
        if is_typed(question, statement):
            return None
        accepted: list[Structure | None] = []

        def check(analysis: Analysis) -> str | None:
            try:
                accepted.append(structure_of(statement, analysis))
            except Unsound as complaint:
                return str(complaint)
            return None

        user = f"Statement: {one_line(statement)}"
        try:
            self._chat.ask(
                "structurer", self._chat.prompt("structurer"), user, Analysis, check=check
            )
        except FailedCall:
            return None
        return accepted[-1]


def structure_of(statement: str, analysis: Analysis) -> Structure | None:
    """None if a quantified formula comes with no positions, which the formula alone can give."""
    formula = _parsed("formula", analysis.formula)
    hexagon = hexagon_of(formula)
    if hexagon.collapsed:
        return _collapsed(statement, analysis, hexagon)
    if not analysis.positions:
        return None
    english = {Position(w.position): one_line(w.english) for w in analysis.positions}
    if missing := [position for position in Position if not english.get(position)]:
        raise Unsound(f"the formula is quantified, so positions needs {', '.join(missing)} too")
    subject = _parsed("subject_formula", analysis.subject_formula, free=True)
    trait = _parsed("trait_formula", analysis.trait_formula, free=True)
    variable, *others = free_variables(subject) | free_variables(trait) or {"x"}
    if others:
        raise Unsound("subject_formula and trait_formula may have no free variable but x")
    claimed, trait_text = Position(analysis.anchor), analysis.trait
    while isinstance(trait, Not):
        trait, claimed, trait_text = trait.body, _MIRROR[claimed], f"not: {trait_text}"
        english = {_MIRROR[position]: text for position, text in english.items()}
    triple = Triple(variable, subject, trait)
    anchor = _anchor(formula, triple, claimed)
    corrected = f"The model gave the anchor as {claimed}; the statement's formula is {anchor}."
    return Structure(
        subject=analysis.subject,
        trait=trait_text,
        anchor=anchor,
        collapsed=False,
        positions={p: Sentence(text=english[p], formula=triple.formula(p)) for p in Position},
        notes=() if anchor is claimed else (corrected,),
    )


def _anchor(formula: Formula, triple: Triple, claimed: Position) -> Position:
    """The position that is equivalent to the statement's formula, the claimed one if it is."""
    for position in dict.fromkeys((claimed, *Position)):
        candidate = triple.formula(position)
        if candidate == formula or entails((), Iff(candidate, formula), timeout=_CHECK_SECONDS):
            return position
    raise Unsound("no position of subject_formula and trait_formula is equivalent to the formula")


def _collapsed(statement: str, analysis: Analysis, hexagon: Hexagon) -> Structure:
    own = (A, I) if hexagon.anchor is A else (E, O)
    english = {p: statement if p in own else denial(statement) for p in (A, E, I, O)}
    english[U] = "Either the statement or its negation holds."
    english[Y] = "Both the statement and its negation hold."
    return Structure(
        subject=analysis.subject,
        trait=analysis.trait,
        anchor=hexagon.anchor,
        collapsed=True,
        positions={p: Sentence(text=english[p], formula=hexagon.formula(p)) for p in Position},
    )


def _parsed(field: str, text: str, free: bool = False) -> Formula:
    try:
        return parse(text, free=free)
    except FormulaError as error:
        raise Unsound(f"{field}: {error.reason}") from None
