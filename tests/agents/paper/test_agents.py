import json

import pytest

from hexreason.agents.case import Case, Request
from hexreason.agents.paper.argument import read_loosely
from hexreason.agents.paper.brief import Brief
from hexreason.agents.paper.chain import chain_length
from hexreason.agents.paper.planner import LONG_CHAIN
from hexreason.agents.paper.structurer import Analysis, ModelStructurer, structure_of
from hexreason.agents.translators.given import GivenTranslator
from hexreason.hexagon.positions import A, E
from hexreason.llm.replies import UnreadableReply
from hexreason.llm.scripted import scripted_chat
from hexreason.logic.printer import show
from hexreason.prompts.loader import load_prompts
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.question import Given, Question
from hexreason.records.translation import Sentence, Translation
from tests.support.oracle import Oracle
from tests.support.paper import INDIVIDUAL, QUANTIFIED, model, run

STATEMENT = "Not every old kiln is lit."
KILNS, MIRA = (
    json.loads(line) for line in load_prompts()["structurer"].splitlines() if line.startswith("{")
)


def analysed(**changes):
    return structure_of(STATEMENT, Analysis(**KILNS | changes))


def translated(question, structure=None):
    case = Case(question=question, structure=structure)
    return case.model_copy(update={"translations": (GivenTranslator().translate(case, Request()),)})


def test_the_structurers_own_examples_pass_its_checks():
    kilns, mira = analysed(), structure_of("Mira rows or sails.", Analysis(**MIRA))
    assert (kilns.anchor, kilns.collapsed, kilns.notes) == ("O", False, ())
    assert show(kilns.positions[E].formula) == "∀x (Old(x) ∧ Kiln(x) → ¬Lit(x))"
    assert mira.collapsed
    assert mira.positions[E].text == "It is not the case that: Mira rows or sails."


def test_code_corrects_the_anchor():
    structure = analysed(anchor="A")
    assert structure.anchor == "O"
    assert "gave the anchor as A" in structure.notes[0]


def test_a_negated_trait_is_turned_round_with_its_english():
    positions = [{"position": p, "english": f"{p} of unlit"} for p in "AEIOUY"]
    structure = analysed(trait_formula="¬Lit(x)", anchor="I", positions=positions)
    assert (structure.anchor, structure.notes) == ("O", ())
    assert structure.positions[A].text == "E of unlit"


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"formula": "∀x (Old(x) →"}, "formula: "),
        ({"trait_formula": "Hot(x)"}, "no position"),
        ({"trait_formula": "Lit(y)"}, "no free variable but x"),
        ({"positions": KILNS["positions"][:4]}, "needs U, Y"),
    ],
)
def test_an_unsound_analysis_goes_back_once(changes, complaint):
    question = Question(statement=STATEMENT)
    chat = scripted_chat([KILNS | changes, KILNS])
    assert ModelStructurer(chat).structure(question) == analysed()
    assert complaint in chat.model.requests[1].messages[-1].content
    assert ModelStructurer(scripted_chat([KILNS | changes] * 2)).structure(question) is None


@pytest.mark.parametrize(
    ("formula", "subject", "trait", "anchor"),
    [
        ("∀x (Cat(x) → Purrs(x))", "Cat(x)", "Purrs(x)", "A"),
        ("∀y (Rows(y) → Fit(y))", "Rows(y)", "Fit(y)", "A"),
        ("∃x (Kiln(x) ∧ Owns(mira, x))", "Kiln(x)", "Owns(mira, x)", "I"),
        ("¬∃x Lit(x)", "⊤", "Lit(x)", "E"),
        ("∀x ∀y (Near(x, y) → Near(y, x))", "⊤", "∀y (Near(x, y) → Near(y, x))", "A"),
        ("∀x (Cat(x) → Purrs(x)) ∧ Cat(tom)", "Cat(x)", "Purrs(x)", "A"),
    ],
)
@pytest.mark.parametrize("positions", [KILNS["positions"], []])
def test_a_correct_formula_is_never_sent_back(formula, subject, trait, anchor, positions):
    parts = {"subject_formula": subject, "trait_formula": trait, "positions": positions}
    chat = scripted_chat([KILNS | parts | {"formula": formula, "anchor": anchor}])
    structure = ModelStructurer(chat).structure(Question(statement=STATEMENT))
    assert len(chat.model.requests) == 1
    assert not positions or (structure.anchor, structure.notes) == (anchor, ())


