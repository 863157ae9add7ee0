"""What the model Translator is told, and what it replies."""

import re
from collections.abc import Iterable, Mapping, Sequence

from pydantic import BaseModel

from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.llm.replies import UnreadableReply, read_object
from hexreason.logic.formula import Apply, Atom, Formula, Var
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.printer import show
from hexreason.logic.walk import constants, predicates, terms
from hexreason.records.translation import Sentence

Glossary = dict[str, tuple[str, str]]

_ENTRY = re.compile(r"(\w+)\(([\w, ]*)\)\s*:++\s*+(.+?)\.?")
_MOST_SHOWN = 60


class Line(BaseModel):
    sentence: int
    formula: str


class Formulas(BaseModel):
    vocabulary: list[str] = []
    formulas: list[Line]

    def written(self) -> dict[int, str]:
        """By 0-based place. Several formulas for one sentence are all asserted."""
        found: dict[int, list[str]] = {}
        for line in self.formulas:
            if line.formula.strip():
                found.setdefault(line.sentence - 1, []).append(line.formula.strip())
        return {
            place: parts[0] if len(set(parts)) == 1 else " ∧ ".join(f"({p})" for p in parts)
            for place, parts in found.items()
        }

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


def reply_of(*formulas: str, first: int = 1) -> Formulas:
    """A reply with formulas for consecutive sentences, the statement last: for scripted models."""
    return Formulas(formulas=[Line(sentence=n, formula=f) for n, f in enumerate(formulas, first)])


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
    return Formulas(formulas=[Line(sentence=place + 1, formula=f) for place, f in pairs])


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


def numbered(sentences: Sequence[Sentence], places: Iterable[int]) -> str:
    return "\n".join(_heading(sentences, place) for place in places)


def review_text(sentences: Sequence[Sentence], places: Sequence[int], doubt: str) -> str:
    """The translation so far, or in a long one the doubted part, and the question about it."""
    shown = range(len(sentences)) if len(sentences) <= _MOST_SHOWN else places
    lines = ["The translation so far:"]
    for place in shown:
        formula, written = sentences[place].formula, sentences[place].written
        lines.append(_heading(sentences, place))
        lines.append(f"   {show(formula) if formula else written or '(no formula)'}")
    again = ", ".join(str(place + 1) for place in places)
    return "\n".join([*lines, "", doubt, f"Look again at these sentences alone: {again}."])


def _heading(sentences: Sequence[Sentence], place: int) -> str:
    role = "(statement) " if place == len(sentences) - 1 else ""
    return f"{place + 1}. {role}{' '.join(sentences[place].text.split())}"
