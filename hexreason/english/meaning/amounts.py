"""Amounts as arithmetic: "is at least 18 years old" is `age_in_years(x) ≥ 18`."""

from decimal import Decimal
from typing import cast

from hexreason.english import lexicon, separable
from hexreason.english.flatten import flattened
from hexreason.english.meaning import allowances, days, measures, occasions, wording
from hexreason.english.meaning.allowances import Limit, Side
from hexreason.english.meaning.frames import Chunk, Entailment, Frame, Mood, Span
from hexreason.english.meaning.measures import is_moment, measure_of, plural, size_of
from hexreason.english.meaning.names import snake_case
from hexreason.english.meaning.occasions import Bounds
from hexreason.english.meaning.scene import Place, Scene
from hexreason.english.phrases import Amount, Determined, Verb, said
from hexreason.logic.formula import Apply, Compare, Formula, Number, Term, conjoin
from hexreason.logic.walk import is_ground

_CHANGING = frozenset({"age", "weight", "height", "earn", "salary", "income"})
_CIRCUMSTANCES = lexicon.word_set("at for from in on to")
_RIGHTS = lexicon.word_set("""
    amend appeal apply book cancel change claim collect edit exchange file modify pay redeem refund
    register renew reply report request respond return submit transfer use withdraw""")
"""What "can" allows, where with other verbs it may say what someone is able to do."""
_PAYING = lexicon.word_set("give lend owe pay send")
_CENT = Decimal("0.01")
_ZERO = Number(Decimal(0))


def _is_money(piece: Chunk) -> bool:
    return piece.amount is not None and piece.amount.unit in lexicon.MONEY


def _worded(frame: Frame) -> Frame:
    return frame._replace(pieces=tuple(map(measures.in_words, frame.pieces)))


def measured(frame: Frame, hedged: bool, scene: Scene, place: Place) -> Formula:
    """What a frame says that may have amounts or a date among its pieces."""
    if not all(piece.amount.bounds for piece in frame.pieces if piece.amount):
        hint = "Give both ends in one unit, the lower first."
        raise scene.unreadable(None, "this range has two units, or runs backwards", hint)
    first, *others = frame.pieces
    if (
        frame.verb in _PAYING
        and not frame.passive
        and first.term
        and others
        and _is_money(others[0])
    ):
        # "Paid Tom over $30" is "paid over $30 to Tom".
        to = Chunk("to", "to", "preposition")
        frame = frame._replace(pieces=(others[0], to, first, *others[1:]))
    adverbs = {piece.key for piece in frame.pieces if piece.role == "adverb"}
    if hedged and not (
        adverbs and adverbs <= measures.PERIODS.keys() and "not" not in frame.modals
    ):
        return wording.said_of(_worded(frame), scene, place)
    if day := days.without_time(frame):
        return conjoin(
            (measured(day, hedged, scene, place), wording.said_of(_worded(frame), scene, place))
        )
    dated = days.dated(frame, scene, place)
    if not isinstance(dated, Frame):
        return dated
    found = [index for index, piece in enumerate(dated.pieces) if piece.amount]
    if not found:
        return wording.said_of(dated, scene, place)
    ranged = (i for i in found if cast(Amount, dated.pieces[i].amount).bounds[0][0] != "=")
    return _Figure(dated, next(ranged, found[0]), scene, place).formula()


