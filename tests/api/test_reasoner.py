import asyncio
import inspect
import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import TypedDict

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode

import hexreason
from hexreason import Answer, InputError, Question, Reasoner, Step, Trace
from hexreason.agents.translators.model_reply import reply_of
from hexreason.api import agents
from hexreason.api.agents import Position, Progress, Sentence, Translation, parse
from hexreason.llm.scripted import ScriptedModel
from tests.support.oracle import Oracle

PREMISES = ["Every cat is furry.", "Tom is a cat."]


@pytest.fixture
def rulebook(tmp_path):
    (tmp_path / "policy.txt").write_text("Every cat is furry. No dog is a cat.")
    return Reasoner().compile(tmp_path / "policy.txt")


def members(kind):
    return {name for name in (*vars(kind), *inspect.get_annotations(kind)) if name[0] != "_"}


def test_the_public_surface_is_exactly_this():
    assert set(hexreason.__all__) == {
        *("ask", "aask", "Reasoner", "Options", "Answer", "Claims", "Verdict", "Status"),
        *("evaluate", "read_run", "compare", "Comparison"),
        *(
            "Question",
            "Step",
            "Trace",
            "HexreasonError",
            "InputError",
            "ServerError",
            "__version__",
        ),
    }
    assert members(Reasoner) == {
        *("ask", "aask", "stream", "astream", "claims", "aclaims"),
        *("graph", "as_tool", "compile", "close"),
    }
    assert members(Answer) == {
        *("statement", "verdict", "status", "follows", "used", "assumptions", "unread"),
        *("guesses", "unknown_words", "notes", "hexagon", "trace", "explain", "to_smtlib"),
        *("value", "broken"),
    }
    assert members(hexreason.Claims) == {
        *("answers", "follows", "summary", "refuted", "passed_over", "unread_rules")
    }
    assert members(hexreason.Options) >= {
        *("model", "base_url", "rulebook", "config", "method", "logic", "samples", "strict"),
        *("timeout", "existential_import", "planning", "without", "cache"),
        *("structurer", "translator", "planner", "solver", "reflector"),
    }
    assert set(agents.__all__) == {
        *("Structurer", "Translator", "Planner", "Solver", "Reflector", "Case", "Request"),
        *("Structure", "Translation", "Sentence", "Plan", "Progress", "Outcome", "Position"),
        *("parse", "Method", "Node", "Setup", "Switch", "Opinion", "Reason", "Assumption"),
        *("FailedCall", "CHECKED", "PAPER", "SQUARE", "PROVE", "DIRECT", "COT", "VOTE"),
    }
    for ask in (hexreason.ask, hexreason.aask):
        assert list(inspect.signature(ask).parameters) == [
            "statement",
            "premises",
            "accept",
            "facts",
            "options",
        ]


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
    assert all(getattr(hexreason, name) for name in hexreason.__all__)
    kinds = (Reasoner, Answer, hexreason.Claims)
    names = {*hexreason.__all__, *agents.__all__}.union(*map(members, kinds))
    assert [name for name in names if f"`{name}" not in manual] == []


def test_importing_the_package_loads_no_library():
    code = "import sys, hexreason; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "hexreason.errors" in loaded.split()
    assert not {"pydantic", "z3", "langgraph", "rich"} & set(loaded.split())


@pytest.mark.parametrize("premises", [PREMISES, " ".join(PREMISES), tuple(PREMISES)])
def test_premises_are_a_list_or_a_paragraph(premises):
    answer = hexreason.ask("Tom is furry.", premises)
    assert (answer.verdict, answer.status, answer.follows) == ("True", "proved", True)
    assert answer.used == tuple(PREMISES)
    assert answer.hexagon["A"] == "True"
    assert "Tom is furry" in answer.explain()


def test_an_answer_cannot_be_mistaken_for_a_boolean():
    with pytest.raises(TypeError, match="follows"):
        bool(hexreason.ask("Tom is a dog.", PREMISES))


