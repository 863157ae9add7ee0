"""Every route of the graph, through the real client and a loopback server."""

import threading

import pytest

from hexreason.errors import ServerError
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.trace import Trace
from hexreason.hexagon.states import spell
from hexreason.llm.chat import Chat
from hexreason.records.config import Config
from tests.support.paper import (
    BABBLE,
    INDIVIDUAL,
    PREMISES,
    QUANTIFIED,
    SYLLOGISM,
    about,
    model,
    route,
)
from tests.support.server import Failure, Server

OPEN, NEGATED = about("Pip sings."), about("Pip is not wet.")
MIXED = about("Some but not all herons are wet.")


def served(question, script, **settings):
    config = Config.of(**{"method": "paper", "translator": "model"} | settings)
    with Server(script) as server, Chat(server.settings()) as chat:
        trace = Pipeline(config, chat).run(question)
    return trace, server.requests


@pytest.mark.parametrize(
    ("question", "faults", "way", "answer", "hexagon", "calls"),
    [
        (INDIVIDUAL, {}, "direct", "True judged", "TFTFTF", 5),
        (NEGATED, {}, "direct", "False judged", "TFTFTF", 5),
        (OPEN, {}, "direct", "Unknown judged", "????TF", 5),
        (QUANTIFIED, {}, "direct", "True judged", "TFTFTF", 9),
        (MIXED, {}, "direct", "False judged", "TFTFTF", 9),
        (SYLLOGISM, {}, "z3", "True proved", "TFTFTF", 2),
        (about("Pip sings.", two_valued=True), {}, "z3", "Unknown open", "????TF", 2),
        # One decisive verdict against an Unknown.
        (INDIVIDUAL, {"solver": "A=?"}, "direct quick", "True judged", "TFTFTF", 6),
        (OPEN, {"solver": "A=T"}, "direct quick", "Unknown judged", "????TF", 6),
        (
            OPEN,
            {"solver": "A=T", "quick": "A=F"},
            "direct quick deep",
            "Unknown judged",
            "????TF",
            8,
        ),
        (
            OPEN,
            {"solver": "A=T", "quick": "A=-"},
            "direct quick deep",
            "Unknown judged",
            "????TF",
            9,
        ),
        (
            QUANTIFIED,
            {"solver": "A=?", "quick": "A=?"},
            "direct quick deep",
            "True judged",
            "TFTFTF",
            11,
        ),
        # A conflict with the contradictory, a contrary, a subcontrary and a subaltern.
        (INDIVIDUAL, {"solver": "O=T"}, "direct deep", "True judged", "TFTFTF", 7),
        (
            INDIVIDUAL,
            {"solver": "O=T", "deep": "O=T"},
            "direct deep z3",
            "True proved",
            "TFTFTF",
            7,
        ),
        (QUANTIFIED, {"solver": "A=F"}, "direct deep", "True judged", "TFTFTF", 10),
        (QUANTIFIED, {"solver": "E=T"}, "direct deep", "True judged", "TFTFTF", 10),
        (QUANTIFIED, {"solver": "I=F"}, "direct deep", "True judged", "TFTFTF", 10),
        (QUANTIFIED, {"solver": "U=?"}, "direct deep", "True judged", "TFTFTF", 10),
        (QUANTIFIED, {"solver": "A=F", "deep": "A=F"}, "direct deep", "True judged", "TFTFTF", 10),
        (
            QUANTIFIED,
            {"solver": "*=T", "deep": "*=T"},
            "direct deep z3",
            "True proved",
            "TFTFTF",
            15,
        ),
        # No two verdicts conflict, but E, U and the anchor together do.
        (QUANTIFIED, {"solver": "A=? O=?"}, "direct deep", "True judged", "TFTFTF", 15),
        # Missing verdicts.
        (INDIVIDUAL, {"solver": "A=-"}, "direct", "True judged", "TFTFTF", 6),
        (QUANTIFIED, {"solver": "E=-"}, "direct", "True judged", "T-TFTF", 10),
        (QUANTIFIED, {"solver": "A=- O=-"}, "direct deep", "True judged", "TFTFTF", 13),
        (INDIVIDUAL, {"solver": "*=-"}, "direct z3", "True proved", "TFTFTF", 7),
        # An agent before the Solver fails.
        (QUANTIFIED, {"structurer": BABBLE}, "direct", "True judged", "TFTFTF", 10),
        (QUANTIFIED, {"translator": BABBLE}, "direct", "True judged", "TFTFTF", 10),
        (QUANTIFIED, {"planner": BABBLE}, "direct", "True judged", "TFTFTF", 10),
        (
            INDIVIDUAL,
            {"translator": BABBLE, "solver": "O=T"},
            "direct deep",
            "True judged",
            "TFTFTF",
            8,
        ),
    ],
)
def test_verdicts_take_their_route(question, faults, way, answer, hexagon, calls):
    trace, requests = served(question, model(question, **faults))
    assert (route(trace), f"{trace.verdict} {trace.status}") == (way, answer)
    assert spell(trace.hexagon) == hexagon
    assert len(trace.calls) == len(requests) == calls
    assert Trace.load(trace.model_dump(mode="json")).opinions == trace.opinions


