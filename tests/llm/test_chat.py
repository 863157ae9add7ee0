import threading
from functools import partial

import pytest
from langchain_core.exceptions import ModelAuthenticationError, ModelRateLimitError
from langchain_core.messages import AIMessage
from pydantic import BaseModel

from hexreason import Reasoner
from hexreason.cancellation import Cancelled, cancelled_by
from hexreason.errors import ServerError
from hexreason.llm.budget import Budget
from hexreason.llm.chat import Chat
from hexreason.llm.failures import FailedCall, OverBudget, Pending, Unavailable
from hexreason.llm.replies import UnreadableReply
from hexreason.llm.scripted import ScriptedModel, scripted_chat
from hexreason.llm.settings import ModelSettings
from hexreason.llm.usage import listening, recording
from tests.support.server import Failure, Server


class Count(BaseModel):
    number: int


def count(chat, **options):
    return chat.ask("solver", "You count.", "How many?", Count, **options).number


def test_a_validation_error_goes_back_to_the_model():
    model = ScriptedModel([{"number": "many"}, Count(number=3)])
    with recording() as calls:
        assert count(scripted_chat(model)) == 3
    *_, first_reply, complaint = model.requests[1].messages
    assert first_reply.content == '{"number": "many"}'
    assert "number: Input should be a valid integer" in complaint.content
    assert [bool(call.error) for call in calls] == [True, False]


def test_a_checks_complaint_goes_back_only_once():
    model = ScriptedModel('{"number": 3}')
    with pytest.raises(FailedCall, match="3 is odd"):
        count(scripted_chat(model), check=lambda reply: f"{reply.number} is odd")
    assert len(model.requests) == 2
    assert "3 is odd" in model.requests[1].messages[-1].content


def test_a_loose_reader_gets_what_is_not_json_and_its_result_is_checked():
    def loose(text):
        if not text.isdigit():
            raise UnreadableReply("not digits")
        return Count(number=int(text))

    assert count(scripted_chat(["7"]), loose=loose) == 7
    with recording() as calls, pytest.raises(FailedCall):
        count(scripted_chat(["seven", "7"]), loose=loose, check=lambda reply: "too many")
    assert [call.error for call in calls] == ["the reply holds no JSON object", "too many"]


def test_one_question_takes_at_most_three_calls():
    cut = AIMessage("{", response_metadata={"finish_reason": "length"})
    for script in [cut, "no", cut], ["no", cut, "no"]:
        with recording() as calls, pytest.raises(FailedCall):
            count(scripted_chat(script))
        assert len(calls) == 3


@pytest.mark.parametrize(
    ("setting", "asked", "sample", "sent"),
    [(None, None, 0, 0), (None, None, 1, 0.7), (None, 1, 0, 1), (0.2, 1, 3, 0.2), (0, None, 1, 0)],
)
def test_the_users_temperature_outranks_the_agents(setting, asked, sample, sent):
    with Server('{"number": 1}') as server:
        count(Chat(server.settings(temperature=setting)), temperature=asked, sample=sample)
    assert server.requests[0].body["temperature"] == sent


def test_a_script_may_have_a_part_for_each_agent():
    chat = scripted_chat({"solver": ["a", "b"], "planner": lambda request: request.user * 2})
    agents = ["solver", "planner", "solver.again"]
    assert [chat.ask_text(agent, "", "x") for agent in agents] == ["a", "xx", "b"]
    for agent, cause in ("solver", "no reply left"), ("reflector", "no part"):
        with pytest.raises(AssertionError, match=cause):
            chat.ask_text(agent, "", "x")


def test_two_injected_models_never_share_the_default_cache():
    chats = [Chat(ModelSettings(model="m"), ScriptedModel(text)) for text in "ab"]
    assert [chat.ask_text("solver", "", "x") for chat in chats] == ["a", "b"]


@pytest.mark.parametrize(
    ("error", "raised"),
    [
        (ModelRateLimitError("busy"), Unavailable),
        (TimeoutError(), Unavailable),
        (ModelAuthenticationError("who?"), ServerError),
        (ConnectionRefusedError(), ServerError),
        (ZeroDivisionError(), ZeroDivisionError),
    ],
)
def test_an_injected_models_errors_mean_what_a_servers_do(error, raised):
    with pytest.raises(raised):
        count(scripted_chat(lambda request: error))


