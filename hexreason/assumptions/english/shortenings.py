"""A wording implies one that leaves out a modifier, an adverb or a phrase, where that is safe."""

from collections.abc import Iterator
from itertools import combinations, takewhile
from typing import NamedTuple

from hexreason.assumptions.english import reviewed
from hexreason.assumptions.english.evidence import Evidence, Phrasing, Suggestion, closed, law
from hexreason.english import lexicon, separable
from hexreason.english.dictionary import is_nationality, lemmas, usual_tag
from hexreason.english.meaning.frames import Chunk, Frame
from hexreason.english.meaning.wording import english_of, is_person, is_ranking
from hexreason.logic.formula import And, Implies
from hexreason.records.assumption import Grade

_MODIFIERS = ("adjective", "participle", "compound", "degree")
_SETTINGS = lexicon.word_set("in on at near during before after last next this every each")
_COMPANIONS = lexicon.word_set("with to from for into onto by under behind near through beside")
_WHERE = lexicon.word_set("in at from near")
_MOST_AT_ONCE = 7
_DENIED = "the extra words only narrow what is denied"


class Omission(NamedTuple):
    places: range
    doubt: str = ""
    """The evidence, if leaving these pieces out is only a guess."""
    backward: bool = False
    """Whether it is the short wording that implies the long."""


def shortenings(evidence: Evidence) -> Iterator[Suggestion]:
    for wording in evidence.wordings.values():
        if len(wording.frame.pieces) > 1 or wording.frame.verb != "be":
            for frame in wording.frames:
                yield from _shorter(evidence, wording, frame)


def _shorter(evidence: Evidence, wording: Phrasing, frame: Frame) -> Iterator[Suggestion]:
    found = [*_omissions(evidence, wording, frame)][:_MOST_AT_ONCE]
    for chosen in (c for size in range(len(found)) for c in combinations(found, size + 1)):
        gone = {place for omission in chosen for place in omission.places}
        kept = tuple(piece for place, piece in enumerate(frame.pieces) if place not in gone)
        short = frame._replace(pieces=kept)
        other = evidence.find(short)
        ways = {omission.backward for omission in chosen}
        if not other or any(map(_ranks, kept)) or other.name == wording.name or len(ways) > 1:
            continue
        doubts = dict.fromkeys(omission.doubt for omission in chosen if omission.doubt)
        if any(_is_regraded(frame.pieces, place, gone) for place in gone):
            doubts["the adjective keeps its standard"] = None
        sides = [
            (english_of(frame), wording.of(*frame.terms)),
            (other.english, other.of(*short.terms)),
        ]
        (one, given), (two, follows) = sides[::-1] if ways.pop() else sides
        text = f"“{one}” implies “{two}”" + f" ({'; '.join(doubts)})" * bool(doubts)
        grade = Grade.GUESS if doubts else Grade.ENTAILED
        yield Suggestion(grade, "wording", text, law(given, follows, short.terms))


def _ranks(piece: Chunk) -> bool:
    """The oldest female member need not be the oldest member."""
    return piece.role != "preposition" and is_ranking(piece.key)


def _is_regraded(pieces: tuple[Chunk, ...], place: int, gone: set[int]) -> bool:
    """A tall young man need not be a tall man."""
    before = pieces[place - 1] if place and place - 1 not in gone else Chunk("", "")
    return pieces[place].role in _MODIFIERS and before.role in _MODIFIERS


