"""A verb and its parts as one atom.

Individuals and variables become its arguments, and all other words its name. An indefinite object
is kept in the name, `OwnsDog(x)`, unless the problem needs to see inside it:
`∃y (Dog(y) ∧ Owns(x, y))`.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from hexreason.english import lexicon
from hexreason.english.dictionary import is_adverb, is_nationality, with_s
from hexreason.english.meaning import amounts, classes, individuals, pronouns, quantifiers
from hexreason.english.meaning.scene import Place, Scene, Slot, Wording, camel_case
from hexreason.english.phrases import (
    Adverbial,
    Amount,
    Determined,
    Is,
    Joined,
    Modified,
    Name,
    Negated,
    Noted,
    Noun,
    Owned,
    Parts,
    Pronoun,
    Verb,
    Word,
    words_in,
)
from hexreason.english.tagger import VERBAL
from hexreason.logic.formula import And, Apply, Const, Exists, Formula, Term, Var, negate

PREDICATES = (Verb, Is, Modified, Adverbial, Noted)
_INDEFINITE = ("a", "bare", "some", "any", "several")
_DENIED_MODALS = {"can": "cannot", "must": "does not have to", "might": "will certainly not"}


class Piece(NamedTuple):
    """Some words of a predicate's name, or one of its arguments."""

    key: str
    shown: str
    term: Term | None = None
    amount: Amount | None = None


