"""What a model is shown of a policy, and what it replies."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from pydantic import BaseModel, PrivateAttr

from hexreason.agents.translators.model_reply import FormulaLine, Formulas
from hexreason.llm.replies import read_object
from hexreason.logic.printer import show
from hexreason.rulebooks.nearness import WordIndex
from hexreason.rulebooks.policy import Passage
from hexreason.rulebooks.rulebook import PolicyRule
from hexreason.rulebooks.vocabulary import TypedTerm

SECTION_SENTENCES = 20
"""A longer section is sent in parts, so that a reply fits the usual limit on tokens."""
MOST_TERMS = 250


class Qualification(BaseModel):
    sentence: int
    qualifies: list[int]


class VocabularyReply(BaseModel):
    terms: list[TypedTerm]
    qualifications: list[Qualification] = []
    _formulas: Formulas | None = PrivateAttr(default=None)

    @classmethod
    def from_formulas(cls, text: str) -> "VocabularyReply":
        """A Translator's reply, as scripts for earlier releases give, is the whole translation."""
        reply = cls(terms=[])
        reply._formulas = read_object(text, Formulas)
        return reply

    @property
    def formulas(self) -> Formulas | None:
        return self._formulas


class RuleLine(FormulaLine):
    formula: str = ""
    duty: str | None = None
    includes: list[int] | None = None
    aside: str | None = None


class SectionReply(BaseModel):
    terms: list[TypedTerm] | None = None
    formulas: list[RuleLine]


class TermList:
    """A vocabulary as it is shown: all of it, or of a large one the terms nearest to a text."""

    def __init__(self, terms: Iterable[TypedTerm]) -> None:
        self._lines = [term.described() for term in terms]

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex(self._lines)

    def text(self, about: Iterable[str]) -> str:
        lines = self._lines
        if len(lines) > MOST_TERMS:
            lines = [lines[place] for place in sorted(self._index.nearest(about, MOST_TERMS))]
        return "\n".join(["Vocabulary:", *lines]) if lines else ""


class PolicyText:
    """A policy in sections, whose sentences are numbered from 1 throughout."""

    def __init__(self, passages: Sequence[Passage]) -> None:
        self.passages = passages
        self.sections: list[range] = []
        for _, group in groupby(range(len(passages)), lambda place: passages[place].headings):
            places = list(group)
            parts = -(-len(places) // SECTION_SENTENCES)
            cuts = [places[0] + len(places) * part // parts for part in range(parts + 1)]
            self.sections += map(range, cuts, cuts[1:])
        self._section_of = {place: section for section in self.sections for place in section}

    @cached_property
    def _index(self) -> WordIndex:
        return WordIndex([" ".join(self.texts(section)) for section in self.sections])

    def texts(self, places: Iterable[int]) -> list[str]:
        return [" ".join((*self.passages[p].under, self.passages[p].text)) for p in places]

    def sections_of(self, places: Iterable[int]) -> list[range]:
        return list(dict.fromkeys(self._section_of[place] for place in sorted(places)))

    def around(
        self, places: Collection[int], room: int, rules: Mapping[int, PolicyRule] = {}
    ) -> str:
        """The sections of these sentences, and as many of the nearest others as fit in `room`."""
        chosen = self.sections_of(places)
        near = self._index.nearest(self.texts(places), len(self.sections))
        room -= sum(map(self._size, chosen))
        for section in (self.sections[index] for index in (0, *near)):
            if section not in chosen and self._size(section) <= room:
                chosen.append(section)
                room -= self._size(section)
        whole = len(chosen) == len(self.sections)
        lines = ["The policy:" if whole else "Parts of the policy:"]
        last: Passage | None = None
        for place in sorted(place for section in chosen for place in section):
            passage = self.passages[place]
            if passage.under != (last.under if last else ()):
                lines += ["", f"[under: {' › '.join(passage.under) or 'no heading'}]"]
            elif last and passage.lines[0] > last.lines[1] + 1:
                lines.append("")
            lines.append(f"{place + 1}. {passage.text}")
            lines += _settled(rules[place]) if place in rules else ()
            last = passage
        return "\n".join(lines)

    def _size(self, section: range) -> int:
        return sum(len(self.passages[place].text) for place in section)


def numbers(places: Iterable[int]) -> str:
    return ", ".join(str(place + 1) for place in places)


def _settled(rule: PolicyRule) -> list[str]:
    if rule.aside:
        return [f"   aside: {rule.aside}"]
    formula = rule.sentence.formula
    said = {"formula": show(formula) if formula else rule.sentence.written}
    said["duty"] = show(rule.duty) if rule.duty else None
    said["assumes"] = "; ".join(guess.text for guess in rule.sentence.assumptions)
    return [f"   {field}: {text}" for field, text in said.items() if text]