def _omissions(evidence: Evidence, wording: Phrasing, frame: Frame) -> Iterator[Omission]:
    """With no premise that affirms the long wording, a link can only pass a denial on."""
    pieces, known = frame.pieces, separable.REAL | reviewed.WANTING | {"be"}
    adverbs = {piece.key for piece in pieces if piece.role == "adverb"}
    if "not" in frame.modals or adverbs & lexicon.HEDGES:
        return
    denial = not wording.affirmed and frame.verb in known
    embedded = False
    for place, piece in enumerate(pieces):
        if piece.key == "without" and frame.verb in known and not embedded:
            yield from _lacked(evidence, pieces, place)
        if denial and place and pieces[place - 1].role == "noun" and piece.key == "that":
            yield Omission(range(place, len(pieces)), _DENIED)
        if piece.role in ("verb", "word") or piece.key in ("not", "only", "without", "few", "no"):
            embedded = True
            if not (denial and lemmas(piece.key).get("verb") in known):
                return
        found = None
        if piece.role in _MODIFIERS and piece.role != "degree":
            if _is_real(frame, place) and not embedded:
                found = _modifier(evidence, pieces, place, denial)
            elif denial and (found := _modifier(evidence, pieces, place, denial)):
                found = found._replace(doubt=found.doubt or _DENIED)
        elif piece.role in ("adverb", "degree", "preposition"):
            found = None if embedded else _adverbial(wording, frame, place)
            found = found or (_denied(frame, place) if denial else None)
        elif place == 0 and not frame.modals and frame.verb in reviewed.OBJECT_OPTIONAL:
            whole = all(each.role in (*_MODIFIERS, "article", "noun", "setting") for each in pieces)
            found = (
                Omission(range(len(pieces))) if whole or (len(pieces) == 1 and piece.term) else None
            )
        elif piece.role == "owner" and frame.verb not in separable.SWEEPING:
            found = Omission(range(place, place + 1), "“own” only says whose")
        if found:
            yield found


def _lacked(evidence: Evidence, pieces: tuple[Chunk, ...], start: int) -> Iterator[Omission]:
    """What is done without help is done without expert help."""
    verbs = (lemmas(piece.key).get("verb") for piece in pieces[start:] if piece.role == "verb")
    for place in range(start, len(pieces) if separable.REAL.issuperset(verbs) else 0):
        if pieces[place].role in _MODIFIERS[:3] and (
            found := _modifier(evidence, pieces, place, True)
        ):
            yield Omission(
                found.places, "the extra word only narrows what is lacking", backward=True
            )


def _is_real(frame: Frame, place: int) -> bool:
    """Whether the noun phrase at a place speaks of some particular things."""
    before = frame.pieces[:place]
    lead = next((p.key for p in reversed(before) if p.role == "preposition"), "")
    some = next((p.shown for p in reversed(before) if p.role == "article"), "") != ""
    if any(piece.role == "adverb" and piece.key not in separable.MANNER for piece in frame.pieces):
        return False
    if frame.verb in ("be", "become") and not lead:
        return set(frame.modals) <= {"will", "must"}
    if frame.verb not in separable.REAL | {"be"} or (lead and lead not in separable.SPATIAL):
        return False
    if some:
        return set(frame.modals) <= {"will", "must", "should"}
    return not frame.modals and frame.verb not in separable.SWEEPING and (frame.once or not lead)


def _modifier(
    evidence: Evidence, pieces: tuple[Chunk, ...], place: int, denial: bool
) -> Omission | None:
    piece = pieces[place]
    head = next(each.key for each in pieces[place:] if each.role == "noun")
    earlier = [*takewhile(lambda each: each.role in _MODIFIERS, reversed(pieces[:place]))]
    degrees = [*takewhile(lambda each: each.role == "degree", earlier)]
    word, places = piece.key, range(place - len(degrees), place + 1)
    if f"{word}:{head}" in separable.IDIOMS or any(
        _may_undo(p.key, head) for p in (piece, *earlier)
    ):
        return None
    if any(each.key in lexicon.HEDGES or each.key == "formerly" for each in degrees):
        return None
    if word in ("old", "first", "last") and any(each.key == "of" for each in pieces[place:]):
        return None  # Ann's old boss is her boss no more.
    if _is_plain(word, head) or word in reviewed.RELATIVE or usual_tag(word) in ("JJS", "JJR"):
        return Omission(places)
    if is_nationality(piece.shown) and piece.shown.istitle():
        return Omission(places, f"“{piece.shown}” says where from")
    if head in reviewed.KINDS_OF:
        return Omission(places, f"a compound of “{head}” is usually a kind of it")
    if piece.role == "compound":
        return None
    quality = evidence.plain("be", word)
    if quality and quality.roles != {"statement"}:
        return Omission(places, f"the premises use “{word}” as a description")
    if _is_gradable(word):
        return Omission(places, f"the dictionary has “{word}” as a quality that comes in degrees")
    return Omission(places, _DENIED) if denial else None


