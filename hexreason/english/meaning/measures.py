"""What an amount measures, as a function with one unit, and the English for it."""

from decimal import Decimal
from typing import NamedTuple, cast

from hexreason.english import lexicon
from hexreason.english.dictionary import stem, verb_forms
from hexreason.english.flatten import flattened
from hexreason.english.meaning.frames import Chunk, Frame
from hexreason.english.meaning.names import escaped, snake_case
from hexreason.english.meaning.scene import Scene
from hexreason.english.meaning.wording import verb_of
from hexreason.english.phrases import Amount
from hexreason.logic.formula import Apply, Compare, Const, Equal, Formula, Order, Term

SCALES = lexicon.SMALL_CLASSES["SCALE"] | {*lexicon.MEASURES.values()}
VALUE = "…"
"""Where the value stands in a function's second template, which is a whole clause."""
_LIGHT = frozenset({"be", "have", "of", "exceed", "measure", "reach", ""})
_BY_DIMENSION = {
    **dict.fromkeys(("weight", "avoirdupois"), "weight"),
    **dict.fromkeys(("length", "imperial", "time"), "length"),
}
PERIODS = {
    "hourly": "hour", "daily": "day", "nightly": "night", "weekly": "week", "monthly": "month",
    "yearly": "year", "annually": "year",
}  # fmt: skip
_PLURAL_UNITS = {"foot": "feet", "inch": "inches", "o'clock": "hours", "penny": "pence"}
_UNCOUNTED = frozenset({"percent", "yen", "mph", "kph", "gb", "mb", "lb", "°f"})


class Measure(NamedTuple):
    words: tuple[str, ...]
    terms: tuple[Term, ...]
    """Whose measure it is."""
    vague: bool = False
    """Whether the sentence leaves unsaid what is measured."""

    @property
    def key(self) -> str:
        return " ".join(self.words)


def is_moment(amount: Amount) -> bool:
    """A time of day, or a year."""
    texts = [number.text for _, number in amount.bounds]
    year = all(len(text) == 4 and text.isdigit() and "15" <= text[:2] <= "20" for text in texts)
    return amount.unit == "o'clock" or (year and not amount.unit and not amount.counted)


def in_words(piece: Chunk) -> Chunk:
    """An amount that nothing is compared with, kept as the words that it was given in."""
    if piece.amount is None:
        return piece
    text = " ".join(word.text.lower() for word in flattened(piece.amount))
    return Chunk(text, text, "setting" if is_moment(piece.amount) else "")


def measure_of(frame: Frame, amount: Amount) -> Measure:
    """`frame` is what is left of the predicate without the amount."""
    verb, subject, terms = frame.verb, frame.subject, frame.terms
    said = [piece.key for piece in frame.pieces if piece.term is None]
    said += [stem(word.text.lower()) for word in flattened((amount.measure, amount.counted))]
    spoken = [part for word in (*[verb] * (not frame.passive), *said) for part in _period(word)]
    words = list(dict.fromkeys(lexicon.MEASURES.get(w, w) for w in spoken if w not in _LIGHT))
    if words[1:] == ["at"] and words[0] in ("price", "value"):
        words.pop()
    own = subject.name.split("_") if isinstance(subject, (Apply, Const)) else [""]
    if words[:1] in ([], ["per"]) and isinstance(subject, Apply) and own[-1] in SCALES:
        named = (lexicon.MEASURES.get(word, word) for word in own)
        return Measure((*named, *words), (*subject.args, *terms[1:]))
    if not words and isinstance(subject, Const) and own[-1] in SCALES:
        return Measure(("value",), terms)
    if words == ["price"] and amount.unit and amount.unit not in lexicon.MONEY:
        words = [verb]
    if words:
        return Measure(tuple(words), terms)
    if amount.unit in lexicon.MONEY:
        return Measure(("money" if verb == "have" else "price",), terms, verb != "have")
    if verb != "have" and amount.unit in ("", "year") and not is_moment(amount):
        return Measure(("age" if len(terms) == 1 else "amount",), terms)
    return Measure((_BY_DIMENSION.get(lexicon.DIMENSIONS.get(amount.unit, ""), "amount"),), terms)


def _period(word: str) -> tuple[str, ...]:
    """ "A month", "every month" and "monthly" are all "per month"."""
    if word in PERIODS:
        return "per", PERIODS[word]
    return ("per" if word in ("a", "an", "each", "every") else word,)


def own_unit(amount: Amount, measure: Measure) -> str:
    """A pound that is weighed is no money."""
    return "lb" if amount.unit == "pound" and measure.words[0] == "weight" else amount.unit


def size_of(unit: str) -> Decimal:
    """In the smallest unit of its kind."""
    return lexicon.UNITS[lexicon.DIMENSIONS[unit]][unit] if unit else Decimal(1)


def common_unit(key: str, unit: str, scene: Scene) -> str:
    """The smallest unit that the problem gives this measure in."""
    if unit:
        scene.tell("unit", key, unit)
        sizes = lexicon.UNITS[lexicon.DIMENSIONS[unit]]
        return next(other for other in sizes if other == unit or scene.knows("unit", key, other))
    used = [other for other in lexicon.DIMENSIONS if scene.knows("unit", key, other)]
    if len(used) == 1:
        scene.note(f"the number is taken to be in {plural(used[0])}, as elsewhere in the problem")
    return used[0] if len(used) == 1 else ""


def plural(unit: str) -> str:
    return unit if unit in _UNCOUNTED else _PLURAL_UNITS.get(unit, f"{unit}s")


def function_of(measure: Measure, shown: str, unit: str, clause: str, scene: Scene) -> Term:
    """`shown` is the measure as a noun, and `clause` any wording of it from `template`."""
    terms, suffix = measure.terms, f" in {plural(unit)}" if unit else ""
    name = snake_case([measure.key + suffix.replace("°", "degree ")])
    slots = " and ".join(f"{{{number}}}" for number in range(len(terms)))
    english = f"the {escaped(shown)}{' of ' * bool(terms)}{slots}{suffix}"
    scene.tell("measure", name, measure.key, unit, str(len(terms)))
    scene.spend()
    if not terms:
        return scene.constant([name], english)
    scene.glossary.setdefault(f"{name}/{len(terms)}", (english, clause))
    return Apply(name, terms)


def comparison(function: Term, order: str, value: Term) -> Formula:
    return Equal(function, value) if order == "=" else Compare(cast(Order, order), function, value)


def template(frame: Frame, place: int, before: str = "", after: str = "") -> str:
    """The frame in words, with `VALUE` in place of one piece."""
    numbers = iter(range(1, len(frame.terms)))

    def shown(index: int, piece: Chunk) -> str:
        if index == place:
            return f"{escaped(before)} {VALUE} {escaped(after)}".strip()
        return f"{{{next(numbers, 0)}}}" if piece.term else escaped(piece.shown)

    pieces = (shown(index, piece) for index, piece in enumerate(frame.pieces))
    verb = verb_of(frame)[0]
    if verb.startswith("did "):
        verb = next(iter(verb_forms(frame.verb)[0]), verb)
    return " ".join(["{0}", verb, *filter(None, pieces)])
