"""Amounts as arithmetic: "is at least 18 years old" is `age_in_years(x) ≥ 18`."""

from decimal import Decimal
from typing import cast

from hexreason.english import lexicon
from hexreason.english.dictionary import stem
from hexreason.english.flatten import flattened
from hexreason.english.meaning import wording
from hexreason.english.meaning.frames import Chunk, Frame
from hexreason.english.meaning.names import escaped, snake_case
from hexreason.english.meaning.scene import Place, Scene
from hexreason.english.phrases import Amount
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
from hexreason.logic.walk import is_ground

Bounds = list[tuple[str, Decimal]]
_LIGHT = frozenset({"be", "have", "of", "exceed", "measure", "reach", ""})
_BY_DIMENSION = {"weight": "weight", "length": "length", "imperial": "length", "time": "length"}
_SCALES = lexicon.SMALL_CLASSES["SCALE"]
_PLURAL_UNITS = {"foot": "feet", "inch": "inches", "o'clock": "hours"}
_UNCOUNTED = frozenset({"percent", "yen", "mph", "kph", "gb", "mb", "lb"})
_CHANGING = frozenset({"age", "weight", "height", "earn", "salary", "income"})


def in_words(piece: Chunk) -> Chunk:
    """An amount that nothing is compared with, kept as the words that it was given in."""
    if piece.amount is None:
        return piece
    text = " ".join(word.text.lower() for word in flattened(piece.amount))
    return Chunk(text, text, "setting" if _is_moment(piece.amount) else "")


def _is_moment(amount: Amount) -> bool:
    """A time of day, or a year."""
    texts = [number.text for _, number in amount.bounds]
    year = all(len(text) == 4 and text.isdigit() and "15" <= text[:2] <= "20" for text in texts)
    return amount.unit == "o'clock" or (year and not amount.unit and not amount.counted)


def compared(frame: Frame, denied: bool, scene: Scene, place: Place) -> Formula | None:
    """The comparison, or None if the amount is better kept as words."""
    found = [piece.amount for piece in frame.pieces if piece.amount]
    if not all(amount.bounds for amount in found):
        raise scene.unreadable(None, "this range has two units", "Give both ends in one unit.")
    amount = next((amount for amount in found if amount.bounds[0][0] != "="), found[0])
    frame, bounds = _bounds(frame, amount, scene, place)
    words, terms, vague = _measure(frame, amount)
    key, exact = " ".join([*frame.modals, *words]), bounds[0][0] == "="
    if not exact:
        scene.tell("compared", key)
    stable = frame.verb in ("be", "have") or words[-1] in {*lexicon.MEASURES.values(), *_SCALES}
    # Who paid $30 may also have paid $40, but who weighs 30 kg weighs nothing else.
    if exact and (_is_moment(amount) or not stable) and not scene.knows("compared", key):
        return None
    sides = _under_modals(frame, amount, bounds, denied, key, scene)
    if not sides:
        return None
    unit = _unit(key, amount.unit or ("year" if words == ["age"] else ""), scene)
    scale = Decimal(1)
    if amount.unit and unit != amount.unit:
        sizes = lexicon.UNITS[lexicon.DIMENSIONS[unit]]
        scale = sizes[amount.unit] / sizes[unit]
        scene.note(f"{_plural(amount.unit)} are converted to {_plural(unit)}")
    if [order for order, _ in bounds] == ["≥", "≤"]:
        scene.note("a range is read as including both its ends")
    changing = frame.verb == "have" or not _CHANGING.isdisjoint(words)
    if changing and wording.is_marked(key, frame.tense, scene):
        key = f"{frame.tense} {key}"
    parts: list[Formula] = []
    for side, order, value in sides:
        measure = f"{side} {key}".strip()
        shown = (
            measure if stable and not (amount.counted or frame.modals) else f"“{measure}” amount"
        )
        function = _function(measure, shown, unit, terms, scene)
        if vague:
            scene.tell("vague", snake_case([measure]))
        order, value = _whole(order, value) if amount.counted else (order, value * scale)
        number = Number(Decimal(format(value.normalize(), "f")))
        comparison = Compare(cast(Order, order), function, number)
        parts.append(Equal(function, number) if order == "=" else comparison)
    return conjoin(parts)


