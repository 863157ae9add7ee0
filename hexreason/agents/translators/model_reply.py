"""What the model Translator is told, and what it replies."""

import re
from collections.abc import Iterable, Mapping, Sequence

from pydantic import BaseModel, field_validator

from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.llm.replies import UnreadableReply, read_object
from hexreason.logic.formula import Apply, Atom, Formula, Var
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.printer import show
from hexreason.logic.walk import constants, predicates, terms
from hexreason.records.config import Config
from hexreason.records.translation import Sentence

Glossary = dict[str, tuple[str, str]]

_ENTRY = re.compile(r"(\w+)\(([\w, ]*)\)\s*:++\s*+(.+?)\.?")
_MOST_SHOWN = 60
_CONVENTIONS = {
    "modals": '"Can", "will", "may" and "tends to" are often loose ways to say that a thing is so.'
    ' Where the plain wording occurs too, use its predicate, and say so under "assumes".',
    "exclusive-or": '"Either A or B" means exactly one, even with "not necessarily both", unless'
    ' it says "or both". Write ⊕.',
    "classes": "A named individual is in the class that the rules about it range over. Where no"
    " sentence says so, give that as a link.",
}
_SEVERAL_STATEMENTS = (
    "There are several statements, the options of one question. Each is decided from the premises"
    ' alone, and none is a premise for another. Under "expected", give your view of each in turn,'
    " with commas between. For a sentence that states no fact, write ⊤."
)


class FormulaLine(BaseModel):
    sentence: int
    formula: str
    readings: list[str] | None = None
    assumes: str | None = None


class LinkLine(BaseModel):
    formula: str
    meaning: str = ""


class Formulas(BaseModel):
    vocabulary: list[str] = []
    formulas: list[FormulaLine]
    links: list[LinkLine] | None = None
    contradictory: bool | None = None
    expected: str | None = None

    @field_validator("expected", mode="before")
    @classmethod
    def _in_one_text(cls, expected: object) -> object:
        """For several statements, a model may give a list."""
        return ", ".join(map(str, expected)) if isinstance(expected, list) else expected

    def lines(self) -> dict[int, list[FormulaLine]]:
        """By 0-based place."""
        found: dict[int, list[FormulaLine]] = {}
        for line in self.formulas:
            if line.formula.strip():
                found.setdefault(line.sentence - 1, []).append(line)
        return found

    def glossary(self) -> Glossary:
        glossary = {}
        entries = (text.strip() for text in self.vocabulary if len(text) <= MAX_SENTENCE_CHARS)
        for entry in filter(None, map(_ENTRY.fullmatch, entries)):
            variables, meaning = re.findall(r"\w+", entry[2]), re.sub("[{}]", "", entry[3])
            parts = re.split(r"(\w+)", meaning)
            if all(variable in parts for variable in variables):
                said = "".join(f"{{{variables.index(p)}}}" if p in variables else p for p in parts)
                glossary[f"{entry[1]}/{len(variables)}"] = (said, _denied(said))
        return glossary


def joined(lines: Iterable[FormulaLine]) -> str:
    """Several formulas for one sentence are all asserted."""
    parts = list(dict.fromkeys(line.formula.strip() for line in lines))
    return parts[0] if len(parts) == 1 else " ∧ ".join(f"({part})" for part in parts)


def conventions_text(config: Config) -> str:
    lines = [_CONVENTIONS[name] for name in config.assume]
    if config.logic == "forward":
        lines.append(
            "Rules apply only from condition to consequence, so keep each one's direction."
        )
    if not config.existential_import:
        lines.append("A class may be empty.")
    return "\n".join(["Conventions of this text:", *(f"- {line}" for line in lines)] * bool(lines))


def reply_of(*formulas: str, first: int = 1) -> Formulas:
    """A reply with formulas for consecutive sentences, the statement last: for scripted models."""
    return Formulas(
        formulas=[FormulaLine(sentence=n, formula=f) for n, f in enumerate(formulas, first)]
    )


class _Listed(BaseModel):
    """The shapes in which models that ignore the schema list their formulas."""

    formulas: list[str] = []
    premises: list[str] = []
    statement: str = ""
    conclusion: str = ""


def read_in_order(text: str, places: Sequence[int], statement_place: int) -> Formulas:
    """Unnumbered formulas, provided that there is exactly one for each of the places asked for."""
    listed = read_object(text, _Listed)
    last = listed.statement or listed.conclusion
    written = [*(listed.formulas or listed.premises), *filter(None, [last])]
    # A premise taken for the statement, or the reverse, would prove itself.
    aligned = bool(last) == (statement_place in places) if last or listed.premises else True
    if not (aligned and len(written) == len(places) and all(map(looks_like_formula, written))):
        raise UnreadableReply("the formulas do not match the sentences one for one")
    pairs = zip(places, written, strict=True)
    return Formulas(formulas=[FormulaLine(sentence=place + 1, formula=f) for place, f in pairs])


def _denied(said: str) -> str:
    if said.startswith("{0} is ") and " and " not in said and " or " not in said:
        return said.replace(" is ", " is not ", 1)
    return f"it is not true that {said}"


def vocabulary_text(formulas: Iterable[Formula], glossary: Mapping[str, tuple[str, str]]) -> str:
    """The predicates and individuals of formulas that are already settled."""
    formulas = list(formulas)
    lines = []
    for name, arity in dict.fromkeys(p for formula in formulas for p in predicates(formula)):
        variables = "xyz"[:arity] if arity <= 3 else [f"x{n}" for n in range(1, arity + 1)]
        line = show(Atom(name, tuple(map(Var, variables))))
        if wording := glossary.get(f"{name}/{arity}"):
            line += f": {wording[0].format(*variables)}"
        lines.append(line)
    used = (term for formula in formulas for term in terms(formula) if isinstance(term, Apply))
    if functions := dict.fromkeys(f"{f.name}({', '.join('_' * len(f.args))})" for f in used):
        lines.append(f"Functions: {', '.join(functions)}")
    if names := dict.fromkeys(name for formula in formulas for name in constants(formula)):
        lines.append(f"Individuals: {', '.join(names)}")
    return "\n".join(["Vocabulary in use:", *lines]) if lines else ""


def numbered(sentences: Sequence[Sentence], places: Iterable[int], statements: int = 1) -> str:
    """The last so many of the sentences are statements."""
    listed = "\n".join(_heading(sentences, place, statements) for place in places)
    return f"{_SEVERAL_STATEMENTS}\n\n{listed}" if statements > 1 else listed


def review_text(
    sentences: Sequence[Sentence], places: Sequence[int], doubt: str, statements: int = 1
) -> str:
    """The translation so far, or in a long one the doubted part, and the question about it."""
    shown = range(len(sentences)) if len(sentences) <= _MOST_SHOWN else places
    lines = ["The translation so far:"]
    for place in shown:
        sentence = sentences[place]
        own = sentence.verbatim or (
            show(sentence.formula) if sentence.formula else sentence.written
        )
        lines += [_heading(sentences, place, statements), f"   {own or '(no formula)'}"]
    again = ", ".join(str(place + 1) for place in places)
    return "\n".join([*lines, "", doubt, f"Look again at these sentences alone: {again}."])


def _heading(sentences: Sequence[Sentence], place: int, statements: int) -> str:
    role = "(statement) " if place >= len(sentences) - statements else ""
    return f"{place + 1}. {role}{' '.join(sentences[place].text.split())}"
