"""Links between two wordings that share their words."""

from collections.abc import Iterator

from hexreason.assumptions.english.evidence import Evidence, Link, Property
from hexreason.english import lexicon
from hexreason.english.dictionary import is_adverb, lemmas
from hexreason.logic.walk import constants

Words = tuple[str, ...]
KEPT = (
    lexicon.HEDGES
    | lexicon.PRIVATIVE
    | lexicon.CONNECTIVES
    | {"non", "few", "little", "less", "without", "partly", "partially", "half", "un", "anti"}
    | {"falsely", "wrongly", "formerly", "previously", "as", "like", "than", "whether", "that"}
)
"""A wording with one of these says nothing about the wording without it."""
_JUDGED = frozenset({"considered", "deemed", "classed", "classified", "regarded", "counted"})
_PAST = frozenset({"last", "yesterday", "ago", "until", "once"})
_MAX_RIVALS = 8


def _is_modifier(word: str) -> bool:
    known = lemmas(word)
    return word not in lexicon.CLOSED and word != "_" and known.keys() != {"adv"}


def shortenings(words: Words) -> Iterator[Words]:
    """Each way to say less: without an adverb, a closing phrase, or a modifier of a noun."""
    for index in range(1, len(words)):
        word, before, after = words[index], words[:index], words[index + 1 :]
        if word in KEPT or before[-1] in KEPT:
            continue
        if is_adverb(word):
            yield (*before, *after)
        elif word in lexicon.PREPOSITIONS or word in lexicon.SMALL_CLASSES["WHICH"]:
            complete = before != ("be",) and before[-1] not in lexicon.EVALUATIVE
            # "Fails to pay" does not say "fails".
            complete = complete and not (word == "to" and after and "verb" in lemmas(after[0]))
            if after and complete and KEPT.isdisjoint(after):
                yield before
        elif word == "of" and after and words[index - 1] not in lexicon.QUANTITIES:
            yield before
        elif index + 1 == len(words):
            transitive = index == 1 and words[0] not in ("be", "have", *lexicon.LINKING)
            if transitive and word not in lexicon.PARTICLES:
                yield before
        elif _is_modifier(word) and after[0] not in lexicon.CLOSED and not is_adverb(after[0]):
            yield (*before, *after)
    if words[0] != "be" and words[1:3] == ("lot", "of"):
        yield (words[0], *words[3:])
    sized = words[0] == "be" and len(words) == 3 and words[1] in lexicon.RELATIVE
    if sized and words[1] not in lexicon.EVALUATIVE and not words[2].endswith(lexicon.AGENTS):
        yield words[:2]


def shorter_forms(evidence: Evidence, long: Property) -> Iterator[Property]:
    """The problem's wordings that say part of what this one says."""
    level = [long.words]
    timed = long.words[0] == "be" or ("timed",) in evidence.facts
    for _ in range(3 if len(long.words) <= 12 else 1):
        level = list(dict.fromkeys(words for longer in level for words in shortenings(longer)))
        for words in level:
            if timed and not _PAST.isdisjoint({*long.words} - {*words}):
                continue
            for short in evidence.worded(words, long.modals):
                named = set(constants(short.formula)) <= set(constants(long.formula))
                if short.arity <= long.arity and short.specific <= long.specific and named:
                    yield short


def entailments(evidence: Evidence) -> Iterator[Link]:
    """A wording implies one that says less."""
    for long in evidence.uses:
        for short in shorter_forms(evidence, long):
            if "not" not in long.modals and short.formula not in getattr(long.formula, "parts", ()):
                yield evidence.implying("wording", long, short)
        for other in list(evidence.worded(long.words, long.modals))[:_MAX_RIVALS]:
            if other.formula != long.formula and other.arity == long.arity and not other.specific:
                yield evidence.implying("wording", long, other)
        for other in _rewordings(evidence, long):
            if other.arity == long.arity:
                yield evidence.implying("wording", long, other)
                yield evidence.implying("wording", other, long)


def _rewordings(evidence: Evidence, found: Property) -> Iterator[Property]:
    words = found.words
    options: list[Words] = []
    if len(words) > 2 and words[0] == "be" and words[1] in _JUDGED:
        rest = words[2:]
        options.append(
            ("be", *(w for i, w in enumerate(rest) if i > 1 or w not in ("as", "to", "be")))
        )
    if words[:2] == ("count", "as"):
        options.append(("be", *words[2:]))
    if "of" in words[2:-1]:
        # "a member of the club" is "a club member".
        index = words.index("of", 2)
        options.append((*words[: index - 1], *words[index + 1 :], words[index - 1]))
    if len(words) > 2 and words[1] in lexicon.PARTICLES:
        options.append((words[0], *words[2:], words[1]))
    if len(words) > 2 and words[0] == "be" and is_adverb(words[1]):
        options.append(("be", *words[2:], words[1]))
    if len(words) > 2 and is_adverb(words[1]):
        options.append((words[0], *words[2:], words[1]))
    if words[0] in ("possess", "hold") and len(words) > 1:
        options.append(("have", *words[1:]))
    if words[:2] in (("be", "located"), ("be", "situated")):
        options.append(("be", *words[2:]))
    if words[:2] == ("help", "to"):
        options.append(("help", *words[2:]))
    if words[0] == "receive" and len(words) > 1:
        options.append(("get", *words[1:]))
    for index in range(2, len(words)):
        # "pre-teen" and "preteen".
        options.append((*words[: index - 1], words[index - 1] + words[index], *words[index + 1 :]))
    for option in options:
        yield from evidence.worded(option, found.modals)


def _bare(evidence: Evidence, found: Property) -> Iterator[Property]:
    """The same wording with no modal verb."""
    options = [found.words]
    if found.words[0] == "become":
        options.append(("be", *found.words[1:]))
    for words in options:
        yield from (other for other in evidence.worded(words, ()) if other.arity == found.arity)


def futures(evidence: Evidence) -> Iterator[Link]:
    """ "Will win" and "wins", and "becomes" and "is", differ only in time."""
    for found in evidence.uses:
        if found.modals in (("will",), ("would",)) or (
            not found.modals and found.words[0] == "become"
        ):
            for plain in _bare(evidence, found):
                if plain.words != found.words or found.modals:
                    yield evidence.implying("modal", found, plain)
                    yield evidence.implying("modal", plain, found)
        elif found.modals == ("could",):
            for other in evidence.worded(found.words, ("can",)):
                yield evidence.implying("modal", found, other)
                yield evidence.implying("modal", other, found)


def abilities(evidence: Evidence) -> Iterator[Link]:
    """Whoever wins can win. And "then she can win", in a rule, may be a way to say "she wins"."""
    for found, uses in evidence.uses.items():
        if found.modals == ("can",):
            future = (p for p in evidence.worded(found.words, ("will",)) if p.arity == found.arity)
            for plain in (*_bare(evidence, found), *future):
                yield evidence.implying("modal", plain, found)
                if "result" in uses.roles:
                    yield evidence.implying("modal", found, plain)