def _may_undo(word: str, noun: str) -> bool:
    return word in reviewed.UNDOING or separable.is_unsettling(word, noun)


def _is_plain(word: str, noun: str) -> bool:
    """A quiet worker need not be quiet, but is a worker."""
    return separable.is_intersective(word, "") or separable.is_intersective(word, noun)


def _is_gradable(word: str) -> bool:
    root = word[:-1] + "i" if word.endswith("y") else word
    forms = (root + "ness", root.removesuffix("e") + "est", root + root[-1] + "est")
    described = word.endswith(("y", "ful", "less", "ous", "some", "ant")) and "adj" in lemmas(word)
    graded = usual_tag(word) != "NN" and any(usual_tag(form) or lemmas(form) for form in forms)
    return described or graded


def _adverbial(wording: Phrasing, frame: Frame, place: int) -> Omission | None:
    piece, following = frame.pieces[place], frame.pieces[place + 1 : place + 2]
    if piece.key in reviewed.INTENSIFIERS and set(frame.modals) <= {"will"}:
        return Omission(range(place, place + 1))
    if set(frame.modals) - {"will"} or piece.role == "degree":
        return None
    real = frame.verb in separable.REAL
    # In a rule or a standing offer, a time or a place is a condition.
    habit = frame.verb in separable.STATES - {"have", "own"} and "result" not in wording.roles
    told = frame.once or (frame.modals and "result" not in wording.roles)
    told = told or (habit and not any(each.shown in ("a", "an") for each in frame.pieces[:place]))
    if piece.role == "adverb":
        how = (
            piece.key.endswith("ly") and piece.key not in ("daily", "early") and frame.verb != "be"
        )
        safe = piece.key in separable.MANNER and (how or (real and told))
        return Omission(range(place, place + 1)) if safe else None
    end = _phrase_end(frame.pieces, place)
    last = frame.pieces[end - 1]
    known = last.role == "setting" or last.key in separable.PLACES or last.key in lexicon.TIMES
    seasonal = frame.verb == "live" and not frame.once and last.key in lexicon.TIMES
    if (
        told
        and following
        and not seasonal
        and piece.key in _SETTINGS
        and (known or last.role == "word")
    ):
        if real:
            return Omission(range(place, end))
        if (
            frame.once
            and frame.verb != "be"
            and all(p.role != "noun" for p in frame.pieces[:place])
        ):
            return Omission(range(place, end), "the phrase only says when or where")
    # To take someone for a fool is not to take them.
    plain = piece.key != "for" or last.term is not None
    plain = (
        plain
        and last.key not in lexicon.MAKE_BELIEVE
        and all(p.role != "verb" for p in frame.pieces)
    )
    if real and frame.once and place and following and piece.key in _COMPANIONS and plain:
        return Omission(range(place, len(frame.pieces)), "the phrase only adds a circumstance")
    noun = frame.pieces[place - 1] if place else piece
    if frame.verb in ("be", "become") and noun.role == "noun" and _is_real(frame, place):
        if piece.key in ("in", "at", "from") and known and noun.key in lexicon.PEOPLE:
            return Omission(range(place, end))
        if piece.key in _WHERE and known and _is_such_anywhere(noun.key):
            return Omission(range(place, end), "the phrase only says where")
        if piece.key in ("in", "on") and noun.key in reviewed.IN_A_SUBJECT:
            return Omission(range(place, end), "the phrase only names the subject")
    if piece.key == "of" and noun.key in reviewed.KINDS_OF and _is_real(frame, place):
        return Omission(range(place, end), f"“{noun.key}” means the same with nothing after it")
    return Omission(range(place, end)) if (noun.key, piece.key) == ("married", "to") else None


def _is_such_anywhere(noun: str) -> bool:
    return noun in reviewed.KINDS_OF or is_person(noun)


