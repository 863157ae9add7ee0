"""Numbers, dates, limits, order and listed values, through the graph."""

# ruff: noqa: E501

import json
from pathlib import Path

import pytest

from hexreason import Reasoner
from hexreason.explain.explain import explain

REASONER = Reasoner(model="")


def cases(name):
    text = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.parametrize("case", cases("amounts"), ids=lambda case: case["id"])
def test_each_kind_of_amount_is_proved(case):
    answer = REASONER.ask(case["statement"], case["premises"])

    assert (answer.verdict, answer.status, answer.unread) == (case["answer"], "proved", ())


@pytest.mark.parametrize("case", cases("figures"), ids=lambda case: case["id"])
def test_a_variation_gets_no_wrong_verdict(case):
    answer = REASONER.ask(case["statement"], case["premises"])

    assert answer.status != "inconsistent"
    if not (case.get("guess") and answer.status == "judged"):
        assert answer.verdict in (case["answer"], *["Unknown"] * (not case.get("required")))


@pytest.mark.parametrize(
    ("premises", "statement", "status"),
    [
        ("Al may bring at most 2 bags.", "Al may bring 3 bags.", "proved"),
        ("Al may bring up to 2 bags.", "Al may bring 3 bags.", "judged"),
        ("Al paid $30.", "Al paid more than $35.", "judged"),
        ("Al paid on 3 May 2020.", "Al paid before 1 May 2020.", "judged"),
        ("Al was born on 3 May 2020.", "Al was born before 1 May 2020.", "proved"),
        ("Al is the leftmost.", "Bo is to the left of Al.", "judged"),
        ("Al has more than 2 cats.", "Al has fewer than 3 cats.", "proved"),
        ("Al has more than 2 widgets.", "Al has fewer than 3 widgets.", "judged"),
    ],
)
def test_what_goes_beyond_the_words_is_not_called_proved(premises, statement, status):
    answer = REASONER.ask(statement, [premises])

    assert (answer.verdict, answer.status) == ("False", status)


DUTIES = """
Drivers must be at least 25 years old. | Al is a driver. | Al is 19 years old. :: broken
Drivers must be at least 25 years old. | Al is a driver. | Al is 25 years old. :: kept
Drivers must be at least 25 years old. | Al is 19 years old. :: kept
Drivers have to be 25 or older. | Al is a 19-year-old driver. :: broken
Drivers are required to be over 25. | Al is a driver. | Al is 25. :: broken
Drivers need not be over 25. | Al is a driver. | Al is 19. :: kept
Drivers should be over 25. | Al is a driver. | Al is 19. :: kept
If Al drives, he must be over 25. | Al drives. | Al is 19. :: broken
If Al drives, he must be over 25. | Al is 19. :: kept
Anyone who must be over 25 gets a letter. | Al is 19. :: kept
Bags must not exceed 23 kg. | B1 is a bag. | B1 weighs 25 kg. :: broken
Bags must not weigh more than 23 kg. | B1 is a bag. | B1 weighs 23,000 g. :: kept
Bags may not weigh more than 23 kg. | B1 is a bag. | B1 weighs 25 kg. :: broken
Bags cannot weigh more than 23 kg. | B1 is a bag. | B1 weighs 25 kg. :: broken
No bag may weigh more than 23 kg. | B1 is a bag. | B1 weighs 25 kg. :: broken
Bags may weigh up to 23 kg. | B1 is a bag. | B1 weighs 25 kg. :: broken
Bags may weigh up to 23 kg. | B1 is a bag. | B1 weighs 20 kg. :: kept
Bags may weigh more than 23 kg. | B1 is a bag. | B1 weighs 20 kg. :: kept
Bags must weigh at most 23 kg. | B1 is a bag. | B1 weighs 30 lb. :: kept
Employees can expense up to $200. | Jo is an employee. | Jo expensed $250. :: broken
Employees can expense up to $200. | Managers can expense up to $500. | Jo is an employee. | Jo is a manager. | Jo expensed $250. :: kept
Employees can expense up to $200 per day. | Jo is an employee. | Jo expensed $250. :: kept
Customers can use only one coupon. | Mia is a customer. | Mia used two coupons. :: broken
Passwords must have at least 12 characters. | P1 is a password. | P1 has 8 characters. :: broken
Al must pay at least $30. | Al paid $20. :: broken
Al must pay at least $30. | Al paid $20. | Al paid $15. :: kept
Al must pay $30. | Al paid $20. :: kept
Items must be returned within 30 days. | K1 is an item. | K1 was returned after 45 days. :: broken
Forms must be filed by 1 April 2025. | F2 is a form. | F2 was filed on 2 April 2025. :: broken
Forms must be filed by 1 April 2025. | F2 is a form. | F2 was filed on 1 April 2025. :: kept
Al must pay before 1 April 2025. | Al paid on 2 April 2025. :: broken
Al must pay before 1 April 2025. | Al paid on 2 April 2025. | Al paid on 2 March 2025. :: kept
Al must visit Paris before 1 April 2025. | Al visited Paris on 2 April 2025. :: kept
Guests must not smoke. | Al is a guest. | Al smokes. :: broken
Guests must wear a badge. | Al is a guest. | Al does not wear a badge. :: broken
Guests must wear a badge. | Al is a guest. :: kept
Al cannot swim. | Al swims. :: kept
Al may not be ill. | Al is ill. :: kept
Al can lift at least 50 kg. | Al lifted 20 kg. :: kept
Al cannot pay less than $5. | Al paid $3. :: broken
Al cannot resell tickets within 30 days. | Al resold tickets after 40 days. :: kept
Drivers must be members. | Al is a driver. | Al is not a member. :: broken
The status of T1 must be 'open'. | T1's status is 'closed'. :: broken
Drivers must be at least 25 years old. | Al is a driver. | Al was 19 years old. :: kept
You must be at least 18 to vote. | Al is 17. :: kept
Guests must pay or leave. | Al is a guest. | Al does not pay. :: kept
"""


