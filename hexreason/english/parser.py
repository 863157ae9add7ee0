"""A sentence to its phrases."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from hexreason.english import lexicon
from hexreason.english.chart import Derivation, Form, Grammar, TooComplex
from hexreason.english.dictionary import WORDS_CACHED, lemmas, stem, usual_tag
from hexreason.english.grammar import (
    amounts,
    clauses,
    conditions,
    coordination,
    dates,
    determiners,
    duties,
    noun_phrases,
    nouns,
    order,
    predicates,
    values,
    verbs,
)
from hexreason.english.phrases import Word
from hexreason.english.tagger import VERBAL, Costs, entry, narrowed
from hexreason.english.tokens import Token, Unreadable, tokenize

RULES: list[Form] = [
    *conditions.RULES,
    *clauses.RULES,
    *duties.RULES,
    *verbs.RULES,
    *predicates.RULES,
    *nouns.RULES,
    *determiners.RULES,
    *noun_phrases.RULES,
    *amounts.RULES,
    *dates.RULES,
    *order.RULES,
    *values.RULES,
    *coordination.RULES,
]
MAX_WORDS = 250
_STRAINED = 14
"""A reading that costs this much more than its length explains may hide a slip of agreement."""
_STUTTERS = ("a", "an", "the", "is", "are", "of")
"""Words that are typed twice only by mistake."""
_PERSONS = lexicon.PEOPLE | lexicon.ANYONE
_SPLIT = "Split it into shorter sentences."


class Parse(NamedTuple):
    phrase: Any
    tokens: list[Token]
    derivation: Derivation
    classes: dict[int, str]
    """The word class that was chosen for each token that an action was given."""
    question: bool


@cache
def grammar() -> Grammar:
    return Grammar(RULES)


@lru_cache(maxsize=4096)
def _derive(start: str, costs: tuple[Costs, ...]) -> tuple[Derivation | None, int]:
    """Sentences whose words have the same classes have the same derivation."""
    return grammar().parse(start, costs)


@lru_cache(maxsize=WORDS_CACHED)
def _costs(text: str, kind: str, first: bool, evidence: str, lenient: bool) -> Costs:
    costs = entry(text, kind, first, evidence, lenient).costs
    low = text.lower()
    if kind != "quoted" and low in grammar().words:
        return (*costs, (low, 3 * (not first and text != low and not text.isupper())))
    return costs


def _standing(tokens: list[Token], place: int) -> str:
    before = tokens[place - 1].text if place else ""
    if before in ("not", "never") and tokens[place].text in lexicon.EMPHATIC:
        return "after not"
    if tokens[place].text.endswith("ing") and stem(before) in _PERSONS:
        return "after a person"
    if before in ("has", "have", "had"):
        return "after have"
    return "after a modal" if before in lexicon.MODALS or before == "not" else ""


def _attempts(tokens: list[Token], evidence: Mapping[int, str]) -> Iterator[tuple[Costs, ...]]:
    """The classes that each token may have: first the likely ones, then all, then with slips."""

    def allowed(lenient: bool) -> list[Costs]:
        costs: list[Costs] = []
        for place, token in enumerate(tokens):
            named = bool(costs) and ("NAME", 0) in costs[-1] and token.text.endswith("s")
            hint = evidence.get(place, "after a name" if named else _standing(tokens, place))
            costs.append(_costs(token.text, token.kind, place == 0, hint, lenient))
        return costs

    every = allowed(False)
    if not evidence:
        likely = narrowed([token.text.lower() for token in tokens], every)
        if likely != every:
            yield tuple(likely)
    yield tuple(every)
    *others, last = allowed(True)
    yield (*others, (*last, ("LAST", 0)))


def parse(sentence: str, statement: bool, evidence: Mapping[int, str]) -> Parse:
    """`evidence` says, for some tokens, how the rest of the problem uses them."""
    tokens = tokenize(sentence)
    tokens = [
        token
        for token, before in zip(tokens, [None, *tokens], strict=False)
        if not (before and before.text == token.text and token.text in _STUTTERS)
    ]
    asked = bool(tokens) and tokens[-1].text == "?"
    while tokens and tokens[-1].text == "?":
        tokens.pop()
    if not tokens:
        raise Unreadable("there are no words here", 0, "Write a sentence.")
    if len(tokens) > MAX_WORDS:
        raise Unreadable(f"this sentence has over {MAX_WORDS} words", tokens[MAX_WORDS].at, _SPLIT)
    if asked and not statement:
        raise Unreadable(
            "a question cannot be a premise", 0, "State it, or ask it as the statement."
        )
    opener = tokens[0].text.lower()
    inverted = opener in lexicon.AUXILIARIES or opener in lexicon.MODALS
    starts = ["Asked", "Text"] if statement and (inverted or asked) else ["Text"]
    best: tuple[int, Derivation, str] | None = None
    reached = 0
    for costs in _attempts(tokens, evidence):
        for start in starts:
            try:
                derivation, score = _derive(start, costs)
            except TooComplex:
                if best is None:
                    raise Unreadable("this sentence is too involved", 0, _SPLIT) from None
                break
            if derivation is None:
                reached = max(reached, score)
            elif best is None or score < best[0]:
                best = (score, derivation, start)
        if best is not None and best[0] < _STRAINED + len(tokens) // 2:
            break
    if best is None:
        raise _stopped(tokens, reached, sentence)
    classes: dict[int, str] = {}
    phrase = _build(best[1], tokens, classes)
    return Parse(phrase, tokens, best[1], classes, best[2] == "Asked")


def _build(derivation: Derivation, tokens: list[Token], classes: dict[int, str]) -> Any:
    values = []
    for argument in derivation.arguments:
        if isinstance(argument, Derivation):
            values.append(_build(argument, tokens, classes))
        elif argument is None:
            values.append(None)
        else:
            place, tag = argument
            token, classes[place] = tokens[place], tag
            lemma = _lemma(token.text, token.kind, tag)
            values.append(Word(token.text, lemma, tag, place, token.value))
    return derivation.rule.action(*values)


@lru_cache(maxsize=WORDS_CACHED)
def _lemma(text: str, kind: str, tag: str) -> str:
    found, low = entry(text, kind, False, "", False), text.lower()
    if tag.startswith(VERBAL):
        return low if tag.endswith("base") and low in ("found", "saw", "fell") else found.verb
    return found.noun if tag in ("NOUN_p", "NOUN_s") else low


def _stopped(tokens: list[Token], reached: int, sentence: str) -> Unreadable:
    words = [token.text.lower() for token in tokens]
    if reached >= len(tokens):
        hint = "Give each clause a subject and a verb."
        if words[0] in ("if", "when", "unless", "whenever"):
            hint = "Say what follows: “If …, then …”."
        return Unreadable(
            "the sentence ends before it is complete", len(sentence.rstrip(" .")), hint
        )
    token, word = tokens[reached], words[reached]
    if token.kind == "mark" and word != ",":
        hint = "Write it in words, or give the whole sentence as a formula."
    elif word in lexicon.CONNECTIVES:
        hint = "Split the sentence here, or repeat the subject and verb."
    elif word.isalpha() and not lemmas(word) and not usual_tag(word):
        hint = "Check the spelling, and start a name with a capital letter."
    else:
        hint = "Say it more plainly: a subject, a verb, and what follows the verb."
    return Unreadable(f"reading stopped at “{token.text}”", token.at, hint)
