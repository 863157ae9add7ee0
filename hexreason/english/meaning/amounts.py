"""Amounts as arithmetic: "is at least 18 years old" is `age_in_years(x) ≥ 18`."""

from __future__ import annotations

from decimal import Decimal
from typing import cast

from hexreason.english import lexicon
from hexreason.english.dictionary import stem
from hexreason.english.meaning import relations, wording
from hexreason.english.meaning.scene import Piece, Place, Scene, is_ground, snake_case
from hexreason.english.phrases import Amount, words_in
from hexreason.logic.formula import (
    Apply,
    Compare,
    Const,
    Equal,
    Formula,
    Number,
    Order,
    Term,
    conjoin,
)

_LIGHT = frozenset({"be", "have", "of", "for", "in", "at", "with", "to", "by", "a", "an", "per"})
_REACHING = frozenset(
    {"come", "get", "reach", "drop", "fall", "rise", "go", "stand", "measure", "exceed", "take"}
)
_BY_DIMENSION = {"weight": "weight", "length": "length", "imperial": "length", "time": "length"}
_SCALES = lexicon.SMALL_CLASSES["SCALE"]
_PLURAL_UNITS = {"foot": "feet", "inch": "inches", "o'clock": "hours"}
_UNCOUNTED = frozenset({"percent", "yen", "mph", "kph", "gb", "mb", "lb"})


def in_words(piece: Piece) -> Piece:
    """An amount that nothing is compared with, kept as the words that it was given in."""
    amount = piece.amount
    if amount is None:
        return piece
    bounds = [f"{_BOUNDS[relation]}{_digits(number.value)}" for relation, number in amount.bounds]
    rest = [word.text.lower() for word in words_in((amount.counted, amount.measure))]
    text = " ".join([*bounds, *filter(None, [amount.unit]), *rest])
    return Piece(text, text)


_BOUNDS = {
    "=": "",
    "<": "under ",
    ">": "over ",
    "≤": "at most ",
    "≥": "at least ",
    "after": "after ",
}


def _digits(value: Decimal | None) -> str:
    return format((value or Decimal(0)).normalize(), "f").replace("-", "minus ")


def _is_moment(amount: Amount) -> bool:
    """A time of day, or a year."""
    texts = [number.text for _, number in amount.bounds]
    year = all(
        len(text) == 4 and text.isdigit() and text[:2] in "15 16 17 18 19 20" for text in texts
    )
    return amount.unit == "o'clock" or (year and not amount.unit and not amount.counted)


def compared(
    relation: relations.Relation, pieces: tuple[Piece, ...], place: Place
) -> Formula | None:
    """The comparison, or None if the amount is better kept as words."""
    scene = relation.scene
    found = [piece.amount for piece in pieces if piece.amount]
    if not all(amount.bounds for amount in found):
        raise scene.unreadable(None, "this range has two units", "Give both ends in one unit.")
    ranges = [amount for amount in found if amount.bounds[0][0] != "="]
    amount = (ranges or found)[0]
    index = next(i for i, piece in enumerate(pieces) if piece.amount is amount)
    pieces = tuple(p if p.amount is amount else in_words(p) for p in pieces)
    bounds = [(order, number.value or Decimal(0)) for order, number in amount.bounds]
    before = pieces[index - 1].key if index else ""
    exceeds = relation.verb is not None and relation.verb.lemma == "exceed"
    if bounds[0][0] == "=" and (exceeds or (before == "by" and _is_moment(amount))):
        bounds = [(">" if exceeds else "≤", bounds[0][1])]
    if bounds[0][0] == "after":
        elapsed = place.role == "fact" and is_ground(relation.subject) and not _is_moment(amount)
        scene.note(f"“after” is read as {'after exactly' if elapsed else 'more than'}")
        bounds = [("=" if elapsed else ">", bounds[0][1])]

    words, terms, vague = _measure(relation, pieces, amount, scene)
    key = " ".join(words)
    exact = bounds[0][0] == "="
    if not exact:
        scene.tell("compared", key)
    stable = key in lexicon.MEASURES.values() or words[-1] in _SCALES or relation.verb is None
    owned = relation.verb is not None and relation.verb.lemma == "have"
    if (
        exact
        and (_is_moment(amount) or not (stable or owned or amount.unit))
        and not scene.knows("compared", key)
    ):
        return None
    unit = _unit(key, amount.unit or ("year" if key == "age" else ""), scene)
    if amount.unit and unit != amount.unit:
        sizes = lexicon.UNITS[lexicon.DIMENSIONS[unit]]
        bounds = [(order, value * sizes[amount.unit] / sizes[unit]) for order, value in bounds]
        scene.note(f"{_plural(amount.unit)} are converted to {_plural(unit)}")
    if amount.counted:
        bounds = [_whole(order, value) for order, value in bounds]
    if len(bounds) == 2 and [order for order, _ in amount.bounds] == ["≥", "≤"]:
        scene.note("a range is read as including both its ends")

    suffix = f" in {_plural(unit)}" if unit else ""
    name = snake_case([key + suffix])
    slots = " and ".join(f"{{{number}}}" for number in range(len(terms)))
    measure = key if stable and not amount.counted else f"“{key}” amount"
    english = f"the {wording.escaped(measure)}{' of ' * bool(terms)}{slots}{suffix}"
    scene.tell("measure", name, key, unit, str(len(terms)), english)
    if vague and unit and not owned:
        scene.tell("vague", name)
    scene.spend()
    function: Term
    if terms:
        scene.glossary.setdefault(f"{name}/{len(terms)}", (english, ""))
        function = Apply(name, terms)
    else:
        function = scene.constant([name], english)
    return conjoin(
        Equal(function, Number(value))
        if order == "="
        else Compare(cast(Order, order), function, Number(value))
        for order, value in (
            (order, Decimal(_digits(v).replace("minus ", "-"))) for order, v in bounds
        )
    )


