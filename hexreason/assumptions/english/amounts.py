"""How the amounts and dates of a problem bear on each other."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from hexreason.assumptions.english import reviewed
from hexreason.assumptions.english.evidence import Evidence, Suggestion, X, Y, closed, law
from hexreason.english import lexicon, separable
from hexreason.english.meaning.allowances import PERMISSIONS
from hexreason.english.meaning.frames import Occurrence, Span
from hexreason.english.meaning.names import snake_case
from hexreason.english.meaning.occasions import HIGHEST, REPEATED
from hexreason.english.meaning.wording import english_of
from hexreason.logic.formula import (
    Apply,
    Atom,
    Compare,
    Date,
    Equal,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Var,
    Whole,
    conjoin,
)
from hexreason.logic.walk import is_ground
from hexreason.records.assumption import Grade

_INDIVISIBLE = lexicon.word_set("""
    animal answer apartment appointment article ascent attempt bicycle bike bird box card cat
    certificate chair character coin colleague complaint copy coupon cousin cow dependant
    dependent dog egg error exit file flight goal grandchild horse invoice item key laptop letter
    medal message mistake night offence offense parcel passenger password payment pen person pet
    photo prize pupil question receipt reference seat sheep sibling signature stamp suitcase task
    ticket tree trip visit vote voucher warning wheel window witness word""")
_INDIVISIBLE |= lexicon.PEOPLE | separable.PLACES | reviewed.KINDS_OF
"""What is only ever counted in whole numbers."""
_USING_UP = lexicon.word_set("burn consume drink eat fill need read spend waste watch write")
"""With these, half a bottle or half a book counts too."""
_PORTIONS = lexicon.word_set("""
    acre barrel calorie carat cup gallon glass hectare knot kw kwh lap loaf ohm pint portion quart
    serving slice spoon star stone tablespoon teaspoon ton unit volt watt""")
"""What is known to be measured instead. It rules out a guess."""


_LAST_DAY = date.max.toordinal()


class _Function(NamedTuple):
    name: str
    words: tuple[str, ...]
    unit: str
    arity: int

    @property
    def term(self) -> Term:
        return Apply(self.name, tuple(Var(f"x{n or ''}") for n in range(self.arity)))


def _functions(evidence: Evidence) -> dict[tuple[tuple[str, ...], str, int], _Function]:
    told = evidence.told("measure")
    found = (_Function(name, tuple(key.split()), unit, int(n)) for name, key, unit, n in told)
    return {each[1:]: each for each in found if each.arity}


def measures(evidence: Evidence) -> Iterator[Suggestion]:
    """ "Older than" compares ages, and "orders over $50" may be about their total."""
    functions = _functions(evidence)
    for name, words, unit, _ in (each for each in functions.values() if each.arity == 1):
        amounts, key = (Apply(name, (X,)), Apply(name, (Y,))), " ".join(words)
        for word, (order, measure) in lexicon.COMPARATIVES.items():
            relation = evidence.plain("be", word, "than", "_")
            if relation and lexicon.MEASURES.get(measure) == key:
                compared = Compare(">" if order == ">" else "<", *amounts)
                text = f"“{relation.english}” compares {key}"
                yield Suggestion(
                    Grade.ENTAILED, "amount", text, closed(Iff(relation.of(X, Y), compared))
                )
        for rival in ("total", "value") if ("vague", snake_case([key])) in evidence.facts else ():
            if other := functions.get(((rival,), unit, 1)):
                text = f"an amount of money that does not say what it measures is the {rival}"
                same = closed(Equal(amounts[0], other.term))
                yield Suggestion(Grade.GUESS, "amount", text, same)


def counts(evidence: Evidence) -> Iterator[Suggestion]:
    """A count is whole, and there are no more red cars than cars."""
    nouns = {name: noun for name, noun, *_ in evidence.told("count")}
    fractions = {name for name, *_ in evidence.told("fraction")}
    functions = _functions(evidence) if nouns else {}
    for function in (each for each in functions.values() if each.name in nouns):
        noun, words = nouns[function.name], function.words
        measured = noun in _PORTIONS or not {*lexicon.MEASURES.values()}.isdisjoint(words)
        if function.name not in fractions and (noun in _INDIVISIBLE or not measured):
            sure = noun in _INDIVISIBLE and _USING_UP.isdisjoint(words)
            grade = Grade.ENTAILED if sure else Grade.GUESS
            text = f"“{noun}” is counted in whole numbers"
            yield Suggestion(grade, "amount", text, closed(Whole(function.term)))
        wider = functions.get(((*words[:-2], words[-1]), function.unit, function.arity))
        plain = {"most", "least"}.isdisjoint(words) and len(words) > 1
        if wider and plain and separable.is_intersective(words[-2], noun):
            text = f"each {words[-2]} {noun} counts as one {noun}"
            fewer = Compare("≤", function.term, wider.term)
            yield Suggestion(Grade.ENTAILED, "amount", text, closed(fewer))


def whole_days(evidence: Evidence) -> Iterator[Suggestion]:
    """Nothing falls between one day and the next."""
    named: dict[str, set[date]] = {}
    for name, day in evidence.told("day"):
        named.setdefault(name, set()).add(date.fromisoformat(day))
    for function in _functions(evidence).values() if named else ():
        days = sorted(named.get(function.name, ()))
        # Saying that the date is whole would be shorter, but stalls the prover.
        steps = {day.toordinal() + step for day in days for step in (-1, 0)} - {0, _LAST_DAY}
        gaps = [
            Or(
                (
                    Compare("≤", function.term, _day(step)),
                    Compare("≥", function.term, _day(step + 1)),
                )
            )
            for step in sorted(steps)
        ]
        if len(days) > 1:
            yield Suggestion(
                Grade.ENTAILED, "amount", "a date is a whole day", closed(conjoin(gaps))
            )


def _day(ordinal: int) -> Date:
    return Date(datetime.fromordinal(ordinal))


def limits(evidence: Evidence) -> Iterator[Suggestion]:
    """What a duty rules out is not allowed, and "can" may say what "may" does."""
    functions = _functions(evidence)
    for function in functions.values():
        end, modal, *words = (*function.words, "")
        for other in ("must", "can") if end in ("most", "least") and modal in PERMISSIONS else ():
            twin = functions.get(((end, other, *words[:-1]), function.unit, function.arity))
            if twin is None or twin == function:
                continue
            if other == "can":
                text = "“can” and “may” set the same limit"
                yield Suggestion(
                    Grade.GUESS, "amount", text, closed(Equal(function.term, twin.term))
                )
                continue
            within = Compare("≤" if end == "most" else "≥", function.term, twin.term)
            grade = Grade.ENTAILED if modal == "may" else Grade.GUESS
            text = f"“{modal}” allows nothing that a “must” rules out"
            yield Suggestion(grade, "amount", text, closed(within))


class _Spanned(NamedTuple):
    """An amount or a date that stays in a predicate's name."""

    span: Span
    use: Occurrence
    told: bool
    """Whether a premise says it outright, and of individuals."""
    moment: bool
    """Whether it says when, and not how much."""

    @property
    def occasions(self) -> list[tuple[str, str, tuple[Term, ...]]]:
        """What it is one occasion of: first as it is worded, then with no circumstances."""
        span, args = self.span, self.use.atom.args
        return [
            (span.key, span.scale, args),
            *[(span.bare, span.scale, args[:1])] * bool(span.bare),
        ]

    @property
    def may_be_sole(self) -> bool:
        frame = self.use.frame
        return self.told and not (frame.modals or (self.moment and frame.verb in REPEATED))


