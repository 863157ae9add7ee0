"""A verb and its parts as one atom.

Individuals and variables become its arguments, and all other words its name. An indefinite object
is kept in the name, `OwnsDog(x)`. It comes out, `∃y (Dog(y) ∧ Owns(x, y))`, only where the problem
needs to see inside it and the verb is known to take real things.
"""

from dataclasses import dataclass, replace
from typing import Any

from hexreason.english import lexicon, separable
from hexreason.english.flatten import flattened
from hexreason.english.meaning import amounts, individuals, lists, pronouns, quantifiers, wording
from hexreason.english.meaning.frames import Chunk, Entailment, Frame, Mood
from hexreason.english.meaning.scene import Place, Scene
from hexreason.english.phrases import (
    Adverbial,
    Amount,
    Determined,
    Floated,
    Gap,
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
    inside,
)
from hexreason.logic.formula import Atom, Formula, Term, Var

Chunks = tuple[Chunk, ...]
_PREDICATES = (Verb, Is, Modified, Adverbial, Noted, Floated)
_INDEFINITE = ("a", "bare", "some", "any")
_NO_AGENTS = lexicon.TIMES | lexicon.word_set("beach bridge door lake pool river road sea wall")
"""After "by", these say when or where."""


def is_predicate(part: Any) -> bool:
    while isinstance(part, (Negated, Joined)):
        part = part.body if isinstance(part, Negated) else part.parts[0]
    return isinstance(part, _PREDICATES)


