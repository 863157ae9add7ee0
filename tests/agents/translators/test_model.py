import pytest

from hexreason.agents.case import Case, Request, Structure
from hexreason.agents.translators.model import ModelTranslator
from hexreason.agents.translators.model_reply import Formulas, reply_of
from hexreason.graph.pipeline import Pipeline
from hexreason.llm.failures import FailedCall
from hexreason.llm.scripted import ScriptedModel, scripted_chat
from hexreason.logic.parser import parse
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Sentence
from tests.support.recorded import recorded

QUESTION = recorded("All pilots are licensed. | Ana flies for a living. | Ana holds a licence.")
RULE = "∀x (Pilot(x) → Licensed(x))"
SOUND = reply_of(RULE, "Pilot(ana)", "Licensed(ana)")
BROKEN = reply_of(RULE, "Pilot(ana)", "HoldsPermit(ana)")
CONFLICT = reply_of(RULE, "Pilot(ana) ∧ ¬Licensed(ana)", "Licensed(ana)")


def run(script, question=QUESTION, **settings):
    model = ScriptedModel(script)
    config = Config(translator="model", **settings)
    return Pipeline(config, scripted_chat(model)).run(question), model.requests


def translate(script, question=QUESTION, structure=None, **options):
    model = ScriptedModel(script)
    translator = ModelTranslator(scripted_chat(model), Config(), **options)
    case = Case(question=question, structure=structure)
    return translator.translate(case, Request()), model.requests


def agents(requests):
    return [request.agent for request in requests]


def test_a_sound_translation_costs_one_short_call():
    trace, (request,) = run([SOUND])
    assert (trace.verdict, trace.status, trace.agreeing) == ("True", "proved", 1)
    assert len((request.system + request.user).encode()) < 49_000 / 8
    assert "Ana" not in request.system


@pytest.mark.parametrize(
    "reply",
    [
        {"formulas": [RULE, "Pilot(ana)", "Licensed(ana)"]},
        {"premises": [RULE, "Pilot(ana)"], "statement": "Licensed(ana)"},
        {"premises": [RULE, "Pilot(ana)"], "conclusion": "Licensed(ana)"},
    ],
)
def test_unnumbered_formulas_are_taken_in_order(reply):
    trace, requests = run([reply])
    assert (trace.verdict, trace.status, len(requests)) == ("True", "proved", 1)


@pytest.mark.parametrize(
    "reply",
    [
        {"formulas": [RULE, "Licensed(ana)"]},
        {"formulas": [RULE, "Pilot(ana)", "Flies(ana)", "Licensed(ana)"]},
        {"premises": [RULE, "Pilot(ana)", "Flies(ana)"]},
        {"premises": [*QUESTION.premises], "statement": QUESTION.statement},
    ],
)
def test_unnumbered_formulas_must_match_the_sentences(reply):
    with pytest.raises(FailedCall):
        translate(lambda request: reply)


def test_a_fault_with_one_reading_costs_no_further_call():
    trace, requests = run([reply_of(RULE[:-1], "Pilot(ana)", "Licensed(ana)")])
    assert (trace.verdict, len(requests), len(trace.translation.repairs)) == ("True", 1, 1)


@pytest.mark.parametrize(
    ("second", "complaint"),
    [
        ("Pilot(ana) ∧ ∧", "expected a formula"),
        ("Pilot(x)", "binds the variable x"),
        ("", "gave no formula"),
        ("True", "not a formula"),
        ("Pilot(ana, planes)", "1 and 2 arguments"),
    ],
)
def test_a_fault_goes_back_to_the_model(second, complaint):
    script = [reply_of(RULE, second, "Licensed(ana)"), reply_of("Pilot(ana)", first=2)]
    trace, requests = run(script)
    assert (trace.verdict, agents(requests)) == ("True", ["translator", "translator.repair"])
    assert complaint in requests[1].user


def test_repair_is_bounded_and_cannot_change_other_sentences():
    faulty = reply_of(RULE, "∧", "Licensed(ana)")
    translation, requests = translate([faulty, reply_of("⊥", "∧", "⊤")])
    assert (translation.unread, len(requests)) == (("Ana flies for a living.",), 2)
    assert translation.premises[0].formula == parse(RULE)


def test_typed_corrected_and_known_sentences_keep_their_formulas_and_lend_their_names():
    question = Question(
        premises=("age(ana) ≥ 18", "Ana flies.", "Rule one."),
        statement="Ana is licensed.",
        corrections={"Ana flies.": "Aviator(ana)"},
    )
    known = [Sentence(text="Rule one.", formula=RULE)]
    glossary = {"Pilot/1": ("{0} is a pilot", "{0} is not a pilot")}
    reply = reply_of("⊥", "⊥", "⊥", "Licensed(ana)")
    translation, (request,) = translate([reply], question, known=known, glossary=glossary)
    formulas = ["age(ana) ≥ 18", "Aviator(ana)", RULE, "Licensed(ana)"]
    assert [sentence.formula for sentence in translation.sentences] == [*map(parse, formulas)]
    assert all(part in request.user for part in ("age(_)", "Aviator(x)", "Pilot(x): x is a pilot"))
    assert "Rule one" not in request.user


