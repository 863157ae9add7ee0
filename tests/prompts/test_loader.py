import pytest

from hexreason.errors import InputError
from hexreason.llm.scripted import scripted_chat
from hexreason.prompts import loader
from hexreason.prompts.loader import load_prompts, prompt_hashes


@pytest.fixture
def own(tmp_path, monkeypatch):
    """An empty folder for the user's prompts, beside two built-in ones."""
    for name in "planner", "solver":
        (tmp_path / f"{name}.md").write_text(f"You are the {name}.\n")
    monkeypatch.setattr(loader, "BUILT_IN", tmp_path)
    (tmp_path / "own").mkdir()
    return tmp_path / "own"


def test_a_users_file_replaces_that_prompt_and_its_hash_alone(own):
    (own / "solver.md").write_bytes("\ufeffUse {braces}\r\nand ∀.\r\n".encode())
    (own / "README.md").write_text("Notes.")
    assert load_prompts(own)["solver"] == "Use {braces}\nand ∀."
    assert load_prompts(own)["planner"] == "You are the planner."
    built_in, effective = prompt_hashes(), prompt_hashes(own)
    assert [name for name in built_in if built_in[name] != effective[name]] == ["solver"]


def test_an_edit_does_not_reach_a_run_that_has_begun(own):
    (own / "solver.md").write_text("First.")
    chat = scripted_chat([], prompts_dir=own)
    (own / "solver.md").write_text("Second.")
    assert chat.prompt("solver") == "First."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "slover.md",
            b"Text.",
            "slover.md overrides no prompt; the prompts are planner.md, solver",
        ),
        ("solver.txt", b"Text.", "overrides no prompt"),
        ("notes.txt", b"Text.", "holds none of the prompts"),
        ("solver.md", b" \n", "is empty"),
        ("solver.md", b"\xff\xfe", "not UTF-8"),
        pytest.param("solver.md", b"x" * (loader.MAX_PROMPT_BYTES + 1), "bytes long", id="huge"),
    ],
)
def test_a_bad_override_is_refused_before_any_call(own, name, content, cause):
    (own / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        scripted_chat([], prompts_dir=own)


def test_a_missing_folder_or_prompt_is_named(own):
    with pytest.raises(InputError, match="cannot read the prompts folder"):
        prompt_hashes(own / "missing")
    with pytest.raises(InputError, match="there are planner, solver"):
        scripted_chat("").prompt("../solver")
