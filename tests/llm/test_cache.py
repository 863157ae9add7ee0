import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
from pydantic import BaseModel, create_model

from hexreason.errors import InputError
from hexreason.llm.cache import Cache
from hexreason.llm.chat import Chat
from hexreason.llm.failures import FailedCall, Pending, Unavailable
from hexreason.llm.settings import ModelSettings
from hexreason.llm.usage import recording
from tests.support.server import Failure, Reply, Server


class Count(BaseModel):
    number: int


ONE = '{"number": 1}'


def count(settings, user="How many?", reply=Count, **options):
    with Chat(settings) as chat:
        return chat.ask("solver", "You count.", user, reply, **options).number


@pytest.mark.parametrize(
    ("settings", "options", "requests"),
    [
        ({"api_key": "another", "retries": 9, "concurrency": 2}, {}, 1),
        ({"model": "other"}, {}, 2),
        ({"temperature": 0.5}, {}, 2),
        ({"seed": 0}, {}, 2),
        ({"max_tokens": 99}, {}, 2),
        ({"extra_body": {"enable_thinking": True}}, {}, 2),
        ({}, {"reply": create_model("Count", number=float)}, 2),
        ({}, {"user": "How many now?"}, 2),
    ],
)
def test_whatever_shapes_a_reply_makes_another_entry(tmp_path, settings, options, requests):
    with Server(ONE) as server:
        count(server.settings(cache=tmp_path))
        count(server.settings(cache=tmp_path, **settings), **options)
    assert len(server.requests) == requests


def test_two_servers_with_one_model_name_do_not_share_replies(tmp_path):
    with Server(ONE) as first, Server('{"number": 2}') as second:
        assert [count(server.settings(cache=tmp_path)) for server in (first, second)] == [1, 2]
    assert count(first.settings(cache=tmp_path, mode="replay")) == 1


def test_a_run_replays_call_for_call_with_its_fallbacks_and_failures(tmp_path):
    def run(settings):
        with recording() as calls:
            assert count(settings) == 1
            for question in "Empty?", "Long?":
                with pytest.raises(FailedCall):
                    count(settings, question)
        return calls

    script = [Failure(400, "no json_schema"), Reply("{", "length"), "one", ONE]
    script += [Reply("", message={"reasoning_content": "Hm."}), Failure(413)]
    with Server(script) as server:
        live = run(server.settings(cache=tmp_path))
    replayed = run(server.settings(cache=tmp_path, mode="replay"))
    assert len(live) == 5 and not any(call.from_cache for call in live)
    assert replayed == [call.model_copy(update={"from_cache": True}) for call in live]


def test_a_live_run_asks_again_what_the_server_rejected(tmp_path):
    with Server([Failure(400, "past the context size"), Failure(503), ONE]) as server:
        settings = server.settings(cache=tmp_path, retries=0)
        for error in FailedCall, Unavailable:
            with pytest.raises(error):
                count(settings)
        assert [count(settings), count(settings)] == [1, 1]


@pytest.mark.parametrize("mode", ["live", "batch", "replay"])
@pytest.mark.parametrize(
    "stored", [{"content": ""}, {"content": '{"number": 7}', "finish_reason": "aborted"}]
)
def test_a_broken_reply_that_the_first_release_cached_is_no_answer(tmp_path, stored, mode):
    with Server(ONE) as server:
        count(server.settings(cache=tmp_path / "cache"))
        with closing(sqlite3.connect(tmp_path / "cache")) as database, database:
            database.execute("UPDATE replies SET completion = ?", [json.dumps(stored)])
        settings = server.settings(cache=tmp_path / "cache", mode=mode)
        if mode == "live":
            assert [count(settings), count(settings), len(server.requests)] == [1, 1, 2]
        else:
            with pytest.raises(Pending if mode == "batch" else FailedCall):
                count(settings)
    assert len(Cache(tmp_path / "cache", server.url).wanted()) == (mode == "batch")


def test_a_replay_sends_nothing_for_a_call_that_it_lacks(tmp_path):
    with Server([ONE]) as server:
        with pytest.raises(InputError, match="nothing to replay"):
            count(server.settings(cache=tmp_path, mode="replay"))
        count(server.settings(cache=tmp_path))
        with pytest.raises(Unavailable, match="has no reply"):
            count(server.settings(cache=tmp_path, mode="replay"), "New?")


def test_a_replay_needs_no_key_no_address_and_no_client(tmp_path):
    with Server("Hello") as server:
        Chat(server.settings(cache=tmp_path, api_key="key")).ask_text("solver", "", "Hi")
    program = """if True:
        import sys
        from hexreason.llm.chat import Chat
        from hexreason.llm.settings import ModelSettings
        chat = Chat(ModelSettings(model="test", cache=sys.argv[1], mode="replay"))
        heavy = {"openai", "langchain_openai", "langchain_core"}
        print(chat.ask_text("solver", "", "Hi"), heavy & set(sys.modules))
    """
    output = subprocess.check_output([sys.executable, "-c", program, tmp_path], text=True)
    assert output == "Hello set()\n"


def test_identical_requests_in_flight_are_paid_for_once(tmp_path):
    with Server(ONE, latency=0.1) as server:
        settings = server.settings(cache=tmp_path)
        assert Chat(settings).gather([partial(count, settings)] * 6) == [1] * 6
    assert len(server.requests) == 1


def test_processes_that_race_on_a_new_cache_agree_on_every_reply(tmp_path):
    program = """if True:
        import os, pathlib, sys
        from hexreason.llm.cache import Cache
        from hexreason.llm.request import Completion
        print(flush=True), sys.stdin.read()
        cache = Cache(pathlib.Path(sys.argv[1]), "server")
        mine = Completion(content=str(os.getpid()))
        print([cache.put(str(key), mine).content for key in range(200)])
    """
    command, pipe = [sys.executable, "-c", program, tmp_path], subprocess.PIPE
    racers = [subprocess.Popen(command, stdin=pipe, stdout=pipe) for _ in range(3)]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        racer.stdin.close()
    assert len({racer.stdout.read() for racer in racers}) == 1
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    assert Cache(tmp_path, "server").count() == 200


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("text", "not a database"),
        ("foreign", "not a hexreason cache"),
        ("newer", "newer hexreason"),
    ],
)
def test_a_file_that_is_not_our_cache_is_refused_and_left_alone(tmp_path, kind, cause):
    path = tmp_path / "file"
    if kind == "text":
        path.write_text("My notes. " * 50)
    else:
        if kind == "newer":
            Cache(path, "server").close()
        with closing(sqlite3.connect(path)) as database:
            database.executescript("CREATE TABLE notes (text); PRAGMA user_version = 2")
    before = path.read_bytes()
    with pytest.raises(InputError, match=cause):
        Chat(ModelSettings(model="test", cache=path))
    assert path.read_bytes() == before
