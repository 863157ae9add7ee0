import pytest

from hexreason.agents.translators.typed import typed_sentence
from hexreason.assumptions.examine import examine
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.translation import Translation

ENDLESS = ["∀x ∃y B(x, y)", "∀x ¬B(x, x)", "∀x ∀y ∀z (B(x, y) ∧ B(y, z) → B(x, z))"]


@pytest.mark.parametrize(
    ("others", "status", "assumed"), [([], "proved", ["red"]), (ENDLESS, "undecided", [])]
)
def test_an_assumption_proves_only_if_it_is_shown_to_fit_the_premises(others, status, assumed):
    *premises, statement = (typed_sentence(text, text) for text in [*others, "Rose(a)", "Red(a)"])
    translation = Translation(premises=premises, statement=statement, source="given")
    assumptions = [
        Assumption(kind="link", grade="entailed", text="red", formula="∀x (Rose(x) → Red(x))"),
        Assumption(kind="link", grade="entailed", text="tall", formula="Tall(a)"),
    ]
    finding = examine(translation, Config(timeout=1), assumptions)
    assert (finding.status, [a.text for a in finding.assumptions]) == (status, assumed)