@dataclass
class Relation:
    verb: Word | None
    subject: Term | None
    modals: tuple[str, ...]
    passive: bool
    scene: Scene

    def key(self, pieces: tuple[Piece, ...]) -> str:
        """The word by which the problem's other uses of this relation are found."""
        return self.verb.lemma if self.verb else pieces[0].key if pieces else "be"

    def complete(self, parts: Parts, pieces: tuple[Piece, ...], place: Place) -> Formula:
        while parts and (isinstance(parts[0], (tuple, Amount, *PREDICATES)) or _is_denial(parts[0])):
            part, parts = parts[0], parts[1:]
            if isinstance(part, Word):
                pieces += (_piece(part),)
            elif isinstance(part, Amount):
                pieces += (Piece("", "", None, part),)
            else:
                parts = (*_spelt_out(part), *parts)
        if not parts:
            return self.finish(pieces, place)
        part, rest, scene = parts[0], parts[1:], self.scene
        if isinstance(part, Pronoun):
            referent = pronouns.antecedent(part, scene, place)
            part = referent.phrase if referent and referent.is_kind else part
        if isinstance(part, Determined) and part.determiner in quantifiers.HEDGED:
            if isinstance(part.noun, Noun) and part.noun.after:
                plain = Determined(part.determiner, replace(part.noun, after=()))
                return self.complete((plain, *part.noun.after, *rest), pieces, place)
        if self.takes_complement(part, place):
            plain = Determined(part.determiner, replace(part.noun, of=None))
            return self.complete((plain, Word("of", "of"), part.noun.of, *rest), pieces, place)
        if isinstance(part, Joined):
            if pieces and pieces[-1].key in ("between", "among") and part.connective == "and":
                first, *others = part.parts
                listed = [item for other in others for item in (Word("and", "and"), other)]
                return self.complete((first, *listed, *rest), pieces, place)
            return scene.connect(part, place, lambda p, at: self.complete((p, *rest), pieces, at))
        if isinstance(part, Negated):
            return scene.denied(place, lambda at: self.complete((part.body, *rest), pieces, at))
        if isinstance(part, Determined) and part.determiner == "no":
            positive = Determined("any", part.noun)
            return scene.denied(place, lambda at: self.complete((positive, *rest), pieces, at))
        whole = self.kept_whole(part, pieces, place)
        if whole is not None:
            return self.complete(rest, (*pieces, whole), place)
        return self.with_argument(part, rest, pieces, place)

    def takes_complement(self, part: Any, place: Place) -> bool:
        """Whether, as in "takes care of Ann", the noun is best read as part of the verb."""
        if not isinstance(part, Determined) or not _is_indefinite(part, place):
            return False
        noun = part.noun
        if not isinstance(noun, Noun) or noun.of is None or noun.after or part in self.scene.referred:
            return False
        words = " ".join([*classes.modifier_words(noun), noun.head.lemma])
        return not _simple_words(noun, self.scene) and not self.scene.knows("relational", words)

    def with_argument(
        self, part: Any, rest: Parts, pieces: tuple[Piece, ...], place: Place
    ) -> Formula:
        scene, key = self.scene, self.key(pieces)
        indefinite = isinstance(part, Determined) and _is_indefinite(part, place)
        simple = _simple_words(part.noun, scene) if indefinite else None
        shared = part in scene.referred or part in scene.bound or (indefinite and quantifiers.is_introduced(part, scene, place))
        quiet, first = scene.silent, len(scene.wordings)
        if isinstance(part, (Determined, Owned)) and isinstance(part.noun, Noun) and not simple:
            scene.tell("modified", key, part.noun.head.lemma)

        def body(term: Term, inner: Place) -> Formula:
            scene.silent = quiet
            described = indefinite and isinstance(part.noun, Noun) and part.noun.head.tag != "SOMEONE"
            if isinstance(term, Var) and (shared or not described):
                scene.tell("free", key)
            if not isinstance(term, Var):
                words = _term_words(term, self.subject)
            else:
                words = " ".join(simple) if simple and not shared else "_"
            return self.complete(rest, (*pieces, Piece(words, "", term)), inner)

        scene.silent = quiet or bool(simple and not shared)
        formula = individuals.quantify(part, scene, place, body)
        scene.silent = quiet
        if simple and isinstance(formula, Exists) and isinstance(formula.body, And):
            slot = Slot(formula.var, formula.body.parts[0])
            scene.wordings[first:] = [
                wording._replace(slots=(*wording.slots, slot))
                for wording in scene.wordings[first:]
                if wording.terms[:1] != (Var(formula.var),)
            ]
        return formula

    def kept_whole(self, part: Any, pieces: tuple[Piece, ...], place: Place) -> Piece | None:
        """The words of an object that nothing in the problem needs to look into."""
        scene, key = self.scene, self.key(pieces)
        if isinstance(part, Pronoun):
            known = pronouns.antecedent(part, scene, place)
            return None if known else Piece(part.word.lemma, part.word.text)
        if isinstance(part, Owned):
            return self.own(part, key, place)
        if not isinstance(part, Determined) or part in scene.referred or part in scene.bound:
            return None
        words = _simple_words(part.noun, scene)
        if words is None:
            return None
        piece = Piece(" ".join(words), _shown(part))
        if part.determiner in quantifiers.HEDGED:
            return Piece(f"{part.determiner} {piece.key}", piece.shown)
        copular = (self.verb is None or self.verb.lemma == "become") and not pieces
        if part.determiner == "the" and copular:
            return piece
        if not _is_indefinite(part, place):
            return None
        noun = part.noun
        if not copular and noun.head.lemma not in lexicon.QUANTITIES and self.opens(part, key, place):
            return None
        quantifiers.potential(part, scene, place, subject=False)
        return piece

    def opens(self, phrase: Determined, key: str, place: Place) -> bool:
        scene, noun = self.scene, phrase.noun
        head, modifiers = classes.head_of(noun, scene), classes.modifier_words(noun)
        plain = not modifiers and noun.of is None
        scene.tell("plain" if plain else "modified", key, head)
        scene.tell("indefinite", " ".join([*modifiers, head]))
        answers = [
            scene.knows("modified" if plain else "plain", key, head),
            scene.knows("free", key),
            any(scene.knows("class", " ".join([*modifiers[n:], head])) for n in range(len(modifiers) + 1)),
            quantifiers.is_introduced(phrase, scene, place),
            phrase.determiner == "bare" and scene.knows("name", " ".join(individuals.description(noun))),
        ]
        return any(answers)

    def own(self, phrase: Owned, key: str, place: Place) -> Piece | None:
        """ "Returns her keys", where they are the subject's and nothing else speaks of them."""
        scene, owner = self.scene, phrase.owner
        words = _simple_words(phrase.noun, scene)
        if isinstance(owner, Pronoun):
            referent = pronouns.antecedent(owner, scene, place)
            term = referent and referent.term
        else:
            term = isinstance(owner, Name) and individuals.named(owner, scene, subject=False)
        if words is None or term != self.subject:
            return None
        noun = phrase.noun
        role = " ".join([*classes.modifier_words(noun), noun.head.text.lower()])
        spoken = individuals.is_spoken_of(phrase, scene) or scene.knows("function", role)
        if spoken or scene.knows("free", key) or scene.knows("relational", " ".join(words)):
            return None
        return Piece(" ".join(["own", *words]), f"their own {_shown(Determined('bare', noun))}")

    def finish(self, pieces: tuple[Piece, ...], place: Place) -> Formula:
        if any(piece.amount for piece in pieces):
            measured = amounts.compared(self, pieces, place)
            if measured is not None:
                return measured
            pieces = tuple(amounts.in_words(piece) for piece in pieces)
        if self.verb is None and not self.modals and pieces[0].key.startswith("non-"):
            positive = Piece(pieces[0].key[4:], pieces[0].shown[4:])
            return negate(self.finish((positive, *pieces[1:]), place))
        subject, pieces, passive = self.active(pieces)
        verb, scene = self.verb, self.scene
        if verb is None:
            plain, finite, start = "be", "is", []
        elif passive:
            participle = verb.text.lower()
            if len(pieces) == 1 and is_adverb(pieces[0].key):
                participle, pieces = f"{pieces[0].key} {participle}", ()
            plain, finite, start = f"be {participle}", f"is {participle}", [participle]
        else:
            plain, finite = verb.lemma, with_s(verb.lemma)
            start = [finite]
            if verb.text.lower() in (plain, finite):
                scene.tell("present", plain)
            elif scene.knows("present", plain):
                scene.note(f"“{verb.text.lower()}” and “{finite}” are one predicate: tense is ignored")
        if len(pieces) + len(start) == 1 and (passive or verb is None):
            scene.tell("adjective", start[0] if start else pieces[0].key)
        if self.modals:
            start = ["was"] if self.modals == ("formerly",) else [*self.modals, plain]
        terms = tuple(t for t in (subject, *(piece.term for piece in pieces)) if t is not None)
        name = camel_case([*start, *(piece.key for piece in pieces if piece.term is None)])
        templates = _templates(self.modals, plain, finite, pieces, subject is not None)
        atom = scene.atom(name, terms, templates)
        words = (*self.modals, *plain.split(), *" ".join(piece.key for piece in pieces).split())
        free = tuple(piece.term for piece in pieces if piece.key == "_" and piece.term)
        shown = [p.key.replace("_", "…") for p in pieces if p.term is not None]
        text = templates[0].format(*[""] * (subject is not None), *shown).strip()
        about = free if subject is None else (subject, *free)
        scene.wordings.append(Wording(words, text, about, atom, (), place.role))
        return atom

    def active(self, pieces: tuple[Piece, ...]) -> tuple[Term | None, tuple[Piece, ...], bool]:
        """ "B is approved by A" as "A approves B"."""
        for index, piece in enumerate(pieces[1:] if self.passive and self.subject else ()):
            by = pieces[index].key == "by" and pieces[index].term is None
            if by and piece.term is not None and piece.key not in lexicon.TIMES:
                assert self.subject is not None
                patient = Piece(_term_words(self.subject, None), "", self.subject)
                before, after = pieces[:index], pieces[index + 2 :]
                if isinstance(self.subject, Var):
                    self.scene.tell("free", self.key(pieces))
                if before and before[-1].key in lexicon.PREPOSITIONS:
                    return piece.term, (*before, patient, *after), False
                if before and self.verb and self.verb.lemma in lexicon.DITRANSITIVE:
                    if before[0].key not in lexicon.PREPOSITIONS:
                        return piece.term, (*before, Piece("to", "to"), patient, *after), False
                return piece.term, (patient, *before, *after), False
        return self.subject, pieces, self.passive


