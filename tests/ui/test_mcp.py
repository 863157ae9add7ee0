"""The official client talks to `hexreason mcp` as a subprocess."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters

from hexreason import Reasoner
from hexreason.ui.commands import mcp
from hexreason.ui.main import main
from hexreason.ui.mcp_server import build_server
from tests.support.bikes import DUE, compiled


def test_an_assistant_gets_verdict_status_and_reasons_over_stdio(tmp_path):
    (tmp_path / "policy.txt").write_text("Every cat is furry. No dog is a cat.")
    arguments = ["mcp", "--rulebook", str(Reasoner().compile(tmp_path / "policy.txt"))]
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "hexreason", *arguments], env=dict(os.environ)
    )
    calls = [
        ("ask", {"statement": "Tom is furry.", "premises": ["Tom is a cat."]}),
        ("ask", {"statement": "Dog(tom)", "premises": ["Cat(tom)"]}),
        ("ask", {"statement": "Tom is green.", "premises": ["Cat(tom"]}),
        ("ask", {"statement": " "}),
        ("claims", {"paragraph": "Tom is furry. Tom is a dog.", "premises": ["Tom is a cat."]}),
        ("rules", {"about": "dogs"}),
    ]

    async def session():
        async with Client(server, read_timeout_seconds=60) as client:
            listed = await client.list_tools()
            return listed.tools, [await client.call_tool(*call) for call in calls]

    tools, results = asyncio.run(session())
    english, formula, unread, _, claims, rules = (r.structured_content for r in results)
    assert {tool.name for tool in tools if tool.output_schema} == {"ask", "claims", "rules"}
    assert (english["verdict"], english["status"]) == ("True", "proved")
    assert english["used"] == ["Every cat is furry.", "Tom is a cat."]
    assert "Tom is furry" in english["reasons"]
    assert (formula["verdict"], formula["status"]) == ("False", "proved")
    assert (unread["status"], unread["unread"]) == ("incomplete", ["Cat(tom"])
    assert unread["unknown_words"] == ["green"]
    assert results[3].is_error and "the statement is empty" in results[3].content[0].text
    assert claims["summary"] == "2 claims: 1 True, 1 False, 0 Unknown."
    assert list(rules["rules"]) == ["No dog is a cat."]


def test_an_assistant_learns_the_vocabulary_and_gives_facts_in_it(tmp_path):
    (path := tmp_path / "bikes.rules.toml").write_text(compiled()[0], encoding="utf-8")
    facts = {"h1": {"bike": "city", "days": 9, "out_on": "2024-03-01", "back_on": "2024-03-09"}}
    calls = [
        ("rules", {"about": "prices"}),
        ("ask", {"statement": "price(h1)", "facts": facts}),
        ("ask", {"statement": "price(h1)", "facts": {"h1": {"bike": "tandem"}}}),
        (
            "claims",
            {"paragraph": "Hi! No.", "question": "Is H1 damaged?", "premises": ["Damaged(h1)"]},
        ),
    ]

    async def session():
        async with Client(build_server(Reasoner(rulebook=path))) as client:
            return [await client.call_tool(*call) for call in calls]

    results = asyncio.run(session())
    rules, price, _, claims = (result.structured_content for result in results)
    assert "price(x) [number]: the price of x" in rules["vocabulary"]
    assert (price["value"], price["broken"]) == (90, [DUE])
    assert results[2].is_error and "facts.h1.bike" in results[2].content[0].text
    assert (claims["claims"][0]["verdict"], claims["passed_over"]) == ("False", ["Hi!"])


def test_without_the_extra_the_command_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setattr(mcp, "find_spec", lambda name: None)
    assert main(["mcp"]) == 2
    assert "hexreason[mcp]" in capsys.readouterr().err
