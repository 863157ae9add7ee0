import json
from contextlib import suppress
from functools import partial

import pytest
from pydantic import BaseModel

from hexreason.errors import InputError, ServerError
from hexreason.llm import batch
from hexreason.llm.batch import Intake, read_results, write_requests
from hexreason.llm.chat import Chat
from hexreason.llm.failures import FailedCall, Pending, Unavailable
from hexreason.llm.settings import ModelSettings
from tests.support.server import Failure, Reply, Server, answer_batch


class Echo(BaseModel):
    text: str


def echo(request):
    return {"text": request.user + "!"}


def job(settings):
    """Three calls side by side, and then one that needs their replies."""
    chat = Chat(settings)
    replies = chat.gather(partial(chat.ask, "solver", "Echo.", text, Echo) for text in "abc")
    return chat.ask("reflector", "Echo.", "".join(reply.text for reply in replies), Echo).text


@pytest.fixture
def settings(tmp_path):
    return ModelSettings(model="test", cache=tmp_path / "cache", mode="batch", retries=1)


@pytest.fixture
def files(tmp_path):
    return tmp_path / "in.jsonl", tmp_path / "out.jsonl"


def rounds(settings, files, script, vllm=False):
    """Run the job to its end. Return its result and the size of each round."""
    sizes = []
    while len(sizes) < 10:
        with suppress(Pending):
            return job(settings), sizes
        sizes.append(write_requests(settings, files[0])[files[0]])
        answer_batch(*files, script, vllm)
        read_results(settings, files[1])
    raise AssertionError("the rounds do not end")


def first_round(settings, files, script=echo):
    with pytest.raises(Pending):
        job(settings)
    write_requests(settings, files[0])
    answer_batch(*files, script)
    return files[1].read_text().splitlines()


def test_a_job_goes_on_round_after_round_and_then_replays(settings, files):
    assert rounds(settings, files, echo) == ("a!b!c!!", [3, 1])
    assert write_requests(settings, files[0]) == {}
    assert job(settings.model_copy(update={"mode": "replay"})) == "a!b!c!!"


def test_a_batch_line_holds_the_body_of_the_live_call_and_no_key(tmp_path, files):
    with Server(echo) as server:
        job(server.settings())
        first_round(server.settings(cache=tmp_path, mode="batch", api_key="sk-made-up"), files)
    live = [{k: v for k, v in r.body.items() if k != "stream"} for r in server.requests]
    lines = [json.loads(line) for line in files[0].read_text().splitlines()]
    assert len({line["custom_id"] for line in lines}) == 3
    for line in lines:
        assert (line["method"], line["url"]) == ("POST", "/v1/chat/completions")
        assert line["body"] in live
    assert "sk-made-up" not in files[0].read_text()


def test_each_seed_has_batch_ids_of_its_own(settings, files):
    ids = set()
    for seed in None, 1, 2:
        lines = first_round(settings.model_copy(update={"seed": seed}), files)
        ids |= {json.loads(line)["custom_id"] for line in lines}
    assert len(ids) == 9 and files[0].read_text().count('"seed": 2') == 3


def test_a_batch_for_openai_has_only_the_limit_that_it_accepts(settings, files):
    first_round(settings, files)
    assert '"max_completion_tokens"' in files[0].read_text()
    assert '"max_tokens"' not in files[0].read_text()


def test_a_rejected_format_costs_one_round_and_is_remembered(settings, files):
    def script(request):
        return echo(request) if request.format == "json_object" else Failure(400, "json_schema?")

    assert rounds(settings, files, script) == ("a!b!c!!", [3, 3, 1])


def test_a_batch_goes_on_from_what_a_live_run_learnt(tmp_path, files):
    with Server([Failure(400, "no json_schema"), echo]) as server:
        Chat(server.settings(cache=tmp_path)).ask("solver", "Echo.", "a", Echo)
        first_round(server.settings(cache=tmp_path, mode="batch"), files)
    assert files[0].read_text().count('{"type": "json_object"}') == 2


def test_an_invalid_reply_is_corrected_in_the_next_round(settings, files):
    def script(request):
        return "oops" if request.user == "b" and len(request.messages) == 2 else echo(request)

    assert rounds(settings, files, script) == ("a!b!c!!", [3, 1, 1])


