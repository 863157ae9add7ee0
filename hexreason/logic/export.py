"""Entailments as SMT-LIB 2.6 scripts, so that another solver can check them again."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hexreason.logic import forward
from hexreason.logic.formula import FALSE, Formula, Not, negate
from hexreason.logic.printer import show
from hexreason.logic.smtlib import encode
from hexreason.logic.verdict import Logic

_STATUS: dict[bool | None, Literal["unsat", "sat", "unknown"]] = {
    True: "unsat",
    False: "sat",
    None: "unknown",
}
_FORWARD = (
    "Logic: forward. A predicate is split in two: %2B marks 'known to hold' and - marks 'known"
    " not to hold'. %3F marks a choice whose side is not known."
)


@dataclass(frozen=True, slots=True)
class Captioned:
    caption: str
    formula: Formula


@dataclass(frozen=True, slots=True)
class Entailment:
    premises: Sequence[Captioned]
    goal: Captioned
    """`FALSE` asks whether the premises are inconsistent."""
    holds: bool | None
    """What was found, or None if nothing is claimed."""


def script(heading: str, entailments: Sequence[Entailment], logic: Logic = "classical") -> str:
    """One self-contained problem for each entailment: `unsat` says that it holds."""
    head = [comment(heading), *([comment(_FORWARD)] if logic == "forward" else [])]
    problems = "\n\n(reset)\n\n".join(_problem(entailment, logic) for entailment in entailments)
    return "\n".join([*head, "", problems, ""])


def comment(text: str) -> str:
    """Any text as comment lines. No character of it can end the comment."""
    printable = "".join(c if c.isprintable() else " " for c in text)
    return "\n".join(f"; {line}" for line in textwrap.wrap(printable, 98)) or ";"


def _problem(entailment: Entailment, logic: Logic) -> str:
    goal = entailment.goal
    lines = [*entailment.premises, *([] if goal.formula == FALSE else [goal])]
    captions = [f"{comment(line.caption)}\n{comment(show(line.formula))}" for line in lines]
    formulas = [premise.formula for premise in entailment.premises]
    if logic == "forward":
        formulas = [*map(forward.asserted, formulas)]
    if goal.formula != FALSE:
        captions[-1] += "\n; is denied:"
        denial = Not(forward.established(goal.formula)) if logic == "forward" else None
        formulas.append(denial or negate(goal.formula))
    axioms = forward.exclusions(formulas) if logic == "forward" else []
    captions += ["; Nothing is known both to hold and not to hold."] * len(axioms)
    theory = encode([*formulas, *axioms])
    return "\n".join(
        [
            "(set-info :smt-lib-version 2.6)",
            "(set-logic UFLRA)",
            f"(set-info :status {_STATUS[entailment.holds]})",
            theory.preamble,
            *(
                f"\n{caption}\n(assert {text})"
                for caption, text in zip(captions, theory.formulas, strict=True)
            ),
            "\n(check-sat)",
        ]
    )
