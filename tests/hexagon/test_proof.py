import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.hexagon.proof import survey
from hexreason.hexagon.states import spell
from hexreason.logic.formula import And, Exists, ForAll, Implies, Not
from hexreason.logic.parser import parse
from tests.support.formulas import formulas, holds, monadic_atoms, monadic_worlds

WORLDS = list(monadic_worlds())
OPEN = formulas(monadic_atoms, depth=1, bound=("x",))
STATEMENTS = st.one_of(
    formulas(monadic_atoms),
    st.builds(lambda subject, trait: ForAll("x", Implies(subject, trait)), OPEN, OPEN),
    st.builds(lambda subject, trait: Exists("x", And((subject, trait))), OPEN, OPEN),
)


@pytest.mark.parametrize(
    ("statement", "anchor", "collapsed"),
    [
        ("∀x (K(x) → B(x))", "A", False),
        ("∀x (K(x) → ¬B(x))", "E", False),
        ("¬∃x (K(x) ∧ B(x))", "E", False),
        ("∀x ¬(K(x) ∧ B(x))", "E", False),
        ("∃x (K(x) ∧ B(x) ∧ C(x))", "I", False),
        ("∃x B(x)", "I", False),
        ("¬∀x (K(x) → B(x))", "O", False),
        ("∀x (K(x) → B(x)) ∨ ¬∃y (K(y) ∧ B(y))", "U", False),
        ("∃x (K(x) ∧ B(x)) ∧ ¬∀x (K(x) → B(x))", "Y", False),
        ("∀x (K(x) → ∃y R(x, y))", "A", False),
        ("∃x (K(x) ∧ B(x)) ∧ ∃x (L(x) ∧ ¬B(x))", "A", True),
        ("B(tom)", "A", True),
        ("¬B(tom)", "O", True),
        ("Rain → Wet", "A", True),
    ],
)
def test_the_anchor_is_found_from_the_shape(statement, anchor, collapsed):
    hexagon = hexagon_of(parse(statement))
    assert (hexagon.anchor, hexagon.collapsed) == (anchor, collapsed)
    assert len(hexagon.distinct) == (2 if collapsed else 6)


@given(STATEMENTS)
def test_the_anchor_is_equivalent_to_the_statement(statement):
    hexagon = hexagon_of(statement)
    assert all(holds(hexagon.formula(hexagon.anchor), w) == holds(statement, w) for w in WORLDS)


@settings(max_examples=200)
@given(st.lists(formulas(monadic_atoms, depth=2), max_size=3), STATEMENTS, st.booleans())
def test_all_six_verdicts_agree_with_brute_force(premises, statement, existential_import):
    hexagon = hexagon_of(statement)
    fitting = [w for w in WORLDS if all(holds(premise, w) for premise in premises)]
    if existential_import and not hexagon.collapsed:
        fitting = [w for w in fitting if holds(hexagon.triple.inhabited, w)] or fitting
    result = survey(premises, hexagon, existential_import=existential_import)
    for position in Position:
        truths = {holds(hexagon.formula(position), world) for world in fitting}
        assert result.verdicts[position] == (str(*truths) if len(truths) == 1 else "Unknown")
    negated = survey(premises, hexagon_of(Not(statement)), existential_import=existential_import)
    assert negated.decision.verdict is result.decision.verdict.opposite


@pytest.mark.parametrize("logic", ["classical", "forward"])
@pytest.mark.parametrize(
    ("premises", "existential_import", "vector", "needs_import"),
    [
        (["∀x (D(x) → G(x))"], True, "TFTFTF", True),
        (["∀x (D(x) → G(x))"], False, "T??FTF", False),
        (["∀x (D(x) → G(x))", "D(a)"], True, "TFTFTF", False),
        (["¬∃x D(x)"], True, "TTFFTF", False),
    ],
)
def test_import_is_assumed_only_where_allowed_and_reported_only_where_needed(
    logic, premises, existential_import, vector, needs_import
):
    hexagon = hexagon_of(parse("∃x (D(x) ∧ G(x))"))
    result = survey(
        [*map(parse, premises)], hexagon, logic=logic, existential_import=existential_import
    )
    assert (spell(result.verdicts), result.needs_import) == (vector, needs_import)


def test_a_condition_that_is_not_about_the_subject_is_never_assumed():
    result = survey([parse("∀x Wet(x)")], hexagon_of(parse("∃x (Rain ∧ Wet(x))")))
    assert result.decision.verdict == "Unknown"
