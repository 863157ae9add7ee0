"""The one module that imports Z3. Text goes in, and plain Python values come out.

A Z3 context may be used by one thread at a time, and its objects must not be freed while it is
busy. So contexts are lent from a pool, and no Z3 object leaves this module.
"""

import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import product
from typing import Any

import z3
from z3 import z3core

from hexreason.cancellation import SECONDS_BETWEEN_CHECKS, stop_if_cancelled
from hexreason.logic.smt_writer import EPOCH, SORT, Symbol
from hexreason.logic.smtlib import Theory, domain_bound
from hexreason.logic.world import Ground, World

_UNWATCHED_SECONDS = 0.3
"""A longer check runs on a thread of its own, so that Ctrl-C, cancelling or time can end it."""
_GRACE_SECONDS = 0.5
_SMALL_WORLD_SHARE = 0.3
_THEORIES_PER_CONTEXT = 1_000
_MOST_ATOMS_IN_A_WORLD = 200_000


class _Context:
    def __init__(self) -> None:
        self.z3 = z3.Context()
        self.solver = z3.SimpleSolver(ctx=self.z3)
        # Z3 would otherwise take over SIGINT for the length of each check.
        self.solver.set(ctrl_c=False)
        self.guards: list[Any] = []
        self.places: dict[int, int] = {}
        self.milliseconds = 0
        self.theories = 0

    def reserve_guards(self, count: int) -> None:
        for place in range(len(self.guards), count):
            guard = z3.Bool(f"g{place}", self.z3)
            self.guards.append(guard)
            self.places[guard.ast.value] = place


_idle: list[_Context] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


