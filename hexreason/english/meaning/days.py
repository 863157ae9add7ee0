"""When something happened: "was filed before 1 April 2025" is `date_file(x) < 2025-04-01`."""

from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from hexreason.english import lexicon, separable
from hexreason.english.dates import Period, period
from hexreason.english.dictionary import verb_forms
from hexreason.english.meaning import measures, occasions, wording
from hexreason.english.meaning.allowances import PERMISSIONS
from hexreason.english.meaning.frames import Chunk, Frame, Span
from hexreason.english.meaning.measures import Measure, is_moment
from hexreason.english.meaning.scene import Place, Scene, all_of
from hexreason.logic.formula import Date, Formula

_ORDERS = {
    **dict.fromkeys(("on", "in", "during"), "="),
    **dict.fromkeys(("before", "prior to", "earlier than"), "<"),
    **dict.fromkeys(("after", "later than"), ">"),
    **dict.fromkeys(("by", "on or before", "no later than", "not later than"), "≤"),
    **dict.fromkeys(("on or after", "no earlier than", "not earlier than"), "≥"),
}
_MADE = lexicon.word_set("""
    build create establish file found issue launch lodge manufacture place publish submit""")
"""What is done to a thing once, whoever does it."""
_ONCE = _MADE | lexicon.word_set("""
    accept admit appoint approve bear cancel complete date deliver dispatch enrol enroll hire join
    make postmark purchase receive register release ship sign""")
"""What a thing undergoes only once."""
_ALONE = lexicon.word_set("""
    begin die end enrol enroll expire graduate join register resign retire ship start""")
"""What a thing does only once."""
_PUNCTUAL = _ONCE | _ALONE | separable.EVENTS | occasions.ADDING
_PUNCTUAL |= lexicon.word_set("apply call complain contact exchange notify phone reply report vote")
"""With any other verb, "after 3 March" may be about all the time after it."""
_SHIFTING = lexicon.TIMES | lexicon.word_set("not only per eve until since before after")
"""As in "the day before 3 March", which is not just any time before it."""


class _When(NamedTuple):
    pieces: range
    bounds: list[tuple[str, date]]
    yearless: bool = False


def dated(frame: Frame, scene: Scene, place: Place) -> Formula | Frame:
    """The comparison, or else the frame, in which a date that stays in words has its span."""
    when = _date_in(frame) or _year_in(frame)
    if when is None:
        return frame
    rest = frame._replace(
        pieces=tuple(p for i, p in enumerate(frame.pieces) if i not in when.pieces)
    )
    if any(map(_shifts, rest.pieces)) or len(frame.modals) > 1:
        return frame
    thing = _as_undergone(rest)
    key, last = _key(thing), frame.pieces[when.pieces[-1]]
    if last.amount and not scene.knows("dated", key):
        return frame
    scene.tell("dated", key)
    low, high = occasions.extremes((order, Decimal(day.toordinal())) for order, day in when.bounds)
    # Days are whole, so that the day after one is the first that is after it.
    low, high = (low[0] + low[1], 0), (high[0] + high[1], 0)
    bare = _key(thing._replace(pieces=tuple(piece for piece in thing.pieces if not piece.amount)))
    scale = "day of the year" if when.yearless else "day"
    offered, denied = (
        _is_allowed(frame) and low != high,
        place.sign < 0 and place.role != "condition",
    )
    span = Span(key, bare if bare != key else "", scale, low, high, offered and not denied)
    if frame.modals == ("must",) and frame.verb in _PUNCTUAL:
        scene.tell("deadline", key)
    if frame.modals in ((), ("will",)) and not when.yearless and frame.subject is not None:
        if occasions.is_told(rest.terms, scene, place) and frame.verb != "be":
            occasions.tell_figure(f"date {key}", span, thing.terms, scene)
        if _is_single(rest, key, scene):
            return _compared(frame, rest, when, scene, place)
    if not (_is_allowed(frame) or _is_occasion(rest, low == high, place)):
        if (
            frame.verb in ("be", "have")
            or frame.modals
            or not (frame.once or place.role == "condition")
        ):
            return frame
        span = span._replace(bare="", sure=False)
    pieces = [*frame.pieces]
    pieces[when.pieces[-1]] = measures.in_words(last)._replace(span=span)
    if offered and denied:
        # "Cannot cancel after 3 March" allows no such day, and does not only deny that all are.
        pieces.insert(when.pieces[0], Chunk("sometime", ""))
    return frame._replace(pieces=tuple(pieces))