@pytest.mark.parametrize("method", ["paper", "square", "direct", "cot", "vote"])
@pytest.mark.parametrize(
    "reply", [BABBLE, "<think>Hm.</think>", "{}", '{"verdict": "True or False"}', "[1, 2]"]
)
def test_a_model_that_says_nothing_usable_gives_an_error_in_few_calls(method, reply):
    trace, requests = served(QUANTIFIED, reply, method=method)
    assert (trace.verdict, trace.status) == (None, "error")
    assert "no usable reply" in trace.notes[0]
    assert len(requests) <= 10


@pytest.mark.parametrize("reply", ["So it is.\nAnswer: True", '{"answer": true}'])
def test_a_model_that_affirms_everything_is_caught_out(reply):
    trace, _ = served(OPEN, reply)
    assert (trace.verdict, trace.status) == ("Unknown", "undecided")
    trace, _ = served(OPEN, reply, translator="given")
    assert (trace.verdict, trace.status, trace.decided_by) == ("Unknown", "open", "z3_tiebreak")


def test_a_server_that_fails_gives_no_verdict():
    oracle = model(INDIVIDUAL)
    trace, _ = served(INDIVIDUAL, lambda r: Failure(503) if r.agent == "solver" else oracle(r))
    assert (trace.verdict, trace.status) == (None, "error")
    with pytest.raises(ServerError):
        served(INDIVIDUAL, lambda _: Failure(401))


def test_positions_are_solved_at_once_and_apart():
    oracle, all_six = model(QUANTIFIED), threading.Barrier(6, timeout=10)

    def script(request):
        if request.agent == "solver":
            all_six.wait()
        return oracle(request)

    _, requests = served(QUANTIFIED, script)
    prompts = [request.user for request in requests if request.agent == "solver"]
    assert len(set(prompts)) == 6
    assert all(user.count("Claim") == user.count("Settle") == 1 for user in prompts)


def test_a_judgement_lists_the_premises_that_it_cites():
    assert served(INDIVIDUAL, model(INDIVIDUAL))[0].used == PREMISES
    assert served(QUANTIFIED, model(QUANTIFIED))[0].used == PREMISES[:2]
    assert served(OPEN, model(OPEN, solver="*=?"))[0].used == ()


def test_reflection_is_shown_the_arguments_and_the_conflict():
    _, requests = served(OPEN, model(OPEN, solver="A=T"))
    assert "A slip. (premises 1)\nIts verdict: True" in requests[-1].user
    assert "Its verdict: Unknown" in requests[-1].user
    _, requests = served(QUANTIFIED, model(QUANTIFIED, solver="I=F"))
    assert "This implies the claim, yet it was judged True: All herons" in requests[-1].user
    _, requests = served(INDIVIDUAL, model(INDIVIDUAL, solver="O=T"))
    assert all("A slip." in r.user and "Z3 says so." in r.user for r in requests[-2:])


@pytest.mark.parametrize(
    ("question", "answer"), [(INDIVIDUAL, "True proved"), (OPEN, "Unknown open")]
)
def test_strict_gives_the_last_word_to_the_prover(question, answer):
    trace, _ = served(question, model(question, solver="A=F O=T"), strict=True)
    assert f"{trace.verdict} {trace.status}" == answer
    assert "The unproved verdict was False" in trace.notes[-1]


def test_strict_with_no_translation_is_an_error():
    trace, _ = served(INDIVIDUAL, model(INDIVIDUAL, translator=BABBLE), strict=True)
    assert (trace.verdict, trace.status) == (None, "error")


def test_the_fixed_prompts_of_a_direct_resolution_leave_room_for_the_question():
    """The aim is 12.25 KB a question in all."""
    _, requests = served(INDIVIDUAL, model(INDIVIDUAL))
    assert sum(len(request.system.encode()) for request in requests) < 8000


def test_a_users_prompt_replaces_an_agents_own(tmp_path):
    (tmp_path / "solver.md").write_text("Think like a heron.")
    with Server(model(INDIVIDUAL)) as server, Chat(server.settings(prompts_dir=tmp_path)) as chat:
        Pipeline(Config(method="paper", translator="given"), chat).run(INDIVIDUAL)
    assert {r.agent for r in server.requests if r.system == "Think like a heron."} == {"solver"}
