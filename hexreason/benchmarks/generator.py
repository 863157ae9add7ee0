"""Seeded questions that exercise the whole hexagon: six anchors by seven states, labelled by Z3.

Premises are built to leave certain kinds of world possible, then blurred with distractors. The
label is never taken from that intention: Z3 proves it, with the subject class taken as inhabited.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from random import Random
from typing import Any

from hexreason.benchmarks.phrases import NAMES, NOUNS, TRAITS, Said, Speaker, triple
from hexreason.errors import HexreasonError, InputError
from hexreason.hexagon.positions import ALL, MIXED, NONE, A, E, I, Kind, O, Position, kinds
from hexreason.hexagon.states import spell, vector
from hexreason.logic.formula import Formula, Not
from hexreason.logic.printer import show
from hexreason.logic.prover import decide, prover
from hexreason.logic.verdict import Verdict
from hexreason.records.question import Given, Question

DEFAULT_COUNT, MAX_DEPTH, MAX_DISTRACTORS = 420, 8, 12
STATES = tuple(
    frozenset(possible) for size in (1, 2, 3) for possible in combinations(kinds(True), size)
)
CELLS = tuple(product(Position, STATES))
"""Every run of this many questions holds each anchor in each state once."""
_ATTEMPTS = 200


@dataclass(frozen=True, slots=True)
class Generated:
    id: str
    premises: tuple[Said, ...]
    statement: Said
    answer: Verdict
    anchor: Position
    state: str
    """The six verdicts, as `spell` writes them."""
    depth: int
    """The length of each chain from the subject class to the property."""
    distractors: int
    needs_import: bool
    """Whether the answer is lost if the subject class may be empty."""

    @property
    def question(self) -> Question:
        """The English, with the gold formulas as its one given translation."""
        formulas = tuple(show(said.formula) for said in self.premises)
        return Question(
            premises=tuple(said.text for said in self.premises),
            statement=self.statement.text,
            translations=(Given(premises=formulas, statement=show(self.statement.formula)),),
        )

    def line(self) -> bytes:
        """Its line in a JSON Lines file."""
        return f"{json.dumps(self.row(), ensure_ascii=False)}\n".encode()

    def row(self) -> dict[str, Any]:
        """In the plain shape, with the gold formulas as a recorded translation."""
        return {
            "id": self.id,
            "premises": [said.text for said in self.premises],
            "statement": self.statement.text,
            "answer": self.answer.value,
            "translations": [
                {
                    "premises": [show(said.formula) for said in self.premises],
                    "statement": show(self.statement.formula),
                }
            ],
            "anchor": self.anchor.value,
            "state": self.state,
            "depth": self.depth,
            "distractors": self.distractors,
            "needs_import": self.needs_import,
        }


def generate(
    count: int, seed: int = 0, *, depth: int = 4, distractors: int = 4
) -> Iterator[Generated]:
    """Questions with chains of 1 to `depth` links and 0 to `distractors` idle premises.

    A longer run with the same seed starts with the same questions.
    """
    if count < 1:
        raise InputError(f"the count must be 1 or more, not {count}")
    if not 1 <= depth <= MAX_DEPTH:
        raise InputError(f"the depth must be from 1 to {MAX_DEPTH}, not {depth}")
    if not 0 <= distractors <= MAX_DISTRACTORS:
        raise InputError(f"the distractors must be from 0 to {MAX_DISTRACTORS}, not {distractors}")
    return (_question(seed, index, depth, distractors) for index in range(count))


def _question(seed: int, index: int, deepest: int, most_distractors: int) -> Generated:
    block, place = divmod(index, len(CELLS))
    anchor, state = Random(f"{seed} block {block}").sample(CELLS, len(CELLS))[place]
    random = Random(f"{seed} question {index}")
    depth, distractors = random.randint(1, deepest), random.randint(0, most_distractors)
    for _ in range(_ATTEMPTS):
        story = _Story(random, depth)
        premises = story.premises(state, distractors)
        formulas = [said.formula for said in premises]
        if _possible(formulas, story.subject, story.trait) != state:
            continue  # A distractor settled something that was meant to stay open.
        statement = story.say.position(anchor, story.subject, story.trait)
        answer = vector(state)[anchor]
        return Generated(
            id=f"hexagon-{seed}-{index}",
            premises=tuple(premises),
            statement=statement,
            answer=answer,
            anchor=anchor,
            state=spell(vector(state)),
            depth=depth,
            distractors=distractors,
            needs_import=decide(formulas, statement.formula).verdict is not answer,
        )
    raise HexreasonError(f"question {index} of seed {seed} could not be built")


def _possible(premises: Sequence[Formula], subject: str, trait: str) -> frozenset[Kind] | None:
    """The kinds of world that Z3 finds, or None if it cannot tell."""
    about = triple(subject, trait)
    denials = [Not(about.description(kind)) for kind in kinds(True)]
    with prover(premises, denials) as session:
        ruled_out = [session.proves(denial) for denial in denials]
    if None in ruled_out:
        return None
    return frozenset(kind for kind, out in zip(kinds(True), ruled_out, strict=True) if not out)


class _Story:
    """The premises of one question, over words drawn without replacement."""

    def __init__(self, random: Random, depth: int) -> None:
        self._random, self._depth = random, depth
        self.say = Speaker(random)
        self._nouns = random.sample(NOUNS, len(NOUNS))
        self._names = random.sample(NAMES, len(NAMES))
        self.subject = self._nouns.pop()
        self.trait, self._other_trait = random.sample(TRAITS, 2)
        self._classes = [self.subject]

    def premises(self, state: frozenset[Kind], distractors: int) -> list[Said]:
        if state == {ALL, NONE}:
            said = self._all_or_none()
        elif state in ({ALL}, {NONE}):
            said = self._chain(self.subject, self._depth, ALL in state)
        elif len(state) == 3:
            said = self._broken_chain()
        else:
            sides = (True, False) if state == {MIXED} else (ALL in state,)
            said = [premise for side in sides for premise in self._some(side)]
        if self._random.random() < 0.3:
            said.append(self.say.fact(self._names.pop(), self.subject))
        said += [self._distractor() for _ in range(distractors)]
        self._random.shuffle(said)
        return said

    def _class(self) -> str:
        self._classes.append(self._nouns.pop())
        return self._classes[-1]

    def _chain(self, start: str, links: int, has_trait: bool) -> list[Said]:
        """All of `start` have the trait, or none has, by way of other classes."""
        classes = [start, *(self._class() for _ in range(links - 1))]
        said = [self.say.position(A, *pair) for pair in pairwise(classes)]
        return [*said, self.say.position(A if has_trait else E, classes[-1], self.trait)]

    def _some(self, has_trait: bool) -> list[Said]:
        """Some of the subject class have the trait, or lack it: by a quantifier or by a name."""
        named = self._random.random() < 0.3
        if self._depth == 1 and not named:
            return [self.say.position(I if has_trait else O, self.subject, self.trait)]
        if self._depth == 1:
            name = self._names.pop()
            return [self.say.fact(name, self.subject), self.say.fact(name, self.trait, has_trait)]
        overlap = self._class()
        if named:
            name = self._names.pop()
            start = [self.say.fact(name, self.subject), self.say.fact(name, overlap)]
        else:
            start = [self.say.position(I, *self._random.sample((self.subject, overlap), 2))]
        return [*start, *self._chain(overlap, self._depth - 1, has_trait)]

    def _all_or_none(self) -> list[Said]:
        if self._depth == 1:
            return [self.say.spreads(self.subject, self.trait)]
        left, right = self._class(), self._class()
        return [
            self.say.either_all(self.subject, left, right),
            *self._chain(left, self._depth - 1, True),
            *self._chain(right, self._depth - 1, False),
        ]

    def _broken_chain(self) -> list[Said]:
        """A chain that looks whole, but for a first link that points the wrong way."""
        if self._depth == 1:
            return [self.say.position(self._random.choice((I, O)), self._class(), self.trait)]
        narrower = self._class()
        chain = self._chain(narrower, self._depth - 1, self._random.random() < 0.5)
        return [self.say.position(A, narrower, self.subject), *chain]

    def _distractor(self) -> Said:
        known, fresh = self._random.choice(self._classes), self._class()
        corner = self._random.choice((A, E, I, O))
        subject, trait = self._random.choice(
            ((fresh, known), (known, fresh), (fresh, self.trait), (fresh, self._other_trait))
        )
        return self.say.position(corner, subject, trait)
