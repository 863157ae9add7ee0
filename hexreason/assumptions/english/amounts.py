"""How the amounts and dates of a problem bear on each other."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from hexreason.assumptions.english import reviewed
from hexreason.assumptions.english.evidence import Evidence, Suggestion, X, Y, closed, law
from hexreason.english import lexicon, separable
from hexreason.english.meaning.frames import Occurrence, Span
from hexreason.english.meaning.limits import PERMISSIONS
from hexreason.english.meaning.names import snake_case
from hexreason.english.meaning.occasions import HIGHEST
from hexreason.english.meaning.scene import is_ground
from hexreason.english.meaning.wording import english_of
from hexreason.logic.formula import Apply, Atom, Compare, Equal, Iff, Implies, Not, Term, Var, Whole
from hexreason.records.assumption import Grade

_INDIVISIBLE = lexicon.word_set("""
    animal answer apartment appointment article ascent attempt bicycle bike bird box card cat
    certificate chair character coin colleague complaint copy coupon cousin cow date dependant
    dependent dog egg error exit file flight goal grandchild horse invoice item key laptop letter
    medal message mistake night offence offense parcel passenger password payment pen person pet
    photo prize pupil question receipt reference seat sheep sibling signature stamp suitcase task
    ticket tree trip visit vote voucher warning wheel window witness word""")
_INDIVISIBLE |= lexicon.PEOPLE | separable.PLACES | reviewed.KINDS_OF
"""What is only ever counted in whole numbers."""
_PORTIONS = lexicon.word_set("""
    acre barrel calorie carat cup gallon glass hectare knot kw kwh lap loaf ohm pint portion quart
    serving slice spoon star stone tablespoon teaspoon ton unit volt watt""")
"""What is known to be measured instead. It rules out a guess."""
_REPEATED = separable.STATES | lexicon.word_set("""
    attend audit be call check clean come examine go inspect meet phone review test visit""")
"""What is so often done again that one date says nothing against another."""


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
            grade = Grade.ENTAILED if noun in _INDIVISIBLE else Grade.GUESS
            text = f"“{noun}” is counted in whole numbers" if noun != "date" else "days are whole"
            yield Suggestion(grade, "amount", text, closed(Whole(function.term)))
        wider = functions.get(((*words[:-2], words[-1]), function.unit, function.arity))
        plain = {"most", "least"}.isdisjoint(words) and len(words) > 1
        if wider and plain and separable.is_intersective(words[-2], noun):
            text = f"each {words[-2]} {noun} counts as one {noun}"
            fewer = Compare("≤", function.term, wider.term)
            yield Suggestion(Grade.ENTAILED, "amount", text, closed(fewer))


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


class _Figure(NamedTuple):
    span: Span
    use: Occurrence
    stated: bool
    """Whether it is in a premise."""

    @property
    def is_told(self) -> bool:
        use = self.use
        return (
            self.stated
            and use.role == "fact"
            and use.sign > 0
            and all(map(is_ground, use.atom.args))
        )

    @property
    def occasion(self) -> tuple[str, str, Term | None]:
        return self.span.bare or self.span.key, self.span.scale, self.use.frame.subject

    @property
    def is_date(self) -> bool:
        return self.span.scale.startswith("day")


def spans(evidence: Evidence) -> Iterator[Suggestion]:
    """Who paid $40 on Monday paid more than $35, and may have paid any other amount too."""
    figures = [
        _Figure(piece.span, use, not part.statement)
        for part, sense in zip(evidence.parts, evidence.senses, strict=True)
        for use in sense.uses
        for piece in use.frame.pieces
        if piece.span
    ]
    told = {(figure.occasion, figure.use.atom) for figure in figures if figure.is_told}
    times = Counter(occasion for occasion, _ in told)
    targets: dict[tuple[str, str], dict[str, _Figure]] = {}
    for figure in figures:
        targets.setdefault((figure.span.key, figure.span.scale), {})[figure.use.atom.name] = figure
    for given in {
        (figure.use.atom, figure.span): figure
        for figure in sorted(figures, key=lambda f: f.is_told)
    }.values():
        for key in filter(None, (given.span.key, given.span.bare)):
            for other in targets.get((key, given.span.scale), {}).values():
                if other.use.atom.name != given.use.atom.name:
                    yield from _links(given, other, times[given.occasion] > 1)


def _links(given: _Figure, other: _Figure, repeated: bool) -> Iterator[Suggestion]:
    one, two, frames = given.span, other.span, (given.use.frame, other.use.frame)
    atom, whole, modals = given.use.atom, one.key == two.key, frames[0].modals
    terms = atom.args[: len(other.use.atom.args)]
    if frames[1].modals != modals or len(terms) != len(other.use.atom.args):
        return
    if whole and terms != atom.args:
        return
    follows = Atom(other.use.atom.name, terms)
    first, second = (f"“{english_of(frame)}”" for frame in frames)
    allowed = bool(modals) and modals[0] in PERMISSIONS
    inner, outer = (two, one) if allowed else (one, two)
    apart = one.high < two.low or two.high < one.low
    sure = one.scale != "day of the year"
    year = "" if sure else ", in the same year"
    if outer.low <= inner.low and inner.high <= outer.high and (whole or not allowed):
        # One payment of several may be under a limit that their sum is over.
        capped = not given.is_date and two.high != HIGHEST and two.low != two.high
        if not (capped and (repeated or not whole)) and _meets(given, other):
            grade = Grade.ENTAILED if sure else Grade.GUESS
            rule = Implies(atom, follows) if capped else law(atom, follows, atom.args)
            yield Suggestion(grade, "amount", f"{first} implies {second}{year}", closed(rule))
    elif apart and whole and allowed and one.low != one.high:
        text = f"{first} allows no other time{year}"
        yield Suggestion(Grade.GUESS, "amount", text, law(atom, Not(follows), atom.args))
    elif apart and whole and given.is_told and not (repeated or modals or two.low == two.high):
        if not (given.is_date and frames[0].verb in _REPEATED):
            text = f"{first} tells of the only such occasion{year}"
            yield Suggestion(Grade.GUESS, "amount", text, Implies(atom, Not(follows)))


def _meets(given: _Figure, other: _Figure) -> bool:
    """ "Works after 3 March" is about all the time after it, and is not met by one day's work."""
    frames = (given.use.frame, other.use.frame)
    lasting = frames[0].verb in separable.STATES or frames[0].passive
    once = frames[0].once or not lasting
    both = frames[1].once or other.use.role == "condition" or not lasting
    return not given.is_date or bool(frames[0].modals) or (once and both)