def _bounds(frame: Frame, amount: Amount, scene: Scene, place: Place) -> tuple[Frame, Bounds]:
    """The amount's bounds, and the frame without the words that only say what they are."""
    bounds = [(order, number.value or Decimal(0)) for order, number in amount.bounds]
    index = next(i for i, piece in enumerate(frame.pieces) if piece.amount is amount)
    before, after = (
        [*map(in_words, pieces)] for pieces in (frame.pieces[:index], frame.pieces[index + 1 :])
    )
    (order, value), lead = bounds[0], before[-1].key if before else ""
    moment = _is_moment(amount)
    lasting = lexicon.DIMENSIONS.get(amount.unit) in ("time", "calendar")
    if order == "=" and (frame.verb == "exceed" or (lead == "by" and moment)):
        order = "≤" if moment else ">"
    if (moment and lead in ("at", "in", "by", "on")) or (lasting and lead == "for"):
        before.pop()
    if order in ("within", "after") and lasting:
        before = [piece for piece in before if piece.key != "only"] + [Chunk("in", "in")]
    if order == "after":
        told = (
            place.role == "fact" and frame.subject and is_ground(frame.subject) and not frame.modals
        )
        order = "=" if told and place.sign > 0 and not moment else ">"
        scene.note(f"“after” is read as {'after exactly' if order == '=' else 'more than'}")
    order = {"within": "≤", "only": "≤" if _is_allowed(frame) else "="}.get(order, order)
    return frame._replace(pieces=(*before, *after)), [(order, value), *bounds[1:]]


def _is_allowed(frame: Frame) -> bool:
    return frame.modals in (("can",), ("may",))


def _under_modals(
    frame: Frame, amount: Amount, bounds: Bounds, denied: bool, key: str, scene: Scene
) -> list[tuple[str, str, Decimal]]:
    """A duty bounds the least and the most that will do, and a permission the most allowed."""
    if frame.modals in ((), ("will",)):
        return [("", *bound) for bound in bounds]
    if frame.modals in (("must",), ("should",)):
        ends = (("least", "≥>="), ("most", "≤<="))
        return [(end, *bound) for bound in bounds for end, orders in ends if bound[0] in orders]
    (order, value), *others = bounds
    if not _is_allowed(frame) or others or _is_moment(amount) or order == "<":
        return []
    if order == "≤" and denied:
        return []
    if order == "≤" or (denied and order != "="):
        scene.tell("limit", key)
    elif not scene.knows("limit", key):
        return []
    if order == "≤" and (amount.bounds[0][0] == "only" or scene.rereads("limit")):
        return [("most", "=", value)]
    return [("most", ">" if order == ">" else "≥", value)]


def _function(measure: str, shown: str, unit: str, terms: tuple[Term, ...], scene: Scene) -> Term:
    suffix = f" in {_plural(unit)}" if unit else ""
    name = snake_case([measure + suffix])
    slots = " and ".join(f"{{{number}}}" for number in range(len(terms)))
    english = f"the {escaped(shown)}{' of ' * bool(terms)}{slots}{suffix}"
    scene.tell("measure", name, measure, unit, str(len(terms)))
    scene.spend()
    if not terms:
        return scene.constant([name], english)
    scene.glossary.setdefault(f"{name}/{len(terms)}", (english, ""))
    return Apply(name, terms)


def _whole(order: str, value: Decimal) -> tuple[str, Decimal]:
    """Counts are whole numbers: more than 6 is at least 7, and at most 6 is under 7."""
    if value % 1 == 0 and order in (">", "≤"):
        return "≥" if order == ">" else "<", value + 1
    return order, value


def _measure(frame: Frame, amount: Amount) -> tuple[list[str], tuple[Term, ...], bool]:
    """The words that say what is measured, whose measure it is, and whether none was said."""
    verb, subject, terms = frame.verb, frame.subject, frame.terms
    said = [piece.key for piece in frame.pieces if piece.term is None]
    said += [stem(word.text.lower()) for word in flattened((amount.measure, amount.counted))]
    spoken = [*[verb] * (not frame.passive), *said]
    spoken = ["per" if word in ("a", "each", "every") else word for word in spoken]
    words = list(dict.fromkeys(lexicon.MEASURES.get(w, w) for w in spoken if w not in _LIGHT))
    if words[1:] == ["at"] and words[0] in ("price", "value"):
        words.pop()
    own = subject.name.split("_") if isinstance(subject, (Apply, Const)) else [""]
    if not words and isinstance(subject, Apply) and own[-1] in _SCALES:
        return (
            [lexicon.MEASURES.get(word, word) for word in own],
            (*subject.args, *terms[1:]),
            False,
        )
    if not words and isinstance(subject, Const) and own[-1] in _SCALES:
        return ["value"], terms, False
    if words == ["price"] and amount.unit and amount.unit not in lexicon.MONEY:
        words = [verb]
    if words:
        return words, terms, False
    if amount.unit in lexicon.MONEY:
        return ["money" if verb == "have" else "price"], terms, verb != "have"
    if verb != "have" and amount.unit in ("", "year") and not _is_moment(amount):
        return ["age" if len(terms) == 1 else "amount"], terms, False
    return [_BY_DIMENSION.get(lexicon.DIMENSIONS.get(amount.unit, ""), "amount")], terms, False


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
