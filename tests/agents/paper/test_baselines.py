import pytest

from hexreason.graph.pipeline import Pipeline
from hexreason.llm.chat import Chat
from hexreason.records.config import Config
from tests.support.paper import BABBLE, INDIVIDUAL, PREMISES, WORDS, about, model, run
from tests.support.server import Server


@pytest.mark.parametrize(
    ("method", "told", "temperatures"),
    [
        ("direct", "Do not explain", [0]),
        ("cot", "step by step", [0]),
        ("vote", "step by step", [0.7] * 5),
    ],
)
def test_a_baseline_asks_about_the_english_alone(method, told, temperatures):
    with Server(model(INDIVIDUAL)) as server, Chat(server.settings()) as chat:
        trace = Pipeline(Config(method=method, samples=5), chat).run(INDIVIDUAL)
    assert (trace.verdict, trace.status, trace.used) == ("True", "judged", PREMISES)
    assert [request.body["temperature"] for request in server.requests] == temperatures
    assert {request.sample for request in server.requests} == set(range(len(temperatures)))
    assert all(told in r.system and "(x)" not in r.user for r in server.requests)


VOTES = [
    ("FTT", "True judged"),
    ("??T", "Unknown judged"),
    ("--F", "False judged"),
    ("TF-", "Unknown undecided"),
    ("TF?", "Unknown undecided"),
    ("---", "None error"),
]


@pytest.mark.parametrize(("votes", "answer"), VOTES)
def test_the_commonest_verdict_wins_and_a_failed_call_casts_no_vote(votes, answer):
    replies = [f"Answer: {WORDS[vote]}" if vote in WORDS else BABBLE for vote in votes]
    trace = run(INDIVIDUAL, lambda request: replies[request.sample], method="vote")
    assert f"{trace.verdict} {trace.status}" == answer


@pytest.mark.parametrize(
    ("votes", "answer"), [*VOTES, ("TTFFF", "True judged"), ("", "None error")]
)
def test_recorded_verdicts_are_replayed_with_no_model(votes, answer):
    question = about("Pip is wet.", judgements=[WORDS.get(vote) for vote in votes])
    trace = Pipeline(Config(method="vote", translator="given", samples=3)).run(question)
    assert f"{trace.verdict} {trace.status}" == answer


def test_the_answer_line_is_no_step_of_the_argument():
    (opinion,) = run(INDIVIDUAL, "Premise 3 is true.\n\n**Answer:** True", method="cot").opinions
    assert [(r.text, r.cites) for r in opinion.reasons] == [("Premise 3 is true.", (2,))]
