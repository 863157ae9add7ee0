"""What a problem says, gathered so that its wordings can be compared."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hexreason.assumptions.english.reviewed import JUDGING
from hexreason.english.meaning.frames import Chunk, Frame, Signature
from hexreason.english.meaning.names import article, camel_case
from hexreason.english.meaning.scene import Clue
from hexreason.english.meaning.wording import english_of, verb_of
from hexreason.english.problem import Workings
from hexreason.logic.formula import Atom, ForAll, Formula, Implies, Term, Var
from hexreason.logic.walk import free_variables, is_ground, nth_variable, substitute
from hexreason.records.assumption import Grade

X, Y, Z = Var("x"), Var("y"), Var("z")


class Suggestion(NamedTuple):
    grade: Grade
    kind: str
    text: str
    formula: Formula


@dataclass
class Phrasing:
    """One predicate, and how the problem uses it."""

    name: str
    frames: dict[Frame, None] = field(default_factory=dict)
    roles: set[str] = field(default_factory=set)
    """Among `fact`, `condition`, `result`, `implied` and `statement`."""
    affirmed: bool = False
    """Whether any premise could make it true of something."""

    @cached_property
    def frame(self) -> Frame:
        """One of the frames, whatever the order of the sentences, with a variable for each term."""
        frame = min(self.frames, key=english_of)
        names = (Var(nth_variable(n)) for n in range(len(frame.pieces) + 1))
        subject = frame.subject and next(names)
        pieces = tuple(p._replace(term=next(names)) if p.term else p for p in frame.pieces)
        return frame._replace(subject=subject, pieces=pieces)

    @cached_property
    def english(self) -> str:
        return english_of(self.frame)

    @property
    def atom(self) -> Atom:
        return self.of(*self.frame.terms)

    def of(self, *terms: Term) -> Atom:
        return Atom(self.name, terms)


class Evidence:
    def __init__(self, workings: Workings) -> None:
        self.parts, self.senses, self.facts, self.formula_names = workings

    @cached_property
    def wordings(self) -> dict[Signature, Phrasing]:
        found: dict[Signature, Phrasing] = {}
        for part, sense in zip(self.parts, self.senses, strict=True):
            for use in sense.uses:
                wording = found.get(use.signature)
                wording = wording or found.setdefault(use.signature, Phrasing(use.atom.name))
                wording.frames[use.frame] = None
                wording.roles.add("statement" if part.statement else use.role)
                wording.affirmed |= use.sign >= 0 and not part.statement
        verbs = Counter(words[1] for words in {words for _, _, words in found})
        for wording in [*found.values()]:
            frame = next(iter(wording.frames))
            if core := _core(frame, verbs[frame.verb] > 1):
                name = camel_case(
                    [verb_of(core)[0].removeprefix("is"), *(p.key for p in core.pieces)]
                )
                found.setdefault(core.signature, Phrasing(name, {core: None}, {"implied"}, True))
        return found

    @cached_property
    def names(self) -> dict[str, str]:
        return {name: text for sense in self.senses for name, text in sense.names.items()}

    def told(self, kind: str) -> list[Clue]:
        return [fact[1:] for fact in self.facts if fact[0] == kind]

    def find(self, frame: Frame) -> Phrasing | None:
        return self.wordings.get(frame.signature)

    def plain(self, *words: str, tense: str = "") -> Phrasing | None:
        """The wording with no modal verb that has these words, the first being its verb."""
        return self.wordings.get(((), tense, ("", *words)))

    def relations(self) -> Iterator[tuple[str, Phrasing]]:
        """Each relation of a subject to one other, with its words."""
        for (modals, _, words), wording in self.wordings.items():
            if not modals and not words[0] and words[-1] == "_" and words.count("_") == 1:
                yield " ".join(words[1:-1]).replace("/n", ""), wording


def _core(frame: Frame, shared: bool) -> Frame | None:
    """A wording that no sentence has, but through which two others may meet.

    "Is a rental van" meets "is an electric van" in "is a van". If its verb is `shared`, "will
    lose friends" may meet "loses their friends" in "loses friends".
    """
    if frame.modals in (("can",), ("will",)) and shared and frame.verb != "be":
        return frame._replace(modals=())
    if len(frame.pieces) < 2 or frame.modals or frame.tense or len(frame.terms) != 1:
        return None
    first, *middle, last = frame.pieces
    if first.key in JUDGING and last.role in ("quality", "verb"):
        return Frame(frame.subject, (last._replace(role="quality"),))
    if frame.verb == "be" and first.role == "article" and middle and last.role == "noun":
        plain = all(piece.role != "preposition" for piece in middle)
        return (
            Frame(frame.subject, (Chunk("", article(last.key), "article"), last)) if plain else None
        )
    return None


def closed(formula: Formula) -> Formula:
    for name in sorted(free_variables(formula), reverse=True):
        formula = ForAll(name, formula)
    return formula


def law(given: Atom, follows: Formula, general: tuple[Term, ...]) -> Formula:
    """The implication, for anything in the place of the `general` terms and of any variable."""
    free = [term for term in dict.fromkeys(given.args) if term in general or not is_ground(term)]
    variables: dict[Term, Term] = {t: Var(nth_variable(n)) for n, t in enumerate(free)}
    return closed(substitute(Implies(given, follows), variables))
