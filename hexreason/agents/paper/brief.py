"""A case as the Planner, the Solver and the Reflector are shown it."""

from hexreason.agents.case import Case, Opinion, Structure
from hexreason.agents.paper.wording import conventions, numbered, one_line, sections
from hexreason.hexagon.anchor import Hexagon, hexagon_of
from hexreason.hexagon.positions import A, Position
from hexreason.hexagon.relations import contradictory
from hexreason.logic.formula import Formula
from hexreason.logic.printer import show
from hexreason.logic.walk import atoms
from hexreason.records.config import Config


class Brief:
    """Each sentence in English with its formula beneath, less what is missing or switched off."""

    def __init__(self, case: Case, config: Config) -> None:
        self._case, self._config = case, config
        self.anchor, self._collapsed = case.stance()
        translation = case.translation
        statement = translation.statement.formula if translation else None
        self._hexagon = None if statement is None else hexagon_of(statement)
        self._premises: list[tuple[str, Formula | None]] = (
            [(premise.text, premise.formula) for premise in translation.premises]
            if translation
            else [(text, None) for text in case.question.premises]
        )
        structure = case.structure
        if structure and self._hexagon and not _same_triple(structure, self._hexagon):
            structure = None
        self._structure = structure

    @property
    def premise_count(self) -> int:
        return len(self._premises)

    @property
    def has_claim(self) -> bool:
        """False if the English is switched off and the statement has no formula."""
        return self._config.uses("english") or self._hexagon is not None

    def opening(self) -> str:
        """What every call about this case begins with, so that a server can cache it."""
        config = self._config
        subject = "" if self._collapsed else "the claim's subject class"
        return sections(
            numbered(self._both(*premise) for premise in self._premises),
            conventions(config, subject),
        )

    def claim(self, position: Position) -> str:
        formula = self._hexagon.formula(position) if self._hexagon else None
        if self._hexagon and position is self.anchor:
            formula = self._hexagon.statement
        return self._both(self._english(position), formula)

    def argument(self, opinion: Opinion) -> str:
        steps = (
            f"- {one_line(reason.text)}"
            + (f" (premises {', '.join(str(p + 1) for p in reason.cites)})" if reason.cites else "")
            for reason in opinion.reasons
        )
        return "\n".join([*steps, f"Its verdict: {opinion.verdict}"])

    def _english(self, position: Position) -> str:
        statement = self._case.question.statement
        if position is self.anchor:
            return statement
        if self._structure and not self._collapsed:
            return self._structure.positions[position].text
        return denial(statement) if position is contradictory(self.anchor) else ""

    def _both(self, english: str, formula: Formula | None) -> str:
        english = one_line(english) if self._config.uses("english") else ""
        if formula is None:
            return english or "(could not be translated)"
        written = f"Formula: {show(formula)}"
        return f"{english}\n   {written}" if english and english != show(formula) else written


def denial(statement: str) -> str:
    return f"It is not the case that: {statement}"


def _same_triple(structure: Structure, hexagon: Hexagon) -> bool:
    """Whether the Structurer's English can stand beside this hexagon's formulas.

    The Translator may have chosen other names, so only the shapes are compared, and that no name
    has changed sides.
    """
    formula = structure.positions[A].formula
    if formula is None or structure.collapsed or structure.anchor is not hexagon.anchor:
        return False
    ours, theirs = hexagon_of(formula).triple, hexagon.triple
    m, w, their_m, their_w = (
        [atom.name.casefold() for atom in atoms(part)]
        for part in (ours.subject, ours.trait, theirs.subject, theirs.trait)
    )
    crossed = (set(m) - set(w)) & (set(their_w) - set(their_m))
    crossed |= (set(w) - set(m)) & (set(their_m) - set(their_w))
    return (len(m), len(w)) == (len(their_m), len(their_w)) and not crossed
