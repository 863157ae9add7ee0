"""A researcher's own method, through public names alone."""

import ast
import json
from pathlib import Path

import pytest

from hexreason import InputError, Reasoner, Trace
from hexreason.api.agents import CHECKED, Node, Progress, Sentence, Translation, parse
from hexreason.benchmarks.generator import generate
from hexreason.ui.main import main
from tests.support.oracle import Oracle
from tests.support.server import Server

CRITIC = Path(__file__).parents[2] / "examples/critic/critic.py"


def test_the_critic_imports_only_public_names():
    tree = ast.parse(CRITIC.read_text(encoding="utf-8"))
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {m for m in modules if "hexreason" in m} == {"hexreason", "hexreason.api.agents"}


def test_the_critic_runs_through_ablate_against_the_plain_method(tmp_path, capsys):
    questions = list(generate(2))
    (tmp_path / "q.jsonl").write_bytes(b"".join(question.line() for question in questions))
    oracle = Oracle([question.question for question in questions])

    def script(request):
        if request.system.startswith("Check an argument"):
            return {"objection": "none", "verdict": request.user.rpartition("Its verdict: ")[2]}
        return oracle(request)

    with Server(script) as server:
        command = ["ablate", str(tmp_path / "q.jsonl"), "--method", f"{CRITIC}:CRITIC"]
        command += ["--cell", "paper,without-critic", "--translator", "given"]
        command += ["--model", "m", "--base-url", server.url, "--agent-model", "critic=big"]
        assert main([*command, "--out", str(tmp_path / "grid")]) == 0
    assert "without-critic" in capsys.readouterr().out

    def opened(cell):
        folder = tmp_path / "grid" / cell / "q"
        row = json.loads((folder / "results.jsonl").read_text("utf-8").splitlines()[0])
        return Trace.load(row), json.loads((folder / "run.json").read_text("utf-8"))

    (full, run), (plain, _), (off, _) = map(opened, ("full", "paper", "without-critic"))
    assert full.config.method == run["config"]["method"] == "paper-with-critic"
    assert "critic" in run["prompts"]
    assert [step.node for step in full.steps][-3:] == ["solve", "critic", "direct_resolution"]
    assert (full.calls[-1].agent, full.calls[-1].model) == ("critic", "big")
    assert all(call.from_cache and call.agent != "critic" for call in (*plain.calls, *off.calls))


def test_a_file_of_methods_runs_in_worker_processes_and_is_never_loaded_from_a_run(tmp_path):
    source = tmp_path / "own.py"
    source.write_text(
        "from hexreason.api.agents import CHECKED, Node, Progress\n"
        "OWN = CHECKED.with_node(Node('look', lambda case, setup: Progress()), name='own')\n"
    )
    (tmp_path / "q.jsonl").write_text('{"premises": ["P"], "statement": "P"}\n' * 40)
    command = ["bench", str(tmp_path / "q.jsonl"), "--method", f"{source}:OWN", "--jobs", "2"]
    assert main([*command, "--out", str(tmp_path / "run")]) == 0
    assert (tmp_path / "run/results.jsonl").read_text("utf-8").count('"look"') == 40
    source.unlink()
    assert main(["report", str(tmp_path / "run")]) == 0


@pytest.mark.parametrize(
    ("method", "complaint"),
    [
        ("papr", "choose from checked, paper"),
        ("missing.py:X", "no file"),
        ("no.such.module:X", "no module"),
        (f"{CRITIC}:Review", "no Method named 'Review'"),
        ("hexreason.api.agents:PAPER", "a name of its own"),
    ],
)
def test_a_method_that_cannot_be_found_is_named(method, complaint):
    with pytest.raises(InputError, match=complaint):
        Reasoner(method=method)


def test_nodes_before_one_node_run_in_the_order_given_and_only_when_it_does():
    method = CHECKED
    for name in ("first", "second"):
        node = Node(name, lambda case, setup: Progress(), before="quick_reflection")
        method = method.with_node(node, name="own")
    routes = [[s.node for s in Reasoner(method=method).ask(q, "P").trace.steps] for q in "PQ"]
    assert routes[0][-1] == "direct_resolution"
    assert routes[1][-3:] == ["first", "second", "quick_reflection"]


def test_a_users_translator_gets_revisions_and_further_samples():
    class Slow:
        def __init__(self):
            self.requests = []

        def translate(self, case, request):
            self.requests.append(request)
            if request.base:
                return None
            statement = parse("Wet(al)" if request.sample < 2 else "Swims(al)")
            return Translation(
                premises=[Sentence(text="Al swims.", formula=parse("Swims(al)"))],
                statement=Sentence(text="Al is bathing.", formula=statement),
                source="slow",
            )

    translator = Slow()
    answer = Reasoner(translator=translator).ask("Al is bathing.", "Al swims.")
    assert (answer.verdict, answer.trace.drawn) == ("True", 3)
    assert "Wet" in translator.requests[1].doubt
