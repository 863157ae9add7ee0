"""How real servers differ, each played on loopback to the real langchain-openai client."""

import json
import time
from email.utils import formatdate
from functools import partial
from itertools import product
from typing import Literal

import pytest
from pydantic import BaseModel

from hexreason.errors import ServerError
from hexreason.llm import sender
from hexreason.llm.budget import Budget
from hexreason.llm.cache import Cache
from hexreason.llm.chat import Chat
from hexreason.llm.failures import FailedCall, OverBudget, Unavailable
from hexreason.llm.settings import ModelSettings
from hexreason.llm.usage import recording
from tests.support.server import (
    BLANK_LINES,
    DROP,
    HANG,
    TRICKLE,
    Failure,
    Reply,
    Server,
    absent_server,
)


class Solution(BaseModel):
    verdict: Literal["True", "False", "Unknown"]


TRUE, FALSE = '{"verdict": "True"}', '{"verdict": "False"}'


def solve(chat, question="Does Pip swim?", **options):
    return chat.ask("solver", "You judge.", question, Solution, **options).verdict


@pytest.fixture
def waits(monkeypatch):
    """The sender's sleeps, on a clock that moves only by them."""

    class Clock(list):
        sleep = list.append

        def monotonic(self):
            return sum(self)

    monkeypatch.setattr(sender, "time", clock := Clock())
    monkeypatch.setattr(sender, "pause", clock.sleep)
    return clock


@pytest.mark.parametrize(
    "rejection",
    [
        Failure(400, "This response_format type is unavailable now"),
        Failure(400, "'response_format' of type 'json_schema' is not supported with this model"),
        Failure(400, "Bad request"),
        Failure(422, raw='{"detail": [{"loc": ["body", "response_format"], "msg": "no"}]}'),
        Failure(500, "unsupported response_format"),
        Failure(501, "not implemented"),
    ],
)
@pytest.mark.parametrize(
    ("accepted", "tried"),
    [
        ("json_object", ["json_schema", "json_object", "json_object"]),
        ("text", ["json_schema", "json_object", "text", "text"]),
    ],
)
def test_a_rejected_format_falls_back_and_is_remembered(rejection, accepted, tried):
    with Server(lambda request: TRUE if request.format == accepted else rejection) as server:
        chat = Chat(server.settings())
        assert [solve(chat), solve(chat, "Does Moss?")] == ["True", "True"]
    assert [request.format for request in server.requests] == tried
    assert server.requests[-1].system.startswith("You judge.")
    assert '"enum":["True","False","Unknown"]' in server.requests[-1].system


