import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason.cancellation import Cancelled, cancelled_by
from hexreason.logic import forward
from hexreason.logic.formula import FALSE, Atom, Const, Not, disjoin
from hexreason.logic.parser import parse
from hexreason.logic.prover import decide, entails, prover
from hexreason.logic.relevance import Relevance, each_needed
from hexreason.logic.walk import subformulas
from tests.support.formulas import (
    formulas,
    holds,
    monadic_atoms,
    monadic_worlds,
    relational_atoms,
    small_terms,
    worlds_up_to,
)

WORLDS = list(monadic_worlds())
ENDLESS = "∀x ∃y B(x, y); ∀x ¬B(x, x); ∀x ∀y ∀z (B(x, y) ∧ B(y, z) → B(x, z))"


def problems(atoms, most=4):
    return st.tuples(st.lists(formulas(atoms), max_size=most), formulas(atoms))


def answer(premises, statement, **options):
    parsed = [parse(premise) for premise in premises.split(";") if premise]
    return decide(parsed, parse(statement), **options)


def truths(premises, statement):
    """The values that the statement takes over all worlds that fit the premises."""
    return {holds(statement, w) for w in WORLDS if all(holds(p, w) for p in premises)}


@settings(max_examples=300)
@given(problems(monadic_atoms))
def test_the_prover_agrees_with_brute_force_and_uses_no_needless_premise(problem):
    premises, statement = problem
    decision, possible = decide(premises, statement), truths(premises, statement)
    expected = {
        frozenset(): ("Unknown", "inconsistent"),
        frozenset({True}): ("True", "proved"),
        frozenset({False}): ("False", "proved"),
        frozenset({True, False}): ("Unknown", "open"),
    }
    assert (decision.verdict, decision.status) == expected[frozenset(possible)]
    used = [premises[place] for place in decision.support.premises]
    assert truths(used, statement) == possible
    for place in range(len(used)):
        assert truths(used[:place] + used[place + 1 :], statement) != possible


@settings(max_examples=100)
@given(problems(relational_atoms, most=3))
def test_with_relations_no_small_world_refutes_a_proof_and_found_worlds_are_real(problem):
    premises, statement = problem
    for goal in (Not(statement), statement):
        if entails(premises, goal):
            fitting = (w for w in worlds_up_to(2, [*premises, goal]) if not holds(goal, w))
            assert not any(all(holds(p, w) for p in premises) for w in fitting)
        else:
            with prover(premises, [goal]) as session:
                against = session.world_against(goal)
            assert all(holds(premise, against) for premise in premises)
            assert not holds(goal, against)


@settings(max_examples=300)
@given(problems(monadic_atoms))
def test_whatever_forward_proves_is_classically_true(problem):
    premises, statement = problem
    decision = decide(premises, statement, logic="forward")
    allowed = {"proved": {decision.verdict == "True"}, "inconsistent": set()}
    assert truths(premises, statement) <= allowed.get(decision.status, {True, False})


@pytest.mark.parametrize(
    ("premises", "statement", "classical", "forward"),
    [
        ("∀x (P(x) → Q(x)); P(a)", "Q(a)", "True", "True"),
        ("∀x (¬P(x) → ¬Q(x)); ¬P(a)", "Q(a)", "False", "False"),
        ("∀x (P(x) → Q(x)); ¬Q(a)", "P(a)", "False", "Unknown"),
        ("A → C; ¬A → C", "C", "True", "Unknown"),
        ("A ∨ B; A → C; B → C", "C", "True", "Unknown"),
        ("A ∨ B; ¬A", "B", "True", "Unknown"),
        ("A; A ∨ B → C", "C", "True", "True"),
        ("∀x (P(x) ∨ Q(x)); ∀y (P(y) ∨ Q(y) → R(y))", "R(a)", "True", "True"),
        ("∀x (P(x) → Q(x)); ∀x (Q(x) → R(x))", "∀x (P(x) → R(x))", "True", "True"),
        ("∀x (P(x) → Q(x))", "∀x (¬Q(x) → ¬P(x))", "True", "Unknown"),
        ("∀x (P(x) ↔ Q(x)); Q(a)", "P(a)", "True", "True"),
        ("¬∃x (P(x) ∧ Q(x)); P(a)", "Q(a)", "False", "False"),
    ],
)
def test_forward_neither_contraposes_nor_splits_cases(premises, statement, classical, forward):
    assert answer(premises, statement).verdict == classical
    assert answer(premises, statement, logic="forward").verdict == forward


def test_forward_finds_a_conflict_that_the_statement_does_not_touch():
    decision = answer("P(a); C; ∀x (P(x) → Q(x)); ¬Q(a)", "C", logic="forward")
    assert (decision.status, decision.support.premises) == ("inconsistent", (0, 2, 3))


