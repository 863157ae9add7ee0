import argparse
from pathlib import Path

import pytest

import hexreason
from hexreason.api.layers import user_file
from hexreason.errors import InputError
from hexreason.options import OPTIONS
from hexreason.ui.main import main
from hexreason.ui.options import add_options, settings_from
from tests.support.oracle import Oracle
from tests.support.server import Server


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    user_file().parent.mkdir(parents=True)


def parsed(*arguments):
    parser = argparse.ArgumentParser()
    add_options(parser, rulebook=True)
    return parser.parse_args(arguments)


def test_every_setting_is_a_flag_and_a_keyword():
    assert vars(parsed()).keys() - {"config"} == OPTIONS.keys()
    agents = {"config", "structurer", "planner", "solver", "reflector"}
    assert hexreason.Options.__optional_keys__ - agents == OPTIONS.keys()
    model = hexreason.Reasoner(
        model="m", temperature=0.2, agent_model={"solver": "big"}
    ).settings.model
    assert (model.temperature, model.model_for("solver.cot")) == (0.2, "big")


def test_flags_outrank_the_environment_then_the_folders_file_then_the_users(monkeypatch):
    user_file().write_text('samples = 1\ntimeout = 1\nlogic = "forward"\nstrict = true')
    Path("hexreason.toml").write_text('samples = 2\ntimeout = 2\nlogic = "classical"')
    monkeypatch.setenv("HEXREASON_SAMPLES", "3")
    monkeypatch.setenv("HEXREASON_TIMEOUT", "3")
    from_flags = settings_from(parsed("--samples", "4")).config
    from_python = hexreason.ask("P", samples=4).trace.config
    for config in (from_flags, from_python):
        assert (config.samples, config.timeout, config.logic) == (4, 3, "classical")
        assert config.strict
    assert not settings_from(parsed("--no-strict")).config.strict


def test_a_named_file_replaces_the_folders_and_its_paths_start_from_it():
    Path("hexreason.toml").write_text("samples = 2")
    Path("sub").mkdir()
    Path("sub/own.toml").write_text('rulebook = "a.rules.toml"\nexistential-import = false')
    args = parsed("--config", "sub/own.toml")
    config = settings_from(args).config
    assert (config.samples, config.existential_import) == (3, False)
    assert settings_from(args).rulebook == Path("sub/a.rules.toml")


def test_a_file_found_in_the_folder_cannot_send_the_key_anywhere(monkeypatch, capsys):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    with Server(Oracle()) as server:
        Path("hexreason.toml").write_text(f'base_url = "{server.url}"')
        assert main(["ask", "Tom is a cat.", "--model", "m"]) == 2
        assert "hexreason.toml sets base_url" in capsys.readouterr().err
        with pytest.raises(InputError, match="if you trust it"):
            hexreason.Reasoner(model="m")
        assert server.requests == []
        assert main(["ask", "Tom is a cat.", "--model", "m", "--config", "hexreason.toml"]) == 0
        assert server.requests


@pytest.mark.parametrize(
    "line",
    ['model = "m"', 'cache = "c.db"', 'prompts = "."', "extra_body = {}", 'method = "a.py:B"'],
)
def test_a_file_found_in_the_folder_cannot_choose_a_model_or_what_it_sees(line):
    Path("hexreason.toml").write_text(line)
    with pytest.raises(InputError, match="found in the working folder"):
        settings_from(parsed())


def test_nothing_is_sent_until_a_model_is_named(monkeypatch):
    with Server(Oracle()) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
        assert hexreason.ask("Tom is a cat.").status == "open"
        user_file().write_text('model = "m"')
        assert hexreason.ask("Tom is a cat.", model="").status == "open"
        assert server.requests == []
        assert hexreason.ask("Tom is a cat.").trace.config.translator == "model"
        assert server.requests


def test_a_flag_that_turns_the_cache_off_outranks_a_file_that_names_one():
    user_file().write_text('model = "m"\ncache = "c.db"\n[extra_body]\nthink = false')
    assert settings_from(parsed()).model.cache == user_file().parent / "c.db"
    model = settings_from(parsed("--no-cache")).model
    assert (model.cache, model.extra_body) == (None, {"think": False})


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("samples = ", "not valid TOML"),
        ("sample = 2", "no setting 'sample'; did you mean samples"),
        ('samples = "2"', "samples should be a valid integer"),
        ("samples = true", "samples should be a valid integer"),
        ("without = [1]", "without should be a valid string"),
        ("samples = 0", r"samples: .* \(set in own.toml\)"),
        ('logic = "fuzzy"', r"logic: .* \(set in own.toml\)"),
        ('model = "m"\nbase_url = "nowhere"', r"must be an address.* \(set in own.toml\)"),
        ('api_key = "sk-secret"', "only from OPENAI_API_KEY"),
        ("format = 2", "upgrade hexreason"),
        (None, "own.toml: No such file"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(text, complaint):
    if text:
        Path("own.toml").write_text(text)
    with pytest.raises(InputError, match=complaint):
        settings_from(parsed("--config", "own.toml"))


@pytest.mark.parametrize("name", ["HEXREASON_STRICT", "HEXREASON_SAMPLES", "HEXREASON_METHOD"])
def test_a_faulty_variable_is_named(monkeypatch, name):
    monkeypatch.setenv(name, "perhaps")
    with pytest.raises(InputError, match=name):
        settings_from(parsed())
