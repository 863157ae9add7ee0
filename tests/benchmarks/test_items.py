import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexreason.benchmarks.instructions import without_instruction
from hexreason.benchmarks.items import item_of, read_items
from hexreason.files.raw_record import RawRecord
from hexreason.records.question import Given, Question

PREMISES = ["All owls are wise.", "Zoë's pet isn't wise."]
STATEMENT = "Zoë's pet is an owl."
CLEAN = Question(premises=PREMISES, statement=STATEMENT)
PLAIN = {"premises": PREMISES, "statement": STATEMENT, "answer": "False"}
ASKED = "Based on the above information, is the following statement true, false, or unknown? "
CHOICE = {"context": " ".join(PREMISES), "question": ASKED + STATEMENT}


def item(fields):
    return item_of(3, RawRecord(7, fields))


@pytest.mark.parametrize(
    "fields",
    [
        PLAIN,
        {"premises": PREMISES, "conclusion": STATEMENT, "label": False},
        {"Premise": " ".join(PREMISES), "HYPOTHESIS ": STATEMENT, "Gold label": "contradiction"},
        {"Premise 1": PREMISES[0], "premise_2": PREMISES[1], "premise3": "", "Claim": STATEMENT}
        | {"Expected (T/F)": "No"},
        {"rules": PREMISES[:1], "facts": PREMISES[1:], "query": STATEMENT, "answer": "F"},
        PLAIN | {"context": " ".join(PREMISES), "question": "Is it?", "label": "no"},
        PLAIN | {"premises": [" ".join(PREMISES)]},
        PLAIN | {"premises": [f"- {PREMISES[0]}", "", f"2. {PREMISES[1]}"]},
        PLAIN | {"premises": json.dumps(PREMISES)},
        PLAIN | {"premises": repr(PREMISES)},
        PLAIN | {"premises": f"[{PREMISES[0]!r}\n {PREMISES[1]!r}]"},
        PLAIN | {"premises": " | ".join(PREMISES)},
        PLAIN | {"premises": "; ".join(PREMISES)},
        PLAIN | {"premises": "\n".join(PREMISES).replace("'", "’").replace(" ", "\u00a0")},
        CHOICE | {"options": ["A) True", "B) False", "C) Unknown"], "answer": "B"},
        CHOICE | {"options": ["A) Uncertain", "B) Yes", "C) No"], "answer": "(c)"},
        CHOICE | {"options": ["C) Uncertain", "A) No", "B) Yes"], "answer": "A) No"},
        CHOICE | {"options": ["false", "neutral", "true"], "answer": "A"},
        CHOICE | {"options": {"A": "True", "B": "Unknown", "C": "False"}, "answer": "C"},
        CHOICE | {"options": "A) True B) False C) Unknown", "answer": "False"},
    ],
)
def test_every_shape_gives_the_same_question_and_label(fields):
    found = item(fields)
    assert (found.error, found.question, found.label) == (None, CLEAN, "False")
    assert found.story == item(PLAIN).story


@pytest.mark.parametrize(
    "question",
    [
        ASKED + "Ann's cat is black.",
        "Is the following statement true or false? Ann's cat is black.",
        "Is the statement 'Ann's cat is black.' correct?",
        'Is the claim "Ann\'s cat is black." true or false?',
        "True or false: Ann's cat is black.",
        "Determine whether the following conclusion is true, false or uncertain. "
        "Ann's cat is black.",
    ],
)
def test_the_instruction_is_no_part_of_the_statement(question):
    assert without_instruction(question) == "Ann's cat is black."


@pytest.mark.parametrize(
    "statement", ["Is Tom a cat?", "The following statement is true.", "Is the answer correct?"]
)
def test_a_statement_is_not_taken_for_an_instruction(statement):
    assert without_instruction(statement) == statement


def test_only_two_options_make_a_question_two_valued():
    assert item(CHOICE | {"options": ["A) No", "B) Yes"]}).question.two_valued
    assert not item(CHOICE).question.two_valued


