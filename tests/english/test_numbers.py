"""However a number or a date is written, it has its value or is unread."""

from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexreason.english.dates import MONTHS
from hexreason.english.lexicon import NUMBERS
from hexreason.english.reader import read
from hexreason.english.tokens import Unreadable, tokenize
from hexreason.logic.printer import show

WORDS = {int(value): word for word, value in NUMBERS.items()}
SCALES = {10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}


def in_words(number, conjunction):
    if number in WORDS:
        return WORDS[number]
    if number < 100:
        return f"{WORDS[number // 10 * 10]}-{WORDS[number % 10]}"
    scale = next(scale for scale in SCALES if scale <= number)
    high, rest = divmod(number, scale)
    ending = f" {conjunction * (rest < 100)}{in_words(rest, conjunction)}" if rest else ""
    return f"{in_words(high, conjunction)} {SCALES[scale]}{ending}"


def line(sentence):
    return read([sentence], "Zed is zany.").premises[0]


def weight(text):
    return line(f"The box weighs {text} kg.").formula.right.value


@given(st.integers(0, 10**11), st.sampled_from(["", "and "]))
def test_a_whole_number_is_the_same_in_digits_and_in_words(number, conjunction):
    spellings = (str(number), f"{number:,}", in_words(number, conjunction))

    assert {weight(text) for text in spellings} == {number}


@given(st.integers(1, 999), st.sampled_from([("½", "1/2", "a half"), ("¼", "1/4", "a quarter")]))
def test_a_fraction_is_added_to_its_whole(whole, part):
    sign, digits, words = part
    spellings = (f"{whole}{sign}", f"{whole} {digits}", f"{in_words(whole, '')} and {words}")

    assert {weight(text) for text in spellings} == {whole + Decimal(1) / int(digits[-1])}


@given(st.integers(1000, 10**10), st.sampled_from(" '_\u00a0\u202f"))
def test_digits_that_are_grouped_in_another_way_are_unread(number, separator):
    found = line(f"The box weighs {f'{number:,}'.replace(',', separator)} kg.")

    assert (found.formula, found.at) == (None, len("The box weighs "))


@pytest.mark.parametrize("text", ["1,5", "1.500,50", "1,50,000", "1e3", "2⅓", "10²", "１２", "5x"])
def test_an_unreadable_number_is_no_name(text):
    assert line(f"The box weighs {text} kg.").problem == "this number cannot be read"


@given(st.dates(date(1000, 1, 1), date(2999, 12, 31)))
def test_a_date_is_the_same_in_each_usual_form(day):
    month = MONTHS[day.month - 1]
    ending = {1: "st", 2: "nd", 3: "rd"}.get(day.day % 10 * (day.day // 10 != 1), "th")
    spellings = (
        day.isoformat(),
        f"{day.day} {month} {day.year}",
        f"{month} {day.day}, {day.year}",
        f"{month[:3]} {day.day}{ending} {day.year}",
        f"the {day.day}{ending} of {month}, {day.year}",
        f"{day.day:02}-{month[:3]}-{day.year}",
    )

    formulas = {show(line(f"F2 was filed on {text}.").formula) for text in spellings}

    assert formulas == {f"Filed(f2) ∧ date_filed(f2) = {day}"}


@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)), st.sampled_from("/-."), st.booleans())
def test_a_date_in_digits_is_read_only_if_its_order_is_clear(day, mark, month_first):
    parts = (day.month, day.day) if month_first else (day.day, day.month)

    found = line(f"F2 was filed on {parts[0]:02}{mark}{parts[1]:02}{mark}{day.year}.")

    if day.day > 12 or day.day == day.month:
        assert show(found.formula).endswith(f"= {day}")
    else:
        assert found.formula is None and "which the month" in found.problem


PIECES = [
    "0",
    "1",
    "12",
    "500",
    "2024",
    ".",
    ",",
    "/",
    "-",
    ":",
    "$",
    "€",
    "½",
    "%",
    "k",
    "m",
    "st",
    "half",
    "a",
    "and",
    "of",
    "point",
    "minus",
    "hundred",
    "million",
    "dozen",
    "twenty",
    "between",
    "to",
    "kg",
    "feet",
    "hour",
    "March",
    "Sept.",
    "first",
    "Monday",
]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " "])), max_size=9))
def test_any_run_of_figures_is_tokenized_or_refused(pieces):
    text = "".join(piece + space for piece, space in pieces)
    try:
        places = [token.at for token in tokenize(text)]
    except Unreadable as error:
        places = [error.at]

    assert all(0 <= place < len(text) for place in places)
