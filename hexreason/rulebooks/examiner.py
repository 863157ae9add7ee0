"""Putting a question before the prover with the rules that matter, and with the declarations."""

import time
from collections.abc import Sequence

from hexreason.assumptions.declarations import denial_of, in_force
from hexreason.assumptions.examine import examine
from hexreason.assumptions.names import distinctions
from hexreason.explain.problem import OutOfTime
from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.logic.forced import forced_value, sought
from hexreason.logic.formula import Atom, Formula, Not, Var, negate
from hexreason.logic.relevance import Relevance
from hexreason.logic.verdict import Status, Verdict
from hexreason.logic.walk import predicates
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.finding import Finding
from hexreason.records.translation import Translation
from hexreason.rulebooks.closure import Closure, Unclosable
from hexreason.rulebooks.dependencies import derived
from hexreason.rulebooks.islands import Islands
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.symbols import contains
from hexreason.rulebooks.values import with_value


class RuleExaminer:
    def __init__(self, book: Rulebook, config: Config) -> None:
        self._book, self._config = book, config
        self._relevance = Relevance(book.formulas, config.logic)
        typed = book.terms and config.logic == "classical"
        self._islands = Islands(book.formulas) if typed else None
        self._denied = [Not(Atom(name, (Var("x"),) * arity)) for name, arity in book.closed]
        self._derived = derived(book.formulas) & book.closed if book.closed else set()

    def examine(
        self,
        translation: Translation,
        seconds: float,
        assumed: Sequence[Assumption] = (),
        possible: Sequence[Assumption] = (),
    ) -> Finding:
        """`translation` holds the book's sentences, of which it may change some, and then facts.

        Nothing is taken as false that a `possible` assumption would prove.
        """
        started = time.monotonic()
        if (statement := translation.statement.formula) is None:
            return examine(translation, self._config)
        rules = self._book.sentences
        pairs = enumerate(zip(rules, translation.premises, strict=False))
        changed = [place for place, (rule, given) in pairs if given is not rule and given != rule]
        own = [*changed, *self._book.unread, *range(len(rules), len(translation.premises))]
        facts = [translation.premises[place].formula for place in own]
        facts += [assumption.formula for assumption in (*assumed, *possible)]
        hexagon = hexagon_of(statement)
        goals = [statement, negate(statement)]
        if not hexagon.collapsed:
            inhabited = hexagon.triple.inhabited
            facts.append(inhabited)
            goals += [Not(inhabited), *map(hexagon.formula, Position)]
        given = [*filter(None, facts), *self._denied]
        relevant: Sequence[int] = self._relevance.rules_for(given, goals)
        if self._islands:
            relevant = self._islands.within_reach(relevant, [*given, *goals])
        places = sorted({*relevant, *own})
        premises = tuple(translation.premises[place] for place in places)
        part = translation.model_copy(update={"premises": premises})

        finding = self._declared(part, statement, started + seconds, assumed, possible)
        used = tuple(places[place] for place in finding.used)
        seconds = time.monotonic() - started
        if finding.translation is not part:  # its statement has the value that was found
            translation = finding.translation.model_copy(update={"premises": translation.premises})
        return finding.model_copy(
            update={"translation": translation, "used": used, "seconds": seconds}
        )

    def _declared(
        self,
        part: Translation,
        statement: Formula,
        deadline: float,
        assumed: Sequence[Assumption],
        possible: Sequence[Assumption],
    ) -> Finding:
        def attempt(further: Sequence[Assumption]) -> Finding:
            declared = [*further]
            if self._book.distinct_names:
                about = [*stated, *_formulas([*assumed, *further]), statement]
                declared += distinctions(about, part.names)
            found = self._examined(part, [*assumed, *declared], deadline)
            if found.status is Status.OPEN and declared:
                return found.model_copy(update={"assumptions": in_force(declared)})
            return found

        stated = [sentence.formula for sentence in part.premises if sentence.formula is not None]
        literal = attempt(())
        if not self._book.closed or literal.status not in (Status.OPEN, Status.INCOMPLETE):
            return literal
        premises = [*stated, *_formulas([*literal.assumptions, *assumed, *possible])]
        closure = Closure(
            premises, statement, self._book.closed, self._config.logic, deadline - time.monotonic()
        )
        try:
            self._refuse_doubtful(part)
            if not (denials := closure.denials(self._derived)):
                return literal
            closed = attempt([denial_of(denial.atom, denial.formula, part) for denial in denials])
            if closed.status is Status.INCONSISTENT:
                raise Unclosable("that would contradict the names being distinct")
            settled = closed.translation.statement.formula or statement
            goal = settled if closed.verdict is Verdict.TRUE else negate(settled)
            given = [*(denial.formula for denial in denials), *_formulas(closed.assumptions)]
            if closed.verdict.decisive and not closure.proves_forwards(given, goal):
                raise Unclosable("here that would only guess why a rule does not apply")
        except OutOfTime:
            note = "Time ran out while finding what is false unless stated."
            return literal.model_copy(update={"status": Status.UNDECIDED, "notes": (note,)})
        except Unclosable as reason:
            note = f"Nothing was taken as false for want of being stated: {reason}."
            return literal.model_copy(update={"notes": (*literal.notes, note)})
        return closed

    def _examined(
        self, part: Translation, assumed: Sequence[Assumption], deadline: float
    ) -> Finding:
        if term := sought(part.statement.formula):
            given = [*filter(None, (s.formula for s in part.premises)), *_formulas(assumed)]
            seconds = (deadline - time.monotonic()) / 2
            forced = forced_value(given, term, logic=self._config.logic, timeout=seconds)
            if forced.status is Status.UNDECIDED:
                return Finding.unknown(part, forced.status, "Time ran out on finding the value.")
            part = with_value(part, forced.value) if forced.value else part
        return examine(part, self._config, assumed, deadline - time.monotonic())

    def _refuse_doubtful(self, part: Translation) -> None:
        if part.unread:
            raise Unclosable("a sentence that was not read may state it")
        index = self._book.symbols
        for formula in filter(None, (sentence.formula for sentence in part.sentences)):
            for term in index.unknown([formula]):
                others = sorted(self._book.closed - set(predicates(formula)))
                within = [name for name, _ in others if contains(term.name, name)]
                if meant := [*map(str, index.twins(term)), *within]:
                    raise Unclosable(f"{term} may be meant as {meant[0]}")


def _formulas(assumptions: Sequence[Assumption]) -> list[Formula]:
    return [assumption.formula for assumption in assumptions if assumption.formula is not None]