def test_a_prompt_past_the_context_fails_its_call_and_changes_no_format():
    with Server([Failure(400, "request exceeds the available context size"), TRUE]) as server:
        chat = Chat(server.settings())
        with pytest.raises(FailedCall, match="context size"):
            solve(chat)
        assert solve(chat, "Short?") == "True"
    assert [request.format for request in server.requests] == ["json_schema"] * 2


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{TRUE}\n```",
        f"Sure! For the set {{a, b}}, here it is: {TRUE} Hope that helps.",
        f"<think>Perhaps {FALSE}</think>\n{TRUE}",
        f"Perhaps {FALSE}\n</think>\n```\n{TRUE}\n```",
        [{"type": "thinking", "thinking": FALSE}, {"type": "text", "text": TRUE}],
    ],
)
def test_json_is_found_in_its_wrapping(content):
    with Server([Reply(message={"content": content})]) as server:
        assert solve(Chat(server.settings())) == "True"


@pytest.mark.parametrize(
    "reply",
    [
        Reply(f"<think>{TRUE}</think>"),
        Reply(f"<think>{TRUE}"),
        Reply(f"{TRUE}</think>"),
        Reply("", message={"reasoning_content": TRUE}),
        Reply(None, message={"reasoning": TRUE}),
    ],
)
def test_reasoning_is_kept_but_is_no_answer(reply):
    with Server([reply]) as server, recording() as calls, pytest.raises(FailedCall, match="no ans"):
        solve(Chat(server.settings()))
    assert [(call.reply, call.reasoning) for call in calls] == [("", TRUE)]
    assert calls[0].error == "the reply holds reasoning but no answer"


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply(None, message={"refusal": "I cannot."}), "refused: I cannot"),
        (Reply(TRUE, "content_filter"), "content filter"),
    ],
)
def test_a_reply_with_nothing_to_read_names_the_cause(reply, cause):
    with Server([reply]) as server, pytest.raises(FailedCall, match=cause):
        solve(Chat(server.settings()))


def test_of_several_verdicts_in_prose_only_the_stated_final_one_counts():
    with Server(["It may be True, or Unknown.\nFinal answer: False"]) as server:
        assert Chat(server.settings()).ask_verdict("judge", "", "Well?")[0] == "False"
    assert server.requests[0].format == "text"
    with Server("It may be True, or it may be False.") as server, pytest.raises(FailedCall):
        Chat(server.settings()).ask_verdict("judge", "", "Well?")
    assert len(server.requests) == 2


def test_a_reply_cut_at_the_limit_gets_more_room_once():
    with Server([Reply('{"verd', "length"), TRUE]) as server, recording() as calls:
        assert solve(Chat(server.settings(max_tokens=50))) == "True"
    assert [request.body["max_tokens"] for request in server.requests] == [50, 100]
    assert calls[0].reply == '{"verd' and calls[0].completion_tokens > 0


def test_a_reply_cut_twice_is_a_failed_call_even_if_it_holds_a_draft():
    script = [Reply(f"{TRUE} but wait", "length")] * 2
    with Server(script) as server, pytest.raises(FailedCall, match=r"token limit \(100"):
        solve(Chat(server.settings(max_tokens=50)))


@pytest.mark.parametrize("understood", ["max_tokens", "max_completion_tokens"])
@pytest.mark.parametrize("rejects_the_other", [False, True])
def test_the_token_limit_holds_under_either_name(understood, rejects_the_other):
    (other,) = {"max_tokens", "max_completion_tokens"} - {understood}

    def script(request):
        if rejects_the_other and other in request.body:
            return Failure(400, f"Unsupported parameter: '{other}'. Use '{understood}' instead.")
        return "w" * request.body.get(understood, 9999)

    with Server(script) as server:
        assert len(Chat(server.settings(max_tokens=7)).ask_text("judge", "", "Go on.")) == 7


@pytest.mark.parametrize(
    "message",
    [
        "'max_tokens' or 'max_completion_tokens' is too large for the maximum context length",
        "The maximum context length is 2048 tokens (900 in the messages, more in the completion)",
        "Invalid max_tokens value, the valid range of max_tokens is [1, 1024]",
    ],
)
def test_a_limit_that_does_not_fit_is_halved_for_that_call_alone(message):
    with Server([*[Failure(400, message)] * 2, TRUE, *[Failure(400, message)] * 5]) as server:
        chat = Chat(server.settings(max_tokens=4096))
        assert solve(chat) == "True"
        with pytest.raises(FailedCall, match="answered 400"):
            solve(chat, "A longer question?")
    limits = [request.body["max_tokens"] for request in server.requests]
    assert limits == [4096, 2048, 1024, 4096, 2048, 1024, 512, 256]


def test_a_server_that_ignores_both_limits_is_reported():
    with Server([Reply(TRUE, usage={"completion_tokens": 900})]) as server, recording() as calls:
        solve(Chat(server.settings(max_tokens=50)))
    assert "past the limit of 50" in calls[0].warnings[0]


def test_a_rejected_temperature_and_system_role_are_worked_around():
    def script(request):
        if "temperature" in request.body:
            return Failure(400, "Unsupported value: 'temperature' does not support 0")
        return Failure(400, "System role not supported") if request.system else TRUE

    with Server(script) as server:
        assert solve(Chat(server.settings())) == "True"
    assert server.requests[-1].user == "You judge.\n\nDoes Pip swim?"
    assert server.requests[-1].format == "json_schema"


def test_samples_are_separate_calls_that_the_cache_keeps_apart(tmp_path):
    with Server([TRUE, FALSE]) as server:
        chat = Chat(server.settings(cache=tmp_path))
        assert [solve(chat, sample=i, temperature=1) for i in (0, 1, 0, 1)] == ["True", "False"] * 2
    assert ["n" in request.body for request in server.requests] == [False, False]


def test_a_seed_is_sent_and_differs_for_each_sample():
    with Server(TRUE) as server:
        for seed, sample in product((None, 0, 1), range(3)):
            solve(Chat(server.settings(seed=seed)), sample=sample)
    seeds = [request.body.get("seed") for request in server.requests]
    assert seeds[:4] == [None, None, None, 0] and len(set(seeds[3:])) == 6


def test_a_rejected_seed_is_left_out():
    with Server([Failure(400, 'Unknown name "seed": Cannot find field.'), TRUE]) as server:
        assert solve(Chat(server.settings(seed=1))) == "True"
    assert "seed" not in server.requests[1].body and server.requests[1].format == "json_schema"


@pytest.mark.parametrize(
    ("counted", "warned"), [(512, True), (4096, True), (4700, False), (0, False)]
)
def test_a_silently_cut_prompt_is_warned_of(counted, warned):
    with Server([Reply(TRUE, usage={"prompt_tokens": counted})]) as server, recording() as calls:
        assert solve(Chat(server.settings()), "Every otter swims well. " * 900) == "True"
    assert any("context size" in warning for warning in calls[0].warnings) == warned


def test_extra_fields_pass_through():
    extra = {"enable_thinking": False, "chat_template_kwargs": {"enable_thinking": False}}
    with Server(TRUE) as server:
        solve(Chat(server.settings(extra_body=extra)))
    assert server.requests[0].body.items() >= extra.items()


@pytest.mark.parametrize(
    "trouble",
    [Failure(429), Failure(500), Failure(502, raw="<html>"), Failure(200, "overloaded"), DROP],
)
def test_passing_trouble_is_retried_with_backoff_and_then_given_up(trouble, waits):
    with Server([trouble, TRUE, *[trouble] * 4]) as server:
        chat = Chat(server.settings(retries=3, backoff=1))
        assert solve(chat) == "True"
        waits.clear()
        with recording() as calls, pytest.raises(Unavailable, match="tried 4 times"):
            solve(chat, "Again?")
    assert len(waits) == 3 and 0.75 <= waits[0] < waits[1] < waits[2] <= 4
    assert "tried 4 times" in calls[0].error


UPSTREAM = {"message": {"content": FALSE}, "error": {"code": 400, "message": "Provider left"}}


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (Reply(FALSE, "insufficient_system_resource"), "insufficient_system_resource"),
        (Reply(FALSE, "aborted"), "aborted"),
        (Reply(FALSE, "error"), "interrupted its reply: error"),
        (Reply(FALSE, "a_reason_of_tomorrow"), "a_reason_of_tomorrow"),
        (Failure(200, raw=json.dumps({"choices": [UPSTREAM]})), "Provider left"),
        (Reply(""), "empty reply"),
        (Reply(" \n "), "empty reply"),
        (Reply(None), "empty reply"),
        (BLANK_LINES, "closed the connection"),
        (Failure(200, raw='\n{"choices": [{"mess'), "closed the connection"),
    ],
)
def test_an_interrupted_or_empty_reply_is_retried_and_never_read_or_cached(tmp_path, broken, cause):
    with Server([broken, broken, broken, TRUE]) as server:
        chat = Chat(server.settings(cache=tmp_path, retries=1))
        with pytest.raises(Unavailable, match=cause):
            solve(chat)
        assert Cache(tmp_path, server.url).count() == 0
        assert solve(chat) == "True"
    assert {request.format for request in server.requests} == {"json_schema"}


@pytest.mark.parametrize("reason", ["eos", "eos_token", "STOP", "end_turn", None])
def test_a_normal_stop_has_many_names(reason):
    with Server([Reply(TRUE, reason)]) as server:
        assert solve(Chat(server.settings())) == "True"


@pytest.mark.parametrize(
    "reply", [Reply("", message={"reasoning_content": "Hm."}), Reply(FALSE, "content_filter")]
)
def test_a_reply_with_no_answer_is_not_kept_from_the_next_run(tmp_path, reply):
    with Server([reply, TRUE]) as server:
        with pytest.raises(FailedCall):
            solve(Chat(server.settings(cache=tmp_path)))
        assert solve(Chat(server.settings(cache=tmp_path))) == "True"


def test_a_flagged_prompt_fails_only_its_own_call():
    flagged = Failure(403, 'm requires moderation on OpenAI. Your input was flagged for "violence"')
    with Server([flagged, TRUE]) as server:
        chat = Chat(server.settings())
        with pytest.raises(FailedCall, match=r'flagged for "violence"$'):
            solve(chat)
        assert solve(chat, "Is Pip kind?") == "True"


def test_a_402_with_a_wait_is_waited_for(waits):
    with Server([Failure(402, "Not yet", headers={"Retry-After": "20"}), TRUE]) as server:
        assert solve(Chat(server.settings())) == "True"
    assert sum(waits) == 20


def test_a_400_at_the_output_limit_counts_as_the_token_limit():
    reached = Failure(400, "Could not finish: max_tokens or model output limit was reached.")
    with Server([reached, TRUE, reached, reached]) as server:
        chat = Chat(server.settings(max_tokens=1000))
        assert solve(chat) == "True"
        with pytest.raises(FailedCall, match=r"token limit \(2,000"):
            solve(chat, "Again?")
    sent = [(request.body["max_tokens"], request.format) for request in server.requests]
    assert sent == [(1000, "json_schema"), (2000, "json_schema")] * 2


def test_with_no_usage_a_token_budget_estimates_and_says_so():
    with Server(lambda request: Reply(TRUE, usage=None)) as server, recording() as calls:
        chat = Chat(server.settings(), budget=Budget(max_tokens=250))
        with pytest.raises(OverBudget, match="estimated"):
            for _ in range(10):
                solve(chat, "Does Pip swim? " * 27)
    assert len(server.requests) == 3
    assert "reports no usage" in calls[0].warnings[0] and calls[0].tokens == 0


def test_a_budget_counts_the_tokens_of_interrupted_replies():
    counts, budget = {"prompt_tokens": 30, "completion_tokens": 5}, Budget()
    with Server([Reply("{", "aborted", counts), Reply(TRUE, usage=counts)]) as server:
        solve(Chat(server.settings(), budget=budget))
    assert (budget.calls, budget.tokens) == (1, 70)


@pytest.mark.parametrize("tokens", [512, 1024, 4096])
def test_an_honest_count_of_four_characters_a_token_is_no_cut(tokens):
    formulas = ("∀x (P(x) → Q(x, a))\n" * tokens)[: 4 * tokens - 12]
    with Server([TRUE]) as server, recording() as calls:
        solve(Chat(server.settings()), formulas)
    assert (calls[0].prompt_tokens, calls[0].warnings) == (tokens, ())


def test_a_server_of_one_request_at_a_time_gets_what_the_manual_says_to_set():
    with Server(TRUE, latency=0.01) as server:
        chat = Chat(server.settings(concurrency=1, temperature=0.6))
        chat.gather(partial(solve, chat, sample=sample) for sample in range(3))
    assert server.most_at_once == 1
    assert {request.body["temperature"] for request in server.requests} == {0.6}


@pytest.mark.parametrize("manner", [HANG, TRICKLE])
def test_a_server_that_hangs_is_given_up(manner):
    with Server(lambda request: manner) as server, pytest.raises(Unavailable, match="no reply in"):
        solve(Chat(server.settings(request_timeout=0.15, retries=1)))


@pytest.mark.parametrize("form", ["seconds", "milliseconds", "date"])
def test_retry_after_is_honoured(form, waits):
    def busy(request):
        headers = {
            "seconds": {"Retry-After": "60"},
            "milliseconds": {"retry-after-ms": "60000"},
            "date": {"Retry-After": formatdate(time.time() + 60, usegmt=True)},
        }
        return Failure(429, headers=headers[form])

    with Server([busy, TRUE]) as server:
        assert solve(Chat(server.settings())) == "True"
    assert 50 < sum(waits) <= 60


def test_a_very_long_retry_after_is_neither_waited_for_nor_cut_short(waits):
    script = [Failure(429, headers={"Retry-After": "3600"})]
    with Server(script) as server, pytest.raises(Unavailable, match="3600 s"):
        solve(Chat(server.settings()))
    assert not waits


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (Failure(401, "Incorrect key"), "401: Incorrect key; check OPENAI_API_KEY"),
        (Failure(402, "Insufficient Balance"), "Insufficient Balance"),
        (Failure(403, "Key limit exceeded"), "403: Key limit exceeded"),
        (Failure(404, "model 'test' not found"), "404: model 'test' not found"),
        (Failure(400, "Model Not Exist"), "Model Not Exist"),
        (Failure(429, raw='{"error": {"message": "Pay", "code": "insufficient_quota"}}'), "quota"),
        (Failure(307, headers={"Location": "/v2"}), "moved to /v2"),
        (Failure(200, raw="<html>Welcome</html>"), "not JSON"),
        (Failure(200, raw="<p>", headers={"Content-Type": "text/html"}), "not JSON"),
        (Failure(200, raw='{"choices": []}'), "not a chat completion"),
    ],
)
def test_a_wrong_setup_stops_the_run_at_the_first_request(failure, cause):
    with Server([failure]) as server, pytest.raises(ServerError, match=cause):
        solve(Chat(server.settings()))


def test_a_request_that_no_dialect_fixes_stops_the_run():
    script = [Failure(400, "Unrecognized request argument: thinkng")] * 3
    with Server(script) as server, pytest.raises(ServerError, match="thinkng"):
        solve(Chat(server.settings(extra_body={"thinkng": 1})))


def test_a_server_that_is_not_there_stops_the_run_with_no_wait(waits):
    with absent_server() as url, pytest.raises(ServerError, match=f"{url} cannot be reached"):
        solve(Chat(ModelSettings(model="test", base_url=url)))
    assert not waits


def test_a_server_that_goes_away_is_waited_for_and_then_stops_the_run(waits):
    with Server(TRUE) as server:
        chat = Chat(server.settings(retries=2))
        solve(chat)
    with pytest.raises(ServerError, match="cannot be reached"):
        solve(chat, "Again?")
    assert len(waits) == 2


def test_with_no_key_and_no_address_no_client_is_built(monkeypatch):
    monkeypatch.setattr("hexreason.llm.client.OpenAIClient", None)
    with pytest.raises(ServerError, match="no model server is set"):
        solve(Chat(ModelSettings(model="test")))


def test_token_counts_are_recorded_in_either_form():
    counts = {"prompt_tokens": 30, "completion_tokens": 5}
    script = [
        Reply(TRUE, usage=counts | {"prompt_tokens_details": {"cached_tokens": 20}}),
        Reply(TRUE, usage=counts | {"prompt_cache_hit_tokens": 20}),
    ]
    with Server(script) as server, recording() as calls:
        chat = Chat(server.settings())
        solve(chat), solve(chat)
    assert [(call.tokens, call.cached_tokens) for call in calls] == [(35, 20)] * 2


def test_each_agent_asks_its_own_model():
    with Server("ok") as server:
        chat = Chat(server.settings(agent_models={"translator": "big"}))
        for agent in ("solver", "translator", "translator.repair"):
            chat.ask_text(agent, "", "Hello")
    assert [request.body["model"] for request in server.requests] == ["test", "big", "big"]


def test_a_key_reaches_the_server_and_no_record(tmp_path):
    key = "sk-made-up-0123456789"
    script = [f"Your key is {key}", Failure(400, f"{key}: too long"), Failure(401, f"Bad {key}")]
    with Server(script) as server, recording() as calls:
        chat = Chat(server.settings(api_key=key, cache=tmp_path))
        chat.ask_text("solver", "", "One")
        for question, error in ("Two", FailedCall), ("Three", ServerError):
            with pytest.raises(error, match=r"\[hidden]") as raised:
                chat.ask_text("solver", "", question)
            assert key not in str(raised.value) and raised.value.__cause__ is None
    assert server.requests[0].headers["authorization"] == f"Bearer {key}"
    assert key not in repr(calls)
    assert all(key.encode() not in file.read_bytes() for file in tmp_path.iterdir())


def test_credentials_in_the_address_reach_the_server_and_no_message():
    with Server([Failure(401, "no hunter22, no tok-4455")]) as server:
        url = server.url.replace("//", "//me:hunter22@") + "?api_key=tok-4455"
        with pytest.raises(ServerError) as raised:
            solve(Chat(server.settings(base_url=url)))
    assert "hunter22" not in str(raised.value) and "tok-4455" not in str(raised.value)
    assert server.requests[0].headers["authorization"] == "Basic bWU6aHVudGVyMjI="
    assert server.requests[0].path == "/v1/chat/completions?api_key=tok-4455"


def test_a_servers_error_stays_one_short_line_of_text():
    script = [Failure(401, "\x1b[2Jno\nway" + "!" * 5000)]
    with Server(script) as server, pytest.raises(ServerError) as raised:
        solve(Chat(server.settings()))
    assert str(raised.value).isprintable() and len(str(raised.value)) < 500
