"""Other provers, given the same formulas and the same time limit. Each says if a goal follows."""

import math
import shutil
import signal
import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from hexreason.logic.formula import (
    And,
    Atom,
    Const,
    Equal,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Var,
    Xor,
)
from hexreason.logic.walk import children

Rival = Callable[[Sequence[Formula], Formula, float], bool | None]


class _Syntax(NamedTuple):
    signs: dict[type, str]
    variable: str


_NLTK = _Syntax(
    {
        Not: "-",
        And: "&",
        Or: "|",
        Implies: "->",
        Iff: "<->",
        ForAll: "all {}.",
        Exists: "exists {}.",
    },
    variable="x",
)
_TPTP = _Syntax(
    {Not: "~", And: "&", Or: "|", Implies: "=>", Iff: "<=>", ForAll: "![{}]:", Exists: "?[{}]:"},
    variable="X",
)


def _written(formulas: Sequence[Formula], syntax: _Syntax) -> list[str]:
    """Formulas of predicates, constants and equality, with names that any prover accepts."""
    numbers: dict[object, int] = {}

    def name(prefix: str, key: object) -> str:
        return f"{prefix}{numbers.setdefault(key, len(numbers) + 1)}"

    def term(value: Term) -> str:
        if not isinstance(value, (Var, Const)):
            raise NotImplementedError("functions and numbers")
        return name(syntax.variable if isinstance(value, Var) else "con", value)

    def write(formula: Formula) -> str:
        match formula:
            case Atom(predicate, args):
                head = name("pre", (predicate, len(args)))
                return f"{head}({','.join(map(term, args))})" if args else head
            case Equal(left, right):
                return f"({term(left)} = {term(right)})"
            case Xor(left, right):
                return write(Not(Iff(left, right)))
            case Not(body):
                return f"({syntax.signs[Not]} {write(body)})"
            case ForAll(var, body) | Exists(var, body):
                return f"({syntax.signs[type(formula)].format(term(Var(var)))} {write(body)})"
            case And() | Or() | Implies() | Iff():
                return f"({f' {syntax.signs[type(formula)]} '.join(map(write, children(formula)))})"
        raise NotImplementedError("comparisons and truth values")

    return [*map(write, formulas)]


def _nltk(name: str, premises: Sequence[Formula], goal: Formula, seconds: float) -> bool | None:
    def expire(*_: object) -> None:
        raise TimeoutError

    read = import_module("nltk.sem").Expression.fromstring
    *assumptions, conclusion = map(read, _written([*premises, goal], _NLTK))
    prover = getattr(import_module("nltk.inference"), name)()
    previous = signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        return bool(prover.prove(conclusion, assumptions))
    except (TimeoutError, RecursionError):
        return None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def _eprover(premises: Sequence[Formula], goal: Formula, seconds: float) -> bool | None:
    *axioms, conjecture = _written([*premises, goal], _TPTP)
    lines = [f"fof(a{number}, axiom, {axiom})." for number, axiom in enumerate(axioms)]
    output = subprocess.run(
        ["eprover", "--auto", "--silent", f"--cpu-limit={math.ceil(seconds)}"],
        input="\n".join([*lines, f"fof(goal, conjecture, {conjecture})."]),
        capture_output=True,
        text=True,
    ).stdout
    if "status Theorem" in output or "status ContradictoryAxioms" in output:
        return True
    return False if "status CounterSatisfiable" in output else None


def rivals() -> dict[str, Rival]:
    """Those that are installed."""
    found: dict[str, Rival] = {}
    if shutil.which("eprover"):
        found["E"] = _eprover
    if find_spec("nltk") and hasattr(signal, "setitimer"):
        found["NLTK tableau"] = partial(_nltk, "TableauProver")
        found["NLTK resolution"] = partial(_nltk, "ResolutionProver")
    return found
