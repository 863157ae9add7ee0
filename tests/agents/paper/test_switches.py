import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason.api.agents import PAPER, SQUARE
from hexreason.errors import InputError
from hexreason.graph.pipeline import Pipeline
from hexreason.records.config import Config
from hexreason.records.question import Given, Question
from tests.support.paper import INDIVIDUAL, QUANTIFIED, SYLLOGISM, about, model, route, run

NAMES = [switch.name for switch in PAPER.switches]


def solved(trace):
    return "".join(o.position for o in trace.opinions if o.by == "solver")


def shown(text):
    readers = ("planner", "solver", "reflector.deep")
    return lambda t: any(text in c.messages[1].content for c in t.calls if c.agent in readers)


def nodes(trace):
    return " ".join(step.node for step in trace.steps[:-1])


def ending(trace):
    return f"{route(trace)}: {trace.verdict} {trace.status}"


EFFECTS = [
    ("english", QUANTIFIED, "A=F", shown("herons"), True, False),
    ("formulas", QUANTIFIED, "A=F", shown("Heron(x)"), True, False),
    ("formulas", INDIVIDUAL, "", nodes, "structure translate plan solve", "structure plan solve"),
    ("hexagon", QUANTIFIED, "", solved, "AOEIUY", "A"),
    ("hexagon", INDIVIDUAL, "A=F", ending, "direct deep: True judged", "direct: False judged"),
    ("contradictory", QUANTIFIED, "", solved, "AOEIUY", "AEIUY"),
    ("contradictory", INDIVIDUAL, "", solved, "AO", "A"),
    ("contraries", QUANTIFIED, "", solved, "AOEIUY", "AOIU"),
    ("contraries", QUANTIFIED, "E=T", route, "direct deep", "direct"),
    ("subalternation", QUANTIFIED, "", solved, "AOEIUY", "AOEY"),
    ("subalternation", QUANTIFIED, "I=F", route, "direct deep", "direct"),
    ("u-and-y", QUANTIFIED, "", solved, "AOEIUY", "AOEI"),
    ("u-and-y", about("Some but not all herons are wet."), "", solved, "YUAEIO", "YU"),
    ("planner", INDIVIDUAL, "", shown("Suggested plan"), True, False),
    ("quick-reflection", INDIVIDUAL, "A=?", ending,
     "direct quick: True judged", "direct: Unknown judged"),
    ("quick-reflection", QUANTIFIED, "A=?", route, "direct quick", "direct deep"),
    ("deep-reflection", QUANTIFIED, "A=F", ending,
     "direct deep: True judged", "direct: False judged"),
    ("deep-reflection", INDIVIDUAL, "A=F", ending,
     "direct deep: True judged", "direct z3: True proved"),
    ("tiebreak", INDIVIDUAL, "*=-", ending, "direct z3: True proved", "direct: None error"),
    ("tiebreak", SYLLOGISM, "", ending, "z3: True proved", "direct: True judged"),
]  # fmt: skip


@pytest.mark.parametrize(("part", "question", "slips", "observe", "on", "off"), EFFECTS)
def test_a_switch_changes_what_runs(part, question, slips, observe, on, off):
    assert observe(run(question, model(question, solver=slips))) == on
    assert observe(run(question, model(question, solver=slips), without=[part])) == off


def test_every_switch_has_its_effect_tested():
    assert {effect[0] for effect in EFFECTS} == set(NAMES)


@pytest.mark.parametrize("part", ["", "english", "formulas"])
@pytest.mark.parametrize("statement", ["Pip is wet.", "Pip is not wet."])
def test_an_individual_can_have_six_different_claims(statement, part):
    trace = run(
        about(statement), "Answer: Unknown", all_positions=True, without=[part] * bool(part)
    )
    claims = {c.prompt.rpartition("Claim: ")[2] for c in trace.calls if c.agent == "solver"}
    assert len(claims) == 6
    assert sum("only if the premises show which" in claim for claim in claims) == 2