def test_formulas_alone_need_no_call():
    trace, requests = run([], recorded("Pilot(ana) | Licensed(ana)"))
    assert (trace.status, requests) == ("open", [])


def test_the_structurers_vocabulary_is_shared():
    positions = {"A": Sentence(text="Ana holds a licence.", formula="Certified(ana)")}
    structure = Structure(subject="Ana", trait="", anchor="A", collapsed=True, positions=positions)
    _, (request,) = translate([SOUND], structure=structure)
    assert "Certified(x)" in request.user


def test_a_long_question_is_translated_in_parts_with_one_vocabulary():
    question = Question(premises=tuple(f"Fact {n}." for n in range(50)), statement="So.")
    script = [reply_of(*["Early(a)"] * 40), reply_of(*["Late(a)"] * 11, first=41)]
    translation, requests = translate(script, question)
    assert not translation.unread and "Early(x)" in requests[1].user


def test_the_models_vocabulary_becomes_a_glossary():
    reply = SOUND.model_copy(update={"vocabulary": ["Pilot(x): x is a {pilot}", "nonsense"]})
    assert translate([reply])[0].glossary == {"Pilot/1": ("{0} is a pilot", "{0} is not a pilot")}


def test_an_unusable_reply_is_a_failed_call_and_checked_draws_again():
    with pytest.raises(FailedCall):
        translate("no JSON")
    trace, _ = run(["no JSON", "no JSON", SOUND])
    assert (trace.verdict, trace.drawn) == ("True", 2)
    trace, requests = run("no JSON")
    assert (trace.verdict, trace.status, len(requests)) == (None, "error", 8)


def test_an_unknown_brings_a_pointed_question_about_those_sentences_alone():
    trace, requests = run([BROKEN, reply_of("⊥", "⊥", "Licensed(ana)")])
    assert (trace.verdict, trace.status, trace.drawn) == ("True", "proved", 1)
    assert agents(requests) == ["translator", "translator.revision"]
    assert "No premise's formula has HoldsPermit" in requests[1].user
    assert requests[1].user.endswith("alone: 3.")


def test_without_revision_the_next_sample_is_drawn():
    trace, requests = run([BROKEN, SOUND], without=("revision",))
    assert [(r.agent, r.sample) for r in requests] == [("translator", 0), ("translator", 1)]
    assert trace.verdict == "True"


@pytest.mark.parametrize(
    ("judgement", "settings", "expected", "judged"),
    [
        ("Answer: True", {}, ("True", "judged"), 3),
        ("Answer: Unknown", {}, ("Unknown", "open"), 1),
        ("Answer: True", {"strict": True}, ("Unknown", "open"), 0),
    ],
)
def test_a_question_with_no_proof_ends_in_bounded_calls(judgement, settings, expected, judged):
    trace, requests = run({"translator": BROKEN, "solver": judgement}, **settings)
    assert (trace.verdict, trace.status) == expected
    drawing = ["translator", "translator.revision", "translator", "translator"]
    assert agents(requests) == drawing + ["solver.cot"] * judged


def test_a_failed_revision_does_not_end_the_question():
    trace, _ = run({"translator": [BROKEN, SOUND], "translator.revision": "no JSON"})
    assert (trace.verdict, trace.drawn) == ("True", 2)


@pytest.mark.parametrize(("revision", "status"), [(SOUND, "proved"), (CONFLICT, "inconsistent")])
def test_a_conflict_is_translated_again(revision, status):
    trace, requests = run([CONFLICT, revision])
    assert trace.status == status
    assert "1, 2 cannot all be true" in requests[1].user


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("Pilot(ana)", ("True", "proved")),
        ("Flies(ana)", ("Unknown", "open")),
        ("¬Licensed(ana)", ("Unknown", "undecided")),
    ],
)
def test_an_outnumbered_proof_is_questioned_where_the_translations_differ(second, expected):
    open_ = reply_of(RULE, "Flies(ana)", "Licensed(ana)")
    script = {
        "translator": [open_, open_, SOUND],
        "translator.revision": reply_of(second, first=2),
        "solver": "Answer: Unknown",
    }
    trace, requests = run(script)
    assert (trace.verdict, trace.status) == expected
    assert "Another translation of 2 is: Flies(ana)" in requests[3].user


def test_a_runaway_vocabulary_entry_is_passed_over():
    entries = [" Cat(x): x is a cat. ", f"Dog(x): x is{' ' * 50_000}a dog"]
    glossary = Formulas(vocabulary=entries, formulas=[]).glossary()
    assert glossary == {"Cat/1": ("{0} is a cat", "{0} is not a cat")}
