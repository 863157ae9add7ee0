"""The English of generated questions, each sentence beside its gold formula.

Classes are trades and hobbies, and traits are tempers: knowing the world gives nothing away.
"""

from random import Random
from typing import NamedTuple

from hexreason.hexagon.positions import A, E, I, O, Position, Triple, U, Y
from hexreason.logic.formula import Atom, Const, Formula, Implies, Not, Or, Var

NOUNS = (
    *("actor", "archer", "architect", "artist", "baker", "banker", "barber", "butcher"),
    *("carpenter", "chemist", "climber", "cyclist", "dancer", "dentist", "diver", "editor"),
    *("engineer", "farmer", "florist", "gardener", "golfer", "hiker", "jeweler", "juggler"),
    *("lawyer", "librarian", "mechanic", "miner", "painter", "pianist", "pilot", "plumber"),
    *("poet", "potter", "runner", "sailor", "sculptor", "singer", "skier", "student"),
    *("swimmer", "tailor", "teacher", "tourist", "violinist", "waiter", "weaver", "writer"),
)
TRAITS = (
    *("ambitious", "brave", "careful", "cheerful", "curious", "friendly", "generous", "honest"),
    *("humble", "loyal", "polite", "punctual", "shy", "stubborn", "thrifty", "witty"),
)
NAMES = ("Ada", "Boris", "Carla", "Dmitri", "Elena", "Farid", "Greta", "Hugo", "Ingrid", "Jonas")

_WORDINGS = {
    A: ("All {many} are {are}.", "Every {one} is {is_}.", "Each {one} is {is_}."),
    E: ("No {many} are {are}.", "No {one} is {is_}."),
    I: ("Some {many} are {are}.", "At least one {one} is {is_}."),
    O: ("Some {many} are not {are}.", "Not all {many} are {are}.", "Not every {one} is {is_}."),
    U: (
        "All {many} are {are} or no {many} are {are}.",
        "Either all {many} are {are} or no {many} are {are}.",
    ),
    Y: (
        "Some but not all {many} are {are}.",
        "Some {many} are {are} and some {many} are not {are}.",
    ),
}


class Said(NamedTuple):
    text: str
    formula: Formula


def triple(subject: str, trait: str) -> Triple:
    x = (Var("x"),)
    return Triple("x", Atom(subject.title(), x), Atom(trait.title(), x))


def _singular(word: str) -> str:
    return word if word in TRAITS else f"{'an' if word[0] in 'aeiou' else 'a'} {word}"


def _plural(word: str) -> str:
    return word if word in TRAITS else f"{word}s"


class Speaker:
    """Says each thing in one of its wordings. A `trait` is a word of `TRAITS` or of `NOUNS`."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def position(self, position: Position, subject: str, trait: str) -> Said:
        text = self._random.choice(_WORDINGS[position]).format(
            one=subject, many=_plural(subject), is_=_singular(trait), are=_plural(trait)
        )
        about = triple(subject, trait)
        return Said(
            text, Not(about.formula(A)) if text.startswith("Not ") else about.formula(position)
        )

    def fact(self, name: str, trait: str, holds: bool = True) -> Said:
        atom = Atom(trait.title(), (Const(name.lower()),))
        text = f"{name} is {'' if holds else 'not '}{_singular(trait)}."
        return Said(text, atom if holds else Not(atom))

    def spreads(self, subject: str, trait: str) -> Said:
        """All or none, without saying so."""
        about, many = triple(subject, trait), _plural(subject)
        text = f"If some {many} are {_plural(trait)}, then all {many} are {_plural(trait)}."
        return Said(text, Implies(about.formula(I), about.formula(A)))

    def either_all(self, subject: str, left: str, right: str) -> Said:
        many = _plural(subject)
        text = f"All {many} are {_plural(left)} or all {many} are {_plural(right)}."
        return Said(text, Or((triple(subject, left).formula(A), triple(subject, right).formula(A))))
