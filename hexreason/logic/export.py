"""Entailments as SMT-LIB 2.6 scripts, so that another solver can check them again."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from hexreason.logic import forward
from hexreason.logic.formula import Formula
from hexreason.logic.months import months_moved
from hexreason.logic.printer import show
from hexreason.logic.smtlib import encode
from hexreason.logic.verdict import Logic
from hexreason.logic.walk import terms

_STATUS = {True: "unsat", False: "sat", None: "unknown"}
_EXCLUSION = "; Nothing is known both to hold and not to hold."
_FORWARD = (
    "Logic: forward. A predicate is split in two: %2B marks 'known to hold' and - marks 'known"
    " not to hold'. %3F marks a choice whose side is not known, and %3D a part that is"
    " defined once."
)


@dataclass(frozen=True, slots=True)
class Captioned:
    caption: str
    formula: Formula


def script(
    heading: str,
    premises: Sequence[Captioned],
    goals: Sequence[Captioned],
    follows: bool | None,
    logic: Logic = "classical",
) -> str:
    """One check for each goal, in which `unsat` says that it follows from the premises.

    With no goal, the one check is of the premises alone. `follows` is what was found of every
    goal, or None if nothing is claimed.
    """
    stated, asked = ([line.formula for line in lines] for lines in (premises, goals))
    formulas = forward.rewritten(stated, asked, logic)
    axioms = forward.exclusions(formulas) if logic == "forward" else []
    # cvc5 gives up on the table of months where it stands under a quantifier.
    expand = any(months_moved(term) is not None for each in formulas for term in terms(each))
    theory = encode(
        [*formulas[: len(stated)], *axioms, *formulas[len(stated) :]],
        expand=expand,
        integers=bool(follows),
    )
    captions = [*map(_caption, premises), *[_EXCLUSION] * len(axioms)]
    captions += [f"{_caption(goal)}\n; is denied:" for goal in goals]
    blocks = [f"{c}\n(assert {text})" for c, text in zip(captions, theory.formulas, strict=True)]
    first, check = len(blocks) - len(goals), f"(set-info :status {_STATUS[follows]})\n(check-sat)"
    if len(goals) > 1:
        blocks[first:] = [f"(push 1)\n{block}\n{check}\n(pop 1)" for block in blocks[first:]]
    else:
        blocks.append(check)
    head = comment(f"{heading} {_FORWARD}" if logic == "forward" else heading)
    theories = "ALL" if theory.needs & {"integers", "products"} else "UFLRA"
    opening = f"(set-info :smt-lib-version 2.6)\n(set-logic {theories})\n{theory.preamble}"
    return "\n\n".join([head, opening, *blocks]) + "\n"


def comment(text: str) -> str:
    """Any text as comment lines. No character of it can end the comment."""
    printable = "".join(c if c.isprintable() else " " for c in text)
    return "\n".join(f"; {line}" for line in textwrap.wrap(printable, 98)) or ";"


def _caption(line: Captioned) -> str:
    return f"{comment(line.caption)}\n{comment(show(line.formula))}"
