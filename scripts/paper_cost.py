"""Count the calls and the prompt text that `paper` sends for each question of a FOLIO file.

    python scripts/paper_cost.py ../shared/data/tune/folio.jsonl

No model runs. A script gives the data set's own formulas for the premises, plans of five steps,
and verdicts that are resolved directly. The file has no formulas for its statements, so each is
run twice with a stand-in as long as its English: once about an individual, and once quantified.
Prompt text is every message sent, in UTF-8.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Callable
from itertools import product
from statistics import mean
from typing import Any

from hexreason.agents.translators.model_reply import reply_of
from hexreason.benchmarks.items import read_items
from hexreason.graph.pipeline import Pipeline
from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.llm.scripted import ScriptedRequest, scripted_chat
from hexreason.logic.formula import Formula, Var
from hexreason.logic.parser import parse
from hexreason.logic.printer import show
from hexreason.logic.walk import substitute
from hexreason.records.config import Config
from hexreason.records.question import Question

TARGET_KB = 49 / 4
"""A quarter of what LogicAgent sends for a FOLIO question."""
GOAL = "Derive the claim from the premises, or else derive its negation from them."
PATH = ["Apply premise 3 to what the step before has established about the subject."] * 5
SHAPES = {"about an individual": "{}(someone)", "quantified": "∀x (Subject(x) → {}(x))"}


def script(question: Question, statement: Formula) -> Callable[[ScriptedRequest], Any]:
    hexagon = hexagon_of(statement)
    subject, trait = (
        show(substitute(part, {Var(hexagon.triple.variable): Var("x")}))
        for part in (hexagon.triple.subject, hexagon.triple.trait)
    )

    def reply(request: ScriptedRequest) -> Any:
        if request.agent == "structurer":
            return {
                "formula": show(statement),
                "subject": subject,
                "trait": trait,
                "subject_formula": subject,
                "trait_formula": trait,
                "anchor": hexagon.anchor,
                "positions": [{"position": p, "english": question.statement} for p in Position],
            }
        if request.agent.startswith("translator"):
            return reply_of(*question.translations[0].premises, show(statement))
        if request.agent == "planner":
            letters = re.findall(r"^Claim (\w):", request.user, re.M)
            return {"plans": [{"position": p, "goal": GOAL, "path": PATH} for p in letters]}
        return {"steps": [], "verdict": "Unknown"}

    return reply


def main(path: str) -> None:
    config = Config(method="paper", translator="model", planning="always")
    costs = defaultdict(list)
    questions = [item.question for item in read_items(path)]
    aligned = [q for q in questions if len(q.translations[0].premises) == len(q.premises)]
    for question, (kind, shape) in product(aligned, SHAPES.items()):
        name = "".join(re.findall("[A-Za-z]+", question.statement.title()))
        chat = scripted_chat(script(question, parse(shape.format(name))), concurrency=1)
        trace = Pipeline(config, chat).run(question)
        assert trace.decided_by == "direct_resolution"
        if any(call.error or call.agent == "translator.repair" for call in trace.calls):
            kind += ", a faulty formula sent back"
        size = sum(len(call.prompt.encode()) for call in trace.calls)
        costs[kind].append((len(trace.calls), size / 1000))
    print(f"{len(aligned)} of {len(questions)} questions have one formula for each premise\n")
    print(f"| statement | questions | most calls | mean KB | most KB | within {TARGET_KB} KB |")
    print("|---" * 6 + "|")
    for kind, rows in sorted(costs.items()):
        calls, sizes = zip(*rows, strict=True)
        within = mean(size <= TARGET_KB for size in sizes)
        figures = f"{max(calls)} | {mean(sizes):.1f} | {max(sizes):.1f} | {within:.0%}"
        print(f"| {kind} | {len(rows)} | {figures} |")


if __name__ == "__main__":
    main(sys.argv[1])
