"""What the rules for noun phrases build."""

from dataclasses import replace
from typing import Any

from hexreason.english.grammar.verb_actions import misfit
from hexreason.english.lexicon import QUANTIFIED, TIMES
from hexreason.english.phrases import (
    Adverbial,
    Clause,
    Conditional,
    Described,
    Determined,
    Gap,
    Gapped,
    Is,
    Joined,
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
    said,
    words_in,
)
from hexreason.english.separable import is_intersective

PERSON = Noun(Word("person", "person", "SOMEONE"))
THING = Noun(Word("thing", "thing", "SOMEONE"))
ANYONE = Determined("every", PERSON)
THEY, YOU = Pronoun(said("they")), Pronoun(said("you"))
_POINTERS = {"this": "the", "that": "the", "another": "a"}


def modified(modifier: Any, noun: Noun) -> Noun:
    return replace(noun, before=(modifier, *noun.before))


def restricted(noun: Any, after: Parts | None) -> Any:
    if not after:
        return noun
    if isinstance(noun, Joined):
        return replace(noun, parts=tuple(restricted(part, after) for part in noun.parts))
    return replace(noun, after=(*noun.after, *after))


def someone(word: Word, adjective: Any = None, after: Parts | None = None) -> Determined:
    determiner, noun = QUANTIFIED[word.lemma]
    head = word._replace(lemma=noun)
    return Determined(determiner, Noun(head, (adjective,) if adjective else (), None, after or ()))


def determined(determiner: Any, noun: Any) -> Any:
    """`determiner` is its name, or the owner. "A cat or dog" is "a cat or a dog"."""
    if isinstance(noun, Joined) and determiner != "every":
        noun = _sharing_adjective(noun)
        return replace(noun, parts=tuple(determined(determiner, part) for part in noun.parts))
    if determiner in _POINTERS:
        return Determined(_POINTERS[determiner], noun, determiner)
    return Determined(determiner, noun) if isinstance(determiner, str) else Owned(determiner, noun)


def _sharing_adjective(group: Joined) -> Joined:
    """ "A former actor and singer" may be no singer now."""
    first, *others = group.parts
    word = first.before[0] if isinstance(first, Noun) and first.before else None
    if not isinstance(word, Word) or word.tag not in ("ADJ", "VERB_en") or not word.text.islower():
        return group
    if is_intersective(word.text, ""):
        return group
    return replace(group, parts=(first, *(n if n.before else modified(word, n) for n in others)))


def belongs(noun: Noun, of: Any) -> Noun:
    return replace(noun, of=of)


def bare(noun: Noun) -> Determined:
    return Determined("bare", noun)


def belonging(owner: Any, noun: Any) -> Any:
    """The class of "Tom's friends". "Our guests" are just the guests."""
    if isinstance(noun, Joined):
        return replace(noun, parts=tuple(belonging(owner, part) for part in noun.parts))
    ours = isinstance(owner, Pronoun) and owner.word.lemma == "our"
    return noun if ours else replace(noun, of=owner)


def other_than(exception: Any) -> Noted:
    if isinstance(exception, Joined) and exception.connective == "and":
        exception = Joined("or", exception.parts, "both")
    return Noted("nothing is concluded about what is excepted", Negated(Is(exception)))


def excepting(sentence: Any, exception: Any) -> Any:
    """Narrow the class of a sentence's subject, or else of an object."""
    if isinstance(sentence, Conditional):
        return replace(sentence, main=excepting(sentence.main, exception))
    if not isinstance(sentence, Clause):
        raise misfit(exception)
    subject = sentence.subject
    noun = subject.noun if isinstance(subject, Determined) else None
    # "Everyone eats everything except nuts" and "Shops open daily except Sundays" limit the end.
    later = any(
        getattr(item, "determiner", "") in ("every", "any") for item in inside(sentence.predicate)
    )
    timed = any(word.lemma.removesuffix("s") in TIMES for word in words_in(exception))
    if noun is not None and not (later or timed):
        single = isinstance(noun, Noun) and noun.head.tag == "NOUN_s"
        if not (single and subject.determiner in ("the", "bare")):
            return Clause(narrowed(subject, other_than(exception)), sentence.predicate)
    return Clause(subject, _except_object(sentence.predicate, exception))


def _except_object(predicate: Any, exception: Any) -> Any:
    if hasattr(predicate, "body"):
        return replace(predicate, body=_except_object(predicate.body, exception))
    parts = predicate.parts if isinstance(predicate, Verb) else ()
    if len(parts) >= 2 and isinstance(parts[-2], Word) and parts[-2].lemma in ("every", "each"):
        parts = (*parts[:-2], said("on"), Determined("every", Noun(parts[-1])))
    for place, part in enumerate(parts):
        if isinstance(part, Determined) and part.determiner in ("every", "no", "any", "bare"):
            fewer = narrowed(part, other_than(exception))
            return replace(predicate, parts=(*parts[:place], fewer, *parts[place + 1 :]))
    raise misfit(exception)


def in_place(words: Parts, clause: Any) -> Any:
    """ "the town where Ann lives" is "the town that Ann lives in"."""
    if not isinstance(clause, Clause):
        raise misfit(clause)
    return Gapped(Clause(clause.subject, Adverbial((*words, Gap()), clause.predicate)))


def described(who: Any, remark: Any) -> Any:
    """Two names with a comma between are one, as "Paris, Texas" is, and never each other."""
    if isinstance(who, Name) and isinstance(getattr(remark, "what", None), Name):
        *first, last = who.words
        return Name((*first, last._replace(text=f"{last.text},"), *remark.what.words))
    return Described(who, remark)


def named(name: Name, kind: Any) -> Described:
    return Described(name, Is(Determined("a", kind)), presupposed=True)


def owning(owner: Any, nouns: Parts | None) -> Any:
    for noun in nouns or ():
        owner = Owned(owner, noun)
    return owner


def narrowed(phrase: Any, relative: Any) -> Any:
    if isinstance(phrase, Joined):
        return replace(phrase, parts=tuple(narrowed(part, relative) for part in phrase.parts))
    return replace(phrase, noun=restricted(phrase.noun, (relative,)))