@pytest.mark.parametrize("statement", ["Pip is wet.", "Pip is not wet.", "Pip sings."])
@pytest.mark.parametrize("existential_import", [True, False])
def test_a_faultless_solvers_six_verdicts_on_an_individual_agree(statement, existential_import):
    six = run(about(statement), all_positions=True, existential_import=existential_import)
    two = run(about(statement))
    assert (ending(six), six.hexagon) == (ending(two), two.hexagon)
    assert six.steps[-2].verdicts == two.hexagon


@pytest.mark.parametrize(
    ("without", "positions", "end"),
    [
        ([], "AOEIUY", "direct deep: True judged"),
        (["u-and-y"], "AOEI", "direct deep z3: True proved"),
        (["contraries"], "AOIU", "direct deep z3: True proved"),
        (["contraries", "subalternation"], "AO", "direct: Unknown judged"),
    ],
)
def test_each_further_position_of_an_individual_has_a_vote(without, positions, end):
    script = model(INDIVIDUAL, solver="A=? O=?", deep="A=? O=?")
    trace = run(INDIVIDUAL, script, all_positions=True, without=without)
    assert (solved(trace), ending(trace)) == (positions, end)


@pytest.mark.parametrize(
    ("chosen", "complaint"),
    [
        ({"without": ["english", "formulas"]}, "nothing would be left"),
        ({"method": "square", "without": ["tiebreak"]}, "not a part"),
        ({"method": "cot", "without": ["planner"]}, "not a part"),
        ({"planning": "always", "without": ["planner"]}, "switched off"),
        ({"strict": True, "without": ["tiebreak"]}, "without tiebreak proves nothing"),
        ({"strict": True, "without": ["formulas"]}, "without formulas proves nothing"),
        ({"strict": True, "method": "vote"}, "vote proves nothing"),
        ({"strict": True, "method": "square"}, "square proves nothing"),
    ],
)
def test_settings_that_cannot_be_met_are_refused(chosen, complaint):
    with pytest.raises(InputError, match=complaint):
        run(INDIVIDUAL, **chosen)


def test_the_method_needs_a_model():
    with pytest.raises(InputError, match="needs a model"):
        Pipeline(Config(method="paper"))


def test_with_no_english_an_unread_statement_is_not_put_to_the_model():
    question = Question(statement="Pip sings.", translations=[Given(premises=[], statement="∧")])
    trace = run(question, "Answer: True", without=["english", "hexagon"])
    assert (trace.verdict, trace.status, trace.calls) == ("Unknown", "incomplete", [])


def dictations():
    letters = st.lists(st.sampled_from("TF?-"), min_size=6, max_size=6)
    return letters.map(lambda row: " ".join(map("=".join, zip("AEIOUY", row, strict=True))))


@settings(max_examples=60)
@given(
    st.sampled_from([INDIVIDUAL, QUANTIFIED]),
    st.sets(st.sampled_from(NAMES), max_size=4).filter(lambda s: not s >= {"english", "formulas"}),
    st.tuples(dictations(), dictations(), dictations()),
    st.sampled_from([{}, {"all_positions": True}, {"method": "square"}]),
)
def test_any_switches_and_verdicts_end_in_a_truthful_status(question, without, dictated, chosen):
    without &= {switch.name for switch in (SQUARE if "method" in chosen else PAPER).switches}
    trace = run(question, model(question, *dictated), without=without, **chosen)
    visited = [step.node for step in trace.steps]
    assert len(visited) == len(set(visited))
    assert not {node.replace("_", "-").removeprefix("z3-") for node in visited} & without
    assert (trace.status == "proved") == (trace.decided_by == "z3_tiebreak")
    if trace.status == "proved":
        assert trace.verdict == "True"
    elif trace.status == "judged":
        assert trace.verdict == trace.hexagon[trace.anchor]
        assert any(opinion.verdict for opinion in trace.opinions)
    else:
        assert (trace.verdict, trace.status) in [(None, "error"), ("Unknown", "undecided")]