def _whole(order: str, value: Decimal) -> tuple[str, Decimal]:
    """Counts are whole numbers: more than 6 is at least 7, and at most 6 is under 7."""
    if value % 1 == 0 and order in (">", "≤"):
        return "≥" if order == ">" else "<", value + 1
    return order, value


def _measure(
    relation: relations.Relation, pieces: tuple[Piece, ...], amount: Amount, scene: Scene
) -> tuple[list[str], tuple[Term, ...], bool]:
    """The words that say what is measured, whose measure it is, and whether they are a guess."""
    subject, pieces, _ = relation.active(pieces)
    verb = relation.verb.lemma if relation.verb else "be"
    modals = relation.modals
    if modals == ("must",) and verb in ("be", "have"):
        scene.note("“must” with an amount is read as saying what the amount is")
        modals = ()
    said = [word for piece in pieces if piece.term is None for word in piece.key.split()]
    said += [stem(word.text.lower()) for word in words_in(amount.measure)]
    said += [
        stem(w.text.lower())
        for w in words_in(
            amount.counted and (amount.counted.before, amount.counted.head, amount.counted.of)
        )
    ]
    spoken = [*modals, *([] if verb in _REACHING and not said else [verb]), *said]
    words = list(dict.fromkeys(lexicon.MEASURES.get(w, w) for w in spoken if w not in _LIGHT))
    others = tuple(piece.term for piece in pieces if piece.term is not None)
    terms = others if subject is None else (subject, *others)
    own = subject.name.split("_") if isinstance(subject, (Apply, Const)) else [""]
    if not words and isinstance(subject, Apply) and own[-1] in _SCALES:
        return [lexicon.MEASURES.get(word, word) for word in own], (*subject.args, *others), False
    if not words and isinstance(subject, Const) and own[-1] in _SCALES:
        return ["value"], terms, True
    if words == ["price"] and amount.unit and amount.unit not in lexicon.MONEY:
        words = [verb]
    vague = len(words) == len(modals)
    if vague:
        dimension = lexicon.DIMENSIONS.get(amount.unit, "")
        if amount.unit in lexicon.MONEY:
            words.append({"have": "money", "get": "income"}.get(verb, "price"))
        elif verb == "be" and amount.unit in ("", "year") and not _is_moment(amount):
            words.append("age" if subject is not None and not others else "amount")
        else:
            words.append(_BY_DIMENSION.get(dimension, "amount"))
    return words, terms, vague


def _unit(key: str, unit: str, scene: Scene) -> str:
    """The smallest unit that the problem gives this measure in."""
    if unit:
        scene.tell("unit", key, unit)
        sizes = lexicon.UNITS[lexicon.DIMENSIONS[unit]]
        return next(other for other in sizes if other == unit or scene.knows("unit", key, other))
    used = [other for other in lexicon.DIMENSIONS if scene.knows("unit", key, other)]
    if len(used) == 1:
        scene.note(f"the number is taken to be in {_plural(used[0])}, as elsewhere in the problem")
    return used[0] if len(used) == 1 else ""


def _plural(unit: str) -> str:
    return unit if unit in _UNCOUNTED else _PLURAL_UNITS.get(unit, f"{unit}s")