@pytest.mark.parametrize(
    ("arguments", "options", "error", "complaint"),
    [
        ((" ",), {}, InputError, "the statement is empty"),
        ((None,), {}, InputError, "the statement must be text"),
        (("P", [3]), {}, InputError, "a premise must be text"),
        (("P", None), {}, InputError, "text or a list"),
        (("P",), {"logic": "fuzzy"}, InputError, "logic: "),
        (("P",), {"method": "paper"}, InputError, "needs a model"),
        (("P",), {"model": 3}, InputError, "a LangChain chat model"),
        (("P",), {"rulebook": "absent.toml"}, InputError, "absent.toml"),
        (("P",), {"logik": "forward"}, TypeError, "no option 'logik'"),
        (("P",), {"solver": object()}, TypeError, r"needs the method solve\(\)"),
    ],
)
def test_bad_input_names_its_cause(arguments, options, error, complaint):
    with pytest.raises(error, match=complaint):
        hexreason.ask(*arguments, **options)


def test_many_threads_share_one_cold_reasoner(rulebook):
    reasoner = Reasoner(rulebook=rulebook)
    names = ["Ann", "Bob", "Eve", "Tom"] * 12
    kinds = ["cat", "dog", "fish"] * 16

    def ask(name, kind):
        return reasoner.ask(f"{name} is a cat.", [f"{name} is a {kind}."])

    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(ask, names, kinds))
    assert [answer.verdict for answer in answers] == ["True", "False", "Unknown"] * 16
    assert all(name in a.used[-1] for name, a in zip(names, answers, strict=True) if a.used)


def test_every_call_works_inside_a_running_event_loop():
    reasoner = Reasoner()

    async def cell():
        streamed = [event async for event in reasoner.astream("Tom is furry.", PREMISES)]
        return [
            hexreason.ask("Tom is furry.", PREMISES),
            await hexreason.aask("Tom is furry.", PREMISES),
            *await asyncio.gather(*(reasoner.aask("Tom is furry.", PREMISES) for _ in range(3))),
            *await reasoner.aclaims("Tom is furry.", PREMISES),
            streamed[-1],
        ]

    assert [answer.follows for answer in asyncio.run(cell())] == [True] * 7


def test_the_event_loop_runs_on_while_a_model_is_awaited():
    released = threading.Event()

    def slow(request):
        assert released.wait(20)
        return reply_of("Cat(tom)", "Cat(tom)")

    async def both():
        reasoner = Reasoner(model=ScriptedModel(slow))
        asyncio.get_running_loop().call_later(0.05, released.set)
        return await reasoner.aask("Tom is a cat.", ["Tom's a cat."])

    assert asyncio.run(both()).follows


def test_a_stream_gives_each_step_and_then_the_answer():
    *steps, answer = Reasoner().stream("Tom is furry.", PREMISES)
    assert all(isinstance(step, Step) for step in steps)
    assert [step.node for step in steps] == ["structure", "translate", "solve", "direct_resolution"]
    assert answer.trace.steps == tuple(steps)


def test_a_notebook_shows_the_hexagon_and_keeps_text_as_text():
    html = hexreason.ask("Tom is furry.", [*PREMISES, "<script>x</script>"])._repr_html_()
    assert "<svg" in html and "Tom is furry" in html and "<script" not in html


def test_any_langchain_chat_model_can_translate():
    reply = reply_of("∀x (C(x) → F(x))", "C(t)", "F(t)").model_dump_json()
    answer = hexreason.ask("Tom is furry.", PREMISES, model=FakeListChatModel(responses=[reply]))
    assert (answer.follows, len(answer.trace.calls)) == (True, 1)


def test_a_judged_verdict_is_not_one_that_follows():
    answer = hexreason.ask("Tom is furry.", PREMISES, model=ScriptedModel(Oracle()), method="cot")
    assert (answer.verdict, answer.status, answer.follows) == ("True", "judged", False)


class Lookup:
    def translate(self, case, request):
        if case.translations:
            return None
        formulas = {"felix:cat": "Cat(felix)", "felix:fur": "Furry(felix)", "fur": "∀x Furry(x)"}
        *premises, statement = (
            Sentence(text=text, formula=parse(formulas[text]))
            for text in (*case.question.premises, case.question.statement)
        )
        return Translation(premises=premises, statement=statement, source="lookup")


