import json
import subprocess
import sys

import pytest

from hexreason import Reasoner
from hexreason.agents.case import Case, Progress
from hexreason.agents.checked.weighing import best_supported
from hexreason.api.agents import CHECKED
from hexreason.assumptions.examine import examine
from hexreason.graph.pipeline import Pipeline
from hexreason.logic.parser import looks_like_formula
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Sentence, Translation
from tests.support.recorded import answer, recorded, route

ENGLISH = "All pilots are licensed. | Ana flies planes for a living. | Ana is licensed."
RULE = "∀x (Pilot(x) → Licensed(x))"
TRUE = f"{RULE} | Pilot(ana) | Licensed(ana)"
OPEN = f"{RULE} | Flies(ana) | Licensed(ana)"
CONFLICT = f"{RULE} | Pilot(ana) ∧ ¬Licensed(ana) | Licensed(ana)"
UNREAD = f"{RULE} | ∧ ∧ | Licensed(ana)"
ENDLESS = "∀x ∃y B(x, y) ∧ ∀x ¬B(x, x) | ∀x ∀y ∀z (B(x, y) ∧ B(y, z) → B(x, z)) | Licensed(ana)"


@pytest.mark.parametrize(
    ("translations", "samples", "status", "drawn", "agreeing"),
    [
        ([TRUE, OPEN, OPEN], 3, "proved", 1, 1),
        ([OPEN, OPEN, TRUE, TRUE], 4, "proved", 3, 1),
        ([OPEN] * 9 + [TRUE], 10, "proved", 10, 1),
        ([OPEN, OPEN, TRUE], 2, "open", 2, 2),
        ([OPEN, OPEN], 5, "open", 2, 2),
        ([CONFLICT, TRUE], 2, "proved", 2, 1),
        ([CONFLICT, CONFLICT, OPEN], 3, "inconsistent", 3, 3),
        ([UNREAD, UNREAD, OPEN], 3, "open", 3, 3),
        ([UNREAD], 3, "incomplete", 1, 1),
    ],
)
def test_translations_are_drawn_until_one_proves(translations, samples, status, drawn, agreeing):
    trace = answer(recorded(ENGLISH, *translations), samples=samples)
    assert (trace.status, trace.drawn, trace.agreeing) == (status, drawn, agreeing)


def test_translations_that_disagree_go_to_deep_reflection_unless_it_is_off():
    question = recorded(ENGLISH, CONFLICT, OPEN, OPEN)
    deep, without = answer(question), answer(question, without=("deep-reflection",))
    assert (deep.status, deep.decided_by) == ("open", "deep_reflection")
    assert "contradict" in deep.notes[0]
    assert without.status == "inconsistent" and "deep_reflection" not in route(without)


@pytest.mark.parametrize(
    ("translations", "judgements", "settings", "expected"),
    [
        ([OPEN], ["True"], {}, ("True", "judged")),
        ([UNREAD], ["False", None, "False"], {}, ("False", "judged")),
        ([OPEN], ["True", "Unknown"], {"samples": 1}, ("True", "judged")),
        ([OPEN], ["True", "Unknown"], {}, ("Unknown", "open")),
        ([OPEN], ["Unknown"], {}, ("Unknown", "open")),
        ([OPEN], ["True"], {"strict": True}, ("Unknown", "open")),
        ([OPEN], ["True"], {"without": ("last-resort",)}, ("Unknown", "open")),
        ([OPEN] * 5, ["True"] * 5, {"samples": 5}, ("Unknown", "open")),
        ([TRUE], ["False"], {}, ("True", "proved")),
        ([CONFLICT], ["True"], {}, ("Unknown", "inconsistent")),
    ],
)
def test_judgements_are_a_last_resort(translations, judgements, settings, expected):
    trace = answer(recorded(ENGLISH, *translations, judgements=judgements), **settings)
    assert (trace.verdict, trace.status) == expected
    assert trace.hexagon[trace.anchor] == trace.verdict


@pytest.mark.parametrize(
    ("convention", "english", "formulas", "verdict"),
    [
        (
            "classes",
            "Pilots who rest may fly. | Ana rests. | Ana may fly.",
            "∀x (Pilot(x) ∧ Rests(x) → MayFly(x)) | Rests(ana) | MayFly(ana)",
            "True",
        ),
        (
            "exclusive-or",
            "Ana either rows or swims. | Ana rows. | Ana swims.",
            "Rows(ana) ∨ Swims(ana) | Rows(ana) | Swims(ana)",
            "False",
        ),
    ],
)
def test_a_convention_counts_only_when_named_and_never_proves(
    convention, english, formulas, verdict
):
    question = recorded(english, formulas)
    named, unnamed = answer(question, assume=(convention,)), answer(question)
    assert (named.verdict, named.status) == (verdict, "judged")
    assert [(a.kind, a.grade) for a in named.assumptions] == [(convention, "convention")]
    assert unnamed.status == "open"
    assert unnamed.notes == (
        f"With --assume {convention} it would be {verdict}, though not proved.",
    )
    assert answer(question, assume=(convention,), strict=True).status == "open"