def relate(
    verb: Word | None,
    parts: Parts,
    subject: Term | None,
    scene: Scene,
    place: Place,
    modals: tuple[str, ...] = (),
    passive: bool = False,
    start: tuple[Piece, ...] = (),
) -> Formula:
    return Relation(verb, subject, modals, passive, scene).complete(parts, start, place)


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _templates(
    modals: tuple[str, ...], plain: str, finite: str, pieces: tuple[Piece, ...], personal: bool
) -> tuple[str, str]:
    numbers = iter(range(personal, len(pieces) + 1))
    rest = [escaped(p.shown) if p.term is None else f"{{{next(numbers)}}}" for p in pieces]
    if modals == ("formerly",):
        verbs = ["was"], ["was not"]
    elif modals:
        first, *others = modals
        verbs = [*modals, plain], [_DENIED_MODALS.get(first, f"{first} not"), *others, plain]
    elif finite.partition(" ")[0] == "is":
        verbs = [finite], ["is not" + finite[2:]]
    else:
        verbs = [finite], ["does not", plain]
    affirmed, denied = (" ".join(["{0}" if personal else "it", *verb, *rest]) for verb in verbs)
    return affirmed, denied


def _piece(word: Word) -> Piece:
    verbal = word.tag.startswith(VERBAL)
    low = word.text.lower()
    shown = low if word.place == 0 and word.tag != "NAME" and not is_nationality(word.text) else word.text
    if word.tag == "WORD":
        low = "they" if lexicon.PRONOUNS.get(low) in ("he", "she", "they") else low
    return Piece(word.lemma if verbal and word.tag[-2:] not in ("en", "ng") else low, shown)