def test_formulas_in_a_cell_keep_their_bars():
    found = item({"premises": "Cat(tom) | Dog(tom); -Dog(tom)", "statement": "Cat(tom)"})
    assert found.question.premises == ("Cat(tom) | Dog(tom)", "-Dog(tom)")


@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        (
            {"nl2fol": {"B.": "b", "A.": "a"}, "conclusion_fol": "c"},
            [Given(premises=("b", "a"), statement="c", sentences=("B.", "A."))],
        ),
        ({"premises-FOL": ["a", "b"]}, [Given(premises=("a", "b"))]),
        (
            {"premises": ["It rains. It is cold."], "premises-FOL": ["a"], "conclusion-FOL": "c"},
            [Given(premises=("a",), statement="c", sentences=("It rains. It is cold.",))],
        ),
        (
            {"translations": [{"premises": ["a"], "statement": "c"}, {"premises": []}]},
            [Given(premises=("a",), statement="c"), Given(premises=())],
        ),
    ],
)
def test_formulas_come_with_the_question(extra, expected):
    assert list(item(PLAIN | extra).question.translations) == expected


def test_a_recorded_failure_is_a_missing_judgement():
    found = item(PLAIN | {"judgements": ["Uncertain", "Error", "True"]})
    assert found.question.judgements == ("Unknown", None, "True")


def test_what_scoring_may_see_stays_out_of_the_question():
    found = item(PLAIN | {"id": 0, "story_id": 9, "depth": "2", "kind": "owls", "essay": "x" * 500})
    assert (found.id, found.story, found.hops, found.tags) == ("0", "9", 2, {"kind": "owls"})
    assert found.question == CLEAN


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"premises": PREMISES}, "no field holds the statement; the fields are 'premises'"),
        ({"premisis": PREMISES, "statement": "x"}, "no field holds the premises"),
        (PLAIN | {"statement": " "}, "the statement is empty"),
        (PLAIN | {"statement": 4}, "must be text"),
        (PLAIN | {"statement": "Ann is \ud83d."}, "half a character"),
        (PLAIN | {"premises": [["x"]]}, "a premise must be text"),
        (PLAIN | {"premises": "['It isn't so.']"}, "looks like a list"),
        (PLAIN | {"premises": ["x" * 6000]}, "premise 1 has 6,000 characters"),
        (PLAIN | {"premises": ["x"] * 50_001}, "over the limit of 50,000"),
        (PLAIN | {"answer": 2}, "ambiguous"),
        (PLAIN | {"answer": "B"}, "the row has no options"),
        (PLAIN | {"label": "True"}, "'answer' and 'label' disagree"),
        (CHOICE | {"options": ["A) Yes", "B) No"], "answer": "C"}, "the options are A, B"),
        (CHOICE | {"options": ["A) Yes", "B) No"], "answer": "A) No"}, "option A is True"),
        (CHOICE | {"options": ["A) Owl", "B) Cat"]}, "'Owl' is not True, False or Unknown"),
    ],
)
def test_a_bad_row_names_its_line_and_its_cause(fields, cause):
    found = item(fields)
    assert found.question is None
    assert found.error.startswith("line 7: ") and cause in found.error


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.text("A) .[]{}'\"|\ud800\n", max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("premises"), inner),
    max_leaves=5,
)
NAMES = "premises statement answer options id story_id hops nl2fol translations explanation x"


@given(st.dictionaries(st.sampled_from(NAMES.split()), VALUES, max_size=2))
def test_any_values_give_a_question_or_an_error(fields):
    found = item(PLAIN | fields)
    assert (found.question is None) == (found.error is not None)
    json.dumps([found.id, found.story, found.tags, found.error], allow_nan=False).encode()
    assert found.error or found.question.model_dump_json()


@pytest.mark.parametrize(
    "name",
    ["prontoqa.json", "republicqa.json", "proverqa-easy.json", "folio.jsonl"],
)
def test_the_published_shapes_load_whole(shared, name):
    items = list(read_items(shared / "data" / "tune" / name))
    assert items and all(found.label and "?" not in found.question.statement for found in items)
