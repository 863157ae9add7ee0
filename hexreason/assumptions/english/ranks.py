"""Order on one scale: comparatives, rows and races, and the places that things have in them.

Each scale gives a thing a number, which is smaller towards the scale's first end. That says what
laws of transitivity would, and the prover need not unroll them.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations
from typing import NamedTuple

from hexreason.assumptions.english.evidence import Evidence, Phrasing, Suggestion, X, Y, closed
from hexreason.assumptions.english.placings import RACING, Placing, placing_of
from hexreason.english import lexicon
from hexreason.english.meaning.frames import Frame
from hexreason.english.meaning.names import snake_case
from hexreason.logic.formula import (
    And,
    Apply,
    Arithmetic,
    Compare,
    Const,
    Equal,
    Formula,
    Iff,
    Implies,
    Not,
    Number,
    Or,
    Term,
    Whole,
    conjoin,
    one_of,
)
from hexreason.logic.walk import is_ground
from hexreason.records.assumption import Grade

_OTHERWISE = {"come": "finish", "place": "finish", "queue": "turn", "high": "height"}
"""The scale that a place such as "came last" is on, if nothing is compared on its own."""
_CIRCULAR = re.compile(r"\b(?:circle|circular|ring|round|around|facing|faces)\b", re.IGNORECASE)
_CONTESTS = lexicon.word_set("""
    athlete boat candidate competition competitor contest contestant cyclist driver entrant final
    finalist golfer horse marathon participant player race racer runner skier sprinter swimmer team
    tournament""")
"""Those who are listed under one of these words are the whole field."""
_MOST_UNTIED = 30


class _Roster(NamedTuple):
    noun: str
    setting: str
    members: tuple[Term, ...]


def orders(evidence: Evidence) -> Iterator[Suggestion]:
    rosters = [
        _Roster(noun, setting, tuple(map(Const, names)))
        for noun, setting, *names in sorted(evidence.told("roster"))
    ]
    scales: dict[tuple[str, str, str], _Scale] = {}
    for wording in evidence.wordings.values():
        for frame in wording.frames:
            if not (placing := placing_of(frame)):
                if wording.frame.verb == "be" and len(frame.terms) > 1:
                    continue  # "Is at home" is no place in an order, but "is at the top" is.
                break
            own = [roster for roster in rosters if frame.subject in roster.members]
            if any(placing.context.partition(" ")[2] == roster.setting for roster in own):
                placing = placing._replace(context="")
            # A rule's "finishes" is about those who finished, too.
            ruling = (
                wording.roles == {"condition"} and ("tense", frame.verb, "past") in evidence.facts
            )
            key = (placing.scale, "past" if ruling else frame.tense, placing.context)
            scales.setdefault(key, _Scale(key, evidence)).add(wording, frame, placing)
    for key in [*scales]:
        other = scales.get((_OTHERWISE.get(key[0], ""), *key[1:]))
        if other and not scales[key].pairs:
            other.absorb(scales.pop(key))
    circular = any(key[0] == "row" for key in scales) and any(
        _CIRCULAR.search(part.text) for part in evidence.parts
    )
    for key, scale in scales.items():
        if not (circular and key[0] == "row"):
            yield from scale.laws([] if key[2] else rosters)


class _Use(NamedTuple):
    wording: Phrasing
    placing: Placing
    context: tuple[Term, ...]

    def of(self, *terms: Term) -> Formula:
        return self.wording.of(*terms, *self.context)


def _number(value: int) -> Term:
    return Number(Decimal(value))


def _plus(term: Term, value: int) -> Term:
    return Arithmetic("+", (term, _number(value))) if value else term


class _Scale:
    def __init__(self, key: tuple[str, str, str], evidence: Evidence) -> None:
        self._axis, self._name, self._evidence = key[0], snake_case(["rank by", *key]), evidence
        self._racing = bool(re.fullmatch(RACING, self._axis))
        self._graded = not self._racing and self._axis not in ("row", "height", "queue", "turn")
        self._uses: dict[tuple[str, tuple[Term, ...]], _Use] = {}
        self.pairs: set[tuple[Term, ...]] = set()
        self._placed: set[Term] = set()

    def add(self, wording: Phrasing, frame: Frame, placing: Placing) -> None:
        count = 1 if placing.nth else 2
        context = frame.terms[count:]
        self._uses[wording.name, context] = _Use(wording, placing, context)
        if placing.nth:
            self._placed.add(frame.terms[0])
        else:
            self.pairs.add(frame.terms[:2])

    def absorb(self, other: "_Scale") -> None:
        self._uses |= other._uses
        self._placed |= other._placed

    def _rank(self, term: Term) -> Term:
        return Apply(self._name, (term,))

    def _before(self, one: Term, other: Term) -> Formula:
        return Compare("<", self._rank(one), self._rank(other))

    def _takes_part(self, term: Term) -> Formula:
        """All things have a height, but not all are in the row."""
        return Compare("≥", self._rank(term), _number(1))

    def laws(self, rosters: Sequence[_Roster]) -> Iterator[Suggestion]:
        named = {term for pair in self.pairs for term in pair} | self._placed
        things = sorted(filter(is_ground, named), key=str)
        own = [roster for roster in rosters if self._is_field(roster, rosters, things)]
        # Who is behind a plan stands in no queue.
        sure = self._axis != "queue" or own or self._placed
        yield from self._relations(Grade.ENTAILED if sure else Grade.GUESS)
        ordinals = [use for use in self._uses.values() if use.placing.nth]
        for use in ordinals:
            yield from self._in_class(use)
        for roster in own:
            yield from self._listed(roster, ordinals, things, own)
        if not own:
            yield from self._unlisted([use for use in ordinals if not use.placing.noun], things)

    def _is_field(self, roster: _Roster, rosters: Sequence[_Roster], things: list[Term]) -> bool:
        """Whether it can be all that the places are counted among."""
        members = set(roster.members)
        alone = all(other is roster or members.isdisjoint(other.members) for other in rosters)
        fits = not (self._racing and roster.setting == "claimed") or roster.noun in _CONTESTS
        return alone and fits and not members.isdisjoint(things)

    def _relations(self, grade: Grade) -> Iterator[Suggestion]:
        # "Is much taller than" may come to be "is taller than" by another assumption.
        wordings = self._evidence.wordings.items() if self._graded else ()
        longer = (w for (_, _, words), w in wordings if "than" in words and len(words) > 5)
        pairs = self.pairs | {f.terms for w in longer for f in w.frames if len(f.terms) == 2}
        # Where only named things are compared, saying it of each pair is a hundred times quicker.
        named = all(is_ground(term) for pair in pairs for term in pair)
        for use in (use for use in self._uses.values() if not use.placing.nth):
            instances = []
            for pair in sorted(pairs, key=str) if named else [(X, Y)]:
                one, other = pair if use.placing.forward else pair[::-1]
                parts = [self._before(one, other), *[self._takes_part(one)] * (not self._graded)]
                if use.placing.directly:
                    parts[0] = Equal(_plus(self._rank(one), 1), self._rank(other))
                    parts += [Whole(self._rank(one))]
                instances.append(Iff(use.of(*pair), conjoin(parts)))
            whole = self._wholes(pairs) if use.placing.directly and named else []
            text = f"“{use.wording.english}” orders things on one scale"
            yield Suggestion(grade, "relation", text, closed(conjoin([*instances, *whole])))

    def _wholes(self, pairs: set[tuple[Term, ...]]) -> list[Formula]:
        terms = sorted({term for pair in pairs for term in pair}, key=str)
        return [Whole(self._rank(term), signed=True) for term in terms]

    def _in_class(self, use: _Use) -> Iterator[Suggestion]:
        """No boy is taller than the tallest boy."""
        placing = use.placing
        kind = placing.noun and placing.nth == 1 and self._evidence.plain("be", f"{placing.noun}/n")
        if kind and self._graded:
            beaten = self._before(*((Y, X) if placing.forward else (X, Y)))
            rule = Implies(And((use.of(X), kind.of(Y))), Not(beaten))
            text = f"no other {placing.noun} surpasses one that {use.wording.english}"
            yield Suggestion(Grade.ENTAILED, "relation", text, closed(rule))

    def _unlisted(self, ordinals: Sequence[_Use], things: list[Term]) -> Iterator[Suggestion]:
        """Places among an unknown number of things. Only a race says among which."""
        grade = Grade.ENTAILED if self._racing else Grade.GUESS
        last = Apply(f"{self._name}_last", tuple(things[:1]))
        bounded: list[Formula] = [
            And((Whole(self._rank(term), signed=True), Compare("≤", self._rank(term), last)))
            for term in things
        ]
        bounded += [self._takes_part(term) for term in things if self._graded]
        for use in ordinals if things else ():
            nth, english = use.placing.nth, use.wording.english
            places = [
                Iff(
                    use.of(term),
                    Equal(self._rank(term), _number(nth))
                    if use.placing.forward
                    else And(
                        (Equal(_plus(self._rank(term), nth - 1), last), self._takes_part(term))
                    ),
                )
                for term in things
            ]
            text = f"“{english}” is a place among all that are compared"
            yield Suggestion(grade, "relation", text, conjoin([*places, *bounded]))
            ties = [
                Implies(use.of(one), Not(Equal(self._rank(one), self._rank(other))))
                for one, other in permutations(things if len(things) <= _MOST_UNTIED else (), 2)
            ]
            if ties:
                yield Suggestion(Grade.GUESS, "relation", f"only one {english}", conjoin(ties))

    def _listed(
        self,
        roster: _Roster,
        ordinals: Sequence[_Use],
        things: list[Term],
        rosters: Sequence[_Roster],
    ) -> Iterator[Suggestion]:
        """The members take turns, one each, in an order that breaks any ties between them."""
        members, count = roster.members, len(roster.members)
        turns = {member: Apply(f"{self._name}_turn", (member,)) for member in members}
        listed = {member for each in rosters for member in each.members}
        crossing = any(
            len({*pair} & {*members}) == 1 for pair in self.pairs if all(map(is_ground, pair))
        )
        whole = not self._racing or bool(_CONTESTS & {roster.noun, roster.setting})
        whole = whole and (self._graded or roster.setting != "claimed")
        grade = Grade.ENTAILED if whole and not crossing and listed >= {*things} else Grade.GUESS
        laws = [one_of(turn, map(_number, range(1, count + 1))) for turn in turns.values()]
        laws += [self._takes_part(member) for member in members]
        laws += [Not(Equal(turns[one], turns[other])) for one, other in combinations(members, 2)]
        laws += [
            Implies(self._before(one, other), Compare("<", turns[one], turns[other]))
            for one, other in permutations(members, 2)
        ]
        said = [*self._places(roster, ordinals, turns), *self._neighbours(members, turns)]
        if said:
            text = f"places are counted among the {count} that are listed"
            yield Suggestion(grade, "relation", text, conjoin([*laws, *said]))

    def _untied(self, member: Term, members: Sequence[Term]) -> list[Formula]:
        others = (other for other in members if other != member)
        return [Not(Equal(self._rank(member), self._rank(other))) for other in others]

    def _places(
        self, roster: _Roster, ordinals: Sequence[_Use], turns: dict[Term, Apply]
    ) -> Iterator[Formula]:
        count = len(turns)
        places = [
            (use, use.placing.nth if use.placing.forward else count + 1 - use.placing.nth)
            for use in ordinals
            if use.placing.noun in ("", "one", roster.noun)
        ]
        middle = self._axis == "row" and count % 2 and self._evidence.plain("be", "in", "_")
        if middle and any(frame.terms[-1] == Const("middle") for frame in middle.frames):
            places.append((_Use(middle, Placing("row", True), (Const("middle"),)), count // 2 + 1))
        for use, place in places:
            for member, turn in turns.items():
                alone = And((Equal(turn, _number(place)), *self._untied(member, roster.members)))
                yield Iff(use.of(member), alone)

    def _neighbours(self, members: Sequence[Term], turns: dict[Term, Apply]) -> Iterator[Formula]:
        """ "Directly to the left of", "next to" and "between"."""

        def follows(one: Term, other: Term) -> Formula:
            apart = (*self._untied(one, members), *self._untied(other, members))
            return And((Equal(_plus(turns[one], 1), turns[other]), *apart))

        def among(wording: Phrasing | None) -> list[tuple[Term, ...]]:
            found = (frame.terms for frame in wording.frames) if wording else ()
            return [terms for terms in found if turns.keys() >= {*terms}]

        for use in (use for use in self._uses.values() if use.placing.directly):
            for pair in among(use.wording):
                yield Iff(use.of(*pair), follows(*(pair if use.placing.forward else pair[::-1])))
        for verb in ("be", "sit", "stand") if self._axis == "row" else ():
            beside = self._evidence.plain(verb, "next", "to", "_")
            for one, other in among(beside):
                assert beside is not None
                yield Iff(beside.of(one, other), Or((follows(one, other), follows(other, one))))
            between = self._evidence.plain(verb, "between", "_", "and", "_")
            for inner, *ends in among(between):
                assert between is not None
                ways = (
                    And((self._before(a, inner), self._before(inner, b)))
                    for a, b in permutations(ends)
                )
                yield Implies(between.of(inner, *ends), Or(tuple(ways)))
