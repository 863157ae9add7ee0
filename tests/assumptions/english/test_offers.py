"""Each kind of assumption has its grade, and none bridges a real gap."""

from functools import cache

import pytest

from hexreason import Reasoner
from hexreason.assumptions.english import individuals
from hexreason.records.assumption import CONVENTIONS


@cache
def reasoner(*assume, strict=False):
    return Reasoner(model="", assume=assume, strict=strict)


def rows(table):
    return [tuple(row.split(" | ")) for row in table.strip().splitlines()]


ENTAILED = """
Tom sang loudly in Paris. | Tom sang. | True | wording
Tom is a big dog. | Tom is a dog. | True | wording
Ann approved the plan. | The plan was approved. | True | wording
Ann founded Acme in 1931. | Ann founded Acme. | True | wording
Anyone who sponsors a child is kind. Al sponsors Bo. Bo is a child. | Al is kind. | True | wording
Al left without paying. | Al paid. | False | wording
Anyone who pays gets a key. Al paid. | Al gets a key. | True | tense
Al must sign. | Al may sign. | True | duty
Al is taller than Bo. Cy is shorter than Bo. | Cy is taller than Al. | False | relation
Al is married to Bo. | Bo is married to Al. | True | relation
Ely is north of Deal. | Deal is south of Ely. | True | relation
Tom lives in Lyon. Lyon is in France. | Tom lives in France. | True | relation
Tom is older than Ann. Ann is 30. | Tom is over 25. | True | amount
The move is illegal. | The move is legal. | False | opposite
All vans are big. | The van is big. | True | description
"""
GUESSED = """
Tom is a clumsy waiter. | Tom is a waiter. | True | wording
Rush is a jazz band. | Rush is a band. | True | wording
All big dogs bark. Rex is a dog. Rex is big. | Rex barks. | True | wording
Tom cannot swim. | Tom can swim in the sea. | False | wording
Tom can live without friends. | Tom can live without male friends. | True | wording
Ida has experience. Experienced people are paid. | Ida is paid. | True | wording
Ida teaches French. | Ida is a teacher of French. | True | wording
Ida is unreliable. | Ida is reliable. | False | opposite
Socrates was a man. All men are mortal. | Socrates was mortal. | True | tense
If it is restored, Al will pay. It will be restored. | Al will pay. | True | tense
A square has corners. Sq is a square. | Sq has corners. | True | reading
Al can take the bus or the tram. | Al can take the tram. | True | reading
Al can borrow up to $200. | Al can borrow $250. | False | reading
Only Tom has a key. | Ann has a key. | False | name
Dr. Ann Kline is kind. | Dr. Kline is kind. | True | name
Oskar is Dana's manager. Dana's manager sings. | Oskar sings. | True | name
All gates are shut. | Gate 4 is shut. | True | class
Orders over $50 ship free. A1 is an order. A1 totals $60. | A1 ships free. | True | amount
"""
CONVENTIONAL = """
If Ann trains, she will win. Ann trains. | Ann wins. | True | modals
If Ann trains, she can win. Ann trains. | Ann does not win. | False | modals
Ann lived in Rome. | Ann lives in Rome. | True | modals
Ida either sings or swims, but not necessarily both. Ida sings. | Ida swims. | False | exclusive-or
Any horse that trains is fit. Bo trains. | Bo is fit. | True | classes
For all humans, if someone trains, they are fit. Bo trains. | Bo is fit. | True | classes
Someone is either calm or loud. Loud people shout. Jo is not calm. | Jo shouts. | True | classes
"""
GAPS = """
Anyone who swims daily is fit. Tom swims. | Tom is fit.
Tom failed to pay. | Tom failed.
Tom usually walks. | Tom walks.
Most birds fly. Tweety is a bird. | Tweety flies.
Tom may enter. | Tom must enter.
Tom must enter. | Tom enters.
Tom is paid. | Tom pays.
Ida is employed. | Ida is an employer.
Ida is trusted. | Ida trusts others.
Tom is a cook. | Tom cooks.
Tom is a sea lion. | Tom is a lion.
The cat sees the dog. | The cat sees the cat.
Ann is Bob's friend. Cy is Bob's friend. Ann is tall. | Cy is tall.
All torches are lamps. Lamps that hum are old. Lumo hums. | Lumo is old.
"""


@pytest.mark.parametrize(
    ("premises", "statement", "verdict", "kind", "status"),
    [*((*row, "proved") for row in rows(ENTAILED)), *((*row, "judged") for row in rows(GUESSED))],
)
def test_an_assumption_is_named_and_graded_and_strict_refuses_it(
    premises, statement, verdict, kind, status
):
    answer = reasoner().ask(statement, premises)

    assert (answer.verdict, answer.status) == (verdict, status)
    assert kind in {assumption.kind for assumption in answer.trace.assumptions}
    assert reasoner(strict=True).ask(statement, premises).verdict == "Unknown"


@pytest.mark.parametrize(("premises", "statement", "verdict", "name"), rows(CONVENTIONAL))
def test_a_convention_settles_it_only_when_named(premises, statement, verdict, name):
    answer = reasoner(name).ask(statement, premises)
    without = reasoner(*(other for other in CONVENTIONS if other != name)).ask(statement, premises)

    assert (answer.verdict, answer.status) == (verdict, "judged")
    assert without.verdict == "Unknown"
    assert any(f"--assume {name}" in note for note in without.notes)


@pytest.mark.parametrize(("premises", "statement"), rows(GAPS))
def test_no_assumption_or_convention_bridges_a_real_gap(premises, statement):
    answer = reasoner(*CONVENTIONS).ask(statement, premises)

    assert (answer.verdict, answer.status) == ("Unknown", "open")


def test_too_many_names_to_keep_apart_is_not_called_open(monkeypatch):
    monkeypatch.setattr(individuals, "_MOST_PAIRS", 1)

    assert reasoner().ask("Ann has a key.", "Only Tom has a key.").status == "undecided"
