import json

import pytest

from hexreason.ui.main import main
from tests.support.server import Failure, Reply, Server, absent_server


def healthy(request):
    if request.body["max_tokens"] == 16:
        return Reply("one two", "length")
    return {"total": 5}


def quirky(request):
    if request.format == "json_schema" or "temperature" in request.body:
        return Failure(400, "temperature" if "temperature" in request.body else "json_schema")
    usage = {"prompt_tokens": min(2048, len(request.user)), "completion_tokens": 300}
    return Reply('<think>Hm.</think>{"total": 5}', usage=usage)


def doctor(capsys, *arguments):
    status = main(["doctor", "--json", *arguments])
    report = json.loads(capsys.readouterr().out)
    assert report["ok"] == (status == 0)
    return status, {row["check"]: f"{row['result']}: {row['detail']}" for row in report["findings"]}


def test_a_healthy_server_passes_every_check_each_time(capsys):
    with Server(healthy) as server:
        for _ in range(2):
            status, found = doctor(capsys, "--model", "test", "--base-url", server.url)
    assert status == 0 and all(line.startswith("ok") for line in found.values())
    assert found.keys() >= {"server", "reply", "usage", "JSON", "token limit", "long prompt"}
    assert len(server.requests) == 8


def test_a_servers_quirks_are_named(capsys):
    with Server(quirky, models=None) as server:
        status, found = doctor(capsys, "--model", "test", "--base-url", server.url)
    assert status == 0
    assert "JSON mode is used" in found["JSON"]
    assert "<think> tags" in found["reasoning"]
    assert found["token limit"].startswith("warning: ignored")
    assert found["long prompt"].startswith("warning: silently cut to 2,048")
    assert found["temperature"].startswith("note: rejected")


@pytest.mark.parametrize("status", [401, 404, 503])
def test_a_server_that_cannot_be_used_gives_exit_status_3(capsys, status):
    with Server(lambda request: Failure(status)) as server:
        code, found = doctor(capsys, "--model", "test", "--base-url", server.url, "--retries", "0")
    assert code == 3 and f"answered {status}" in found["server"]


def test_an_absent_server_gives_exit_status_3_and_the_cause(capsys):
    with absent_server() as url:
        assert main(["doctor", "--model", "test", "--base-url", url]) == 3
    assert "cannot be reached" in capsys.readouterr().err


def test_with_no_model_nothing_is_sent(capsys, monkeypatch):
    with Server([]) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        assert main(["doctor"]) == 0
    assert not server.connections
    assert "embedded reader" in capsys.readouterr().out


def test_the_model_may_come_from_a_config_file(capsys, tmp_path):
    config = tmp_path / "settings.toml"
    config.write_text('model = "test"')
    with Server(healthy) as server:
        status, found = doctor(capsys, "--config", str(config), "--base-url", server.url)
    assert status == 0 and found["reply"].startswith("ok")


def test_an_address_alone_lists_its_models_as_plain_text(capsys):
    with Server([], models=["[bold]small", "big\x1b[2J"]) as server:
        assert main(["doctor", "--base-url", server.url]) == 0
    assert "lists [bold]small, big [2J" in capsys.readouterr().out
