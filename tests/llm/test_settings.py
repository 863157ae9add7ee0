import argparse
import pickle

import pytest

from hexreason.errors import InputError
from hexreason.llm.settings import ModelSettings
from hexreason.ui.options import add_model_options, settings_from


def parse(*arguments):
    parser = argparse.ArgumentParser()
    add_model_options(parser)
    return settings_from(parser.parse_args(arguments)).model


def test_settings_show_no_secret_and_keep_them_all_through_a_pickle():
    settings = ModelSettings(
        model="m",
        base_url="http://me:SECRET1@localhost:8000/v1/?key=SECRET2",
        api_key="SECRET3",
        extra_body={"top_k": 5, "provider": {"api_key": "SECRET4"}},
    )
    assert "SECRET" not in settings.model_dump_json() + repr(settings) + str(settings.model_dump())
    assert settings.model_dump()["base_url"] == "http://localhost:8000/v1"
    assert pickle.loads(pickle.dumps(settings)) == settings


def test_a_key_and_an_address_in_the_environment_configure_no_model(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "key")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://localhost:1/v1")
    assert parse() is None


def test_options_outrank_the_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("HEXREASON_MODEL", "usual")
    monkeypatch.setenv("HEXREASON_CACHE_DIR", str(tmp_path))
    monkeypatch.setenv("OPENAI_BASE_URL", "http://localhost:1/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "key\n")
    usual = parse()
    assert (usual.model, usual.server) == ("usual", "http://localhost:1/v1")
    assert (usual.api_key.get_secret_value(), usual.cache.parent) == ("key", tmp_path)
    own = parse(
        *("--model", "own", "--base-url", "http://localhost:2/v1/chat/completions", "--no-cache"),
        *("--agent-model", "solver=big", "--temperature", "0", "--extra-body", '{"top_k": 1}'),
    )
    assert (own.server, own.cache, own.temperature) == ("http://localhost:2/v1", None, 0)
    assert (own.model_for("solver"), own.model_for("planner")) == ("big", "own")
    assert own.extra_body == {"top_k": 1}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--base-url", "localhost:8000"], "--base-url .* must be an address"),
        (["--base-url", "http://me:SECRET@localhost:port"], "must be an address"),
        (["--base-url", ""], "must be an address"),
        (["--temperature", "nan"], "--temperature should be"),
        (["--max-tokens", "0"], "--max-tokens should be greater than"),
        (["--concurrency", "-1"], "--concurrency should be"),
        (["--extra-body", "{thinking: no}"], "not valid JSON"),
        (["--extra-body", "[]"], "must be a JSON object"),
        (["--extra-body", '{"stream": true}'], "may not set stream"),
        (["--agent-model", "slover=big"], "AGENT is one of"),
        (["--agent-model", "solver"], "AGENT=NAME"),
        (["--replay", "--no-cache"], "cannot be used together"),
        (["--model", "", "--replay"], "--replay needs a model"),
    ],
)
def test_a_bad_option_is_named(arguments, cause):
    with pytest.raises(InputError, match=cause) as raised:
        parse("--model", "m", *arguments)
    assert "SECRET" not in str(raised.value)
