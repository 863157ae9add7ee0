import pytest

from hexreason import Reasoner
from hexreason.agents.paper import brief
from hexreason.examples.recorded import NOTICE, recorded_examples
from hexreason.graph.trace import Trace
from hexreason.llm.scripted import reply_text
from hexreason.ui.main import main
from tests.support.paper import route

EXAMPLES = {example.id: example for example in recorded_examples()}


def replay(name, **changes):
    example = EXAMPLES[name]
    with Reasoner(example.settings()) as reasoner:
        return reasoner.pipeline.run(example.question.model_copy(update=changes))


@pytest.mark.parametrize(
    ("name", "way", "answer"),
    [
        ("direct", "recording direct", "False (judged)"),
        ("quick", "recording override direct quick", "True (judged, after an override)"),
        ("deep", "recording override direct deep", "False (judged, after an override)"),
        ("tiebreak", "recording direct deep z3", "Unknown (inconsistent)"),
    ],
)
@pytest.mark.parametrize("reworded", [False, True])
def test_each_reply_is_given_once_and_as_written(name, way, answer, reworded, monkeypatch):
    if reworded:
        monkeypatch.setattr(brief, "denial", lambda statement: f"Untrue: {statement}")
        monkeypatch.setattr("hexreason.llm.chat.Chat.prompt", lambda self, name: "Think.")
    trace = replay(name)
    assert (route(trace), trace.headline) == (way, answer)
    written = sorted(map(reply_text, EXAMPLES[name].replies.values()))
    assert sorted(call.reply for call in trace.calls) == written
    assert not any(call.error or call.warnings or call.tokens for call in trace.calls)


def test_the_stored_trace_marks_the_recording_and_the_override():
    trace = Trace.load(replay("deep").model_dump(mode="json"))
    notes = {step.node: step.note for step in trace.steps}
    assert (notes["recording"], notes["override"][:10]) == (NOTICE, "OVERRIDDEN")
    assert [(o.by, o.verdict) for o in trace.opinions if o.position == "A"] == [
        ("solver", "False"),
        ("override", "True"),
        ("reflector.deep", "False"),
    ]


@pytest.mark.parametrize(
    "changes",
    [{"statement": "Ivo sings."}, {"premises": ()}, {"corrections": {"Ivo is a trainee.": "P"}}],
)
def test_the_replies_are_never_given_to_another_question(changes):
    trace = replay("tiebreak", **changes)
    assert (trace.status, trace.translation) == ("error", None)
    assert "another question" in trace.notes[0]


def test_the_demo_ignores_the_users_settings_and_says_what_it_is(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COLUMNS", raising=False)
    (tmp_path / "hexreason.toml").write_text("not a setting")
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY", "HEXREASON_METHOD", "HEXREASON_PROMPTS"):
        monkeypatch.setenv(name, "not välid")
    monkeypatch.setenv("HEXREASON_CACHE_DIR", str(tmp_path / "cache"))
    assert main(["demo", "agents", "--html", "pages"]) == 0
    out = capsys.readouterr().out
    assert out.startswith(NOTICE)
    assert (out.count("OVERRIDDEN"), out.count("> plan"), out.count("Verdict  ")) == (2, 4, 4)
    assert "Split premise 1 into its two cases." in out
    assert "The step from steward to key is valid" in out
    assert max(map(len, out.splitlines())) <= 80
    assert not (tmp_path / "cache").exists()
    page = (tmp_path / "pages" / "deep.html").read_text(encoding="utf-8")
    assert "not a live run" in page and "OVERRIDDEN" in page


def test_the_plain_demo_ends_by_naming_this_one(capsys):
    assert main(["demo", "proof"]) == 0
    assert capsys.readouterr().out.endswith("hexreason demo agents\n")
