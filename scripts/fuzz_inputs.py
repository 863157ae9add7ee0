"""Inputs for fuzz.py: text from small grammars, often mutated afterwards."""

import json
import re
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from hexreason.limits import MAX_SENTENCE_CHARS

Grammar = Mapping[str, str]
"""Alternatives are joined by " | ", and the first of each leads soonest to an end."""

FORMULAS: Grammar = {
    "F": "<A> | <A> | (<F> <OP> <F>) | <F> <OP> <F> | <NOT><F> | <Q> <V> (<F>) | <Q> <V>. <F>"
    " | ∀<V>, <V> <F> | [<F>] | <WORD>(<F>, <F>)",
    "A": "<P>(<T>) | <P>(<T>, <T>) | <P> | <T> <REL> <T> | <P>() | ⊤ | $false",
    "T": "<C> | <V> | <V> | <C> | <P>(<T>) | 18 | -2.50 | 0.0000001 | 007 | -0",
    "P": 'Cat | Likes | is_red | all | Café | Well-known | Has fur | "a b" | x | Over3.5 | v',
    "C": 'tom | Ann | a | "x" | "and" | "\\n" | o\'neil | new york | 2nd | 東京 | exists | $5',
    "V": "x | y | z | x1 | tom",
    "OP": "∧ | ∨ | → | ↔ | ⊕ | & | || | -> | <-> | and | or | v | \\land | \\rightarrow | AND",
    "NOT": "¬ | ~ | - | ! | not  | \\neg ",
    "Q": "∀ | ∃ | all | exists | \\forall | ∃!",
    "REL": "= | ≠ | != | < | ≤ | >= | ∈",
    "WORD": "And | Or | Not | Implies | Xor | ForAll | Exists",
}
ENGLISH: Grammar = {
    "S": "<NP> <VP> | <NP> <VP> | <NP> <VP> | if <S>, then <S> | <S> <LINK> <S>"
    " | either <S> or <S> | either <S> or <S>, but not both | it is not true that <S>"
    " | there is a <N> | there are no <NS> | <PL> <VS> | <PL> <VS> | only <NS> <VS>",
    "LINK": "and | or | if | unless | only if | if and only if | but | whenever | because",
    "NP": "<NAME> | <NAME> | <DET> <N> | <DET> <N> | <PRO> | <ANY> who <VP> | <NP> or <NP>"
    " | neither <NP> nor <NP> | <NAME>'s <NOUN> | <NP>, <NP>, <AND> <NP> | <NAME>, who <VP>,",
    "PL": "<NS> | all <NS> | some <NS> | no <NS> | not all <NS> | at least <NUM> <NS>"
    " | <PL> <AND> <PL> | <NP> and <NP> | they",
    "N": "<NOUN> | <NOUN> | <ADJ> <N> | <N> that <VP> | <N> <PREP> <NP> | <N> that <NP> <VERB>s"
    " | <N> whose <NOUN> <VP> | <N> <AND> <N>",
    "NS": "<NOUN>s | <ADJ> <NS> | <NS> who <VS> | <NS> <PREP> <NP> | people",
    "VP": "is <ADJ> | is not <ADJ> | is a <N> | <VERB>s <NP> | does not <VERB> <NP> | sleeps"
    " | <VP> <AND> <VP> | <VP>, <VP>, <AND> <VP> | may <VERB> <NP> | is owned by <NP>"
    " | is <THAN> <NUM> <UNIT> | is taller than <NP> | <VERB>s <PL> <PREP> <NP> | is <NAME>"
    " | wants to <VERB> <NP> | has <THAN> <NUM> <NS> | says that <S> | <VERB>s itself",
    "VS": "are <ADJ> | are <NS> | <VERB> <NP> | cannot <VERB> <PL> | <VS> <AND> <VS>"
    " | <VERB> each other",
    "NAME": "Ann | Bob | Dr. Lee | Zoë | New York | the bald eagle | X | Room 101",
    "NOUN": "cat | farmer | student | wumpus | book | manager | thing | age",
    "ADJ": "red | kind | happy | old | full-time | non-toxic | unhappy",
    "VERB": "like | own | visit | need | help | see",
    "DET": "every | a | the | no | some | each | any | exactly one | another",
    "ANY": "everyone | someone | nobody | anyone | everything",
    "PRO": "it | he | she | someone | something",
    "PREP": "of | in | with | from | without | except",
    "AND": "and | or",
    "THAN": "over | at least | less than | exactly | between 2 and",
    "NUM": "3 | two | 18 | 1,000 | 2.5 | 0 | -4 | $50 | 10% | 99999999999999999999",
    "UNIT": "years old | kg | metres tall | months",
}
PROSE: Grammar = {
    "R": "<LINE> | <LINE>\n<R> | <think><R></think><R> | [THINK]<R> | <R>\n<END> | <END>",
    "LINE": "By premises 1, 2 and 3 it holds. | It is not <V>. | - step {1} | <V> or <V>?",
    "END": "Answer: <V> | **Final answer:** <V>. | \\boxed{<V>} | So the verdict is B) <V> | <V>",
    "V": "True | False | Unknown | uncertain | TRUE | maybe",
}
_ODD = [
    *"()[]{}\"'\\,.;:?!-$%_*#/<>= \n\t\r\0\x1b\u00a0\u200b\u0301\u202e\ud800ßİſK²½٣“”’…😀",
    *("<think>", "</think>", '{"', "```", "1e999", "9" * 5_000, "e.g.", "Answer:", "premise 1"),
]
_SYMBOL = re.compile(r"<([A-Z]+)>")


