"""A proof set out as numbered steps in English."""

from collections.abc import Iterator, Sequence

from hexreason.english.paraphrase import Paraphraser, as_sentence
from hexreason.explain.confirm import first_fault
from hexreason.explain.explanation import Block, Inference, Rule
from hexreason.explain.facts import Deduced
from hexreason.explain.problem import Deadline, Problem
from hexreason.explain.search import search
from hexreason.explain.wording import letters, listed, numbered
from hexreason.logic.domain import Bearing, bearing
from hexreason.logic.formula import FALSE, TRUE, Const, Term
from hexreason.logic.walk import constants, substitute

_RULE_NAMES: dict[Rule, str] = {
    "restatement": "",
    "instance": "as an instance",
    "elimination": "the only alternative left",
    "exclusion": "not both",
    "equivalence": "both or neither",
    "combination": "",
    "example": "by example",
    "witness": "",
    "contradiction": "",
    "cases": "by cases",
    "reductio": "by contradiction",
    "conditional proof": "",
    "generalisation": "by generalisation",
    "prover": "in one step by the prover",
}


def derive(problem: Problem, words: Paraphraser, deadline: Deadline) -> tuple[Inference, ...]:
    """Small steps if they can be found and confirmed, or else one large step, or else nothing."""
    premises = {Deduced(formula): place for place, formula in problem.premises.items()}
    assumptions = {Deduced(formula): place for place, formula in problem.assumptions.items()}
    given = (*premises, *assumptions)
    found = search(problem, given, deadline.share(0.4))
    if found and found.formula != problem.goal:
        found = Deduced(problem.goal, "combination", (found,))
    for last, share in _attempts(problem, found, given):
        if last is not None:
            steps = _StepWriter(problem, premises, assumptions, words).write(last)
            if first_fault(problem, steps, deadline.share(share)) is None:
                return steps
    return ()


def _attempts(
    problem: Problem, found: Deduced | None, given: tuple[Deduced, ...]
) -> Iterator[tuple[Deduced | None, float]]:
    """Last steps to try, each with its share of the time left."""
    yield found, 0.6
    # A quantifier may have been applied to a number that only another premise makes an individual.
    if found and (adding := [node for node in given if Bearing.ADDS in bearing(node.formula)]):
        waiting, seen = [found], {found}
        for node in waiting:
            waiting += (fresh := set(_cited(node)) - seen)
            seen |= fresh
            ranging = (bearing(each.formula) for each in (node, *node.grounds))
            if node.rule and any(Bearing.COUNTS in each for each in ranging):
                node.grounds = tuple(dict.fromkeys((*node.grounds, *adding)))
        yield found, 0.6
    yield Deduced(problem.goal, "prover", given), 1.0


class _StepWriter:
    def __init__(
        self,
        problem: Problem,
        premises: dict[Deduced, int],
        assumptions: dict[Deduced, int],
        words: Paraphraser,
    ) -> None:
        self._premises, self._assumptions, self._words = premises, assumptions, words
        taken = {name for formula in (*problem.given, problem.goal) for name in constants(formula)}
        self._letters = letters(taken)
        self._renamed: dict[Term, Term] = {}
        self._numbers: dict[Deduced, int] = {}
        self._steps: list[Inference] = []

    def write(self, last: Deduced) -> tuple[Inference, ...]:
        self._write_up_to(last, ())
        return tuple(self._steps)

    def _write_up_to(self, last: Deduced, scope: tuple[Deduced, ...]) -> None:
        """Grounds before conclusions. A loop, since a chain may be thousands of steps long."""
        stack = [(last, self._needs(last, scope))]
        while stack:
            node, needs = stack[-1]
            if node.rule is None or node in self._numbers:
                stack.pop()
            elif (need := next(needs, None)) is not None:
                stack.append((need, self._needs(need, scope)))
            else:
                self._add(node, scope, [self._block(*block, scope) for block in node.blocks])

    def _needs(self, node: Deduced, scope: tuple[Deduced, ...]) -> Iterator[Deduced]:
        """What comes before a step and its cases: all that rests on none of their suppositions."""
        yield from (*node.namers, *node.grounds)
        for block in node.blocks:
            inside, seen = list(block), set(block)
            while inside:
                if (inner := inside.pop()).rests_on <= set(scope):
                    yield inner
                    continue
                unseen = [cited for cited in _cited(inner) if cited not in seen]
                seen.update(unseen)
                inside += unseen

    def _block(self, first: Deduced, last: Deduced, scope: tuple[Deduced, ...]) -> Block:
        inner = (*scope, first)
        self._add(first, inner, [])
        if last.rule is None or (last in self._numbers and last is not first):
            last = Deduced(last.formula, "restatement", (last,))
        self._write_up_to(last, inner)
        return Block(first=self._numbers[first], last=self._numbers[last])

    def _add(self, node: Deduced, scope: tuple[Deduced, ...], blocks: Sequence[Block]) -> None:
        self._numbers[node] = len(self._steps) + 1
        names = [next(self._letters) for _ in node.introduces]
        self._renamed.update(zip(map(Const, node.introduces), map(Const, names), strict=True))
        assert node.rule is not None
        step = Inference(
            number=self._numbers[node],
            text="",
            reason="",
            formula=substitute(node.formula, self._renamed) if self._renamed else node.formula,
            rule=node.rule,
            premises=_places(node, self._premises),
            assumptions=_places(node, self._assumptions),
            steps=_places(node, self._numbers),
            blocks=tuple(blocks),
            suppositions=tuple(self._numbers[supposition] for supposition in scope),
            introduces=tuple(names),
        )
        worded = {"text": _text(step, self._words), "reason": _reason(step)}
        self._steps.append(step.model_copy(update=worded))


def _cited(node: Deduced) -> tuple[Deduced, ...]:
    return (*node.namers, *node.grounds, *(end for block in node.blocks for end in block))


def _places(node: Deduced, places: dict[Deduced, int]) -> tuple[int, ...]:
    return tuple(sorted(places[ground] for ground in node.grounds if ground in places))


def _text(step: Inference, words: Paraphraser) -> str:
    clause, names = words.clause(step.formula), listed(step.introduces)
    if step.formula == FALSE:
        return "Every case is impossible." if step.rule == "cases" else "That is a contradiction."
    if step.introduces and step.formula == TRUE:
        return f"Take any {names}."
    if step.introduces:
        amount = "any" if step.supposes else "some"
        return as_sentence(f"take {amount} {names} such that {clause}")
    if step.supposes:
        return as_sentence(f"{'case:' if step.rule == 'case' else 'suppose that'} {clause}")
    if step.rule == "cases":
        return as_sentence(
            f"{'either way' if len(step.blocks) == 2 else 'in every case'}, {clause}"
        )
    return as_sentence(f"so {clause}" if step.blocks else clause)


def _reason(step: Inference) -> str:
    if step.supposes:
        return ""
    spans = [f"{b.first}-{b.last}" if b.last > b.first else b.first for b in step.blocks]
    cited: dict[str, Sequence[object]] = {
        "premise": [place + 1 for place in step.premises],
        "assumption": [place + 1 for place in step.assumptions],
        "step": [*step.steps, *spans],
    }
    sources = [numbered(noun, numbers) for noun, numbers in cited.items() if numbers]
    if len(cited["step"]) == 1 and "-" in sources[-1]:
        sources[-1] = sources[-1].replace("step", "steps")
    rule = _RULE_NAMES.get(step.rule, step.rule)
    return ", ".join(filter(None, [*sources, rule])) or "logic alone"
