"""A rulebook as a reviewer needs it: each rule in English, beside the lines that it came from."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from hexreason.english.paraphrase import Paraphraser
from hexreason.logic.formula import TRUE, And, ForAll, Formula, Implies, for_all
from hexreason.logic.printer import show
from hexreason.rulebooks.compiler import matched
from hexreason.rulebooks.disagreements import Disagreement, disagreements
from hexreason.rulebooks.policy import Passage, read_policy
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook

Source = tuple[tuple[int, str], ...]
"""Lines of the policy, with their numbers."""


class ReviewedRule(NamedTuple):
    number: int
    rule: PolicyRule
    under: tuple[str, ...]
    source: Source
    """Empty if the sentence is not in the policy."""
    says: list[str]
    requires: list[str]
    remarks: list[tuple[str, str]]


class Uncovered(NamedTuple):
    """Text on which no answer rests."""

    where: str
    text: str
    kind: str
    reason: str
    number: int | None = None


class DisputedCase(NamedTuple):
    number: int
    sentence: str
    facts: list[str]
    statement: str
    verdicts: tuple[str, str]
    second: str


@dataclass(frozen=True)
class Review:
    book: Rulebook
    rules: list[ReviewedRule]
    uncovered: list[Uncovered]
    cases: list[DisputedCase]
    compared: str
    """How far the second translation could be compared with the first."""

    @classmethod
    def of(cls, book: Rulebook, policy: str | None, markdown: bool, timeout: float) -> Self:
        passages = read_policy(policy, markdown=markdown).passages if policy else ()
        found = matched(passages, Rulebook(book.rules))
        sources = {id(rule): passages[place] for place, rule in found.items()}
        lines, words = (policy or "").split("\n"), Paraphraser(book.wordings, book.name_wordings)
        rules, uncovered = [], []
        for number, rule in enumerate(book.rules, 1):
            passage, sentence = sources.get(id(rule)), rule.sentence
            where = f"rule {number}, line {passage.lines[0]}" if passage else f"rule {number}"
            if sentence.formula is None:
                reason = sentence.problem or ""
                uncovered.append(Uncovered(where, sentence.text, "not read", reason, number))
            elif sentence.formula == TRUE and not rule.duty:
                reason = rule.aside or "its formula is ⊤"
                uncovered.append(Uncovered(where, sentence.text, "set aside", reason, number))
            else:
                rules.append(_reviewed(number, rule, passage, lines, words))
        uncovered += [
            Uncovered(
                f"line {passage.lines[0]}", passage.text, "not compiled", "it is new or reworded"
            )
            for place, passage in enumerate(passages)
            if place not in found
        ]
        disputed, undecided = disagreements(book, timeout)
        cases = [_disputed(each, book, words) for each in disputed]
        return cls(book, rules, uncovered, cases, _compared(book, undecided))


def _reviewed(
    number: int, rule: PolicyRule, passage: Passage | None, lines: list[str], words: Paraphraser
) -> ReviewedRule:
    sentence = rule.sentence
    first, last = passage.lines if passage else (1, 0)
    remarks = [("includes", text) for text in rule.includes]
    remarks += [("assumes", guess.text) for guess in sentence.assumptions]
    remarks += [("or means", words.sentence(reading)) for reading in sentence.readings]
    remarks += [("note", note) for note in sentence.notes]
    remarks += [("note", "corrected by you")] if rule.corrected else []
    return ReviewedRule(
        number,
        rule,
        passage.under if passage else rule.under,
        tuple(line for line in enumerate(lines[first - 1 : last], first) if line[1].strip()),
        _paraphrase(sentence.formula, words),
        _paraphrase(rule.duty, words),
        remarks,
    )


def _paraphrase(formula: Formula | None, words: Paraphraser) -> list[str]:
    """A sentence for each thing that the formula says."""
    variables, body = list[str](), formula or TRUE
    while isinstance(body, ForAll):
        variables, body = [*variables, body.var], body.body
    match body:
        case Implies(scope, And(parts)) if any(isinstance(part, Implies) for part in parts):
            body = And(tuple(Implies(scope, part) for part in parts))
    if isinstance(body, And):
        return [
            said for part in body.parts for said in _paraphrase(for_all(variables, part), words)
        ]
    return [] if body == TRUE else [words.sentence(for_all(variables, body))]


def _disputed(case: Disagreement, book: Rulebook, words: Paraphraser) -> DisputedCase:
    rule = book.rules[case.place]
    second = rule.second[case.of_duty] if rule.second else None
    facts = [*map(words.sentence, case.facts), *["Every duty is obeyed."] * case.of_duty]
    statement = words.sentence(case.statement)
    return DisputedCase(
        case.place + 1, rule.sentence.text, facts, statement, case.verdicts, show(second or TRUE)
    )


def _compared(book: Rulebook, undecided: list[int]) -> str:
    if not (twice := sum(rule.second is not None for rule in book.rules)):
        return "There is no second translation; a model draws one when it compiles."
    said = f"{twice} of {len(book.rules)} rules were translated twice."
    numbers = ", ".join(str(place + 1) for place in undecided)
    return f"{said} These differ, or may, but no case was found: {numbers}." if numbers else said
