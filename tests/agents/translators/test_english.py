import pytest

from hexreason import ask


@pytest.mark.parametrize(
    ("premises", "statement", "verdict", "status"),
    [
        (["P -> Q", "P"], "Q", "True", "proved"),
        (["P -> Q", "Q"], "P", "Unknown", "open"),
        (["P or Q", "not P"], "Q", "True", "proved"),
        (["rain -> wet", "not wet"], "rain.", "False", "proved"),
        (["rain -> wet", "rain"], "flood", "Unknown", "incomplete"),
    ],
)
def test_bare_propositions_are_formulas(premises, statement, verdict, status):
    answer = ask(statement, premises)
    assert (answer.verdict, answer.status) == (verdict, status)
