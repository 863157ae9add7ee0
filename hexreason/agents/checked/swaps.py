"""A relation whose arguments are in one order here and in the other there."""

from collections.abc import Iterator
from typing import NamedTuple

from hexreason.agents.checked.vocabulary import Vocabulary, rewritten
from hexreason.agents.checked.words import FUNCTION_WORDS, PREPOSITIONS, stems, words
from hexreason.english.dictionary import stem
from hexreason.logic.formula import Atom, Const, Formula
from hexreason.logic.printer import show
from hexreason.logic.walk import Predicate, map_atoms
from hexreason.records.assumption import Assumption, Grade
from hexreason.records.translation import Translation

KIND = "swapped-arguments"


class _Order(NamedTuple):
    wording: str
    """The preposition after the relation's word. Only like wordings are compared."""
    subject: int
    """The argument that the English puts first."""


def unswapped(vocabulary: Vocabulary) -> Translation | None:
    """The translation with each such relation in the order of its English, if there is any."""
    formulas, changes = dict(vocabulary.formulas), []
    for symbol in vocabulary.uses:
        for place, atom in _backwards(vocabulary, symbol):
            turned = Atom(atom.name, atom.args[::-1])
            formulas[place] = _replaced(formulas[place], atom, turned)
            text = f"{show(atom)} was meant as {show(turned)}, the order of the English"
            changes.append(
                (place, formulas[place], Assumption(grade=Grade.ENTAILED, kind=KIND, text=text))
            )
    return rewritten(vocabulary.translation, changes)


def _replaced(formula: Formula, old: Atom, new: Atom) -> Formula:
    return map_atoms(formula, lambda atom: new if atom == old else atom)


def _backwards(vocabulary: Vocabulary, symbol: Predicate) -> Iterator[tuple[int, Atom]]:
    """Uses that run against the English, where another use of the same wording runs with it."""
    if symbol[1] != 2:
        return
    orders = {
        (place, atom): order
        for place, atom, _ in vocabulary.uses[symbol]
        if (order := _order(atom, vocabulary.english.get(place, "")))
    }
    for use, order in orders.items():
        if order.subject == 1 and _Order(order.wording, 0) in orders.values():
            yield use


def _order(atom: Atom, english: str) -> _Order | None:
    spoken = [stem(word) for word in words(english)]
    head = next((word for word in stems(atom.name) if word not in FUNCTION_WORDS), None)
    if head is None or spoken.count(head) != 1 or "s" in spoken:
        return None
    at = spoken.index(head)
    wording = next((word for word in spoken[at + 1 : at + 2] if word in PREPOSITIONS), "")
    subjects = set()
    for slot, term in enumerate(atom.args):
        own = set(stems(term.name)) - FUNCTION_WORDS if isinstance(term, Const) else set()
        found = [place for place, word in enumerate(spoken) if word in own]
        subjects |= {slot if place < at else 1 - slot for place in found}
    if len(subjects) != 1 or ("by" in spoken[at:] and wording != "by"):
        return None
    if wording == "by" and "by" not in stems(atom.name):
        return _Order("", 1 - subjects.pop())
    return _Order(wording, subjects.pop())
