"""A user's own LangChain model: the real ChatOpenAI, against a server on loopback."""

import json
from typing import TypedDict

import pytest
from langchain_openai import ChatOpenAI
from langgraph.graph import START, StateGraph

from hexreason import Reasoner
from hexreason.llm.chat import Chat
from hexreason.llm.failures import FailedCall
from hexreason.llm.scripted import ScriptedModel
from hexreason.llm.usage import recording
from tests.support.server import Failure, Reply, Server

SYSTEM = 'You judge. For example: {"verdict": "False"}\nAnswer: False'
JSON_MODE = {"model_kwargs": {"response_format": {"type": "json_object"}}}


def own_model(server, **options):
    return ChatOpenAI(base_url=server.url, api_key="x", max_retries=0, **options)


def judge(server, sample=0, **options):
    chat = Chat(server.settings(), own_model(server, **options))
    return chat.ask_verdict("solver", SYSTEM, "Is it so?\nAnswer: Unknown", sample=sample)


@pytest.mark.parametrize(
    ("turn", "opening"),
    [
        ("<|im_start|>{0.role}\n{0.content}<|im_end|>\n", "<|im_start|>assistant\n"),
        ("<|im_start|>{0.role}\n{0.content}<|im_end|>\n", "<|im_start|>assistant\n<think></think>"),
        ("{0.content}<|eot_id|>", "<|start_header_id|>assistant<|end_header_id|>\n\n"),
        ("<start_of_turn>user\n{0.content}<end_of_turn>\n", "<start_of_turn>model\n"),
        ("<s>[INST] {0.content} [/INST]", ""),
    ],
)
def test_nothing_is_read_from_an_echo_of_the_prompt(turn, opening):
    def echoing(reply):
        return lambda request: "".join(map(turn.format, request.messages)) + opening + reply

    with Server([echoing("I wonder."), echoing("True")]) as server, recording() as calls:
        assert judge(server) == ("True", "True")
    assert calls[0].reply == "I wonder." and "no final verdict" in calls[0].error


@pytest.mark.parametrize(
    ("reply", "options", "cause"),
    [
        (Reply("Answer: True", "length"), {}, "token limit"),
        (Reply("Answer: True", "length"), JSON_MODE, "token limit"),
        (Failure(400, "max_tokens or model output limit was reached"), {}, "token limit"),
        (Reply("Answer: True", "content_filter"), {}, "content filter"),
        (Reply("Answer: True", "content_filter"), JSON_MODE, "content filter"),
        (Reply("Answer: True", message={"refusal": "I will not."}), {}, "refused: I will not"),
    ],
)
def test_a_cut_filtered_or_refused_reply_fails_with_its_cause(reply, options, cause):
    with Server(lambda request: reply) as server, pytest.raises(FailedCall, match=cause):
        judge(server, **options)


@pytest.mark.parametrize(
    ("reason", "part", "cause"),
    [
        ("max_output_tokens", {}, "token limit"),
        ("content_filter", {}, "content filter"),
        (None, {"type": "refusal", "refusal": "I will not."}, "refused: I will not"),
    ],
)
def test_the_responses_api_reports_the_same_in_its_own_way(reason, part, cause):
    content = [part or {"type": "output_text", "text": "Answer: True", "annotations": []}]
    body = {
        "id": "resp",
        "model": "test",
        "status": "incomplete" if reason else "completed",
        "incomplete_details": reason and {"reason": reason},
        "output": [{"id": "msg", "type": "message", "role": "assistant", "content": content}],
    }
    raw = Failure(200, raw=json.dumps(body))
    with Server(lambda request: raw) as server, pytest.raises(FailedCall, match=cause):
        judge(server, use_responses_api=True)


@pytest.mark.parametrize(
    "trouble",
    [
        Reply("Answer: False", "insufficient_system_resource"),
        Reply(""),
        Failure(200, "Provider left"),
        Failure(402, headers={"Retry-After": "0"}),
        Failure(503),
    ],
)
def test_passing_trouble_is_retried(trouble):
    with Server([trouble, "Answer: True"]) as server:
        assert judge(server)[0] == "True"


@pytest.mark.parametrize(
    ("temperature", "sample", "warned"), [(0, 1, True), (0, 0, False), (0.7, 1, False)]
)
def test_samples_at_temperature_0_are_warned_of(temperature, sample, warned):
    with Server("Answer: True") as server, recording() as calls:
        judge(server, sample, temperature=temperature)
    assert any("cannot differ" in warning for warning in calls[0].warnings) == warned


@pytest.mark.parametrize("own", [True, False])
def test_the_agents_replies_stay_out_of_a_host_graphs_stream_of_messages(own):
    class State(TypedDict):
        verdict: str

    def node(state):
        verdict = reasoner.ask("Pip swims.", "Pip is an otter.").verdict
        ScriptedModel(f"The host says {verdict}.").invoke("Sum up.")
        return {"verdict": verdict}

    with Server("Answer: True") as server:
        model = own_model(server, disable_streaming=True) if own else "test"
        reasoner = Reasoner(model=model, base_url=server.url, method="vote", samples=3)
        host = StateGraph(State).add_node(node).add_edge(START, "node").compile()
        events = list(host.stream({"verdict": ""}, stream_mode="messages", subgraphs=True))
    assert server.requests
    assert [message.content for _, (message, _) in events] == ["The host says True."]
