import json
import subprocess
import sys
from dataclasses import replace

import pytest

from hexreason.agents.case import Case, Progress
from hexreason.agents.checked.allowance import Allowance
from hexreason.agents.checked.weighing import best_supported
from hexreason.agents.translators.given import GivenTranslator
from hexreason.assumptions.examine import examine
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.team import assemble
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
        ([OPEN] * 3 + [TRUE] * 2, ["Unknown"] * 5, {"samples": 5}, ("True", "proved")),
        ([OPEN] * 3 + [TRUE, OPEN], ["Unknown"] * 5, {"samples": 5}, ("Unknown", "open")),
        ([OPEN] * 3 + [TRUE, OPEN], ["True"] * 5, {"samples": 5}, ("True", "judged")),
    ],
)
def test_judgements_are_a_last_resort(translations, judgements, settings, expected):
    trace = answer(recorded(ENGLISH, *translations, judgements=judgements), **settings)
    assert (trace.verdict, trace.status) == expected
    assert trace.hexagon[trace.anchor] == trace.verdict


def test_a_hunch_is_never_called_a_proof_and_needs_a_models_formulas():
    english = "Pilots who rest may fly. | Ana rests. | Ana may fly."
    formulas = "∀x (Pilot(x) ∧ Rests(x) → MayFly(x)) | Rests(ana) | MayFly(ana)"
    question = recorded(english, formulas, judgements=["Unknown"])
    trace = answer(question)
    assert (trace.verdict, trace.status) == ("True", "judged")
    assert [guess.text for guess in trace.assumptions] == ["ana is in the class Pilot"]
    assert answer(question, without=("hunches",)).status == "open"
    assert answer(question, strict=True).status == "open"
    assert answer(recorded(english, formulas)).status == "open"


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


def test_the_shares_of_time_add_up_to_no_more_than_the_timeout():
    config = Config(translator="given", samples=10, timeout=8)
    question = recorded(ENGLISH, *[OPEN] * 10)
    allowance, found = Allowance(config, GivenTranslator()), answer(question, samples=1)
    case, spent = Case(question=question), 0.0
    while True:
        case = case.model_copy(update={"translations": (*case.translations, found.translation)})
        share = allowance.share(case)
        finding = examine(found.translation, config).model_copy(update={"seconds": share})
        case = case.model_copy(update={"findings": (*case.findings, finding)})
        spent += share + allowance.mending_seconds(case)
        assert share > 0.05
        if not (request := allowance.next_sample(case)):
            break
        case = case.model_copy(update={"requests": (*case.requests, request)})
    assert len(case.findings) == 10 and spent <= 8 + 1e-9


def test_a_syllogism_with_no_proof_goes_on_to_reflection():
    english = "All pilots are licensed. | Ana is a pilot. | Ana is licensed."
    sound = answer(recorded(english, TRUE, two_valued=True))
    broken = answer(recorded(english, f"{RULE} | Pilots(ana) | Licensed(ana)", two_valued=True))
    assert route(sound) == ["structure", "translate", "z3_tiebreak"]
    assert route(broken)[2:] == ["z3_tiebreak", "quick_reflection"]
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
    team = assemble(config)
    pipeline = Pipeline(config, team=replace(team, solver=Overriding(team.solver, changes)))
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
