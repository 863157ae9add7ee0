from collections import Counter
from itertools import product

import pytest

from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position, Triple, kinds
from hexreason.hexagon.proof import survey
from hexreason.hexagon.relations import broken, edges
from hexreason.hexagon.states import nearest, spell, states
from hexreason.logic.formula import Atom, Var
from hexreason.logic.parser import parse
from hexreason.logic.prover import decide
from hexreason.logic.verdict import Verdict


def triple(subject, trait):
    return Triple("x", Atom(subject, (Var("x"),)), Atom(trait, (Var("x"),)))


def named(relations):
    return {f"{edge.relation} {edge.first}{edge.second}" for edge in relations}


def test_there_are_seven_states_with_import_and_ten_without():
    seven = {"TFTFTF", "FTFTTF", "FFTTFT", "????TF", "?FT???", "F??T??", "??????"}
    assert sorted(map(spell, states(True))) == sorted(seven)
    assert set(map(spell, states(False))) == seven | {"TTFFTF", "T??FTF", "?TF?TF"}
    assert len(states(False)) == 10


def test_the_relations_are_the_classical_ones():
    expected = {
        "contradictory": "AO EI UY",
        "contrary": "AE AY EY",
        "subcontrary": "IO IU OU",
        "subaltern": "AI EO AU EU YI YO",
    }
    assert named(edges()) == {f"{r} {p}" for r, pairs in expected.items() for p in pairs.split()}


def test_four_relations_need_import():
    needing = {"contrary AE", "subcontrary IO", "subaltern AI", "subaltern EO"}
    assert named(edges(True)) - named(edges(False)) == needing


def test_each_kind_of_world_fixes_the_positions_as_their_formulas_do():
    keys = triple("Key", "Brass")
    for kind, position in product(kinds(False), Position):
        verdict = decide([keys.description(kind)], keys.formula(position)).verdict
        assert verdict == str(kind.holds(position))


@pytest.mark.parametrize("existential_import", [True, False])
def test_no_state_breaks_a_relation(existential_import):
    assert not any(broken(state, existential_import) for state in states(existential_import))


@pytest.mark.parametrize(
    ("verdicts", "faults"),
    [
        ({"A": "True", "O": "True"}, {"contradictory AO"}),
        ({"A": "True", "I": "Unknown"}, {"subaltern AI"}),
        ({"A": "Unknown", "I": "True"}, set()),
        ({"I": "False", "O": "False"}, {"subcontrary IO"}),
        ({"A": "True", "E": None}, set()),
    ],
)
def test_broken_relations_are_named(verdicts, faults):
    assert named(broken({Position(p): v and Verdict(v) for p, v in verdicts.items()})) == faults


def test_decoding_corrects_72_single_errors_ties_on_12_and_is_never_wrong():
    results = Counter()
    for state, position, verdict in product(states(), Position, Verdict):
        if verdict is not state[position]:
            decoded = nearest({**state, position: verdict})
            results["wrong" if state not in decoded else "tie" if decoded[1:] else "right"] += 1
    assert results == {"right": 72, "tie": 12}


@pytest.mark.parametrize(("imported", "valid"), [("nothing", 15), ("subject", 20), ("all", 24)])
def test_the_valid_syllogistic_forms_are_counted(imported, valid):
    figures = product(["MP", "PM"], ["SM", "MS"])
    extra = [parse(f"∃x {term}(x)") for term in "SMP"] if imported == "all" else []
    found = 0
    for (major, minor), mood in product(figures, product(list(Position)[:4], repeat=3)):
        premises = [triple(*major).formula(mood[0]), triple(*minor).formula(mood[1]), *extra]
        hexagon = hexagon_of(triple("S", "P").formula(mood[2]))
        result = survey(premises, hexagon, existential_import=imported == "subject")
        found += result.decision.verdict == "True"
    assert found == valid