def locations(evidence: Evidence) -> Iterator[Suggestion]:
    """Between "is a nurse in Leeds" and "is in Leeds"."""
    for wording in evidence.wordings.values():
        frame, phrase = wording.frame, wording.frame.pieces[-2:]
        if frame.verb != "be" or len(frame.pieces) < 4 or frame.pieces[0].role != "article":
            continue
        noun, short = frame.pieces[-3], frame._replace(pieces=phrase)
        placed = phrase[0].key in _WHERE and phrase[1].role == "setting" and noun.role == "noun"
        if placed and _is_such_anywhere(noun.key) and (other := evidence.find(short)):
            text = f"“{wording.english}” implies “{other.english}”"
            rule = closed(Implies(wording.atom, other.of(*short.terms)))
            yield Suggestion(Grade.GUESS, "wording", text, rule)


def _denied(frame: Frame, place: int) -> Omission | None:
    piece = frame.pieces[place]
    end = _phrase_end(frame.pieces, place) if piece.role == "preposition" else place + 1
    words = {each.key for each in frame.pieces[place:end]}
    named = {getattr(each.term, "name", "") for each in frame.pieces[place:end]}
    if frame.verb == "be" or piece.role == "degree" or lexicon.MAKE_BELIEVE & (words | named):
        return None
    if piece.role == "preposition":
        fits = piece.key in _SETTINGS | _COMPANIONS | {"of", "around"} and end > place + 1
        fits = (
            fits
            and frame.pieces[place + 1].role != "verb"
            and (place > 0 or piece.key in _SETTINGS)
        )
    else:
        fits = piece.key in separable.MANNER or piece.key in reviewed.INTENSIFIERS
    return Omission(range(place, end), _DENIED) if fits else None


def _phrase_end(pieces: tuple[Chunk, ...], start: int) -> int:
    for place in range(start + 2, len(pieces)):
        if pieces[place].role in ("preposition", "adverb") and pieces[place].key != "of":
            return place
    return len(pieces)


def qualities(evidence: Evidence) -> Iterator[Suggestion]:
    """Between "is a dented kettle" and "is dented"."""
    for wording in evidence.wordings.values():
        frame = wording.frame
        modifiers = [*takewhile(lambda piece: piece.role in _MODIFIERS, frame.pieces[1:])]
        if frame.verb != "be" or frame.modals or not modifiers or not frame.subject:
            continue
        start, head = frame.pieces[0], frame.pieces[len(modifiers) + 1]
        said = []
        for count, piece in enumerate(modifiers, 1):
            quality = evidence.plain("be", piece.key, tense=frame.tense)
            if (
                (piece.key in reviewed.UNDOING and not separable.is_unsettling(piece.key, ""))
                or (piece.role == "degree" and piece.key not in reviewed.INTENSIFIERS)
                or _ranks(piece)
                or start.role != "article"
            ):
                break
            said.append(quality if _describes(piece, head.key) else None)
            if not (quality and said[-1]):
                continue
            alone = all(each.role != "compound" for each in modifiers[count:])
            if alone and piece.key not in reviewed.RELATIVE:
                text = f"whatever {wording.english} {quality.english}"
                rule = closed(Implies(wording.atom, quality.of(frame.subject)))
                yield Suggestion(
                    Grade.ENTAILED if _is_plain(piece.key, head.key) else Grade.GUESS,
                    "wording",
                    text,
                    rule,
                )
            rest = evidence.find(frame._replace(pieces=(start, *frame.pieces[count + 1 :])))
            if rest and all(said):
                given = [each for each in said if each]
                english = " and ".join(each.english for each in (*given, rest))
                parts = And((*(each.of(frame.subject) for each in given), rest.of(*frame.terms)))
                rule = closed(Implies(parts, wording.atom))
                yield Suggestion(
                    Grade.GUESS, "wording", f"whatever {english} {wording.english}", rule
                )


def _describes(modifier: Chunk, head: str) -> bool:
    """Before a doer, most adjectives say how it is done: a heavy smoker need not be heavy."""
    if f"{modifier.key}:{head}" in separable.IDIOMS or modifier.key in ("certain", "good", "bad"):
        return False
    if is_nationality(modifier.shown) and modifier.shown.istitle():
        return head not in reviewed.OF_A_LANGUAGE
    if not lexicon.is_doer(head) or modifier.key.endswith("ed"):
        return True
    return separable.is_intersective(modifier.key, head)