def test_gathered_calls_overlap_up_to_the_bound_even_when_nested():
    meeting = threading.Barrier(3, timeout=20)

    def script(request):
        meeting.wait()
        return request.user

    with Server(script) as server:
        chat = Chat(server.settings(concurrency=3))
        rows = [[partial(chat.ask_text, "solver", "", a + b) for b in "xyz"] for a in "ab"]
        replies = chat.gather(partial(chat.gather, row) for row in rows)
    assert replies == [["ax", "ay", "az"], ["bx", "by", "bz"]]
    assert server.most_at_once == 3


def test_gathered_calls_are_recorded_in_order_whichever_ends_first():
    chat, second_done = scripted_chat(lambda request: request.user), threading.Event()

    def first():
        assert second_done.wait(20)
        chat.ask_text("solver", "", "first")

    def second():
        chat.ask_text("solver", "", "second")
        second_done.set()

    with recording() as outer, recording() as inner:
        chat.gather([first, second])
    assert [call.reply for call in inner] == ["first", "second"]
    assert outer == inner


@pytest.mark.parametrize(
    ("errors", "raised", "started"),
    [
        ([FailedCall, Pending, FailedCall], Pending, 3),
        ([Pending, Unavailable, Pending], Unavailable, 2),
        ([ServerError, Pending], ServerError, 1),
    ],
)
def test_gather_raises_the_gravest_error_and_starts_nothing_after_it(errors, raised, started):
    ran = []

    def fail(error):
        ran.append(error)
        raise error

    with pytest.raises(raised):
        scripted_chat([], concurrency=1).gather(partial(fail, error) for error in errors)
    assert len(ran) == started


def test_a_listener_hears_each_call_once_as_it_ends_on_any_thread():
    chat, heard, first_heard = scripted_chat(lambda request: request.user), [], threading.Event()

    def listener(call):
        heard.append(call.reply)
        first_heard.set()

    def slow():
        assert first_heard.wait(20)
        chat.ask_text("solver", "", "slow")

    with listening(listener):
        chat.gather([slow, partial(chat.gather, [partial(chat.ask_text, "solver", "", "quick")])])
    chat.ask_text("solver", "", "outside")
    assert heard == ["quick", "slow"]


def test_a_cancelled_question_stops_waiting_and_nothing_is_cached(tmp_path):
    token = threading.Event()

    def busy(request):
        threading.Timer(0.1, token.set).start()
        return Failure(429, headers={"Retry-After": "100"})

    with Server([busy, '{"number": 1}']) as server:
        chat = Chat(server.settings(cache=tmp_path))
        with cancelled_by(token), pytest.raises(Cancelled):
            chat.gather([partial(count, chat), partial(count, chat)])
        assert len(server.requests) == 1
        assert count(Chat(server.settings(cache=tmp_path))) == 1


def test_cancelling_passes_through_the_graph_and_is_no_verdict():
    token, model = threading.Event(), ScriptedModel("Hmm.")
    reasoner = Reasoner(model=model, method="cot")
    with cancelled_by(token), listening(lambda call: token.set()), pytest.raises(Cancelled):
        reasoner.ask("Pip swims.", "Pip is an otter.")
    assert len(model.requests) == 1


def test_a_budget_of_calls_is_exact_under_concurrency():
    model = ScriptedModel("ok")
    chat = Chat(ModelSettings(model="m"), model, Budget(max_calls=5))
    with pytest.raises(OverBudget, match="5 model calls"):
        chat.gather(partial(chat.ask_text, "solver", "", str(i)) for i in range(20))
    assert len(model.requests) == 5


def test_a_spent_budget_still_allows_the_cache(tmp_path):
    chat = Chat(ModelSettings(model="m", cache=tmp_path), ScriptedModel("ok"), Budget(max_tokens=1))
    assert [chat.ask_text("solver", "", "x") for _ in range(2)] == ["ok", "ok"]
    with pytest.raises(OverBudget, match="tokens"):
        chat.ask_text("solver", "", "y")
