"""A verb and its parts as one atom.

Individuals and variables become its arguments, and all other words its name. An indefinite object
is kept in the name, `OwnsDog(x)`, unless the problem needs to see inside it:
`∃y (Dog(y) ∧ Owns(x, y))`.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

from hexreason.english import lexicon
from hexreason.english.dictionary import is_adverb, with_s
from hexreason.english.meaning import amounts, classes, individuals, pronouns, quantifiers, wording
from hexreason.english.meaning.scene import Piece, Place, Scene, Slot, Wording, camel_case
from hexreason.english.phrases import (
    Adverbial,
    Amount,
    Determined,
    Floated,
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
)
from hexreason.logic.formula import And, Exists, Formula, Term, Var, negate

PREDICATES = (Verb, Is, Modified, Adverbial, Noted, Floated)


_INDEFINITE = ("a", "bare", "some", "any", "several")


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
        self.scene.spend()
        while parts and (
            isinstance(parts[0], (tuple, Amount, *PREDICATES)) or _is_denial(parts[0])
        ):
            part, parts = parts[0], parts[1:]
            if isinstance(part, Word):
                pieces += (wording.piece_of(part),)
            elif isinstance(part, Amount):
                pieces += (Piece("", "", None, part),)
            else:
                parts = (*wording.spelt_out(part), *parts)
        if not parts:
            return self.finish(pieces, place)
        part, rest, scene = parts[0], parts[1:], self.scene
        if isinstance(part, Pronoun):
            referent = pronouns.antecedent(part, scene, place)
            part = referent.phrase if referent and referent.is_kind else part
        hedged = isinstance(part, Determined) and part.determiner in quantifiers.HEDGED
        if hedged and isinstance(part.noun, Noun) and part.noun.after:
            plain = Determined(part.determiner, replace(part.noun, after=()))
            return self.complete((plain, *part.noun.after, *rest), pieces, place)
        if self.takes_complement(part, place):
            plain = Determined(part.determiner, replace(part.noun, of=None))
            scene.origins[plain] = part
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
        if (
            not isinstance(noun, Noun)
            or noun.of is None
            or noun.after
            or part in self.scene.referred
        ):
            return False
        words = " ".join([*classes.modifier_words(noun), noun.head.lemma])
        return not wording.simple_words(noun, self.scene) and not self.scene.knows(
            "relational", words
        )

    def with_argument(
        self, part: Any, rest: Parts, pieces: tuple[Piece, ...], place: Place
    ) -> Formula:
        scene, key = self.scene, self.key(pieces)
        indefinite = isinstance(part, Determined) and _is_indefinite(part, place)
        simple = wording.simple_words(part.noun, scene) if indefinite else None
        shared = (
            part in scene.referred
            or part in scene.bound
            or (indefinite and quantifiers.is_introduced(part, scene, place))
        )
        quiet, first = scene.silent, len(scene.wordings)
        if isinstance(part, (Determined, Owned)) and isinstance(part.noun, Noun) and not simple:
            scene.tell("modified", key, part.noun.head.lemma)

        def body(term: Term, inner: Place) -> Formula:
            scene.silent = quiet
            described = (
                indefinite and isinstance(part.noun, Noun) and part.noun.head.tag != "SOMEONE"
            )
            if isinstance(term, Var) and (shared or not described):
                scene.tell("free", key)
            if not isinstance(term, Var):
                words = wording.term_words(term, self.subject)
            else:
                words = " ".join(simple) if simple and not shared else "_"
            return self.complete(rest, (*pieces, Piece(words, "", term)), inner)

        scene.silent = quiet or bool(simple and not shared)
        formula = individuals.quantify(part, scene, place, body)
        scene.silent = quiet
        if simple and isinstance(formula, Exists) and isinstance(formula.body, And):
            slot = Slot(formula.var, formula.body.parts[0])
            scene.wordings[first:] = [
                each._replace(slots=(*each.slots, slot))
                for each in scene.wordings[first:]
                if each.terms[:1] != (Var(formula.var),)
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
        words = wording.simple_words(part.noun, scene)
        if words is None:
            return None
        piece = Piece(" ".join(words), wording.shown_as(part))
        if part.determiner in quantifiers.HEDGED:
            return Piece(f"{part.determiner} {piece.key}", piece.shown)
        copular = (self.verb is None or self.verb.lemma == "become") and not pieces
        if part.determiner == "the" and copular:
            return piece
        if not _is_indefinite(part, place):
            return None
        noun = part.noun
        if (
            not copular
            and noun.head.lemma not in lexicon.QUANTITIES
            and self.opens(part, key, place)
        ):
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
            any(
                scene.knows("class", " ".join([*modifiers[n:], head]))
                for n in range(len(modifiers) + 1)
            ),
            quantifiers.is_introduced(phrase, scene, place),
            phrase.determiner == "bare"
            and scene.knows("name", " ".join(individuals.description(noun))),
        ]
        return any(answers)

    def own(self, phrase: Owned, key: str, place: Place) -> Piece | None:
        """ "Returns her keys", where they are the subject's and nothing else speaks of them."""
        scene, owner = self.scene, phrase.owner
        words = wording.simple_words(phrase.noun, scene)
        if isinstance(owner, Pronoun):
            referent = pronouns.antecedent(owner, scene, place)
            term = referent.term if referent else None
        else:
            term = individuals.named(owner, scene, False) if isinstance(owner, Name) else None
        if words is None or term != self.subject:
            return None
        noun = phrase.noun
        role = " ".join([*classes.modifier_words(noun), noun.head.text.lower()])
        spoken = individuals.is_spoken_of(phrase, scene) or scene.knows("function", role)
        if spoken or scene.knows("free", key) or scene.knows("relational", " ".join(words)):
            return None
        return Piece(
            " ".join(["own", *words]), f"their own {wording.shown_as(Determined('bare', noun))}"
        )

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
                scene.note(
                    f"“{verb.text.lower()}” and “{finite}” are one predicate: tense is ignored"
                )
        if len(pieces) + len(start) == 1 and (passive or verb is None):
            scene.tell("adjective", start[0] if start else pieces[0].key)
        if self.modals:
            start = ["was"] if self.modals == ("formerly",) else [*self.modals, plain]
        terms = tuple(t for t in (subject, *(piece.term for piece in pieces)) if t is not None)
        name = camel_case([*start, *(piece.key for piece in pieces if piece.term is None)])
        templates = wording.templates_of(self.modals, plain, finite, pieces, subject is not None)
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
                patient = Piece(wording.term_words(self.subject, None), "", self.subject)
                before, after = pieces[:index], pieces[index + 2 :]
                if isinstance(self.subject, Var):
                    self.scene.tell("free", self.key(pieces))
                if before and before[-1].key in lexicon.PREPOSITIONS:
                    return piece.term, (*before, patient, *after), False
                giving = self.verb is not None and self.verb.lemma in lexicon.DITRANSITIVE
                if giving and before and before[0].key not in lexicon.PREPOSITIONS:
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


def _is_denial(part: Any) -> bool:
    return isinstance(part, Negated) and isinstance(part.body, PREDICATES)


def _is_indefinite(phrase: Determined, place: Place) -> bool:
    return phrase.determiner in _INDEFINITE and (phrase.determiner != "any" or place.negative)
