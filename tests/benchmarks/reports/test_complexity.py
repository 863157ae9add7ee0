import pytest

from hexreason.benchmarks.reports.complexity import locm


@pytest.mark.parametrize(
    ("formula", "weight"),
    [
        ("P(a)", 0),
        ("P(a) ∧ Q(a) ∧ R(a)", 2),
        ("P(a) ∨ ¬Q(a)", 3),
        ("∀x (P(x) → ∃y R(x, y))", 7),
        ("P(a) ↔ (Q(a) ⊕ R(a))", 6.5),
    ],
)
def test_each_operator_has_its_published_weight(formula, weight):
    assert locm([formula], "S(a)", hops=3) ** 2 == pytest.approx(weight + 2 * 3)


def test_hops_are_the_rules_that_chain_to_the_statement():
    premises = ["P(a)", "P(a) → Q(a)", "Q(a) → R(a)", "X(a) → Y(a)"]
    assert locm(premises, "R(a)") == locm(premises, "R(a)", hops=2)
