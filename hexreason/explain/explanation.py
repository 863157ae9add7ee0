"""What an explanation holds. Every text is a plain English sentence, never markup."""

from typing import Literal, TypeAlias

from hexreason.logic.verdict import Verdict
from hexreason.records.record import Record, StoredFormula

EXPLANATION_VERSION = 1

Rule: TypeAlias = Literal[
    "restatement",
    "instance",
    "modus ponens",
    "modus tollens",
    "elimination",
    "exclusion",
    "equivalence",
    "combination",
    "example",
    "witness",
    "arithmetic",
    "equality",
    "supposition",
    "case",
    "contradiction",
    "reductio",
    "cases",
    "conditional proof",
    "generalisation",
    "prover",
]
"""`prover` is the fallback: one large step where no chain of small ones was found in time."""


class Block(Record):
    """An argument under a supposition, by step number. It shows: if `first`, then `last`."""

    first: int
    last: int


class Inference(Record):
    """One numbered step of a derivation. It follows from exactly what it cites."""

    number: int
    """From 1."""
    text: str
    formula: StoredFormula
    rule: Rule
    reason: str
    """The citations and the rule in words: "premise 2 and step 1, modus ponens"."""
    premises: tuple[int, ...] = ()
    """0-based places in `trace.translation.premises`. People count them from 1."""
    assumptions: tuple[int, ...] = ()
    """0-based places in `trace.assumptions`."""
    steps: tuple[int, ...] = ()
    """Numbers of earlier steps."""
    blocks: tuple[Block, ...] = ()
    """The suppositions that this step closes."""
    suppositions: tuple[int, ...] = ()
    """Numbers of the suppositions in force, outermost first. A supposition lists itself."""
    introduces: tuple[str, ...] = ()
    """New names: witnesses or, in a supposition, arbitrary individuals."""

    @property
    def supposes(self) -> bool:
        return self.rule in ("supposition", "case")


class Fact(Record):
    text: str
    formula: StoredFormula


class Scenario(Record):
    """A world that fits the premises, cut down to the facts that bear on the statement."""

    holds: bool
    """Whether the statement is true in it."""
    facts: tuple[Fact, ...]
    unnamed: tuple[str, ...] = ()
    """Letters that stand for individuals whom no sentence names."""
    omitted: int = 0
    """How many more such facts were left out for length."""


class Settler(Record):
    """A further fact, or a smallest set, that fits the premises and would settle the statement."""

    verdict: Verdict
    text: str
    """Such as "True if Mina is a visitor.". A formula stands where English would be misread."""
    formula: StoredFormula
    add: tuple[str, ...] = ()
    """The premises to add, exactly as they are: one for each fact."""


Settling: TypeAlias = Literal["found", "none", "unfinished"]
_NO_SETTLER = {
    "none": "No plain facts would settle it, short of saying it outright.",
    "unfinished": "The search for facts that would settle it was cut short.",
}


class Explanation(Record):
    version: int = EXPLANATION_VERSION
    kind: Literal["proof", "unknown", "conflict", "none"]
    summary: str
    derivation: tuple[Inference, ...] = ()
    """Of the statement, of its negation, or of a contradiction. Z3 confirmed every step."""
    conflict: tuple[int, ...] = ()
    """0-based places of the premises that cannot all be true."""
    worlds: tuple[Scenario, ...] = ()
    settlers: tuple[Settler, ...] = ()
    settling: Settling | None = None
    """How the search for `settlers` ended, if there was one."""
    notes: tuple[str, ...] = ()
    """What could not be explained, and why."""

    @property
    def advice(self) -> str:
        """A heading for `settlers`, or a sentence on why there are none, or nothing."""
        if not self.settlers:
            return _NO_SETTLER.get(self.settling or "", "")
        several = any(len(settler.add) > 1 for settler in self.settlers)
        return "More facts would settle it" if several else "One more fact would settle it"
