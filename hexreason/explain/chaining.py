"""Drawing every conclusion that needs no supposition, one small step at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from hexreason.explain.explanation import Rule
from hexreason.explain.facts import Deduced, Facts, Grounds, canonical, leaves, opened
from hexreason.logic.domain import is_numeric
from hexreason.logic.formula import (
    FALSE,
    TRUE,
    And,
    Arithmetic,
    Atom,
    Compare,
    Const,
    Equal,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Listed,
    Not,
    Or,
    Term,
    Whole,
    Xor,
    listing,
    negate,
)
from hexreason.logic.negation import inward
from hexreason.logic.prover import prover
from hexreason.logic.verdict import Logic
from hexreason.logic.walk import constants, subformulas, substitute, terms

_RELATIONS = (Equal, Compare, Whole)
_WITNESS_ROUNDS = 4
_MOST_THINGS_FOR_A_WITNESS = 60


@dataclass(slots=True)
class Chain:
    """The facts under some suppositions, and the rules that are still waiting to fire."""

    facts: Facts
    fresh: Iterator[str]
    named_by: dict[str, Deduced] = field(default_factory=dict)
    """The step that brought in each new name."""
    waiting: dict[Formula, Deduced] = field(default_factory=dict)
    """Conditionals and alternatives that the facts do not yet decide."""
    universals: dict[ForAll, Deduced] = field(default_factory=dict)
    existentials: dict[Exists, Deduced] = field(default_factory=dict)
    watchers: dict[Formula, tuple[Formula, ...]] = field(default_factory=dict)
    agenda: deque[Formula] = field(default_factory=deque)
    contradiction: Deduced | None = None
    instantiated: dict[ForAll, int] = field(default_factory=dict)
    witness_rounds: int = 0

    def branch(self) -> Chain:
        facts = replace(self.facts, known=dict(self.facts.known), things=dict(self.facts.things))
        return replace(
            self,
            facts=facts,
            waiting=dict(self.waiting),
            universals=dict(self.universals),
            existentials=dict(self.existentials),
            watchers=dict(self.watchers),
            agenda=deque(self.agenda),
            instantiated=dict(self.instantiated),
            witness_rounds=0,
        )

    def infer(
        self,
        formula: Formula,
        rule: Rule,
        grounds: Grounds = (),
        blocks: Sequence[tuple[Deduced, Deduced]] = (),
    ) -> Deduced:
        """A step, which is not yet learnt."""
        namers = [self.named_by[name] for name in constants(formula) if name in self.named_by]
        rests_on = frozenset[Deduced]().union(
            *(node.rests_on for node in (*grounds, *namers)),
            *((last.rests_on | first.rests_on) - {first} for first, last in blocks),
        )
        cited = tuple(dict.fromkeys(grounds))
        return Deduced(formula, rule, cited, tuple(blocks), namers=tuple(namers), rests_on=rests_on)

    def introduce(self, node: Deduced, names: Sequence[str]) -> None:
        node.introduces = tuple(names)
        self.named_by.update(dict.fromkeys(names, node))
        self.facts.things.update(dict.fromkeys(map(Const, names)))

    def learn(self, formula: Formula, node: Deduced) -> None:
        """Take in a formula that `node` says, with its parts."""
        known = self.facts.known
        if formula in known or self.contradiction:
            return
        if denial := known.get(negate(formula)):
            self._contradict((node, denial))
            return
        known[formula] = node
        self.agenda.extend(
            self.watchers.get(formula.body if isinstance(formula, Not) else formula, ())
        )
        match plain := inward(formula):
            case And(parts):
                for part in parts:
                    self.learn(part, node)
            case ForAll():
                self.universals[plain] = known[canonical(plain)] = node
            case Exists():
                self.existentials[plain] = known[canonical(plain)] = node
            case Or() | Xor() | Implies() | Iff():
                self.waiting[plain] = node
                self.agenda.append(plain)
                for leaf in leaves(plain):
                    self.watchers[leaf] = (*self.watchers.get(leaf, ()), plain)
            case _ if plain != formula:
                self.learn(plain, node)
            case _:
                self.facts.mention(plain)
                value = self.facts.value_of_parts(plain)
                if value and not value[0]:
                    self._contradict((node, *value[1]))

    def run(self, goal: Formula) -> None:
        """Chain until the goal is plain to see, the facts conflict, or nothing is left to draw."""
        while not self.contradiction and not self.shows(goal):
            before = len(self.facts.known)
            forwards, backwards = partial(self._fire_all, False), partial(self._fire_all, True)
            for attempt in (forwards, self._instantiate, self._calculate, backwards, self._witness):
                attempt(goal)
                if self.contradiction or len(self.facts.known) > before:
                    break
            else:
                return

    def shows(self, goal: Formula) -> bool:
        value = self.facts.value(goal)
        return bool(value and value[0])

    def _contradict(self, grounds: Grounds) -> None:
        self.contradiction = self.contradiction or self.infer(FALSE, "contradiction", grounds)

    def _fire_all(self, tollens: bool, goal: Formula) -> None:
        """Modus tollens is the harder to follow, so a first round does without it."""
        self.agenda.extend(self.waiting)
        while self.agenda and not self.contradiction and goal not in self.facts.known:
            formula = self.agenda.popleft()
            step = self._consequence(formula) if formula in self.waiting else None
            if step and (tollens or step[1] != "modus tollens"):
                self._draw(self.waiting.pop(formula), *step)

    def _draw(self, source: Deduced, conclusion: Formula, rule: Rule, grounds: Grounds) -> None:
        if conclusion == FALSE:
            self._contradict((source, *grounds))
        elif not self.shows(conclusion):
            self.learn(conclusion, self.infer(conclusion, rule, (source, *grounds)))

    def _consequence(self, formula: Formula) -> tuple[Formula, Rule, Grounds] | None:
        """What a waiting formula now yields. `TRUE` if it has no more to give."""
        value, forward = self.facts.value, self.facts.forward
        match formula:
            case Implies(left, right):
                if (condition := value(left)) and condition[0]:
                    return right, "modus ponens", condition[1]
                result = value(right)
                if condition or (result and result[0]):
                    return TRUE, "restatement", ()
                if result and not forward:
                    return negate(left), "modus tollens", result[1]
            case Or(parts) if not forward:
                values = [value(part) for part in parts]
                if any(found and found[0] for found in values):
                    return TRUE, "restatement", ()
                left_open = [part for part, found in zip(parts, values, strict=True) if not found]
                if len(left_open) <= 1:
                    grounds = tuple(node for found in values if found for node in found[1])
                    return left_open[0] if left_open else FALSE, "elimination", grounds
            case Iff(left, right) | Xor(left, right):
                alike = isinstance(formula, Iff)
                for side, other in ((left, right), (right, left)):
                    if (found := value(side)) and (not forward or (alike and found[0])):
                        rule: Rule = "exclusion" if found[0] else "elimination"
                        conclusion = other if found[0] == alike else negate(other)
                        return conclusion, "equivalence" if alike else rule, found[1]
        return None

    def _instantiate(self, _goal: Formula) -> None:
        if self.universals and not self.facts.things:
            self._name(Exists("x", TRUE), ())
        for formula, node in list(self.universals.items()):
            several = isinstance(formula.body, ForAll)
            size = len(self.facts.things) + several * len(self.facts.known)
            if self.instantiated.get(formula) != size:
                self.instantiated[formula] = size
                for instance in self.facts.instances(formula):
                    self.learn(instance, node)

    def _witness(self, _goal: Formula) -> None:
        if self.witness_rounds >= _WITNESS_ROUNDS:
            return
        self.witness_rounds += bool(self.existentials)
        existentials, self.existentials = self.existentials, {}
        for formula, node in existentials.items():
            crowded = len(self.facts.things) >= _MOST_THINGS_FOR_A_WITNESS
            if not (crowded and self.witness_rounds > 1) and not self.facts.value_of_parts(formula):
                self._name(formula, (node,))

    def _name(self, formula: Exists, grounds: Grounds) -> None:
        variables, body = opened(formula)
        names = [next(self.fresh) for _ in variables]
        changes: dict[Term, Term] = dict(zip(variables, map(Const, names), strict=True))
        node = self.infer(substitute(body, changes), "witness", grounds)
        self.introduce(node, names)
        self.learn(node.formula, node)

    def _calculate(self, goal: Formula) -> None:
        """Ask the prover what the known amounts and identities make of the undecided atoms."""
        known = self.facts.known
        wanted = {leaf: None for formula in (goal, *self.waiting) for leaf in leaves(formula)}
        for formula in (goal, *self.waiting):
            for leaf in leaves(formula):
                if isinstance(leaf, (ForAll, Exists)) and _calculable(leaf):
                    wanted |= {part: None for i in self.facts.instances(leaf) for part in leaves(i)}
        literals = [f for f in known if isinstance(_bare(f), _RELATIONS) or listing(f)]
        identities = any(isinstance(formula, Equal) for formula in literals)
        identities |= any(isinstance(thing, Arithmetic) for thing in self.facts.things)
        kinds = (*_RELATIONS, Atom) if identities else _RELATIONS
        asked: list[Formula] = [
            leaf for leaf in wanted if isinstance(leaf, kinds) and not self.facts.value(leaf)
        ]
        if not literals and not asked:
            return
        if not self.facts.forward or identities:
            literals += [formula for formula in known if isinstance(_bare(formula), Atom)]
        if identities:
            asked += self._renamed_atoms(literals)
        goals = [FALSE, *asked, *map(Not, asked)]
        logic: Logic = "forward" if self.facts.forward else "classical"
        with prover(literals, goals, logic=logic, timeout=self.facts.deadline.remaining) as session:
            for candidate in goals:
                if self.contradiction or not session.proves(candidate):
                    continue
                used = [literals[place] for place in session.support(candidate).premises]
                grounds = tuple(known[formula] for formula in used)
                if candidate == FALSE:
                    self._contradict(grounds)
                else:
                    rule: Rule = "arithmetic" if _numeric([candidate, *used]) else "equality"
                    self.learn(candidate, self.infer(candidate, rule, grounds))

    def _renamed_atoms(self, literals: list[Formula]) -> list[Formula]:
        """Known atoms under the other names of their individuals."""
        pairs = [(f.left, f.right) for f in literals if isinstance(f, Equal)]
        pairs = [pair for pair in pairs if all(side in self.facts.things for side in pair)]
        atoms = [_bare(formula) for formula in literals if isinstance(_bare(formula), Atom)]
        swaps: list[dict[Term, Term]] = [{a: b} for p in pairs for a, b in (p, p[::-1])]
        renamed = dict.fromkeys(substitute(atom, swap) for atom in atoms for swap in swaps)
        shallow = [atom for atom in renamed if all(t in self.facts.things for t in terms(atom))]
        return [atom for atom in shallow if not self.facts.value(atom)]


def _bare(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else formula


def _calculable(formula: Formula) -> bool:
    return any(isinstance(part, _RELATIONS) for part in subformulas(formula))


def _numeric(formulas: Sequence[Formula]) -> bool:
    ordered = any(isinstance(_bare(formula), (Compare, Whole)) for formula in formulas)
    found = (term for formula in formulas for term in terms(formula))
    return ordered or any(is_numeric(term) and not isinstance(term, Listed) for term in found)