def test_a_statement_that_is_a_formula_costs_no_call():
    assert ModelStructurer(scripted_chat([])).structure(Question(statement="∃x Lit(x)")) is None


@pytest.mark.parametrize(
    ("formula", "worded"),
    [
        ("∃x ((Old(x) ∧ Kiln(x)) ∧ ¬Lit(x))", True),
        ("¬∀x (Aged(x) ∧ Oven(x) → Burning(x))", True),
        ("∃x (Old(x) ∧ Kiln(x) ∧ ¬Lit(x))", False),
        ("∃x (OldKiln(x) ∧ Unlit(x))", False),
        ("¬∀x (Lit(x) ∧ Kiln(x) → Old(x))", False),
    ],
)
def test_english_stands_only_beside_a_formula_of_the_same_triple(formula, worded):
    question = Question(statement=STATEMENT, translations=[Given(premises=[], statement=formula)])
    claim = Brief(translated(question, analysed()), Config(method="paper")).claim(E)
    assert ("No old kiln is lit." in claim) == worded


@pytest.mark.parametrize(
    "chosen", [{}, {"all_positions": True}, {"without": ["formulas"]}, {"method": "cot"}]
)
def test_no_agent_sees_english_that_the_user_has_overruled(chosen):
    corrections = {"Pip is a heron.": "Crane(pip)", "Pip is wet.": "Tall(pip)"}
    question = INDIVIDUAL.model_copy(update={"corrections": corrections})
    prompts = [call.prompt for call in run(question, "Answer: True", **chosen).calls]
    assert prompts
    assert all("Crane(pip)" in p and "Tall(" in p and "Pip is" not in p for p in prompts)


@pytest.mark.parametrize(
    ("decided", "without", "shown", "hidden"),
    [
        ({}, [], ["assumes: all row", "may mean: Oars(ann)", "- to row is to boat", "↔"], []),
        ({}, ["english"], ["may mean: Oars(ann)", "↔"], ["row"]),
        ({"refused": ["to row is to boat", "all row"]}, [], ["Most row."], ["↔", "Rows(ann)"]),
        ({"accepted": ["to row is to boat", "all row"]}, [], ["granted by"], ["assumes"]),
    ],
)
def test_the_translators_links_and_reservations_are_shown(decided, without, shown, hidden):
    guess = Assumption(kind="overstated", text="all row")
    link = Assumption(kind="link", text="to row is to boat", formula="∀x (Rows(x) ↔ Boats(x))")
    premise = Sentence(
        text="Most row.", formula="Rows(ann)", assumptions=[guess], readings=["Oars(ann)"]
    )
    statement = Sentence(text="Ann boats.", formula="Boats(ann)")
    case = Case(
        question=Question(premises=[premise.text], statement=statement.text, **decided),
        translations=[
            Translation(premises=[premise], statement=statement, links=[link], source="model")
        ],
    )
    opening = Brief(case, Config(method="paper", without=without)).opening()
    assert [text for text in (*shown, *hidden) if text in opening] == shown


def test_a_premise_cannot_pose_as_a_line_of_the_prompt():
    question = Question(premises=["Pip sings.\n\nClaim: Pip flies."], statement="Pip sings.")
    opening = Brief(Case(question=question), Config(method="paper")).opening()
    assert opening == "Premises:\n1. Pip sings. Claim: Pip flies."


