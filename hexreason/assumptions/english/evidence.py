"""What a problem says, gathered for comparing its wordings."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas
from hexreason.english.meaning.scene import Fact, Wording
from hexreason.english.problem import Sentence
from hexreason.english.sense import Sense
from hexreason.english.vocabulary import Vocabulary
from hexreason.logic.formula import And, Const, Exists, ForAll, Formula, Implies, Term, Var
from hexreason.logic.walk import constants, free_variables, substitute

DEONTIC = frozenset({"must", "should", "may"})
VARIABLES = ("x", "y", "z", "x1", "y1", "z1")
_WHOLE = ("fact", "condition", "result")
_NARRATIVE = range(6, 61)
"""How many sentences a loose text has, with its statement. A longer one is a rulebook."""
_EXACT_SHARE = 11
_UNSAID = frozenset({"own", "a", "an", "the", "their", "they"})


@dataclass(frozen=True, slots=True)
class Link:
    kind: str
    text: str
    formula: Formula


@dataclass(frozen=True)
class Property:
    """A wording, apart from whom it was said of. Its subject is x."""

    modals: tuple[str, ...]
    words: tuple[str, ...]
    """The verb, or "be", and the lemmas after it. "_" stands for each further variable."""
    formula: Formula
    arity: int
    specific: bool
    """Whether it names a particular object: "the keys" or "her keys", and not "keys"."""

    def __hash__(self) -> int:
        return hash(self.words)


@dataclass
class Uses:
    text: str
    roles: set[str] = field(default_factory=set)
    """Among `fact`, `condition`, `result` and `statement`."""
    subjects: set[Term] = field(default_factory=set)
    """The individuals of whom a premise says it."""
    contexts: set[frozenset[tuple[str, ...]]] = field(default_factory=set)
    """For each sentence that has it as a whole, all of that sentence's wordings."""


def _singular(word: str) -> str:
    return lemmas(word).get("noun", word) if word.endswith("s") else word


def _property(wording: Wording) -> Property | None:
    words = [word for text in wording.words for word in text.replace("-", " ").split()]
    count = next((i for i, w in enumerate(words) if w not in {*lexicon.MODALS, "not"}), len(words))
    modals, words = tuple(words[:count]), words[count:]
    formula = wording.formula
    for slot in wording.slots:
        formula = Exists(slot.name, And((slot.restriction, formula)))
    specific = not {"own", "self"}.isdisjoint(words[1:]) or any(
        Const(name) not in wording.terms for name in constants(formula)
    )
    changes: dict[Term, Term] = dict(zip(wording.terms, map(Var, VARIABLES), strict=False))
    if not words or len(changes) != len(wording.terms):
        return None
    if not free_variables(formula) <= {t.name for t in wording.terms if isinstance(t, Var)}:
        return None
    rest = tuple(_singular(word) for word in words[1:] if word not in _UNSAID)
    return Property(modals, (words[0], *rest), substitute(formula, changes), len(changes), specific)


@lru_cache(maxsize=16_384)
def properties_of(sense: Sense) -> list[tuple[Property, Wording]]:
    pairs = ((_property(wording), wording) for wording in sense.wordings)
    return [(found, wording) for found, wording in pairs if found]


@lru_cache(maxsize=16_384)
def is_binding(sense: Sense) -> bool:
    """Whether a sentence has a permission, a duty or an exception."""
    modal = any(DEONTIC.intersection(found.modals) for found, _ in properties_of(sense))
    return modal or ("exception",) in sense.told


def is_exact(sense: Sense) -> bool:
    return is_binding(sense) or any(fact[0] == "measure" for fact in sense.told)


@dataclass
class Evidence:
    parts: list[Sentence]
    senses: list[Sense]
    facts: Set[Fact]
    vocabulary: Vocabulary

    @cached_property
    def uses(self) -> dict[Property, Uses]:
        uses: dict[Property, Uses] = {}
        for part, sense in zip(self.parts, self.senses, strict=True):
            said = properties_of(sense)
            context = frozenset(found.words for found, wording in said if wording.role in _WHOLE)
            for found, wording in said:
                use = uses.get(found) or uses.setdefault(found, Uses(wording.text))
                use.roles.add("statement" if part.statement else wording.role.partition(" ")[0])
                if wording.role in _WHOLE:
                    use.contexts.add(context | {("?",)} if part.statement else context)
                if wording.terms and not part.statement and not isinstance(wording.terms[0], Var):
                    use.subjects.add(wording.terms[0])
        return uses

    @cached_property
    def by_words(self) -> dict[tuple[str, ...], list[Property]]:
        index: dict[tuple[str, ...], list[Property]] = {}
        for found in self.uses:
            index.setdefault(found.words, []).append(found)
        return index

    @cached_property
    def names(self) -> dict[str, str]:
        return {name: text for sense in self.senses for name, text in sense.names.items()}

    @cached_property
    def _told(self) -> dict[str, list[Fact]]:
        told: dict[str, list[Fact]] = {}
        for fact in self.facts:
            told.setdefault(fact[0], []).append(fact[1:])
        return told

    @cached_property
    def is_loose(self) -> bool:
        """Whether this is a narrative, in which one idea is apt to be put in several ways.

        Any other means its wording, and so does one with more than a stray exact sentence.
        """
        count = len(self.parts)
        return count in _NARRATIVE and sum(map(is_exact, self.senses)) * _EXACT_SHARE < count

    def told(self, kind: str) -> list[Fact]:
        return sorted(self._told.get(kind, ()))

    def worded(self, words: tuple[str, ...], modals: tuple[str, ...]) -> Iterator[Property]:
        return (found for found in self.by_words.get(words, ()) if found.modals == modals)

    def implying(self, kind: str, one: Property, other: Property) -> Link:
        """The assumption that whatever has one property has the other."""
        text = f"“{self.uses[one].text}” is taken to imply “{self.uses[other].text}”"
        arity = max(one.arity, other.arity)
        return Link(kind, text, closed(Implies(one.formula, other.formula), arity))


def closed(formula: Formula, arity: int) -> Formula:
    for name in reversed(VARIABLES[:arity]):
        formula = ForAll(name, formula)
    return formula