@pytest.mark.parametrize(
    ("translations", "status", "drawn"),
    [
        ([TRUE, TRUE, OPEN], "proved", 2),
        ([TRUE, OPEN, TRUE], "proved", 3),
        ([TRUE, OPEN, OPEN], "judged", 3),
        ([TRUE], "judged", 1),
    ],
)
def test_under_confirm_a_proof_needs_a_second_translation(translations, status, drawn):
    trace = answer(recorded(ENGLISH, *translations), confirm=True)
    assert (trace.verdict, trace.status, trace.drawn) == ("True", status, drawn)


def test_a_retired_switch_is_still_accepted():
    reasoner = Reasoner(translator="given", without=["hunches", "swapped-arguments"])
    assert reasoner.ask("P", ["P"]).follows


def test_whole_hexagons_break_a_tie_between_opposite_verdicts():
    def finding(*premises):
        *read, statement = (
            Sentence(text=f, formula=f) for f in (*premises, "∀x (Key(x) → Brass(x))")
        )
        translation = Translation(premises=tuple(read), statement=statement, source="given")
        return examine(translation, Config())

    every, none = finding("∀x (Key(x) → Brass(x))"), finding("∀x (Key(x) → ¬Brass(x))")
    some = finding("∃x (Key(x) ∧ Brass(x))")
    case = Case(question=Question(statement="All keys are brass."))
    assert some.verdict == "Unknown"
    assert best_supported(case, [none, every], [none, every]) is None
    assert best_supported(case, [none, every], [none, every, some]) is every


def test_a_hard_translation_leaves_time_for_the_others():
    trace = answer(recorded(ENGLISH, ENDLESS, ENDLESS, TRUE), timeout=1.5)
    assert trace.status == "proved"
    assert [finding.status for finding in trace.other_findings] == ["undecided"] * 2


def test_a_syllogism_goes_straight_to_the_prover_unless_it_needs_another_translation():
    sound = answer(recorded(ENGLISH, TRUE, TRUE, two_valued=True))
    broken = answer(recorded(ENGLISH, OPEN, TRUE, two_valued=True))
    assert route(sound) == ["structure", "translate", "z3_tiebreak"]
    assert route(broken).count("translate") == 2
    assert sound.verdict == broken.verdict == "True"


class Overriding:
    def __init__(self, solver, changes):
        self.solver, self.changes = solver, changes

    def solve(self, case):
        found = self.solver.solve(case)
        return Progress(findings=found.findings, verdicts=found.verdicts | self.changes)


@pytest.mark.parametrize("translator", ["given", "english"])
@pytest.mark.parametrize(
    ("changes", "node"),
    [({"O": "Unknown"}, "quick_reflection"), ({"O": "True"}, "deep_reflection")],
)
def test_overridden_verdicts_go_through_reflection_to_the_prover(translator, changes, node):
    config = Config(translator=translator)
    method = CHECKED.variant("own", solver=lambda setup: Overriding(CHECKED.solver(setup), changes))
    pipeline = Pipeline(config, method=method)
    trace = pipeline.run(recorded(TRUE))
    assert route(trace)[-2:] == [node, "z3_tiebreak"]
    assert (trace.verdict, trace.status) == ("True", "proved")


@pytest.mark.parametrize(
    ("translations", "samples", "verdict", "agreeing"),
    [
        ([OPEN, TRUE, TRUE], 1, "Unknown", 1),
        ([OPEN, TRUE, TRUE], 3, "True", 2),
        ([TRUE, OPEN, OPEN], 3, "Unknown", 2),
        ([UNREAD, CONFLICT, TRUE], 3, "True", 1),
    ],
)
def test_prove_takes_a_vote_and_does_not_reflect(translations, samples, verdict, agreeing):
    question = recorded(ENGLISH, *translations, judgements=["True"])
    trace = answer(question, method="prove", samples=samples)
    assert (trace.verdict, trace.agreeing, trace.drawn) == (verdict, agreeing, samples)
    assert not any("reflection" in node for node in route(trace))


def test_edge_cases_in_formulas_keep_their_answers(shared):
    rows = map(json.loads, (shared / "cases/edges.jsonl").read_text("utf-8").splitlines())
    typed = [r for r in rows if all(map(looks_like_formula, (*r["premises"], r["statement"])))]
    assert typed
    for row in typed:
        trace = answer(Question(premises=row["premises"], statement=row["statement"]), timeout=1)
        assert (trace.verdict, trace.status) == (row["answer"], row["status"]), row["kind"]


def test_the_keyless_path_loads_neither_networkx_nor_the_model_layer():
    script = (
        "import sys; from tests.support.recorded import answer, recorded;"
        "answer(recorded('All cats purr. | Tom purrs.'), translator='english');"
        "print({'networkx', 'hexreason.llm.chat'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.strip() == "set()", done.stderr