class _Figure:
    """One amount in a frame."""

    def __init__(self, frame: Frame, index: int, scene: Scene, place: Place) -> None:
        self.frame, self.index, self.scene, self.place = frame, index, scene, place
        self.amount = cast(Amount, frame.pieces[index].amount)
        self.rest, self.bounds = self._parts()
        self.measure = measure_of(self.rest, self.amount)
        self.unit = measures.own_unit(self.amount, self.measure)
        words = self.measure.words
        self.stable = frame.verb in ("be", "have") or words[-1] in measures.SCALES
        self.stable |= words[0] in lexicon.MEASURES.values()

    def _parts(self) -> tuple[Frame, Bounds]:
        """The frame without the amount and the words that only bound it, and the bounds."""
        frame, amount, place = self.frame, self.amount, self.place
        bounds = [(order, number.value or Decimal(0)) for order, number in amount.bounds]
        pieces = _worded(frame).pieces
        before, after = [*pieces[: self.index]], pieces[self.index + 1 :]
        (order, value), lead = bounds[0], before[-1].key if before else ""
        moment = is_moment(amount)
        lasting = lexicon.DIMENSIONS.get(amount.unit) in ("time", "calendar")
        if order == "=" and (frame.verb == "exceed" or (lead == "by" and moment)):
            order = "≤" if moment else ">"
        if (moment and lead in ("at", "in", "by", "on")) or (lasting and lead == "for"):
            before.pop()
        if order in ("within", "after") and lasting:
            before = [piece for piece in before if piece.key != "only"] + [Chunk("in", "in")]
        if order == "after":
            named = frame.subject is not None and is_ground(frame.subject)
            told = place.role == "fact" and named and not frame.modals
            order = "=" if told and place.sign > 0 and not moment else ">"
            self.scene.note(
                f"“after” is read as {'after exactly' if order == '=' else 'more than'}"
            )
        if order == "only":
            order = "≤" if {*frame.modals} & {*allowances.PERMISSIONS} else "="
        bounds[0] = (order, value)
        plain = {"within": "≤", "up to": "≤", "only": "=", "after": ">"}
        bounds = [(plain.get(order, order), value) for order, value in bounds]
        return frame._replace(pieces=(*before, *after)), bounds

    def formula(self) -> Formula:
        modals, scene = self.frame.modals, self.scene
        if self._is_stretch():
            return self._in_words(None)
        if modals in ((), ("will",)):
            return self._actual(modals)
        limit = self._limit()
        sides: list[Side] = []
        if len(modals) == 1 and modals[0] in allowances.DUTIES:
            sides = allowances.required(limit, scene) if self._is_comparable(modals) else []
        elif len(modals) == 1 and modals[0] in allowances.PERMISSIONS:
            if self._is_allowance() and allowances.binds(limit, scene, self.place):
                return self._compared([Side((), *bound) for bound in self.bounds])
            sides = allowances.permitted(limit, scene, self.place) if self._is_allowance() else []
        return self._compared(sides) if sides else self._in_words(None)

    def _is_stretch(self) -> bool:
        """ "Is open from 9 am to 5 pm" is about all of that time, and gives no one moment."""
        frame = self.frame
        lasts = frame.verb in separable.STATES or (frame.verb == "be" and bool(self.rest.pieces))
        clock = self.unit == "o'clock"
        return lasts and (clock or (is_moment(self.amount) and len(self.bounds) == 2))

    def _is_allowance(self) -> bool:
        """Whether less is allowed too, as it is not in "can cancel up to 2 days before"."""
        frame, words = self.frame, self.measure.words
        if is_moment(self.amount) or "before" in words or "prior" in words:
            return False
        # Who can finish within 5 days need not be able to in 2.
        timed = lexicon.DIMENSIONS.get(self.unit) in ("time", "calendar") and "in" in words
        return not (timed and frame.modals == ("can",) and frame.verb not in _RIGHTS)

    def _limit(self) -> Limit:
        """To be allowed fewer than 3 is to be allowed up to 2."""
        modal, bounds, worded = self.frame.modals[0], self.bounds, self.amount.bounds[0][0]
        step = 1 if self.amount.counted else _CENT * (self.unit in lexicon.MONEY)
        offered = modal in allowances.PERMISSIONS and self.place.sign > 0 and self.index == 0
        if offered and step and len(bounds) == 1 and worded == "<":
            bounds, worded = [("≤", bounds[0][1] - step)], "up to"
        return Limit(modal, bounds, worded, self.measure.key, size_of(self.unit))

    def _is_comparable(self, modals: tuple[str, ...]) -> bool:
        """An exact amount is compared only if the problem has a bound for it, or it is a state."""
        key = " ".join([*modals, self.measure.key])
        if self.bounds[0][0] != "=":
            self.scene.tell("compared", key)
            return True
        return (self.stable and not is_moment(self.amount)) or self.scene.knows("compared", key)

    def _actual(self, modals: tuple[str, ...]) -> Formula:
        """What is so, and not only required or allowed."""
        scene, terms, comparable = self.scene, self.measure.terms, self._is_comparable(modals)
        # What Al scored or weighed once, he may not have the next time.
        if self.frame.verb not in ("be", "have") or not comparable:
            span = self._span(modals)
            kind, adds = span.bare or span.key, self.frame.verb in occasions.ADDING
            asked = scene.statement and not self.stable and (adds or span.low == span.high)
            told = occasions.is_told(terms, scene, self.place)
            told = told and (self.frame.once or not self.stable)
            if (told or asked) and span.low != occasions.LOWEST:
                occasions.tell_figure(
                    kind, span._replace(scale=f"{span.scale} {span.key}"), terms, scene
                )
            if told and span.bare and scene.knows("compared", kind):
                scene.tell("several", kind)
            if not comparable or scene.knows("several", kind):
                return self._in_words(span)
        return self._compared([Side(modals, *bound) for bound in self.bounds])

    def _span(self, modals: tuple[str, ...]) -> Span:
        size, key = size_of(self.unit), " ".join([*modals, self.measure.key])
        low, high = occasions.extremes((order, value * size) for order, value in self.bounds)
        scale = lexicon.DIMENSIONS.get(self.unit, "")
        return Span(key, self._bare_key() if not modals else "", scale, low, high)

    def _bare_key(self) -> str:
        """Of "paid $30", for "paid $30 to Tom on Monday"."""
        frame, others = self.frame, self.frame.pieces[1:]
        if self.index or not others or frame.verb not in occasions.ADDING or not frame.once:
            return ""
        doubtful = (
            lexicon.MAKE_BELIEVE | lexicon.COLLECTIVE | lexicon.TIMES | {"per", "each", "not"}
        )
        plain = all(
            piece.role not in ("verb", "word", "adverb")
            and piece.key not in doubtful
            and getattr(piece.term, "name", "") not in lexicon.MAKE_BELIEVE
            and (piece.role != "preposition" or piece.key in _CIRCUMSTANCES)
            for piece in others
        )
        bare = measure_of(frame._replace(pieces=()), self.amount).key
        return bare if plain and others[0].key in _CIRCUMSTANCES else ""

    def _in_words(self, span: Span | None) -> Formula:
        pieces = [*_worded(self.frame).pieces]
        pieces[self.index] = pieces[self.index]._replace(span=span)
        atom = wording.said_of(self.frame._replace(pieces=tuple(pieces)), self.scene, self.place)
        if span and span.low > (Decimal(0), 0) and (some := self._some()):
            self.scene.entailments.append(Entailment("amount", some[0], atom, some[1]))
        return atom

    def _compared(self, sides: list[Side]) -> Formula:
        frame, measure, scene = self.frame, self.measure, self.scene
        own = self.unit or ("year" if measure.words == ("age",) else "")
        unit = measures.common_unit(measure.key, own, scene)
        scale = size_of(own) / size_of(unit) if own else 1
        if scale != 1:
            scene.note(f"{plural(own)} are converted to {plural(unit)}")
        if [order for order, _ in self.bounds] == ["≥", "≤"]:
            scene.note("a range is read as including both its ends")
        changing = frame.verb == "have" or not _CHANGING.isdisjoint(measure.words)
        # An age that someone once had breaks no duty of today.
        key = " ".join([*frame.modals * ("age" not in measure.words), measure.key])
        tense = (frame.tense,) if changing and wording.is_marked(key, frame.tense, scene) else ()
        parts: list[Formula] = []
        for words, order, value in sides:
            function = self._function((*tense, *words), unit)
            number = Number(Decimal(format((value * scale).normalize(), "f")))
            parts.append(measures.comparison(function, order, number))
            if self.amount.counted and words[:1] != ("least",):
                self._count(function, value, words)
        return conjoin(parts)

    def _function(self, words: tuple[str, ...], unit: str) -> Term:
        measure = self.measure._replace(words=(*words, *self.measure.words))
        named = self.stable and not (self.amount.counted or self.frame.modals)
        shown = measure.key if named else f"“{measure.key}” amount"
        plain = named and not words and measure.words[-1] in measures.SCALES
        actual = self.frame.modals in ((), ("will",))
        clause = self._clause(unit) if actual and not (plain or is_moment(self.amount)) else ""
        if measure.vague:
            self.scene.tell("vague", snake_case([measure.key]))
        return measures.function_of(measure, shown, unit, clause, self.scene)

    def _clause(self, unit: str) -> str:
        """The sentence's own wording, in which a paraphrase can be read back."""
        frame, amount = _worded(self.frame), self.amount
        last = amount.measure[-1].tag if amount.measure else ""
        if frame.verb == "exceed" or last == "SCALE":
            return ""
        words = [word.text for word in flattened((amount.counted, amount.measure))]
        words = [*[plural(unit)] * bool(unit), *["of"] * last.startswith("NOUN"), *words]
        lead = "in" if len(self.rest.pieces) >= len(frame.pieces) else ""
        clause = measures.template(frame, self.index, lead, " ".join(words))
        if isinstance(frame.subject, Apply) and self.measure.terms != frame.terms:
            return f"the {frame.subject.name.replace('_', ' ')} of {clause}"
        return clause

    def _count(self, function: Term, value: Decimal, words: tuple[str, ...]) -> None:
        """What follows from this being a number of things."""
        assert self.amount.counted is not None
        scene, name = self.scene, getattr(function, "name", "")
        scene.tell("fraction" if value % 1 else "count", name, self.amount.counted.head.lemma)
        if words[1:2] != ("must",) and words[1:2] != ("should",) and (some := self._some()):
            text, any_at_all = some
            positive = Compare(">", function, _ZERO)
            scene.entailments.append(Entailment("amount", text, positive, any_at_all))
            scene.entailments.append(Entailment("amount", text, any_at_all, positive))

    def _some(self) -> tuple[str, Formula] | None:
        """For "has 3 cats", that its subject has a cat, and why."""
        frame, noun, scene = self.frame, self.amount.counted, self.scene
        real = frame.verb in separable.REAL or frame.modals
        if noun is None or len(frame.pieces) > 1 or frame.passive or not real or not frame.subject:
            return None
        verb = Verb(said(frame.verb), (Determined("a", noun),))
        mood = Mood(frame.modals, frame.tense)
        with scene.silently():
            notes = dict(scene.notes)
            some = scene.aside(
                self.place, lambda at: scene.holds(verb, frame.subject, scene, at, mood)
            )
            scene.notes = notes
        things = " ".join(word.text for word in flattened(noun) if word.text)
        return f"to {frame.verb} any {things} is to {frame.verb} more than none", some