def _is_denial(part: Any) -> bool:
    return isinstance(part, Negated) and isinstance(part.body, PREDICATES)


def _spelt_out(part: Any) -> Parts:
    """The parts of a predicate that stands inside another, as in "wants to be paid"."""
    be = Word("be", "be")
    if isinstance(part, Verb):
        if part.word is None:
            return (be, *part.parts)
        return (be, part.word, *part.parts) if part.passive else (part.word, *part.parts)
    if isinstance(part, Is):
        return (be, part.what)
    if isinstance(part, Adverbial):
        return (part.body, *part.parts)
    if isinstance(part, Negated):
        return (Word("not", "not"), part.body)
    if isinstance(part, Modified) and part.kind == "modal":
        return (part.word, part.body)
    return (part.body,) if isinstance(part, (Modified, Noted)) else tuple(part)


def _is_indefinite(phrase: Determined, place: Place) -> bool:
    return phrase.determiner in _INDEFINITE and (phrase.determiner != "any" or place.negative)


def _simple_words(noun: Any, scene: Scene) -> list[str] | None:
    """The lemmas of a class that mentions no individual and has no clause."""
    if not isinstance(noun, Noun) or noun.after or noun.head.tag == "SOMEONE":
        return None
    if any(isinstance(modifier, Joined) for modifier in noun.before):
        return None
    words = [*classes.modifier_words(noun), classes.head_of(noun, scene)]
    if noun.of is None:
        return words
    if not isinstance(noun.of, Determined) or noun.of.determiner not in ("a", "bare"):
        return None
    inner = _simple_words(noun.of.noun, scene)
    return inner and [*words, "of", *inner]


def _shown(phrase: Determined) -> str:
    noun = phrase.noun
    text = " ".join(word.text for word in words_in((noun.before, noun.head)))
    if noun.of is not None:
        text += f" of {_shown(noun.of)}"
    which = phrase.determiner
    if which == "a" or (which == "any" and not individuals.is_plural(noun)):
        return f"{classes.article(text.lower())} {text}"
    return text if which in ("bare", "any") else f"{which} {text}"


def _term_words(term: Term, subject: Term | None) -> str:
    if term == subject:
        return "self"
    if isinstance(term, Const):
        return term.name.replace("_", " ").strip() or "thing"
    if isinstance(term, Apply):
        owner = "own" if term.args[0] == subject else _term_words(term.args[0], subject)
        return "_" if "_" in owner else f"{owner} {term.name.replace('_', ' ')}"
    return "_"