@pytest.mark.parametrize("row", DUTIES.strip().splitlines())
def test_a_duty_is_reported_only_if_the_facts_break_it(row):
    texts, broken = row.split(" :: ")
    duty, *facts = texts.split(" | ")

    answer = REASONER.ask("Zed is zany.", [duty, *facts])

    assert answer.status == "open"
    assert answer.broken == ((duty,) if broken == "broken" else ())
    assert answer.notes.count(f"The premises break a duty: {duty}") == len(answer.broken)


def test_contradictory_premises_break_no_duty():
    premises = ["Al must be at least 25.", "Al is 19.", "Al is 30."]

    answer = REASONER.ask("Al is tall.", premises)

    assert (answer.status, answer.broken) == ("inconsistent", ())


@pytest.mark.parametrize(
    ("premises", "statement", "advice"),
    [
        ("Anyone over 18 votes.", "Al votes.", "The age of Al in years is more than 18."),
        ("Anyone who has at least 3 children wins.", "Al wins.", "Al has at least 3 children."),
        ("Anyone who paid more than $35 wins.", "Al wins.", "Al paid more than 35 dollars."),
        ("Anyone who earns under $900 a year wins.", "Al wins.", "Al earns less than 900 dollars a year."),
        ("Anyone with a credit score of at least 700 wins.", "Al wins.", "The credit score of Al is at least 700."),
        ("Anyone who has at least 3 years of experience wins.", "Al wins.", "Al has at least 3 years of experience."),
        ("Anything that is over 2,000 words long fails.", "E1 fails.", "E1 is more than 2000 words long."),
        ("Anything that weighs over 5 kg sinks.", "P1 sinks.", "The weight of P1 in kilograms is more than 5."),
        ("Anything issued after February 20, 2024 is valid.", "T1 is valid.", "T1 was issued after 20 February 2024."),
        ("Anything whose status is 'new' waits.", "T1 waits.", "The status of T1 is 'new'."),
    ],
)  # fmt: skip
def test_advice_about_an_amount_is_english_that_settles_the_question(premises, statement, advice):
    (settler,) = explain(REASONER.ask(statement, [premises]).trace).settlers

    assert advice in settler.add
    assert REASONER.ask(statement, [premises, *settler.add]).verdict == "True"