def expand(rng: Random, grammar: Grammar, symbol: str, size: int) -> str:
    """A derivation that makes about `size` free choices, and then takes the shortest way out."""
    left = size

    def derive(name: str, depth: int) -> str:
        nonlocal left
        options = grammar[name].split(" | ")
        branches = any(_SYMBOL.search(option) for option in options)
        left -= branches
        if branches and (left < 0 or depth > 80):
            options = options[:1]
        elif branches and size > 30 and rng.random() < 0.5:
            options = [option for option in options if f"<{name}>" in option] or options
        return _SYMBOL.sub(lambda found: derive(found[1], depth + 1), rng.choice(options))

    return derive(symbol, 0)


def mutate(rng: Random, text: str, longest: int) -> str:
    """Half the time, with stretches cut, moved, repeated at length or made odd."""
    for _ in range(rng.choice((0, 0, 0, 1, 2, 5))):
        pieces = re.findall(r"\w+\s?|\W", text) if rng.random() < 0.7 else list(text)
        start = rng.randint(0, len(pieces))
        stop = start + rng.randint(1, 4)
        before, part, after = map("".join, (pieces[:start], pieces[start:stop], pieces[stop:]))
        odd = rng.choice(_ODD)
        many = rng.choice((2, 2, 3, 10, 59, 61, 130, longest // max(len(part), 1)))
        text = rng.choice(
            (
                before + after,
                before,
                part + before + after,
                before + part.upper() + after,
                before + part * many + after,
                before + odd + part + after,
                before + odd + after,
                before + (odd * many)[:longest] + part + after,
            )
        )[:longest]
    return text


def formula_text(rng: Random) -> str:
    text = expand(rng, FORMULAS, "F", rng.choice((2, 4, 8, 8, 15, 30, 200)))
    if rng.random() < 0.5:
        text = f"∀x ∃y ∀z ∃x1 ({text})"
    return mutate(rng, text, rng.choice((1, 1, 1, 10)) * MAX_SENTENCE_CHARS)


def english_problem(rng: Random) -> list[str]:
    """Premises, and then a statement."""
    sizes = rng.choices((3, 6, 12, 25, 60, 200, 900), (20, 20, 12, 6, 3, 1, 1), k=rng.randint(1, 6))
    texts = [expand(rng, ENGLISH, "S", size)[: MAX_SENTENCE_CHARS - 1] for size in sizes]
    return [mutate(rng, f"{text[0].upper()}{text[1:]}.", MAX_SENTENCE_CHARS) for text in texts]


def reply_text(rng: Random) -> str:
    parts = [
        expand(rng, PROSE, "R", rng.choice((1, 4, 20)))
        if rng.random() < 0.4
        else rng.choice(("{}", "{}", "```json\n{}\n```")).format(json.dumps(_reply_object(rng)))
        for _ in range(rng.choice((1, 1, 2, 3)))
    ]
    return mutate(rng, "\n".join(parts), 200_000)


def _reply_object(rng: Random) -> Any:
    def formula() -> str:
        return mutate(rng, expand(rng, FORMULAS, "F", 3), 500)

    def prose() -> str:
        return expand(rng, PROSE, "R", 2)

    verdict = expand(rng, PROSE, "V", 1)
    entry = mutate(rng, "Likes(x, y): x likes {y}.", 50_000)
    analysis = {
        "formula": rng.choice(("∀x (Cat(x) → Purrs(x))", "Purrs(tom)", formula())),
        "subject": "cats",
        "trait": "purr",
        "subject_formula": rng.choice(("Cat(x)", formula())),
        "trait_formula": rng.choice(("Purrs(x)", "¬Purrs(x)", formula())),
        "anchor": rng.choice("AEIOUYZ"),
        "positions": [{"position": letter, "english": "Cats purr."} for letter in "AEIOUY"],
    }
    shapes: Sequence[dict[str, Any]] = (
        {"steps": [{"premises": [1, 9], "text": prose()}], "verdict": verdict},
        {"reasoning": prose(), rng.choice(("answer", "label", "final_answer")): verdict},
        {"vocabulary": [entry], "formulas": [{"sentence": 1, "formula": formula()}]},
        {"plans": [{"position": "A", "goal": prose(), "path": [prose()]}]},
        analysis,
    )
    return _spoilt(rng, rng.choice(shapes))


def _spoilt(rng: Random, value: Any) -> Any:
    """Now and then with a part of the wrong type."""
    if rng.random() < 0.02:
        return rng.choice((None, True, -1, 10**40, float("nan"), "", [], {}, [value], {"a": value}))
    if isinstance(value, dict):
        return {key: _spoilt(rng, each) for key, each in value.items()}
    return [_spoilt(rng, each) for each in value] if isinstance(value, list) else value