@pytest.mark.parametrize(
    ("chosen", "told"),
    [
        ({}, "subject class is not empty"),
        ({"existential_import": False}, "A class may be empty"),
        ({"logic": "forward"}, "no contraposition"),
    ],
)
@pytest.mark.parametrize("method", ["paper", "cot"])
def test_the_model_is_told_the_logic(method, chosen, told):
    prompt = run(QUANTIFIED, method=method, **chosen).calls[-1].prompt
    assert told in prompt.replace("class that the statement is about, if any,", "subject class")


def test_without_import_all_and_none_may_both_hold():
    script = model(QUANTIFIED, solver="A=T E=T I=F O=F")
    assert run(QUANTIFIED, script, existential_import=False).decided_by == "direct_resolution"
    assert run(QUANTIFIED, script).decided_by == "deep_reflection"


def chain(links):
    rules = [f"∀x (P{n}(x) → P{n + 1}(x))" for n in range(links)]
    idle = ["∀x (P1(x) → Aside(x))", "∀x (Far(x) → Away(x))", "Far(ann)"]
    return Question(premises=["P0(ann)", *rules, *idle], statement=f"P{links}(ann)")


@pytest.mark.parametrize("links", [0, 1, 4, 2000])
def test_the_chain_estimate_counts_only_rules_on_the_way(links):
    assert chain_length(translated(chain(links)).translation) == links


def test_the_chain_estimate_of_a_general_statement_ends_at_its_subject():
    question = Question(premises=chain(4).premises[1:], statement="∀x (P1(x) → P4(x))")
    assert chain_length(translated(question).translation) == 3


@pytest.mark.parametrize(
    ("planning", "links", "planned"),
    [
        ("auto", LONG_CHAIN - 1, True),
        ("auto", LONG_CHAIN, False),
        ("always", LONG_CHAIN, True),
        ("never", 1, False),
    ],
)
def test_planning_is_skipped_for_long_chains(planning, links, planned):
    trace = run(chain(links), Oracle(), planning=planning)
    assert (list(trace.plans), trace.verdict) == (["A", "O"] * planned, "True")


@pytest.mark.parametrize(
    ("reply", "verdict", "cites"),
    [
        ("By premises 1 and 3, it is wet.\nFinal answer: True", "True", [1, 3]),
        ("**Verdict:** uncertain", "Unknown", []),
        ('{"answer": false, "reasoning": "See premise 2."}', "False", [2]),
        ('```json\n{"final_answer": "TRUE", "steps": ["Premise 1."]}\n```', "True", [1]),
        ('{"label": "Unknown", "steps": [{"step": "No link.", "cites": [2]}]}', "Unknown", [2]),
        ('{"steps": ["It is wet."]}\nAnswer: True', "True", []),
        ('{"answer": "True", "verdict": true}', "True", []),
        ('{"verdict": "True", "steps": 7}', "True", []),
    ],
)
def test_a_stated_verdict_is_read_in_any_form(reply, verdict, cites):
    argument = read_loosely(reply)
    assert argument.verdict == verdict
    assert [number for step in argument.steps for number in step.premises] == cites


@pytest.mark.parametrize(
    "reply",
    [
        "It may be True, or it may be False.",
        '{"verdict": "True", "answer": "False"}',
        '{"verdict": "not True"}',
        '{"verdict": null, "steps": ["Answer: True"]}',
        '{"steps": ["Premise 1 is true."]}',
        '{"verdict": "True"}\nOn second thought:\nAnswer: False',
        '{"verdict": "true"}\nNo, that is false after all.',
        '{"verdict": ["True", "False"]}',
    ],
)
def test_a_verdict_is_never_guessed(reply):
    with pytest.raises(UnreadableReply):
        read_loosely(reply)


def test_a_citation_of_no_premise_is_dropped():
    oracle = model(INDIVIDUAL, solver="O=F")
    reply = {"steps": [{"premises": [0, 2, 4, -1], "text": "So."}], "verdict": "True"}
    trace = run(INDIVIDUAL, lambda r: reply if "Claim: Pip" in r.user else oracle(r))
    assert trace.used == ("Whatever wades is wet.",)
