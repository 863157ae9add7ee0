"""Headings, lead-ins and exceptions leave no bare rule behind, however the text arrives."""

import json

import pytest

from hexreason import Reasoner
from hexreason.english.qualifiers import withheld
from hexreason.english.reader import Rules
from hexreason.ui.main import main

FEE, MIA = "Visitors must pay a fee.", "Mia is a visitor."


@pytest.mark.parametrize(
    ("texts", "unread", "places"),
    [
        ([FEE, "Children are exempt.", MIA], [], [0]),
        (["Children are exempt.", FEE, MIA], [], [1]),
        (["Dogs bark.", FEE, "Children are exempt from the fee."], [], [1]),
        ([FEE, "This is for weekdays."], [], [0]),
        ([FEE, "However, children go free."], [], [0]),
        ([FEE, "That ended in May."], [1], [0]),
        (["Visitors pay unless they are exempt.", "Dogs bark.", "Mia is exempt."], [], []),
        (["Tom is tall.", "However, Ann is short."], [], []),
        ([FEE, "Colourless ideas furiously."], [1], []),
        (["## Members", "Shipping is free.", "Members vote.", MIA], [], [1]),
        (["## Members", "### Rules", "Shipping is free.", "## General", FEE], [], [2]),
        (["# Shop policy", FEE], [], []),
        (["## If it rains", "Mia stays at home."], [], [1]),
        (["Premium plan", "Users get support."], [0], [1]),
        (["One of these holds:", MIA, "## Facts", "Tom is tall."], [0], [1]),
        (["Facts:", MIA], [], []),
        (["## Members", "∀x Free(x)"], [], []),
    ],
)
def test_what_may_be_qualified_is_withheld_with_a_reason(texts, unread, places):
    found = withheld(texts, unread)

    assert sorted(found) == places
    assert all(found.values())


TEXTS = [
    ([FEE, "Children are exempt."], "Mia must pay a fee."),
    (["## Members", "Shipping is free.", "## Guests", "Guests wait."], "Shipping is free."),
    (["Refunds are given for:", "- Shipping is free.", "- Tom is late."], "Tom is late."),
]


@pytest.mark.parametrize(("lines", "statement"), TEXTS)
def test_it_makes_no_difference_how_the_text_arrives(lines, statement, tmp_path, capsys):
    policy = tmp_path / "policy.md"
    policy.write_text("\n".join(lines), encoding="utf-8")
    reasoner = Reasoner(model="")
    book = Reasoner(model="", rulebook=reasoner.compile(policy))
    main(["ask", statement, "-f", str(policy), "-p", MIA, "--json"])
    verdicts = [
        json.loads(capsys.readouterr().out)["verdict"],
        reasoner.ask(statement, [*lines, MIA]).verdict,
        reasoner.ask(statement, " ".join([*lines, MIA])).verdict,
        book.ask(statement, MIA).verdict,
    ]

    assert verdicts == ["Unknown"] * 4


def test_an_exception_in_a_question_reaches_rules_that_were_read_once():
    reading = Rules([FEE]).read([MIA, "Mia is exempt."], "Mia must pay a fee.")

    assert reading.premises[0].formula is None
    assert "exempt" in reading.premises[0].problem


@pytest.mark.parametrize(("which", "verdict"), [("all", "Unknown"), ("any", "True")])
def test_a_list_of_conditions_is_applied(which, verdict):
    premises = [f"Al is paid if {which} of these hold:", "- Al works.", "- Bo signs.", "Al works."]

    assert Reasoner(model="").ask("Al is paid.", premises).verdict == verdict