@pytest.mark.parametrize(
    ("failure", "error"),
    [
        (Failure(500, "sick"), Unavailable),
        (Failure(400, "odd"), Unavailable),
        (Failure(400, "maximum context length"), FailedCall),
        (Failure(404, "no such model"), ServerError),
    ],
)
def test_a_call_that_keeps_failing_ends_the_rounds(settings, files, failure, error):
    with pytest.raises(error, match=failure.message):
        rounds(settings, files, lambda request: failure if request.user == "b" else echo(request))


def test_a_limit_that_is_too_large_is_halved_from_round_to_round(settings, files):
    def script(request):
        sent.append((request.user, request.body["max_completion_tokens"], request.format))
        if request.user == "b" and sent[-1][1] > 1024:
            return Failure(400, "'max_tokens' or 'max_completion_tokens' is too large: 4096.")
        return echo(request)

    sent = []
    assert rounds(settings, files, script, vllm=True) == ("a!b!c!!", [3, 1, 1, 1])
    assert [limit for user, limit, _ in sent if user not in "ac"] == [4096, 2048, 1024, 4096]
    assert {format for *_, format in sent} == {"json_schema"}


@pytest.mark.parametrize(
    "fault",
    [
        Failure(500, "EngineCore encountered an issue."),
        Failure(400, "max_tokens or model output limit was reached"),
        Reply('{"text": "wrong"}', "abort"),
        Reply(""),
    ],
)
def test_a_fault_in_a_batch_is_asked_again_and_the_format_is_not_blamed(settings, files, fault):
    faults = [fault]

    def script(request):
        assert request.format == "json_schema"
        return faults.pop() if request.user == "b" and faults else echo(request)

    assert rounds(settings, files, script, vllm=True) == ("a!b!c!!", [3, 1, 1])


def test_a_messy_file_gives_what_it_has_and_the_rest_is_asked_again(settings, files):
    good, expired, cut = first_round(settings, files)
    error = {"code": "batch_expired", "message": "Too late."}
    expired = json.dumps(json.loads(expired) | {"response": None, "error": error})
    foreign = json.dumps(json.loads(good) | {"custom_id": "request-1"})
    files[1].write_text("\ufeff" + "\r\n".join([good, "", foreign, expired, good, "[]", cut[:50]]))
    intake = read_results(settings, files[1])
    assert intake == Intake(1, 1, 1, 1, 2, "the batch failed: Too late. (batch_expired)")
    assert str(intake).startswith("took in 1 reply, 1 failed, 1 already known, 1 from another run")
    assert rounds(settings, files, echo) == ("a!b!c!!", [2, 1])


def test_reading_a_file_again_uses_up_no_retries(settings, files):
    first_round(settings, files, lambda request: Failure(500))
    assert [read_results(settings, files[1]).failed for _ in range(3)] == [3, 3, 3]
    assert rounds(settings, files, echo) == ("a!b!c!!", [3, 1])


def test_the_wrong_file_or_cache_is_refused(settings, files, tmp_path):
    first_round(settings, files)
    with pytest.raises(InputError, match="not a batch output file"):
        read_results(settings, files[0])
    with pytest.raises(InputError, match="cannot read"):
        read_results(settings, tmp_path / "missing")
    with pytest.raises(InputError, match="no line of"):
        read_results(settings.model_copy(update={"cache": tmp_path / "other"}), files[1])


def test_each_file_has_one_model_and_a_bounded_size(settings, files, monkeypatch):
    monkeypatch.setattr(batch, "MAX_REQUESTS", 2)
    settings = settings.model_copy(update={"agent_models": {"planner": "big"}})
    for agent, text in ("planner", "a"), ("solver", "a"), ("solver", "b"), ("solver", "c"):
        with pytest.raises(Pending):
            Chat(settings).ask_text(agent, "", text)
    with pytest.raises(InputError, match="cannot write"):
        write_requests(settings, settings.cache / "in.jsonl")
    written = {path.name: calls for path, calls in write_requests(settings, files[0]).items()}
    assert written == {"in.jsonl": 1, "in-2.jsonl": 2, "in-3.jsonl": 1}