def without_time(frame: Frame) -> Frame | None:
    """For "was issued on 3 March 2024 at 5 pm", the part that gives the day."""
    words = [piece.key for piece in frame.pieces[-4:]]
    time = frame.pieces[-1].amount
    exact = time and time.unit == "o'clock" and [order for order, _ in time.bounds] == ["="]
    dated = words[::2] == ["on", "at"] and len(words) == 4 and period(words[1])
    return (
        frame._replace(pieces=frame.pieces[:-2]) if exact and dated and not frame.modals else None
    )


def _bounds(order: str, days: Period) -> list[tuple[str, date]]:
    if order == "=" and days.first != days.last:
        return [("≥", days.first), ("≤", days.last)]
    return [(order, days.first if order in "<≥" else days.last)]


def _date_in(frame: Frame) -> _When | None:
    found = [
        (index, days)
        for index, piece in enumerate(frame.pieces)
        if piece.role == "setting" and (days := period(piece.key))
    ]
    if not found:
        return None
    (index, days), (end, until) = found[0], found[-1]
    lead = frame.pieces[index - 1].key if index else ""
    if len(found) == 2 and lead == "between" and end == index + 2:
        if days.yearless or until.yearless:
            return None
        return _When(range(index - 1, end + 1), [("≥", days.first), ("≤", until.last)])
    order = "≤" if lead == "until" and _is_allowed(frame) else _ORDERS.get(lead)
    if frame.passive and frame.verb in _ONCE:
        order = {"from": "≥", "since": ">"}.get(lead, order)
    if len(found) > 1 or (lead == "by" and days.first != days.last):
        return None  # "By March" may mean before it, or by its end.
    if not index and frame.verb == "be":
        return _When(range(1), _bounds("=", days), days.yearless)
    if order is None or (order == "=" and days.first != days.last and _is_allowed(frame)):
        return None
    return _When(range(index - 1, index + 1), _bounds(order, days), days.yearless)


def _is_allowed(frame: Frame) -> bool:
    return len(frame.modals) == 1 and frame.modals[0] in PERMISSIONS


def _year_in(frame: Frame) -> _When | None:
    """As in "born before 1990". It is a date only if the problem gives the same event one."""
    for index, piece in enumerate(frame.pieces if not _is_allowed(frame) else ()):
        if piece.amount and is_moment(piece.amount) and not piece.amount.unit:
            led = index > 0 and frame.pieces[index - 1].key == "in"
            bounds = []
            for worded, number in piece.amount.bounds:
                order, year = {"after": ">"}.get(worded, worded), int(number.text)
                if order not in (*"<>≤≥", *"=" * led):
                    return None
                bounds += _bounds(order, Period(date(year, 1, 1), date(year, 12, 31)))
            return _When(range(index - led, index + 1), bounds)
    return None


def _shifts(piece: Chunk) -> bool:
    """Whether a piece may make the date that of something else."""
    if piece.amount:
        if not piece.amount.bounds[0][1].value:
            return True
        timed = lexicon.DIMENSIONS.get(piece.amount.unit) in ("time", "calendar", "o'clock")
        noun = piece.amount.counted
        counts = noun is not None and noun.head.lemma in lexicon.TIMES
        return timed or counts or [order for order, _ in piece.amount.bounds] != ["="]
    word = getattr(piece.term, "name", piece.key).rpartition("_")[2]
    adverb = piece.role == "adverb" and word not in ("up", "in", "out", "off", "back")
    return adverb or piece.role in ("verb", "word") or word in _SHIFTING


