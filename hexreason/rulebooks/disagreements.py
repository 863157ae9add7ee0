"""Cases on which a rulebook and its second, independent translation give different answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hexreason.english.paraphrase import Paraphraser
from hexreason.explain.problem import Deadline
from hexreason.explain.worlds import scenario
from hexreason.logic.formula import (
    TRUE,
    Const,
    Formula,
    Implies,
    Term,
    Var,
    conjoin,
)
from hexreason.logic.links import nearest_first, symbols
from hexreason.logic.prover import decide, entails
from hexreason.logic.verdict import Status
from hexreason.logic.walk import substitute
from hexreason.rulebooks.dependencies import Conclusion, conclusions
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook


@dataclass(frozen=True, slots=True)
class Disagreement:
    place: int
    """The rule whose two translations differ."""
    facts: tuple[Formula, ...]
    statement: Formula
    verdicts: tuple[str, str]
    """The rulebook's, and the second translation's."""
    of_duty: bool
    """Whether the question is what holds if every duty is obeyed."""


def disagreements(book: Rulebook, timeout: float) -> tuple[list[Disagreement], list[int]]:
    """A case for each rule that differs in effect, and the rules that could not be compared.

    Whole translations are compared, since one may say under a sentence what the other says under
    the next.
    """
    versions = [[_version(rule, second) for rule in book.rules] for second in (False, True)]
    types = book.formulas[len(book.rules) :]
    found: dict[object, Disagreement] = {}
    undecided = []
    for part in (0, 1):
        theories = [[*(f for pair in own for f in pair[: part + 1]), *types] for own in versions]
        for place, pairs in enumerate(zip(*versions, strict=True)):
            if pairs[0][part] != pairs[1][part] and not any(
                d.place == place for d in found.values()
            ):
                search = _Comparison(theories, [pair[part] for pair in pairs], Deadline(timeout))
                if case := next(search.cases(), None):
                    found.setdefault(case[:2], Disagreement(place, *case, bool(part)))
                elif search.unfinished:
                    undecided.append(place)
    return sorted(found.values(), key=lambda each: each.place), sorted(set(undecided))


def _version(rule: PolicyRule, second: bool) -> tuple[Formula, Formula]:
    formula, duty = (second and rule.second) or (rule.sentence.formula, rule.duty)
    return formula or TRUE, duty or TRUE


class _Comparison:
    def __init__(
        self, theories: Sequence[Sequence[Formula]], formulas: Sequence[Formula], deadline: Deadline
    ) -> None:
        self._formulas, self._deadline = formulas, deadline
        self._theories = [[own[p] for p in nearest_first(own, formulas)] for own in theories]
        self.unfinished = False

    def cases(self) -> Iterator[tuple[tuple[Formula, ...], Formula, tuple[str, str]]]:
        """Where one translation concludes something, and the other allows that it fails."""
        for formula, other in zip(self._formulas, reversed(self._theories), strict=True):
            for condition, result in map(_instance, conclusions(formula)):
                claim = Implies(condition, result)
                follows = entails(other, claim, timeout=self._deadline.remaining)
                if follows:
                    continue
                for facts in self._situations(other, condition, result):
                    first, second = (self._verdict(own, facts, result) for own in self._theories)
                    if first != second and Status.UNDECIDED not in (first, second):
                        yield facts, result, (first, second)
                self.unfinished = True

    def _situations(
        self, theory: Sequence[Formula], condition: Formula, result: Formula
    ) -> Iterator[tuple[Formula, ...]]:
        """Particular values for what the two formulas speak of, or else the bare condition."""
        world = scenario(theory, Implies(condition, result), False, Paraphraser(), self._deadline)
        spoken = {name for formula in self._formulas for name in symbols(formula)}
        results = (each.result for formula in self._formulas for each in conclusions(formula))
        outcome = {name for each in results for name in symbols(each)} - set(symbols(condition))
        facts = (fact.formula for fact in world.facts) if world else ()
        yield tuple(f for f in facts if {*symbols(f)} <= spoken - outcome)
        yield (condition,) if condition != TRUE else ()

    def _verdict(self, theory: Sequence[Formula], facts: Sequence[Formula], goal: Formula) -> str:
        decision = decide([*theory, *facts], goal, timeout=self._deadline.remaining)
        settled = decision.status in (Status.PROVED, Status.OPEN)
        return str(decision.verdict if settled else decision.status)


def _instance(conclusion: Conclusion) -> tuple[Formula, Formula]:
    """Its condition and its result, about the things A, B and so on."""
    things: dict[Term, Term] = {
        Var(name): Const(chr(ord("A") + place % 26))
        for place, name in enumerate(conclusion.variables)
    }
    return substitute(conjoin(conclusion.conditions), things), substitute(conclusion.result, things)
