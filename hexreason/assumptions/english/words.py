"""Links between different words: opposites, derivations and a few synonyms."""

from collections.abc import Iterator

from hexreason.assumptions.english import reviewed
from hexreason.assumptions.english.evidence import Evidence, Phrasing, Suggestion, closed
from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas, usual_tag, verb_forms
from hexreason.logic.formula import Iff, Implies, Not
from hexreason.records.assumption import Grade

_OPPOSITES = {other: one for one, other in (*reviewed.COMPLEMENTS, *reviewed.CONTRARIES)}
_COMPLEMENTS = {other for _, other in reviewed.COMPLEMENTS}
_SYNONYMS = dict(reviewed.SYNONYMS)
_TWO_MEANINGS = lexicon.word_set("""
    patient kind minor major safe fine light novel orange mean present fair general content firm
    plain sound key cold chief model subject flat round square second official private business""")


def _reworded(evidence: Evidence, wording: Phrasing, *words: str) -> Phrasing | None:
    frame = wording.frame
    return evidence.wordings.get((frame.modals, frame.tense, (frame.signature[2][0], *words)))


def _is_adjective(word: str) -> bool:
    return "adj" in lemmas(word) or usual_tag(word) in ("JJ", "VBN", "VBD")


def opposites(evidence: Evidence) -> Iterator[Suggestion]:
    """What is unhappy is not happy. Only for some words does the reverse hold too."""
    for (modals, _, (_, verb, *rest)), wording in evidence.wordings.items():
        word = rest[0] if rest and verb == "be" and not modals else ""
        plain = _OPPOSITES.get(word) or word.removeprefix("un")
        other = plain != word and _reworded(evidence, wording, "be", plain, *rest[1:])
        if not other or not _is_adjective(plain) or word in ("uneasy", "uncanny", "untold"):
            continue
        denied = Not(other.of(*wording.frame.terms))
        listed = word in _OPPOSITES
        if listed or len(rest) == 1 or rest[1] in ("of", "to", "for", "with"):
            text = f"“{wording.english}” denies “{other.english}”"
            grade = Grade.ENTAILED if listed else Grade.GUESS
            yield Suggestion(grade, "opposite", text, closed(Implies(wording.atom, denied)))
        if word in _COMPLEMENTS or (not listed and word.endswith(("able", "ed", "paid"))):
            text = f"“{wording.english}” holds wherever “{other.english}” does not"
            yield Suggestion(Grade.GUESS, "opposite", text, closed(Implies(denied, wording.atom)))


def rewordings(evidence: Evidence) -> Iterator[Suggestion]:
    for (_, _, (_, *words)), wording in evidence.wordings.items():
        for grade, why, option in _options(words, wording):
            other = _reworded(evidence, wording, *option)
            if other and other.name != wording.name:
                same = closed(Iff(wording.atom, other.of(*wording.frame.terms)))
                text = f"“{wording.english}” means “{other.english}”{why and f' ({why})'}"
                yield Suggestion(grade, "wording", text, same)


def _options(words: list[str], wording: Phrasing) -> Iterator[tuple[Grade, str, list[str]]]:
    verb, *rest = words
    if verb in _SYNONYMS and rest and not any(p.role == "verb" for p in wording.frame.pieces):
        yield Grade.ENTAILED, "", [_SYNONYMS[verb], *rest]
    if not rest:
        return
    if verb == "be" and rest[0] in ("located", "situated"):
        yield Grade.ENTAILED, "", [verb, *rest[1:]]
    if verb == "be" and rest[0] == "inside":
        yield Grade.GUESS, "both say where", [verb, "in", *rest[1:]]
    if verb == "be" and rest[0] == "with" and rest[1:2] != ["_"] and wording.frame.pieces[1:]:
        yield Grade.GUESS, "as in “a room with a view”", ["have", *rest[1:]]
    if rest[0] == "some" and wording.frame.pieces[0].shown == "":
        yield Grade.GUESS, "only the article differs", [verb, *rest[1:]]
    if verb == "help" and rest[0] == "to":
        yield Grade.ENTAILED, "", [verb, *rest[1:]]
    roles = [piece.role for piece in wording.frame.pieces]
    if len(rest) > 1 and roles[0] == "adverb" and {"verb", "word"}.isdisjoint(roles):
        yield Grade.ENTAILED, "", [verb, *rest[1:], rest[0]]
    if "result" in wording.roles and (
        (verb == "be" and rest[0] in reviewed.JUDGING) or verb == "count"
    ):
        said = [word for word in rest[verb == "be" :] if word not in ("as", "to", "be")]
        yield Grade.GUESS, "a rule that says so makes it so", ["be", *said]
    if len(rest) == 3 and rest[1] == "of" and "_" not in rest:
        yield Grade.GUESS, "the nouns are the same", [verb, rest[2].removesuffix("/n"), rest[0]]
    noun = rest[-1].removesuffix("/n")
    if verb == "be" and rest == [noun] and noun not in _TWO_MEANINGS:
        yield Grade.GUESS, "the word is the same", [verb, f"{noun}/n"]
    mass = wording.frame.pieces[0].shown == "" and wording.frame.pieces[-1].shown.lower() == noun
    if verb == "have" and len(rest) <= 2 and mass and lemmas(noun) and noun not in _TWO_MEANINGS:
        for ending, suffix in reviewed.DERIVATIONS:
            adjective = noun.removesuffix(ending) + suffix
            if noun.endswith(ending) and len(adjective) > 4 and _is_adjective(adjective):
                adverb = [f"{word}ly" for word in rest[:-1]]
                why = f"the dictionary has “{adjective}” beside “{noun}”"
                yield Grade.GUESS, why, ["be", *adverb, adjective]
                yield Grade.GUESS, why, ["be", adjective, *adverb]
    doers = {verb, verb.removesuffix("e") + "er", verb.removesuffix("e") + "or"}
    link = ["of"] * (roles[0] != "preposition")
    for doer in doers if verb not in ("be", "have") else ():
        if doer != verb or (not link and "noun" in lemmas(doer)):
            yield Grade.GUESS, f"“{doer}” names who does so", ["be", f"{doer}/n", *link, *rest]
    if len(rest) == 1 and roles[-1] == "noun":
        for doer in sorted(doers - {verb}):
            yield Grade.GUESS, f"“{doer}” names who does so", ["be", noun, f"{doer}/n"]
    if verb in reviewed.TO_OR_ING and rest[0] == "to" and roles[1:2] == ["verb"]:
        for doing in verb_forms(rest[1])[2]:
            yield Grade.GUESS, "the verb takes either form", [verb, doing, *rest[2:]]
    if link and _is_adjective(adjective := f"{verb}ful"):
        yield Grade.GUESS, f"the dictionary has “{adjective}”", ["be", adjective, *link, *rest]
    if verb == "have" and len(rest) == 2 and "adjective" in roles:
        ending = "d" if noun.endswith("e") else "ed"
        for joined in (f"{rest[0]}-{noun}{ending}", f"{rest[0]}-{noun}{noun[-1]}ed"):
            yield Grade.GUESS, "as in “blue-eyed”", ["be", joined]
