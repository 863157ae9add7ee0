"""Places in a row, and a list that names all the members of a class."""

from typing import Any

from hexreason.english.chart import Form, same
from hexreason.english.grammar.coordination import listed
from hexreason.english.grammar.verb_actions import attached, flat, verb
from hexreason.english.phrases import (
    Amount,
    Clause,
    Counted,
    Determined,
    Is,
    Joined,
    Name,
    Noun,
    Parts,
    Roster,
    Word,
    said,
)

_A = Name((said("A"),))
"""The first of a row of letters, which at the start of a sentence is otherwise an article."""


def beside(directly: Word | None, side: Word, other: Any) -> Parts:
    text = f"{'directly ' * bool(directly)}to the {side.lemma} of"
    return Word(text, text, "PREP"), other


def counting(nth: Word, end: Word) -> Word:
    return said(f"{nth.lemma} from the {end.lemma}")


def with_members(owner: Any, word: Word, number: Word, noun: Noun, members: Parts) -> Roster:
    claim = Clause(owner, verb(word, Amount((("=", number),), counted=noun)))
    return Roster(number, noun, members, claim=claim)


RULES = [
    Form(
        "Beside -> Directly? to/on the SIDE of Object | Directly? SIDE of Object",
        beside,
        "Tom is to the left of Ann.",
        -3,
    ),
    Form(
        "Beside -> Directly? to/on Individual 's SIDE",
        lambda directly, other, side: beside(directly, side, other),
        "Tom is on Ann's left.",
        -3,
    ),
    Form(
        "Directly -> directly/immediately/just",
        lambda: said("directly"),
        "Tom is just to the left of Ann.",
        -1,
    ),
    Form("Position -> Beside", same, "Tom is to the left of Ann."),
    Form("Position -> the? NTH one? from the END", counting, "Tom is second from the left.", -6),
    Form(
        "Position -> on/at the far SIDE | at/on the SIDE end | the? furthest/farthest SIDE",
        lambda side: said(f"{side.lemma}most"),
        "Tom is on the far left.",
        -3,
    ),
    Form(
        "Position -> the? NTH to/from last",
        lambda nth: said(f"{nth.lemma}-to-last"),
        "Tom finished second to last.",
        -3,
    ),
    Form(
        "Pred1 -> between the Base_s and the Base_s",
        lambda one, other: verb(
            None, said("between"), Joined("and", (Determined("the", one), Determined("the", other)))
        ),
        "The cup is between the red jar and the blue jar.",
        -2,
    ),
    Form("Pred1 -> Position Adjuncts?", lambda *parts: verb(None, *parts), "Tom is left of Ann."),
    Form("Adjunct1 -> Position", flat, "Tom sits to the left of Ann."),
    Form("Reduced -> Beside", attached, "Jars to the left of the box are red."),
    Form(
        "Pred1 -> the NTH Base_s from the END",
        lambda nth, noun, end: Joined(
            "and", (Is(Determined("a", noun)), verb(None, counting(nth, end)))
        ),
        "Rex is the second dog from the left.",
        -4,
    ),
    Form("Members -> Group1 GroupAnd", listed, "There are two cats: Tom and Rex."),
    Form("Where -> LOCATIVE Object1", flat, "On a mat, there are two cats: Tom and Rex."),
    Form(
        "Text -> there is/are/were NUMBER Base_p Where? : Members",
        lambda number, noun, where, members: Roster(number, noun, members, where),
        "There are two cats: Tom and Rex.",
    ),
    Form(
        "Text -> Where ,? there is/are/were NUMBER Base_p : Members",
        lambda where, number, noun, members: Roster(number, noun, members, where),
        "On a mat, there are two cats: Tom and Rex.",
    ),
    Form(
        "Text -> Subject_{n} VERB_{n} NUMBER Base_p : Members"
        " | Subject_{n} DOES_{n} NUMBER Base_p : Members",
        with_members,
        "Ann has two cats: Tom and Rex.",
    ),
    Form(
        "Text -> NUMBER Base_p VP_p : Members",
        lambda number, noun, predicate, members: Roster(
            number, noun, members, claim=Clause(Counted("≥", number, noun), predicate)
        ),
        "Two cats raced: Tom and Rex.",
    ),
    Form(
        "Text -> a is Pred",
        lambda state: Clause(_A, state),
        "A is to the left of B.",
        6,
    ),
    Form(
        "Text -> a finished Adjuncts",
        lambda parts: Clause(_A, verb(Word("finished", "finish", "VERB_s"), parts)),
        "A finished before B.",
        6,
    ),
]
