"""Ages, prices, weights, durations and counts."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from hexreason.english.chart import Rule, same
from hexreason.english.grammar.noun_actions import modified
from hexreason.english.grammar.verb_actions import flat, said, verb
from hexreason.english.lexicon import COMPARATIVES, UNIT_SPELLINGS
from hexreason.english.phrases import Amount, Counted, Determined, Noun, Parts, Word

Bound = tuple[str, Parts]
"""A relation, and any word for the measure that came with it: "older than" is > and "old"."""
ONE = Word("one", "one", value=Decimal(1))
_OPPOSITE = {">": "≤", "<": "≥"}


def quantity(number: Word, unit: Word | None = None, measure: Parts | None = None) -> Amount:
    return Amount((("=", number),), UNIT_SPELLINGS[unit.lemma] if unit else "", None, measure or ())


def bounded(bound: Bound, amount: Amount) -> Amount:
    relation, measure = bound
    return replace(
        amount, bounds=((relation, amount.bounds[0][1]),), measure=(*measure, *amount.measure)
    )


def comparative(word: Word, *, denied: bool = False) -> Bound:
    relation, measure = COMPARATIVES[word.lemma]
    return _OPPOSITE[relation] if denied else relation, (said(measure),) if measure else ()


def or_beyond(amount: Amount, bound: Bound) -> Amount:
    return bounded(({">": "≥", "<": "≤"}[bound[0]], bound[1]), amount)


def between(low: Amount, high: Amount, ends: str | None) -> Amount:
    if low.unit and high.unit != low.unit:
        return Amount(())
    above, below = (">", "<") if ends == "exclusive" else ("≥", "≤")
    return replace(high, bounds=((above, low.bounds[0][1]), (below, high.bounds[0][1])))


def both_bounds(first: Amount, second: Amount) -> Amount:
    if first.unit and second.unit and first.unit != second.unit:
        return Amount(())
    fuller = first if first.unit or first.counted else second
    measure = first.measure or second.measure
    return replace(fuller, bounds=(*first.bounds, *second.bounds), measure=measure)


def sized(number: Word, unit: Word, measure: Word | None, noun: Noun) -> Noun:
    return replace(noun, after=(verb(None, quantity(number, unit, flat(measure))), *noun.after))


def counted(bound: Bound | None, number: Word, noun: Any) -> Counted:
    return Counted(bound[0] if bound else "≥", number, noun)


def _bound(text: str, relation: str, example: str) -> Rule:
    return Rule(f"Bound -> {text}", lambda: (relation, ()), example)


RULES = [
    Rule("Quantity -> NUMBER", quantity, "Tom is 18.", 2),
    Rule("Quantity -> NUMBER UNIT Measure?", quantity, "Tom is 18 years old."),
    Rule(
        "Quantity -> a/an UNIT Measure?",
        lambda unit, measure: quantity(ONE, unit, measure),
        "The trip lasts more than an hour.",
        3,
    ),
    Rule(
        "Quantity -> NUMBER Head_p | ONE Head_s",
        lambda number, noun: replace(quantity(number), counted=noun),
        "Tom has 3 cats.",
        1,
    ),
    Rule(
        "Quantity -> CLOCK",
        lambda time: Amount((("=", time),), "o'clock"),
        "Tom arrived at 9 am.",
    ),
    Rule(
        "Quantity -> age/aged NUMBER UNIT? | the age of NUMBER UNIT?",
        lambda number, unit: quantity(number, unit, (said("old"),)),
        "Tom is under the age of 18.",
        -2,
    ),
    Rule("Measure -> DIMENSION", flat, "Tom is 18 years old."),
    Rule(
        "Measure -> of/in Base_{n}",
        lambda noun: (*flat(*noun.before), noun.head),
        "Tom has 3 years of experience.",
    ),
    Rule("Measure -> celsius/centigrade", lambda: (), "The oven is 200 degrees Celsius."),
    Rule("Amount -> Quantity", same, "Tom is 18."),
    Rule("Amount -> Range", same, "Tom is under 18."),
    Rule("Range -> Bound Quantity", bounded, "Tom is at least 18.", -2),
    Rule(
        "Range -> Bound Quantity ,? and/but Bound Quantity",
        lambda one, first, other, second: both_bounds(bounded(one, first), bounded(other, second)),
        "Tom is over 18 but under 65.",
        -4,
    ),
    Rule("Range -> Quantity or/and Beyond", or_beyond, "Tom is 18 or older.", -3),
    Rule(
        "Range -> NUMBER or Beyond UNIT Measure?",
        lambda number, bound, unit, measure: or_beyond(quantity(number, unit, measure), bound),
        "Tom stayed 3 or more days.",
        -3,
    ),
    Rule(
        "Range -> NUMBER or Beyond Head_p",
        lambda number, bound, noun: or_beyond(replace(quantity(number), counted=noun), bound),
        "Tom has 3 or more cats.",
        -2,
    ),
    Rule(
        "Range -> between Quantity and Quantity Ends? | from? Quantity to Quantity Ends?",
        between,
        "The bag weighs between 23 and 32 kg.",
        -4,
    ),
    Rule(
        "Range -> between the ages of Quantity and Quantity Ends?",
        lambda low, high, ends: replace(between(low, high, ends), measure=(said("old"),)),
        "Tom is between the ages of 18 and 25.",
        -4,
    ),
    Rule("Ends -> ,? inclusive ,?", lambda: "inclusive", "Tom is between 5 and 9, inclusive.", -1),
    Rule("Ends -> ,? exclusive ,?", lambda: "exclusive", "Tom is between 5 and 9, exclusive.", -1),
    _bound("at least | a minimum of | at or above/over/after", "≥", "Tom is at least 18."),
    _bound(
        "at most | up to | a maximum of | at or below/under/before | within",
        "≤",
        "Tom is at most 18.",
    ),
    _bound("over/above/exceeding/beyond | in excess of", ">", "Tom is over 18."),
    _bound("under/below/before", "<", "Tom is under 18."),
    _bound("exactly/precisely/only/just | equal to", "=", "Tom is exactly 18."),
    _bound("after", "after", "Tom arrived after 9 am."),
    Rule("Bound -> COMPARATIVE than", comparative, "Tom is older than 18."),
    Rule(
        "Bound -> no/not COMPARATIVE than",
        lambda word: comparative(word, denied=True),
        "Tom has no more than 3 cats.",
    ),
    Rule(
        "Bound -> COMPARATIVE than or equal to",
        lambda word: ({">": "≥", "<": "≤"}[comparative(word)[0]], ()),
        "The score is greater than or equal to 5.",
    ),
    Rule("Beyond -> COMPARATIVE", comparative, "Tom is 18 or older."),
    Rule("Beyond -> over/above/up", lambda: (">", ()), "Tom is 18 or over."),
    Rule("Beyond -> under/below", lambda: ("<", ()), "Tom is 18 or under."),
    Rule("Object1 -> Amount", same, "The bag costs $20."),
    Rule(
        "Object1 -> Article? Scale of? Range | Article? Scale of Quantity",
        lambda _, words, amount: replace(amount, measure=(*words, *amount.measure)),
        "Tom has a score of at least 80.",
        -2,
    ),
    Rule("Scale -> SCALE", flat, "Tom has a score of 80."),
    Rule("Scale -> NOUN_s Scale | ADJ Scale", flat, "Tom has a credit score of 700.", 1),
    Rule("Adjunct1 -> Range", flat, "Tom returned the kettle within 30 days.", 1),
    Rule("Adjunct1 -> Quantity", flat, "Tom visited Paris 3 times.", 5),
    Rule("Adjunct1 -> Preposition Amount", flat, "Tom worked here for 6 years.", -1),
    Rule("Pred1 -> Amount Adjuncts?", lambda *parts: verb(None, *parts), "Tom is 18."),
    Rule(
        "Pred1 -> aged Amount",
        lambda amount: verb(None, replace(amount, measure=(said("old"),))),
        "Tom is aged 18 or over.",
        -5,
    ),
    Rule("Reduced -> Range", lambda amount: verb(None, amount), "Guests under 18 swim."),
    Rule("Reduced -> Quantity", lambda amount: verb(None, amount), "Bags 2 m long are banned.", 6),
    Rule(
        "Reduced -> aged Amount",
        lambda amount: verb(None, replace(amount, measure=(said("old"),))),
        "Guests aged 18 to 25 swim.",
        -5,
    ),
    Rule(
        "Reduced -> of/worth Amount", lambda amount: verb(None, amount), "Orders of $50 ship.", -2
    ),
    Rule(
        "Base_{n} -> NUMBER UNIT DIMENSION Base_{n}",
        sized,
        "Tom is a 47-year-old applicant.",
        -1,
    ),
    Rule(
        "Base_{n} -> NUMBER UNIT Base_{n}",
        lambda number, unit, noun: sized(number, unit, None, noun),
        "Crate7 is a 5 kg parcel.",
        4,
    ),
    Rule(
        "Base_s -> NUMBER UNIT old",
        lambda number, unit: Noun(
            said("person"), after=(verb(None, quantity(number, unit, (said("old"),))),)
        ),
        "Tom is a 17-year-old.",
        -1,
    ),
    Rule(
        "Base_{n} -> NUMBER Base_{n}",
        modified,
        "Tom likes the 1973 film.",
        6,
    ),
    Rule(
        "Among -> of the NUMBER Class_p",
        lambda _, noun: noun,
        "Exactly one of the two doors is locked.",
    ),
    Rule(
        "General_p -> all the? NUMBER Class_p | all NUMBER Among",
        lambda _, noun: Determined("every", noun),
        "All three doors are locked.",
    ),
    Rule(
        "Subject_{n} -> Bound? NUMBER Class_{n} | Bound? NUMBER Among",
        counted,
        "At least two cats purr.",
        2,
    ),
]
