"""English premises and a statement to formulas with one vocabulary."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from hexreason.english.meaning.scene import Clue
from hexreason.english.problem import (
    Excerpt,
    Workings,
    line_of,
    qualified,
    read_all,
    read_one,
    sentences,
)
from hexreason.english.qualifiers import withheld
from hexreason.english.sense import Line, Sense
from hexreason.english.vocabulary import FormulaNames, words_of
from hexreason.logic.formula import Apply, Const, Formula
from hexreason.logic.walk import predicates, terms

__all__ = ["Line", "Reading", "Rules", "read"]

Item = str | Formula
_ANY_RULE = "All rules hold."


@dataclass(frozen=True, slots=True)
class Reading:
    premises: tuple[Line, ...]
    statement: Line
    glossary: Mapping[str, tuple[str, str]]
    """For "Name/arity", an affirmative and a negative template, such as "{0} is a cat"."""
    names: Mapping[str, str]
    """For each constant, its English."""
    workings: Workings = field(repr=False, compare=False)


def read(premises: Sequence[Item], statement: Item) -> Reading:
    """One line for each premise and for the statement. Formulas pass through as they are."""
    items = [*premises, statement]
    vocabulary = FormulaNames(item for item in items if not isinstance(item, str))
    parts = _sentences(items, last_is_statement=True)
    facts = set(vocabulary.facts)
    senses = qualified(parts, read_all(parts, facts))
    sheet = _Sheet(vocabulary)
    lines = sheet.lines(items, parts, senses)
    workings = Workings(parts, senses, facts, vocabulary)
    return Reading(tuple(lines[:-1]), lines[-1], sheet.glossary, sheet.names, workings)


def _sentences(items: Sequence[Item], last_is_statement: bool, start: int = 0) -> list[Excerpt]:
    return [
        sentence
        for index, item in enumerate(items)
        if isinstance(item, str)
        for sentence in sentences(
            start + index, item, last_is_statement and index == len(items) - 1
        )
    ]


class _Sheet:
    """Gathers lines, and the English for the names in them."""

    def __init__(self, vocabulary: FormulaNames) -> None:
        self.vocabulary = vocabulary
        self.glossary: dict[str, tuple[str, str]] = {}
        self.names: dict[str, str] = {}

    def lines(
        self, items: Sequence[Item], parts: list[Excerpt], senses: list[Sense], start: int = 0
    ) -> list[Line]:
        english = self.english(zip(parts, senses, strict=True))
        return [
            english[index] if isinstance(item, str) else Line(item)
            for index, item in enumerate(items, start)
        ]

    def english(self, pairs: Iterable[tuple[Excerpt, Sense]]) -> dict[int, Line]:
        lines, glossary, names = {}, {}, {}
        renamed: dict[str, str] = {}
        for index, group in groupby(pairs, lambda pair: pair[0].item):
            parts, senses = zip(*group, strict=True)
            line = lines[index] = line_of(parts, senses)
            if line.formula is None:
                continue
            if self.vocabulary.symbols:
                own: dict[str, str] = {}
                formula = self.vocabulary.adopt(line.formula, own)
                notes = [
                    f"“{' '.join(words_of(old.partition('/')[0]))}” is the formulas’ {new}"
                    for old, new in own.items()
                ]
                lines[index] = replace(line, formula=formula, notes=(*line.notes, *notes))
                renamed |= own
            for each in senses:
                glossary.update(each.glossary)
                names.update(each.names)
        for key, templates in glossary.items():
            arity = key.rpartition("/")[2]
            self.glossary[f"{renamed[key]}/{arity}" if key in renamed else key] = templates
        self.names.update({renamed.get(name, name): text for name, text in names.items()})
        return lines


class Rules:
    """Premises that are read once, for many questions. It may be shared between threads."""

    def __init__(self, rules: Sequence[Item]) -> None:
        self._items = tuple(rules)
        self._vocabulary = FormulaNames(rule for rule in rules if not isinstance(rule, str))
        self._parts = _sentences(rules, last_is_statement=False)
        facts = set(self._vocabulary.facts)
        self._senses = qualified(self._parts, read_all(self._parts, facts))
        self._facts = frozenset(facts)
        sheet = _Sheet(self._vocabulary)
        self.lines = tuple(sheet.lines(rules, self._parts, self._senses))
        self.glossary, self.names = sheet.glossary, sheet.names
        self._askers: dict[Clue, list[int]] = {}
        self._places: dict[int, list[int]] = {}
        for index, (part, each) in enumerate(zip(self._parts, self._senses, strict=True)):
            self._places.setdefault(part.item, []).append(index)
            for fact in each.asked - self._facts:
                self._askers.setdefault(fact, []).append(index)

    def read(self, premises: Sequence[Item], statement: Item) -> Reading:
        """As `read` of the rules and then the premises. Only rules they bear on are read again."""
        items, count = [*premises, statement], len(self.lines)
        given = [item for item in items if not isinstance(item, str)]
        if self._parts and not all(map(self._spells_alike, given)):
            return read([*self._items, *premises], statement)
        vocabulary = FormulaNames(given, self._vocabulary) if given else self._vocabulary
        parts = _sentences(items, last_is_statement=True, start=count)
        facts = {*self._facts, *vocabulary.facts}
        senses = qualified(parts, read_all(parts, facts))
        if self._is_qualified_by(parts, senses):
            return read([*self._items, *premises], statement)
        touched = sorted({i for fact in facts - self._facts for i in self._askers.get(fact, ())})
        older = list(self._senses)
        for index in touched:
            older[index] = read_one(self._parts, index, facts, older)
        if any(not older[index].told <= facts for index in touched):
            return read([*self._items, *premises], statement)
        changed = {self._parts[i].item for i in touched if older[i].line != self._senses[i].line}
        sheet = _Sheet(vocabulary)
        lines = [*self.lines, *sheet.lines(items, parts, senses, count)]
        again = ((self._parts[i], older[i]) for item in sorted(changed) for i in self._places[item])
        for item, line in sheet.english(again).items():
            lines[item] = line
        workings = Workings([*self._parts, *parts], [*older, *senses], facts, vocabulary)
        glossary, names = ChainMap(sheet.glossary, self.glossary), ChainMap(sheet.names, self.names)
        return Reading(tuple(lines[:-1]), lines[-1], glossary, names, workings)

    def _is_qualified_by(self, parts: list[Excerpt], senses: list[Sense]) -> bool:
        """Whether a question's own premises make an exception to a rule."""
        texts = [_ANY_RULE, *(part.text for part in parts if not part.statement)]
        unread = {i for i, sense in enumerate(senses, 1) if sense.line.formula is None}
        return 0 in withheld(texts, unread)

    def _spells_alike(self, formula: Formula) -> bool:
        """Whether a formula has no name that the rules would have to take over."""
        known = self._vocabulary.symbols
        spelt = all(
            f"{name}/{arity}" in self.glossary or ("predicate", f"={name}", arity) in known
            for name, arity in predicates(formula)
        )
        return spelt and all(
            not isinstance(term, (Const, Apply))
            or f"{term.name}/{len(getattr(term, 'args', ()))}" in self.glossary
            or (isinstance(term, Const) and (term.name in self.names or self._is_new(term.name)))
            for term in terms(formula)
        )

    def _is_new(self, name: str) -> bool:
        return "_".join(words_of(name)) not in self.names