def test_a_translator_can_be_replaced_with_or_without_a_rulebook(rulebook):
    assert hexreason.ask("felix:fur", ["fur"], translator=Lookup()).follows
    answer = hexreason.ask("felix:fur", ["felix:cat"], translator=Lookup(), rulebook=rulebook)
    assert answer.used == ("Every cat is furry.", "felix:cat")


@pytest.mark.parametrize("with_rulebook", [False, True])
def test_a_replaced_solver_runs_but_cannot_make_a_proof(rulebook, with_rulebook):
    class Optimist:
        def solve(self, case):
            return Progress(note="surely", verdicts={Position.A: "True", Position.O: "False"})

    options = {"rulebook": rulebook} if with_rulebook else {}
    answer = hexreason.ask("Rex is furry.", PREMISES, solver=Optimist(), **options)
    assert "surely" in [step.note for step in answer.trace.steps]
    assert (answer.verdict, answer.status) == ("Unknown", "open")


class Chatbot(TypedDict, total=False):
    draft: str
    question: Question
    trace: Trace
    reply: str


@pytest.mark.parametrize("saved", [False, True])
def test_the_graph_is_a_node_of_a_parent_graph(rulebook, saved):
    def pose(state):
        return {"question": {"premises": ["Tom is a cat."], "statement": state["draft"]}}

    def reply(state):
        return {"reply": state["draft"] if Answer(state["trace"]).follows else "I cannot say."}

    parent = StateGraph(Chatbot)
    parent.add_sequence([pose, ("verify", Reasoner(rulebook=rulebook).graph), reply])
    parent.add_edge(START, "pose")
    app = parent.compile(InMemorySaver() if saved else None)
    thread = {"configurable": {"thread_id": "1"}}
    assert app.invoke({"draft": "Tom is furry."}, thread)["reply"] == "Tom is furry."
    second = asyncio.run(app.ainvoke({"draft": "Tom is a dog."}, thread))
    assert (second["reply"], second["trace"].verdict) == ("I cannot say.", "False")


def test_the_tool_answers_a_models_calls_inside_a_graph_that_is_saved(rulebook):
    calls = [
        {"statement": "Tom is furry.", "premises": ["Tom is a cat."]},
        {"statement": "all x. (Cat(x) -> -Dog(x))"},
        {"statement": ""},
    ]
    asking = [{"name": "check_statement", "args": c, "id": str(n)} for n, c in enumerate(calls)]
    graph = StateGraph(MessagesState)
    graph.add_node("tools", ToolNode([Reasoner(rulebook=rulebook).as_tool()]))
    graph.add_edge(START, "tools")
    state = graph.compile(InMemorySaver()).invoke(
        {"messages": [AIMessage("", tool_calls=asking)]}, {"configurable": {"thread_id": "1"}}
    )
    _, english, formula, empty = state["messages"]
    report = json.loads(english.content)
    assert (report["verdict"], report["status"]) == ("True", "proved")
    assert report["formulas"]["Tom is a cat."] == "Cat(tom)"
    assert json.loads(formula.content)["used"] == ["No dog is a cat."]
    assert (empty.status, empty.content) == ("error", "the statement is empty")


def test_the_graph_that_langgraph_json_names_answers_json():
    listed = json.loads((Path(__file__).parents[2] / "langgraph.json").read_text())
    module, name = listed["graphs"]["hexreason"].split(":")
    graph = getattr(import_module(module), name)
    asked = {"question": {"premises": PREMISES, "statement": "Tom is furry."}}
    assert graph.invoke(asked)["trace"].verdict == "True"
    assert "question" in graph.get_input_jsonschema()["properties"]
    assert "trace" in graph.get_output_jsonschema()["properties"]


def test_a_reasoner_can_be_called_from_inside_a_node_of_a_saved_graph():
    reasoner = Reasoner()

    def verify(state):
        *_, streamed = reasoner.stream(state["draft"], PREMISES)
        return {"reply": f"{streamed}, {reasoner.ask('Tom is not a cat.', PREMISES)}"}

    app = StateGraph(Chatbot).add_node(verify).add_edge(START, "verify").compile(InMemorySaver())
    state = app.invoke({"draft": "Tom is furry."}, {"configurable": {"thread_id": "1"}})
    assert state["reply"] == "True (proved), False (proved)"
