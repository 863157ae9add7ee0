"""A case as the Planner, the Solver and the Reflector are shown it."""

from collections.abc import Iterator

from hexreason.agents.case import Case, Structure
from hexreason.agents.paper.wording import conventions, denial, numbered, one_line, sections
from hexreason.agents.translators.abilities import is_typed
from hexreason.assumptions.caveats import as_the_user_decided
from hexreason.hexagon.anchor import Hexagon, hexagon_of
from hexreason.hexagon.positions import A, I, Position, U, Y
from hexreason.hexagon.relations import contradictory
from hexreason.logic.formula import And, Formula, Or, negate
from hexreason.logic.printer import show
from hexreason.logic.walk import atoms
from hexreason.records.config import Config
from hexreason.records.translation import Sentence

_BENEATH = "\n   "
_LINKS = "Guessed links. No premise states them: use one only if any reader would grant it."
_WHICH_HALF = {
    U: "Answer True only if the premises show which of the two holds, and otherwise Unknown.",
    Y: "Answer False only if the premises show which of the two fails, and otherwise Unknown.",
}


class Brief:
    """Each sentence in English with its formula beneath, less what is missing or switched off.

    The prompts let English outrank a formula, so a formula of the user's own is shown alone.
    """

    def __init__(self, case: Case, config: Config) -> None:
        self._case, self._config, question = case, config, case.question
        self.anchor, self._collapsed = case.stance()
        translation = case.translation
        untranslated = (Sentence(text=text) for text in (*question.premises, question.statement))
        *self._premises, self._statement = map(
            self._own, translation.sentences if translation else untranslated
        )
        formula = translation.statement.formula if translation else None
        self._hexagon = None if formula is None else hexagon_of(formula)
        structure = case.structure
        if structure and self._hexagon and not _same_triple(structure, self._hexagon):
            structure = None
        self._structure = structure if self._statement.text else None

    @property
    def premise_count(self) -> int:
        return len(self._premises)

    @property
    def worded(self) -> bool:
        """Whether the statement is shown in English."""
        return self._config.uses("english") and bool(self._statement.text)

    @property
    def formal(self) -> bool:
        """Whether it is shown as a formula."""
        return self._hexagon is not None

    def opening(self) -> str:
        """What every call about this case begins with, so that a server can cache it."""
        links = list(self._links())
        return sections(
            numbered(map(self.shown, self._premises)),
            "\n".join([_LINKS, *links]) if links else "",
            conventions(self._config, "" if self._collapsed else "the claim's subject class"),
        )

    def claim(self, position: Position) -> str:
        if position is self.anchor:
            return self.shown(self._statement)
        text = self._english(position) if self._statement.text else ""
        shown = self.shown(Sentence(text=text, formula=self._formula(position)))
        halves = self._collapsed and position in _WHICH_HALF
        return shown + _BENEATH + _WHICH_HALF[position] if halves else shown

    def shown(self, sentence: Sentence) -> str:
        english = self._config.uses("english")
        lines = [one_line(sentence.text) * english]
        if sentence.formula is not None:
            lines.append(f"Formula: {show(sentence.formula)}")
            lines += [f"Or it may mean: {show(reading)}" for reading in sentence.readings]
            guesses = (a for a in sentence.assumptions if english and not a.grade.proves)
            lines += [f"The formula assumes: {one_line(guess.text)}" for guess in guesses]
        return _BENEATH.join(filter(None, lines)) or "(could not be translated)"

    def argument(self, heading: str, position: Position) -> str:
        """The first argument that was made on a position, if any was."""
        opinion = next(
            (o for o in self._case.opinions if o.position is position and o.verdict), None
        )
        if opinion is None:
            return ""
        steps = (
            f"- {one_line(reason.text)}"
            + (f" (premises {', '.join(str(p + 1) for p in reason.cites)})" if reason.cites else "")
            for reason in opinion.reasons
        )
        return "\n".join([f"{heading}:", *steps, f"Its verdict: {opinion.verdict}"])

    def _own(self, sentence: Sentence) -> Sentence:
        """The sentence as the user would have it."""
        question = self._case.question
        if not is_typed(question, sentence.text):
            return as_the_user_decided(question, sentence)
        written = question.corrections.get(sentence.text, sentence.text)
        return sentence.model_copy(update={"text": written if sentence.formula is None else ""})

    def _links(self) -> Iterator[str]:
        question, translation = self._case.question, self._case.translation
        for link in translation.links if translation else ():
            if link.text not in question.refused:
                granted = "(granted by the user) " * (link.text in question.accepted)
                yield f"- {granted}{self.shown(Sentence(text=link.text, formula=link.formula))}"

    def _english(self, position: Position) -> str:
        statement = self._statement.text
        if self._structure and not self._collapsed:
            return self._structure.positions[position].text
        if position is contradictory(self.anchor):
            return denial(statement)
        if not self._collapsed:
            return ""
        if position is U:
            return f"Either this or its negation holds: {statement}"
        if position is Y:
            return f"Both this and its negation hold: {statement}"
        agrees = (position in (A, I)) == (self.anchor in (A, I))
        return f"The negation of this {'does not hold' if agrees else 'holds'}: {statement}"

    def _formula(self, position: Position) -> Formula | None:
        """For an individual, I and E range over a class of one, so that no two claims are alike."""
        hexagon = self._hexagon
        if hexagon is None:
            return None
        if position is contradictory(self.anchor):
            return hexagon.formula(position)
        if hexagon.collapsed and position in (U, Y):
            return (Or if position is U else And)((hexagon.statement, negate(hexagon.statement)))
        return hexagon.triple.formula(position)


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