def _figures(evidence: Evidence) -> list[_Spanned]:
    found: dict[tuple[Atom, Span], _Spanned] = {}
    for part, sense in zip(evidence.parts, evidence.senses, strict=True):
        for use in sense.uses:
            for piece in use.frame.pieces:
                if piece.span:
                    outright = not part.statement and use.role == "fact" and use.sign > 0
                    told = outright and all(map(is_ground, use.atom.args))
                    if told or (use.atom, piece.span) not in found:
                        moment = piece.role == "setting"
                        found[use.atom, piece.span] = _Spanned(piece.span, use, told, moment)
    return [*found.values()]


def spans(evidence: Evidence) -> Iterator[Suggestion]:
    """Who paid $40 on Monday paid more than $35, and may have paid any other amount too."""
    figures = _figures(evidence)
    times = Counter(each for figure in figures if figure.told for each in figure.occasions)
    wordings: dict[tuple[str, str], dict[str, _Spanned]] = {}
    for figure in figures:
        wordings.setdefault(figure.occasions[0][:2], {})[figure.use.atom.name] = figure
    for given in figures:
        repeated = times[given.occasions[0]] > 1
        for key, scale, _ in given.occasions:
            others = wordings.get((key, scale), {})
            for other in others.values():
                ruling = "condition" in evidence.wordings[other.use.signature].roles
                sure = given.span.sure and other.span.sure
                if other.use.atom.name != given.use.atom.name and (sure or ruling):
                    yield from _links(given, other, repeated)


def _within(inner: Span, outer: Span) -> bool:
    return outer.low <= inner.low and inner.high <= outer.high


def _links(given: _Spanned, other: _Spanned, repeated: bool) -> Iterator[Suggestion]:
    one, two, atom = given.span, other.span, given.use.atom
    apart, whole = one.high < two.low or two.high < one.low, one.key == two.key
    exact = two.low == two.high
    if given.use.frame.modals != other.use.frame.modals or (apart and exact and not one.each):
        return
    follows = Atom(other.use.atom.name, atom.args[: len(other.use.atom.args)])
    if len(follows.args) != len(other.use.atom.args) or (whole and follows.args != atom.args):
        return
    first, second = (f"“{english_of(each.use.frame)}”" for each in (given, other))
    year = ", in the same year" * (one.scale == "day of the year")
    grade = Grade.ENTAILED if one.sure and two.sure and not year else Grade.GUESS
    if one.each or two.each:
        implied = whole and one.each and (_within(two, one) if two.each else not apart)
    else:
        implied = _within(one, two)
    # One payment of several may be under a limit that their sum is over.
    capped = not (given.moment or exact or two.high == HIGHEST)
    if implied and not (capped and (repeated or not whole)):
        rule = Implies(atom, follows) if capped else law(atom, follows, atom.args)
        yield Suggestion(grade, "amount", f"{first} implies {second}{year}", closed(rule))
    elif apart and whole and one.each:
        text = f"{first} allows no other time{year}"
        yield Suggestion(Grade.GUESS, "amount", text, law(atom, Not(follows), atom.args))
    elif apart and whole and given.may_be_sole and not repeated:
        text = f"{first} tells of the only such occasion{year}"
        yield Suggestion(Grade.GUESS, "amount", text, Implies(atom, Not(follows)))