@dataclass
class Predication:
    frame: Frame
    """All but the pieces that are still to be read."""
    mood: Mood
    scene: Scene
    hedged: bool
    """Whether an adverb or a denial governs the parts, as in "rarely eats fish or meat"."""

    def key(self, pieces: Chunks) -> str:
        """The word by which the problem's other uses of this relation are found."""
        verb = self.frame.verb
        return next((piece.key for piece in pieces if piece.key), verb) if verb == "be" else verb

    def complete(self, parts: Parts, pieces: Chunks, place: Place) -> Formula:
        scene = self.scene
        scene.spend()
        part: Any
        while parts and isinstance(parts[0], (tuple, Amount)):
            part, parts = parts[0], parts[1:]
            if isinstance(part, Word):
                pieces += (wording.piece_of(part, scene),)
            elif isinstance(part, Amount):
                pieces += (Chunk("", "", amount=part),)
            else:
                parts = (*part, *parts)
        if not parts:
            return self.finish(pieces, place)
        part, rest = parts[0], parts[1:]
        if isinstance(part, Pronoun):
            referent = pronouns.antecedent(part, scene, place)
            if referent is None:
                return self.complete((part.word._replace(tag=""), *rest), pieces, place)
            part = referent.phrase if referent.is_kind else part
        if isinstance(part, Joined) and (group := self.spread(part, pieces, place)):
            return lists.connect(
                group, scene, place, lambda one, at: self.complete((one, *rest), pieces, at)
            )
        if is_predicate(part):
            return self.whole(parts, (), pieces, place)
        if own := self.own(part, pieces, place):
            return self.complete(rest, (*pieces, *own), place)
        if self.is_individual(part) and not self.is_description(part, pieces):
            return self.with_argument(part, rest, pieces, place)
        which = part.determiner if isinstance(part, Determined) else ""
        if self.hedged or isinstance(part, Joined) or which == "the":
            return self.whole((part,), rest, pieces, place)
        if isinstance(part, Negated) or which == "no":
            if self.mood.denied or {"must", "should"} & {*self.frame.modals}:
                return self.whole((part,), rest, pieces, place)
            positive = part.body if isinstance(part, Negated) else Determined("any", part.noun)
            return scene.denied(place, lambda at: self.complete((positive, *rest), pieces, at))
        if which in quantifiers.VAGUE:
            # "Drinks a lot of milk" counts nothing.
            real = (
                self.is_real(Determined("some", part.noun), rest, pieces) and not self.frame.modals
            )
            if not (real and quantifiers.is_plural(part.noun)):
                return self.whole((part,), rest, pieces, place)
        if which == "any" and self.frame.modals == ("can",) and self.is_supposed(place):
            # Who can solve any puzzle may have to be able to solve them all.
            return self.with_argument(replace(part, determiner="every"), rest, pieces, place)
        if which in _INDEFINITE and (which != "any" or place.negative):
            return self.indefinite(part, rest, pieces, place)
        return self.with_argument(part, rest, pieces, place)

    def spread(self, group: Joined, pieces: Chunks, place: Place) -> Joined | None:
        """The list, if the verb holds of its members one by one."""
        listed = self.frame.verb in separable.REAL or self.frame.verb == "be"
        if self.hedged or (pieces and pieces[-1].key in ("between", "among")):
            return None
        if group.connective == "and" and not listed and self.frame.verb in lexicon.JOINTLY:
            return None
        if not listed and lists.is_one_activity(group):
            return None
        if is_predicate(group) and not (listed and group.connective == "and"):
            return None
        # Who needs a pen or a pencil needs neither in particular.
        vague = all(getattr(part, "determiner", "") in ("a", "bare") for part in group.parts)
        if vague and not (listed or pieces or self.mood.denied) and group.connective == "or":
            return None
        group = lists.sharing_nouns(group) if place.sign < 0 else group
        return lists.distributed(group, self.mood, self.scene, place)

    def is_supposed(self, place: Place) -> bool:
        return place.role == "condition" and place.sign < 0 and not self.mood.denied

    def is_individual(self, part: Any) -> bool:
        if part in self.scene.referred or part in self.scene.bound:
            return True
        if isinstance(part, Owned):
            return not isinstance(part.owner, Gap) and self.is_individual(part.owner)
        if isinstance(part, Determined) and part.determiner == "the":
            of = part.noun.of
            return of is None or any(map(self.is_individual, getattr(of, "parts", (of,))))
        return isinstance(part, (Name, Pronoun, Gap))

    def is_description(self, part: Any, pieces: Chunks) -> bool:
        """As in "will be the winner", which picks nobody out."""
        copular = self.frame.verb in ("be", "become") and not pieces
        return copular and isinstance(part, Determined) and part.determiner == "the"

    def whole(self, parts: Parts, rest: Parts, pieces: Chunks, place: Place) -> Formula:
        """Keep these parts as words, but for the individuals in them."""
        first = parts[0] if isinstance(parts[0], Determined) else None
        words = flattened(parts, lambda part: part is not first and self.is_individual(part))
        for part in inside(parts):
            vague = isinstance(part, Determined) and part.determiner in _INDEFINITE
            if vague and isinstance(part.noun, Noun) and part not in self.scene.referred:
                quantifiers.potential(part, self.scene, place, subject=False)
        return self.complete((*words, *rest), pieces, place)

    def is_real(self, part: Determined, rest: Parts, pieces: Chunks) -> bool:
        """Whether the object is known to be some particular thing, modals aside."""
        verb, lead = self.frame.verb, pieces[-1] if pieces else None
        if (
            verb in separable.PORTRAYING
            or (verb in separable.EVENTS and "progressive" in self.frame.tense)
            or any(map(is_predicate, rest))
            or (part.determiner == "bare" and verb in separable.SWEEPING)
        ):
            return False
        if lead and lead.role == "preposition":
            if self.frame.passive and lead.key == "by" and part.determiner != "bare":
                return True
            located = verb == "be" and len(pieces) == 1
            if part.determiner == "bare" and not (located or self.frame.once):
                return False
            return lead.key in separable.SPATIAL and (located or verb in separable.REAL)
        return verb in separable.REAL and all(piece.role != "adverb" for piece in pieces)

    def indefinite(self, part: Determined, rest: Parts, pieces: Chunks, place: Place) -> Formula:
        scene, noun, key = self.scene, part.noun, self.key(pieces)
        if isinstance(noun, Joined):
            group = replace(noun, parts=tuple(replace(part, noun=one) for one in noun.parts))
            return self.complete((group, *rest), pieces, place)
        named = individuals.is_mass(part, scene, False)
        if noun is None or named or quantifiers.is_introduced(part, scene, place):
            return self.with_argument(part, rest, pieces, place)
        if part.pointer and place.sign >= 0:
            other = replace(noun, before=(Word("other", "other", "ADJ"), *noun.before))
            return self.complete((Determined("a", other), *rest), pieces, place)
        if part.determiner == "some" and self.mood.denied and "some" in scene.words:
            # "Did not eat some cakes" may well have eaten others.
            return self.complete(
                (Word("some", "some"), replace(part, determiner="bare"), *rest), pieces, place
            )
        real, wanted = self.is_real(part, rest, pieces), self.is_wanted(part, key)
        anyone = noun.head.tag == "SOMEONE" and not noun.after and not self.frame.modals
        none = part.determiner == "any" and (noun.after or noun.head.tag == "SOMEONE")
        if anyone or none or (real and wanted and self.frame.modals in ((), ("will",))):
            return self.with_argument(part, rest, pieces, place)
        single = part.determiner in ("a", "some")
        if single and not real:
            scene.tell("single", key, noun.head.lemma)
        kind = not (real or single or pieces) and noun.head.tag == "NOUN_p"
        if kind and scene.knows("single", key, noun.head.lemma):
            pieces += (Chunk("all", "", "article"),)
        if self.is_stuff(part, key):
            pieces += (Chunk("some", "", "article"),)
        whole = self.whole((part,), rest, pieces, place)
        particular = wanted and (real or scene.knows("named", key) or scene.knows("argument", key))
        if particular and isinstance(whole, Atom) and (real or part.determiner != "bare"):
            with scene.silently():
                opened = scene.aside(place, lambda at: self.with_argument(part, rest, pieces, at))
            shown = " ".join(word.text for word in flattened(part) if word.text)
            text = f"“{key} {shown}” holds of whoever does so to a particular one"
            scene.entailments.append(
                Entailment("object" if real else "instance", text, opened, whole)
            )
        return whole

    def is_stuff(self, part: Determined, key: str) -> bool:
        """Whether "eats chicken" must be kept apart from an "eats a chicken" in the problem."""
        head = part.noun.head
        if part.determiner == "a":
            self.scene.tell("counted", key, head.lemma)
        bare = part.determiner == "bare" and head.tag == "NOUN_s"
        return bare and self.scene.knows("counted", key, head.lemma)

    def is_wanted(self, part: Determined, key: str) -> bool:
        """Whether another sentence has something to say about such an object."""
        scene, noun = self.scene, part.noun
        head = wording.singular(noun.head, scene)
        plain = not (noun.before or noun.of or noun.after)
        scene.tell("plain" if plain else "modified", key, head)
        scene.tell("indefinite", head)
        answers = [
            bool(noun.after),
            scene.knows("modified" if plain else "plain", key, head),
            scene.knows("opened", key, head),
            scene.knows("argument", key),
            scene.knows("head", head) or scene.knows("relational", head),
        ]
        if noun.after:
            scene.tell("opened", key, head)
        return any(answers)

    def with_argument(self, part: Any, rest: Parts, pieces: Chunks, place: Place) -> Formula:
        scene, key, quiet = self.scene, self.key(pieces), self.scene.silent
        noun: Any = getattr(part, "noun", None)
        described = (
            getattr(part, "determiner", "") in _INDEFINITE
            and isinstance(noun, Noun)
            and noun.head.tag != "SOMEONE"
            and not self.is_individual(part)
        )
        if isinstance(noun, Noun) and not described:
            scene.tell("opened", key, noun.head.lemma)
        role = "setting" if wording.is_setting(part) else ""

        def body(term: Term, inner: Place) -> Formula:
            scene.silent = quiet
            if not described:
                scene.tell("named" if not isinstance(term, Var) else "argument", key)
            # Wanting Ann to leave is not wanting to leave Ann.
            slot = (Chunk("it", ""),) * any(map(is_predicate, rest[:2]))
            return self.complete(rest, (*pieces, Chunk("", "", role, term), *slot), inner)

        scene.silent = quiet or (described and not noun.after and noun.of is None)
        formula = individuals.quantify(part, scene, place, body)
        scene.silent = quiet
        return formula

    def own(self, part: Any, pieces: Chunks, place: Place) -> Chunks:
        """ "Returns her keys", where they are the subject's and nothing else speaks of them."""
        if not isinstance(part, Owned) or part.noun.after or part.noun.of:
            return ()
        scene, owner, noun = self.scene, part.owner, part.noun
        if isinstance(owner, Pronoun):
            referent = pronouns.antecedent(owner, scene, place)
            term = referent.term if referent else None
        else:
            term = (
                individuals.named(owner, scene, place, False) if isinstance(owner, Name) else None
            )
        if term is None or term != self.frame.subject:
            return ()
        spoken = individuals.is_spoken_of(part, scene) or scene.knows("relational", noun.head.lemma)
        if spoken or scene.knows("function", individuals.role_of(noun)):
            return ()
        later = (token.text for token in scene.tokens[noun.head.place + 1 :])
        if "it" in later or scene.knows("argument", self.key(pieces)):
            return ()
        words = (wording.piece_of(word, scene) for word in flattened(noun))
        return (Chunk("own", "their own", "owner"), *words)

    def finish(self, pieces: Chunks, place: Place) -> Formula:
        frame, scene = self.active(self.frame._replace(pieces=pieces)), self.scene
        ended = bool(frame.tense) and frame.verb in separable.REVERSIBLE
        stays = frame.verb in separable.EVENTS and "progressive" not in frame.tense and not ended
        if frame.passive and stays:
            frame = frame._replace(tense="")
        elif frame.tense == "perfect" and not frame.passive:
            frame = frame._replace(tense="past")
        if any(piece.amount or (piece.key and piece.role == "setting") for piece in pieces):
            return amounts.measured(frame, self.hedged, scene, place)
        return wording.said_of(frame, scene, place)

    def active(self, frame: Frame) -> Frame:
        """ "B is approved by A" as "A approves B"."""
        pieces = frame.pieces[1:]
        for index, piece in enumerate(pieces[1:] if frame.passive and frame.subject else ()):
            beside = piece.role == "setting" and getattr(piece.term, "name", "") in _NO_AGENTS
            if pieces[index].key == "by" and piece.term is not None and not beside:
                patient = Chunk("", "", term=frame.subject)
                before, after = pieces[:index], pieces[index + 2 :]
                self.scene.tell(
                    "argument" if isinstance(frame.subject, Var) else "named", frame.verb
                )
                giving = frame.verb in lexicon.DITRANSITIVE
                if before and before[-1].role == "preposition":
                    ordered = (*before, patient, *after)
                elif giving and before and before[0].role not in ("preposition", "adverb"):
                    ordered = (*before, Chunk("to", "to", "preposition"), patient, *after)
                else:
                    ordered = (patient, *before, *after)
                return frame._replace(subject=piece.term, pieces=ordered, passive=False)
        return frame


def relate(verb: Verb, subject: Term | None, scene: Scene, place: Place, mood: Mood) -> Formula:
    word, parts = verb.word, (*verb.parts, *mood.adverbials)
    adverbs = all(isinstance(part, Word) for part in mood.adverbials)
    # An adverb before "claims that she sings" must not end up beside "sings".
    embeds = any(is_predicate(part) or getattr(part, "tag", "") == "WORD" for part in verb.parts)
    if embeds or (word is None and adverbs and isinstance(verb.parts[0], Word)):
        parts = (*mood.adverbials, *verb.parts)
    lemma = word.lemma if word else "be"
    frame = Frame(subject, (), lemma, verb.passive, mood.modals, mood.tense, bool(mood.tense))
    start = (
        (Chunk(word.text.lower(), word.text.lower(), "quality"),) if word and verb.passive else ()
    )
    hedged = "not" in mood.modals or lists.is_hedged(mood.adverbials if word is None else parts)
    return Predication(frame, mood, scene, hedged).complete(parts, start, place)