class Engine:
    """Satisfiability checks on subsets of one theory's formulas."""

    def __init__(self, context: _Context, theory: Theory) -> None:
        self._context, self._theory = context, theory
        self._ref, self._solver = context.z3.ref(), context.solver.solver
        self.gave_up = False
        self._stuck = False
        self._size = 0
        self._bounds: dict[int, int] = {}
        self._add(theory.preamble, theory.formulas)

    def _add(self, preamble: str, formulas: Sequence[str]) -> None:
        places = range(self._size, self._size + len(formulas))
        guards = "".join([f"(declare-const g{place} Bool)" for place in places])
        guarded = "".join([f"(=> g{i} {text})" for i, text in zip(places, formulas, strict=True)])
        self._size += len(formulas)
        self._context.reserve_guards(self._size)
        ref, text = self._ref, f"{preamble}{guards}(assert (and true {guarded}))"
        parsed = z3core.Z3_parse_smtlib2_string(ref, text, 0, None, None, 0, None, None)
        z3core.Z3_ast_vector_inc_ref(ref, parsed)
        for place in range(z3core.Z3_ast_vector_size(ref, parsed)):
            z3core.Z3_solver_assert(ref, self._solver, z3core.Z3_ast_vector_get(ref, parsed, place))
        z3core.Z3_ast_vector_dec_ref(ref, parsed)

    def satisfiable(self, places: Sequence[int], seconds: float) -> bool | None:
        """Whether the formulas at these places can all be true, or None if Z3 could not tell.

        Given ∃ inside ∀, Z3 may invent individuals for ever though a small world exists. So a
        check that stalls spends the rest of its time looking among small worlds.
        """
        if self._theory.domain is not None:
            return self._within(places, seconds)
        result = self._within(places, seconds * (1 - _SMALL_WORLD_SHARE))
        if result is None and not self._stuck:
            bound = self._bound(spare=2 if seconds <= _UNWATCHED_SECONDS else 6)
            return self._within([*places, bound], seconds * _SMALL_WORLD_SHARE) or None
        return result

    def _bound(self, spare: int) -> int:
        """The place of a formula that allows this many individuals beyond those named."""
        if spare not in self._bounds:
            self._bounds[spare] = self._size
            declarations, formula = domain_bound(self._theory, spare)
            self._add(declarations, [formula])
        return self._bounds[spare]

    def _within(self, places: Sequence[int], seconds: float) -> bool | None:
        stop_if_cancelled()
        context = self._context
        milliseconds = min(int(seconds * 1000), 2**31)
        if milliseconds <= 0 or self._stuck:
            return None
        if milliseconds != context.milliseconds:
            z3core.Z3_update_param_value(self._ref, "timeout", str(milliseconds))
            context.milliseconds = milliseconds
        guards = context.guards
        assumed = (z3.Ast * len(places))(*[guards[place].ast for place in places])
        # Z3 may overrun its time while it multiplies very large numbers.
        brief = seconds <= _UNWATCHED_SECONDS and "nonlinear" not in self._theory.needs
        result = self._check(assumed) if brief else self._watch(assumed, seconds)
        self.gave_up |= result is None
        return result

    def _check(self, assumed: Any) -> bool | None:
        try:
            found = z3core.Z3_solver_check_assumptions(
                self._ref, self._solver, len(assumed), assumed
            )
        except z3.Z3Exception:  # out of memory, or interrupted
            return None
        return {z3.Z3_L_TRUE: True, z3.Z3_L_FALSE: False}.get(found)

    def _watch(self, assumed: Any, seconds: float) -> bool | None:
        results: list[bool | None] = []
        done = threading.Event()

        def check() -> None:
            results.append(self._check(assumed))
            done.set()

        threading.Thread(target=check, name="z3", daemon=True).start()
        end = time.monotonic() + seconds + _GRACE_SECONDS
        try:
            while not done.wait(SECONDS_BETWEEN_CHECKS) and time.monotonic() < end:
                stop_if_cancelled()
        finally:
            if not done.is_set():
                self._stuck = True
                z3core.Z3_solver_interrupt(self._ref, self._solver)
                done.wait(_GRACE_SECONDS)
        return None if self._stuck else results[0]

    def refutes(self, script: str, seconds: float) -> bool:
        """Check a script with quantifiers over numbers, which the usual solver seldom decides."""
        solver = z3.Tactic("qsat", self._context.z3).solver()
        solver.set(timeout=max(int(seconds * 1000), 1), ctrl_c=False)
        solver.from_string(script)
        try:
            return bool(solver.check() == z3.unsat)
        except z3.Z3Exception:
            return False

    def core(self) -> list[int]:
        """After an unsatisfiable check: places that are already unsatisfiable together."""
        ref, places = self._ref, self._context.places
        core = z3core.Z3_solver_get_unsat_core(ref, self._solver)
        z3core.Z3_ast_vector_inc_ref(ref, core)
        size = z3core.Z3_ast_vector_size(ref, core)
        found = [places[z3core.Z3_ast_vector_get(ref, core, i).value] for i in range(size)]
        z3core.Z3_ast_vector_dec_ref(ref, core)
        return sorted(found)

    def numbers(self) -> dict[Symbol, Fraction] | None:
        """After a satisfiable check: the amounts that take no argument, if all are rational."""
        model, context = self._context.solver.model(), self._context.z3
        try:
            return {
                symbol: _fraction(model.eval(z3.Real(symbol.spelling, context), True))
                for symbol in self._theory.symbols
                if symbol.kind in "mse" and not symbol.arity
            }
        except _Irrational:
            return None

    def world(self) -> World | None:
        """After a satisfiable check: the world that Z3 found, unless it cannot be listed."""
        try:
            return self._world()
        except _Irrational:
            return None

    def _world(self) -> World | None:
        context, theory = self._context.z3, self._theory
        model, sort = self._context.solver.model(), z3.DeclareSort(SORT, context)
        real = z3.RealSort(context)

        def value(term: Any) -> Any:
            return model.eval(term, model_completion=True)

        named = {s.name: value(z3.Const(s.spelling, sort)) for s in theory.symbols if s.kind == "c"}
        if theory.domain is None:
            others = list(model.get_universe(sort) or [value(z3.Const("w", sort))])
        else:
            claims = "".join(f"(assert (distinct {name}))" for name in theory.domain)
            parsed = z3.parse_smt2_string(theory.preamble + claims, ctx=context)
            others = [value(claim.arg(0)) for claim in list(parsed)[-len(theory.domain) :]]
        things = list({thing.get_id(): thing for thing in [*named.values(), *others]}.values())
        number = {thing.get_id(): place for place, thing in enumerate(things)}
        if sum(len(things) ** symbol.arity for symbol in theory.symbols) > _MOST_ATOMS_IN_A_WORLD:
            return None
        facts: set[Ground] = set()
        functions: dict[Ground, int] = {}
        amounts: dict[Ground, Fraction] = {}
        results = {"p": z3.BoolSort(context), "m": real, "f": sort}
        for symbol in (symbol for symbol in theory.symbols if symbol.kind in results):
            function = z3.Function(symbol.spelling, *[sort] * symbol.arity, results[symbol.kind])
            for args in product(range(len(things)), repeat=symbol.arity):
                found = value(function(*[things[place] for place in args]))
                if symbol.kind == "m":
                    amounts[symbol.name, args] = _fraction(found)
                elif symbol.kind == "f":
                    functions[symbol.name, args] = number.get(found.get_id(), 0)
                elif z3.is_true(found):
                    facts.add((symbol.name, args))
        values: dict[int, Fraction] = {}
        if theory.needs & {"value", "thing"}:
            worth, owner = z3.Function("value", sort, real), z3.Function("thing", real, sort)
            for place, thing in enumerate(things):
                if value(owner(worth(thing))).eq(thing):
                    values[place] = _fraction(value(worth(thing)))
        if (numbers := self.numbers()) is None:
            return None
        listed = {symbol.name: found for symbol, found in numbers.items() if symbol.kind == "s"}
        names = {name: number[thing.get_id()] for name, thing in named.items()}
        epoch = numbers.get(EPOCH, Fraction())
        return World(
            len(things), names, frozenset(facts), functions, amounts, values, listed, epoch
        )


class _Irrational(Exception):
    """A model has a number, such as √2, that no fraction gives."""


def _fraction(number: Any) -> Fraction:
    if not z3.is_rational_value(number):
        raise _Irrational
    # Unlike `int`, `Decimal` reads any number of digits.
    top, _, bottom = number.as_string().partition("/")
    return Fraction(Decimal(top)) / Fraction(Decimal(bottom or 1))


@contextmanager
def load(theory: Theory) -> Iterator[Engine]:
    """Lend an engine that holds the theory. A context that met trouble is not lent again."""
    try:
        context = _idle.pop()
    except IndexError:
        context = _Context()
    context.solver.push()
    context.theories += 1
    engine = Engine(context, theory)
    yield engine
    if not engine.gave_up and context.theories < _THEORIES_PER_CONTEXT:
        context.solver.pop()
        _idle.append(context)


def always_solvable(theory: Theory, free: Sequence[Symbol], seconds: float) -> bool:
    """Whether, whatever its other unknowns are, the free ones can make the one formula true.

    No symbol may take arguments. False if Z3 could not tell.
    """
    kinds = {"p": "Bool", "m": "Real"}
    bound = "".join(f"({symbol.spelling} {kinds[symbol.kind]})" for symbol in free)
    with load(replace(theory, formulas=[])) as engine:
        claim = f"(assert (forall ((spare Bool){bound}) (not {theory.formulas[0]})))"
        return engine.refutes(theory.preamble + claim, seconds)