def _as_undergone(frame: Frame) -> Frame:
    """When Al filed the form is when the form was filed."""
    if frame.passive and frame.verb == "bear" and [p.key for p in frame.pieces[1:]] == ["in", ""]:
        return frame._replace(pieces=frame.pieces[:1])
    if frame.verb not in _MADE or frame.passive or [bool(p.term) for p in frame.pieces] != [True]:
        return frame
    done = verb_forms(frame.verb)[1][0]
    return frame._replace(subject=frame.pieces[0].term, pieces=(Chunk(done, done),), passive=True)


def _key(frame: Frame) -> str:
    """The event, whatever its tense and its modal verb."""
    words = ("_" if piece.term else measures.in_words(piece).key for piece in frame.pieces)
    return " ".join(filter(None, [*[frame.verb] * (not frame.passive), *words]))


def _is_occasion(rest: Frame, exact: bool, place: Place) -> bool:
    """Whether it is about some time among the days, and not about all of them."""
    others = rest.pieces[rest.passive :]
    if any(piece.role == "quality" for piece in others):
        return False
    if any(piece.amount for piece in others) and rest.verb not in occasions.ADDING:
        return False
    if rest.verb not in _PUNCTUAL:
        plain = all(piece.term or piece.role == "preposition" for piece in others)
        return rest.once and plain and rest.verb in separable.STATES - {"have"}
    return rest.once or exact or bool(rest.modals) or place.role == "condition"


def _is_single(rest: Frame, key: str, scene: Scene) -> bool:
    """Whether the event has just one date."""
    others = rest.pieces[rest.passive :]
    if rest.verb == "be":
        return [piece.key for piece in others] in ([], ["due"])
    named = all(piece.term or piece.role == "preposition" for piece in others)
    once = named and rest.verb in (_ONCE if others or rest.passive else _ALONE)
    # A deadline is for one act.
    single = rest.verb not in occasions.REPEATED and not any(piece.amount for piece in others)
    due = single and scene.knows("deadline", key)
    return (once or due) and not scene.knows("several", f"date {key}")


def _compared(frame: Frame, rest: Frame, when: _When, scene: Scene, place: Place) -> Formula:
    """What did not happen has no date, so the event itself is part of what is said."""
    thing = _as_undergone(rest)
    key = [word for word in _key(thing).split() if word not in ("be", "_")]
    stated = frame.verb == "be"
    marked = stated and wording.is_marked(" ".join([*key, "date"]), frame.tense, scene)
    measure = Measure((*[frame.tense] * marked, "date", *key), thing.terms)
    shown = f"“{' '.join(key)}” date" if key and not stated else " ".join([*key, "date"])
    place_of_date = when.pieces[0] if thing is rest else 1
    pieces = (*thing.pieces[:place_of_date], Chunk("", ""), *thing.pieces[place_of_date:])
    told = thing._replace(pieces=pieces, tense="past" if thing.passive else thing.tense)
    clause = measures.template(told, place_of_date)
    function = measures.function_of(measure, shown, "", clause, scene)
    if len(when.bounds) == 2 and frame.pieces[when.pieces[0]].key == "between":
        scene.note("a range is read as including both its ends")
    parts: list[Formula] = []
    for order, day in when.bounds:
        scene.tell("day", getattr(function, "name", ""), day.isoformat())
        value = Date(datetime(day.year, day.month, day.day))
        parts.append(measures.comparison(function, order, value))
    if stated:
        return all_of(*parts)
    event = rest._replace(tense="") if rest.passive else rest
    return all_of(wording.said_of(event, scene, place), *parts)
