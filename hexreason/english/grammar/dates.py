"""Dates, and the words that say how something stands to one."""

from hexreason.english.chart import Form, same
from hexreason.english.grammar.verb_actions import attached, flat, passive, verb
from hexreason.english.phrases import Word


def _preposition(text: str) -> Word:
    return Word(text, text, "PREP")


def _relation(text: str) -> Form:
    example = f"Tom paid {text} 3 March 2024."
    return Form(f"Dated -> {text} Day", lambda day: (_preposition(text), day), example, -4)


RULES = [
    Form("Day -> the? DATE", lambda word: word._replace(tag="TIME"), "Tom paid on 3 March 2024."),
    Form("Dated -> PREP Day", flat, "Tom paid before 3 March 2024."),
    *map(_relation, ("on or before", "on or after", "prior to", "earlier than", "later than")),
    *map(_relation, ("no later than", "not later than", "no earlier than", "not earlier than")),
    Form(
        "Dated -> between Day and Day ,? inclusive?",
        lambda first, last: (_preposition("between"), first, _preposition("and"), last),
        "Tom paid between 3 March 2024 and 5 April 2024.",
        -2,
    ),
    Form("Adjunct1 -> Dated", same, "Tom paid on 3 March 2024.", -2),
    Form(
        "Pred1 -> Dated | Day", lambda when: verb(None, when), "The deadline is 3 March 2024.", -1
    ),
    Form(
        "After -> born Adjuncts",
        lambda when: (passive(Word("born", "bear", "VERB_en"), when),),
        "Anyone born before 1990 votes.",
        -2,
    ),
    Form(
        "Passive -> VERB_en Day",
        lambda word, day: passive(word, _preposition("on"), day),
        "The form is dated 3 March 2024.",
        -2,
    ),
    Form("Reduced -> Dated", attached, "Orders before 3 March 2024 are free.", 1),
]
