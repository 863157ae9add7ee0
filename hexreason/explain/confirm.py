"""Confirming a derivation from its written form alone. It shares nothing with the search."""

from collections.abc import Iterator, Sequence

from hexreason.explain.explanation import Block, Inference
from hexreason.explain.problem import Deadline, Problem
from hexreason.logic.formula import Const, Exists, ForAll, Formula, Implies, Var
from hexreason.logic.prover import entails
from hexreason.logic.walk import constants, fresh_variable, substitute, variable_names


class Malformed(Exception):
    """The steps break a rule of natural deduction, whatever their formulas say."""


def first_fault(problem: Problem, steps: Sequence[Inference], deadline: Deadline) -> str | None:
    """Why the steps are not shown to prove the goal, or None if they are.

    Z3 must derive each step from exactly what it cites. A step may cite only what is still in
    force, and a new name must be new and must not outlive the supposition that it came under.
    """
    try:
        for number, cited, claim in obligations(problem, steps):
            if not entails(cited, claim, logic=problem.logic, timeout=deadline.remaining):
                return f"step {number} is not shown to follow from what it cites"
    except Malformed as fault:
        return str(fault)
    return None


def obligations(
    problem: Problem, steps: Sequence[Inference]
) -> Iterator[tuple[int, list[Formula], Formula]]:
    """For each step but a supposition: its number, what it cites, and what must follow."""
    if not steps or steps[-1].formula != problem.goal or steps[-1].suppositions:
        raise Malformed("the last step is not the goal")
    reader = _Reader(problem, steps)
    for number, step in enumerate(steps, 1):
        try:
            obligation = reader.obligation(number, step)
        except Malformed as fault:
            raise Malformed(f"step {number} {fault}") from None
        if obligation:
            yield number, *obligation


class _Reader:
    def __init__(self, problem: Problem, steps: Sequence[Inference]) -> None:
        self._problem, self._steps = problem, steps
        self._old = {name for f in (*problem.given, problem.goal) for name in constants(f)}
        self._new: dict[str, Inference] = {}

    def obligation(self, number: int, step: Inference) -> tuple[list[Formula], Formula] | None:
        """What the prover must confirm: nothing for a supposition."""
        before = self._steps[number - 2].suppositions if number > 1 else ()
        outer = step.suppositions[:-1] if step.supposes else step.suppositions
        if step.number != number or before[: len(outer)] != outer:
            raise Malformed("is out of place")
        if step.supposes and step.suppositions[-1:] != (number,):
            raise Malformed("supposes something without marking it")
        self._check_names(step)
        if step.supposes:
            return None
        try:
            cited = [self._problem.premises[place] for place in step.premises]
            cited += [self._problem.assumptions[place] for place in step.assumptions]
        except KeyError:
            raise Malformed("cites a premise or assumption that the answer does not use") from None
        for earlier in (self._earlier(cited_number, step) for cited_number in step.steps):
            if not _in_force(earlier, step):
                raise Malformed(f"cites step {earlier.number}, whose supposition is closed")
            cited.append(earlier.formula)
        cited += [self._lesson(block, step) for block in step.blocks]
        return cited, _bound(Exists, step.introduces, step.formula)

    def _check_names(self, step: Inference) -> None:
        for name in step.introduces:
            if name in self._old or name in self._new:
                raise Malformed(f"brings in {name}, which is not a new name")
            self._new[name] = step
        for name in set(constants(step.formula)) - self._old:
            if name not in self._new or not _in_force(self._new[name], step):
                raise Malformed(f"uses {name}, which names nothing there")

    def _earlier(self, number: int, step: Inference) -> Inference:
        if not 0 < number < step.number:
            raise Malformed(f"cites step {number}, which does not come before it")
        return self._steps[number - 1]

    def _lesson(self, block: Block, step: Inference) -> Formula:
        """What a closed supposition shows: for anything that it took, if this then that."""
        first, last = self._earlier(block.first, step), self._earlier(block.last, step)
        inside = (*step.suppositions, first.number)
        if not first.supposes or first.suppositions != inside or last.suppositions != inside:
            raise Malformed(f"cannot close steps {block.first}-{block.last}")
        for name in set(constants(last.formula)) - self._old - set(first.introduces):
            if not _in_force(self._new[name], step):
                raise Malformed(f"takes the witness {name} out of its supposition")
        return _bound(ForAll, first.introduces, Implies(first.formula, last.formula))


def _in_force(earlier: Inference, step: Inference) -> bool:
    return step.suppositions[: len(earlier.suppositions)] == earlier.suppositions


def _bound(quantifier: type[ForAll | Exists], names: Sequence[str], formula: Formula) -> Formula:
    for name in names:
        variable = fresh_variable(variable_names(formula))
        formula = quantifier(variable, substitute(formula, {Const(name): Var(variable)}))
    return formula