@pytest.mark.parametrize(
    ("premises", "statement", "verdict"),
    [
        ("∀x (age(x) ≥ 18 → Adult(x)); age(bo) = 18", "Adult(bo)", "True"),
        ("∀x (age(x) > 18 → Adult(x)); age(bo) = 18", "Adult(bo)", "Unknown"),
        ("age(bo) = 17.5", "age(bo) ≥ 18", "False"),
        ("age(bo) ≥ 3; age(bo) ≤ 3", "age(bo) = 3.0", "True"),
        ("age(bo) = 3; age(cy) = 3", "age(bo) = age(cy)", "True"),
        ("debt(bo) = -2", "debt(bo) < -1", "True"),
        ("Age(bo, 20); ∀x ∀y (Age(x, y) ∧ y > 18 → Adult(x))", "Adult(bo)", "True"),
        ("born(bo) = 1984; Leap(1984)", "Leap(born(bo))", "True"),
        ("n ≥ 3; n ≤ 3; Odd(3)", "Odd(n)", "True"),
        ("", "1984 = 1985", "False"),
        ("boss(bo) = cy; Tall(cy)", "Tall(boss(bo))", "True"),
        ("Tall(bo)", "bo = cy", "Unknown"),
        ("Owns(ada)", "Owns(ada, ada)", "Unknown"),
        ("∀x P(x)", "∃x P(x)", "True"),
    ],
)
def test_numbers_functions_and_equality(premises, statement, verdict):
    decision = answer(premises, statement)
    assert decision.verdict == verdict
    assert decision.status == ("open" if verdict == "Unknown" else "proved")


@given(st.text(), st.text())
def test_any_name_is_only_a_name(first, second):
    premise, other = Atom(first, (Const(first),)), Atom(second, (Const(second),))
    assert entails([premise], other) is (first == second)


def test_giving_up_is_not_an_open_question():
    assert answer(ENDLESS, "Red(a)", timeout=0.5).status == "undecided"


def test_a_proof_can_be_cancelled_from_another_thread():
    token = threading.Event()
    threading.Timer(1.2, token.set).start()
    with cancelled_by(token), pytest.raises(Cancelled):
        answer(ENDLESS, "Red(a)", timeout=3600)
    assert answer("Red(a)", "Red(a)").verdict == "True"


def test_a_proof_says_when_consistency_could_not_be_shown():
    decision = answer(f"{ENDLESS}; Red(a)", "Red(a)", timeout=2)
    assert (decision.verdict, decision.consistent) == ("True", False)
    assert decision.support.premises == (3,)


def test_threads_get_their_own_answers():
    def verdict(number):
        sign = "¬" * (number % 2)
        return answer(f"∀x (P{number}(x) → {sign}Q(x)); P{number}(a)", "Q(a)").verdict

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(verdict, range(200))) == ["True", "False"] * 100


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_ends_a_proof_and_leaves_the_prover_usable():
    script = f"""
import signal
from hexreason.logic.parser import parse
from hexreason.logic.prover import decide
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    print("proving", flush=True)
    decide([*map(parse, {ENDLESS!r}.split(";"))], parse("Red(a)"), timeout=3600)
except KeyboardInterrupt:
    print(decide([parse("A")], parse("A")).verdict)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        try:
            process.stdout.readline()
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0].strip() == b"True"
        finally:
            process.kill()


def test_a_small_world_is_found_where_z3_alone_would_search_for_ever():
    assert answer("P(a); ∀x ∃y (P(x) ↔ P(y))", "P(b)").status == "open"


def sparse_atoms(bound):
    return st.builds(Atom, st.sampled_from("ABCDEF"), st.tuples(small_terms(bound)))


@settings(max_examples=300)
@given(st.lists(formulas(sparse_atoms, depth=2), max_size=7))
def test_shortcuts_from_signs_are_confirmed_by_z3(premises):
    kept = Relevance(premises).rules_for((), ())
    with prover(premises, []) as session:
        assert session.proves(FALSE, kept) == session.proves(FALSE)


LITERALS = st.builds(
    lambda name, sign: Atom(name) if sign else Not(Atom(name)),
    st.sampled_from("ABC"),
    st.booleans(),
)


@settings(max_examples=300)
@given(st.lists(st.lists(LITERALS, min_size=1, max_size=2).map(disjoin), min_size=2, max_size=5))
def test_premises_called_needed_are_needed(premises):
    if each_needed(premises, []):
        for place in range(len(premises)):
            assert entails(premises[:place] + premises[place + 1 :], FALSE) is False


def test_a_long_chain_is_shown_minimal_without_a_check_for_each_link():
    chain = [parse(f"∀x (P{i}(x) → P{i + 1}(x))") for i in range(50)] + [parse("P0(a)")]
    assert each_needed(chain, [parse("¬P50(a)")])
    assert not each_needed([*chain, parse("P7(a)")], [parse("¬P50(a)")])
    assert Relevance(chain).rules_for((), [parse("P3(a)")]) == [0, 1, 2, 50]


NESTED = ["({} ↔ P#(a))", "({} ⊕ P#(a))", "({} → P#(a))", "∀x# (P#(x#) ↔ {})", "¬(P#(a) ↔ {})"]


def nested(shape, levels):
    text = "P(a)"
    for level in range(levels):
        text = shape.replace("#", str(level)).format(text)
    return parse(text)


@pytest.mark.parametrize("shape", NESTED)
def test_the_forward_rewriting_grows_in_step_with_the_nesting(shape):
    def size(levels):
        formula = nested(shape, levels)
        rewritten = forward.rewritten([formula], [formula], "forward")
        return sum(1 for each in rewritten for _ in subformulas(each))

    assert size(28) < 3 * size(14)


@settings(max_examples=100)
@given(problems(monadic_atoms))
def test_defining_a_part_once_changes_no_forward_answer(problem):
    found = []
    for copies in (0, 99):
        with mock.patch.object(forward, "_MOST_COPIES", copies):
            forward._whole.cache_clear()
            decision = decide(*problem, logic="forward")
            found.append((decision.verdict, decision.status))
    assert found[0] == found[1]
