"""Ages, prices, weights, durations and counts."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from hexreason.english.chart import Form, same
from hexreason.english.grammar.noun_actions import modified
from hexreason.english.grammar.verb_actions import attached, flat, having, misfit, tensed, verb
from hexreason.english.lexicon import COMPARATIVES, UNIT_SPELLINGS
from hexreason.english.phrases import (
    Amount,
    Clause,
    Counted,
    Determined,
    Negated,
    Noun,
    Parts,
    Verb,
    Word,
    said,
)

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
    least, most = (end.bounds[0][1].value or 0 for end in (low, high))
    if (low.unit and high.unit != low.unit) or least > most:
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


def of_amount(amount: Amount) -> Verb:
    """An order of $50 is $50, but the square of 4 is not 4."""
    plain = not (amount.unit or amount.counted) and [b[0] for b in amount.bounds] == ["="]
    return attached(said("of"), amount) if plain else verb(None, amount)


def counted(bound: Bound | None, number: Word, noun: Any) -> Counted:
    return Counted(bound[0].replace("up to", "≤") if bound else "≥", number, noun)


def in_unit(subject: Any, unit: Word, word: Word, denied: bool | None, amount: Amount) -> Clause:
    """ "The age of Tom in years is 18" as "the age of Tom is 18 years"."""
    if amount.unit or amount.counted:
        raise misfit(unit)
    state = tensed(word, verb(None, replace(amount, unit=UNIT_SPELLINGS[unit.lemma])))
    return Clause(subject, Negated(state) if denied else state)


def number_of(noun: Noun, owner: Any, word: Word, denied: bool | None, amount: Amount) -> Clause:
    """ "The number of Ann's children is 3" as "Ann has 3 children"."""
    if amount.unit or amount.counted:
        raise misfit(noun)
    owns = tensed(word, having(replace(amount, counted=noun)))
    return Clause(owner, Negated(owns) if denied else owns)


def _bound(text: str, relation: str, example: str) -> Form:
    return Form(f"Bound -> {text}", lambda: (relation, ()), example)


RULES = [
    Form("Quantity -> NUMBER", quantity, "Tom is 18.", 2),
    Form("Quantity -> NUMBER UNIT Measure?", quantity, "Tom is 18 years old."),
    Form(
        "Quantity -> a/an UNIT Measure?",
        lambda unit, measure: quantity(ONE, unit, measure),
        "The trip lasts more than an hour.",
        3,
    ),
    Form(
        "Quantity -> NUMBER Head_p | ONE Head_s",
        lambda number, noun: replace(quantity(number), counted=noun),
        "Tom has 3 cats.",
        1,
    ),
    Form(
        "Quantity -> CLOCK",
        lambda time: Amount((("=", time),), "o'clock"),
        "Tom arrived at 9 am.",
    ),
    Form(
        "Quantity -> age/aged NUMBER UNIT? | the age of NUMBER UNIT?",
        lambda number, unit: quantity(number, unit, (said("old"),)),
        "Tom is under the age of 18.",
        -2,
    ),
    Form("Measure -> DIMENSION", flat, "Tom is 18 years old."),
    Form(
        "Measure -> of/in Base_{n}",
        lambda noun: (*flat(*noun.before), noun.head),
        "Tom has 3 years of experience.",
    ),
    Form("Measure -> celsius/centigrade", lambda: (), "The oven is 200 degrees Celsius."),
    Form(
        "Quantity -> NUMBER degree/degrees/° fahrenheit",
        lambda number: quantity(number, said("°f")),
        "The oven is 400 degrees Fahrenheit.",
        -6,
    ),
    Form("Amount -> Quantity", same, "Tom is 18."),
    Form("Amount -> Range", same, "Tom is under 18."),
    Form("Range -> Bound Quantity", bounded, "Tom is at least 18.", -2),
    Form(
        "Range -> Bound Quantity ,? and/but Bound Quantity",
        lambda one, first, other, second: both_bounds(bounded(one, first), bounded(other, second)),
        "Tom is over 18 but under 65.",
        -4,
    ),
    Form(
        "Range -> Quantity at most",
        lambda amount: bounded(("≤", ()), amount),
        "Tom may borrow 5 books at most.",
        -3,
    ),
    Form("Range -> Quantity or/and Beyond", or_beyond, "Tom is 18 or older.", -3),
    Form(
        "Range -> NUMBER or Beyond UNIT Measure?",
        lambda number, bound, unit, measure: or_beyond(quantity(number, unit, measure), bound),
        "Tom stayed 3 or more days.",
        -3,
    ),
    Form(
        "Range -> NUMBER or Beyond Head_p",
        lambda number, bound, noun: or_beyond(replace(quantity(number), counted=noun), bound),
        "Tom has 3 or more cats.",
        -2,
    ),
    Form(
        "Range -> between Quantity and Quantity Ends? | from? Quantity to Quantity Ends?",
        between,
        "The bag weighs between 23 and 32 kg.",
        -4,
    ),
    Form(
        "Range -> between the ages of Quantity and Quantity Ends?",
        lambda low, high, ends: replace(between(low, high, ends), measure=(said("old"),)),
        "Tom is between the ages of 18 and 25.",
        -4,
    ),
    Form("Ends -> ,? inclusive ,?", lambda: "inclusive", "Tom is between 5 and 9, inclusive.", -1),
    Form("Ends -> ,? exclusive ,?", lambda: "exclusive", "Tom is between 5 and 9, exclusive.", -1),
    _bound("at least | a minimum of | at or above/over/after", "≥", "Tom is at least 18."),
    _bound(
        "at most | a maximum of | at or below/under/before",
        "≤",
        "Tom is at most 18.",
    ),
    _bound("up to", "up to", "Tom may borrow up to 5 books."),
    _bound("over/above/exceeding/beyond | in excess of", ">", "Tom is over 18."),
    _bound("under/below/before", "<", "Tom is under 18."),
    _bound("exactly/precisely/just | equal to", "=", "Tom is exactly 18."),
    _bound("only", "only", "Tom is only 18."),
    _bound("within", "within", "Tom paid within 3 days."),
    _bound("after", "after", "Tom arrived after 9 am."),
    Form("Bound -> COMPARATIVE than", comparative, "Tom is older than 18."),
    Form(
        "Bound -> no/not COMPARATIVE than",
        lambda word: comparative(word, denied=True),
        "Tom has no more than 3 cats.",
    ),
    Form(
        "Bound -> COMPARATIVE than or equal to",
        lambda word: ({">": "≥", "<": "≤"}[comparative(word)[0]], ()),
        "The score is greater than or equal to 5.",
    ),
    Form("Beyond -> COMPARATIVE", comparative, "Tom is 18 or older."),
    Form("Beyond -> over/above/up", lambda: (">", ()), "Tom is 18 or over."),
    Form("Beyond -> under/below", lambda: ("<", ()), "Tom is 18 or under."),
    Form("Object1 -> Amount", same, "The bag costs $20."),
    Form(
        "Object1 -> Article? Scale of? Range | Article? Scale of Quantity",
        lambda _, words, amount: replace(amount, measure=(*words, *amount.measure)),
        "Tom has a score of at least 80.",
        -2,
    ),
    Form(
        "Object1 -> Article? Scale in UNIT of Amount",
        lambda _, words, unit, amount: replace(
            amount,
            unit=amount.unit or UNIT_SPELLINGS[unit.lemma],
            measure=(*words, *amount.measure),
        ),
        "Tom has an age in years of at least 18.",
        -4,
    ),
    Form(
        "Clause1 -> NP_s in UNIT BE_s Not? Amount",
        in_unit,
        "The age of Tom in years is more than 18.",
        -3,
    ),
    Form(
        "Clause1 -> the number of Base_p of Individual BE_s Not? Amount"
        " | the number of Base_p that? Individual has BE_s Not? Amount",
        number_of,
        "The number of children of Ann is 3.",
        -6,
    ),
    Form(
        "Clause1 -> the number of Name 's Base_p BE_s Not? Amount",
        lambda owner, noun, *rest: number_of(noun, owner, *rest),
        "The number of Ann's children is 3.",
        -6,
    ),
    Form("Not -> not", lambda: True, "The age of Tom in years is not 18."),
    Form("Scale -> SCALE", flat, "Tom has a score of 80."),
    Form("Scale -> NOUN_s Scale | ADJ Scale", flat, "Tom has a credit score of 700.", 1),
    Form("When -> an hour", lambda: (said("per"), said("hour")), "Tom earns $20 an hour.", 4),
    Form("Adjunct1 -> Range", flat, "Tom returned the kettle within 30 days.", 1),
    Form("Adjunct1 -> Quantity", flat, "Tom visited Paris 3 times.", 5),
    Form("Adjunct1 -> Preposition Amount", flat, "Tom worked here for 6 years.", -1),
    Form("Pred1 -> Amount Adjuncts?", lambda *parts: verb(None, *parts), "Tom is 18."),
    Form(
        "Pred1 -> aged Amount",
        lambda amount: verb(None, replace(amount, measure=(said("old"),))),
        "Tom is aged 18 or over.",
        -5,
    ),
    Form("Reduced -> Range", lambda amount: verb(None, amount), "Guests under 18 swim."),
    Form("Reduced -> Quantity", lambda amount: verb(None, amount), "Bags 2 m long are banned.", 6),
    Form(
        "Reduced -> aged Amount",
        lambda amount: verb(None, replace(amount, measure=(said("old"),))),
        "Guests aged 18 to 25 swim.",
        -5,
    ),
    Form("Reduced -> of/worth Amount", of_amount, "Orders of $50 ship.", -2),
    Form(
        "Base_{n} -> NUMBER UNIT DIMENSION Base_{n}",
        sized,
        "Tom is a 47-year-old applicant.",
        -1,
    ),
    Form(
        "Base_{n} -> NUMBER UNIT Base_{n}",
        lambda number, unit, noun: sized(number, unit, None, noun),
        "Crate7 is a 5 kg parcel.",
        4,
    ),
    Form(
        "Base_s -> NUMBER UNIT old",
        lambda number, unit: Noun(
            said("person"), after=(verb(None, quantity(number, unit, (said("old"),))),)
        ),
        "Tom is a 17-year-old.",
        -1,
    ),
    Form(
        "Base_{n} -> NUMBER Base_{n}",
        modified,
        "Tom likes the 1973 film.",
        6,
    ),
    Form(
        "Among -> of the NUMBER Class_p",
        lambda _, noun: noun,
        "Exactly one of the two doors is locked.",
    ),
    Form(
        "General_p -> all the? NUMBER Class_p | all NUMBER Among",
        lambda _, noun: Determined("every", noun),
        "All three doors are locked.",
    ),
    Form(
        "Subject_{n} -> Bound? NUMBER Class_{n} | Bound? NUMBER Among",
        counted,
        "At least two cats purr.",
        2,
    ),
]
