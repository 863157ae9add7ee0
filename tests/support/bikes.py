"""A bike hire policy, and a script that compiles it. It tests wiring, never accuracy."""

import re

from hexreason.llm.scripted import ScriptedModel, scripted_chat
from hexreason.records.config import Config
from hexreason.rulebooks.compiler import compile_policy
from hexreason.rulebooks.policy import read_policy
from hexreason.rulebooks.storage import dumps, loads

POLICY = """\
# Bike hire

Enjoy the ride.

## Prices

| Bike  | A day |
|-------|-------|
| city  | €10   |
| cargo | €25   |

The price is the daily rate for each day.

## Returns

A bike must be back within 7 days. The deposit is then refunded.

## Damage

No deposit is refunded for a damaged bike.
"""
PRICE, DUE, REFUND, DAMAGE = (
    "The price is the daily rate for each day.",
    "A bike must be back within 7 days.",
    "The deposit is then refunded.",
    "No deposit is refunded for a damaged bike.",
)
TERMS = [
    {"term": "bike(x)", "type": "listed", "values": ["city", "cargo"], "means": "the bike of x"},
    {"term": "days(x)", "type": "count", "means": "the number of days in x"},
    {"term": "rate(x)", "type": "number", "means": "the daily rate of x"},
    {"term": "price(x)", "type": "number", "means": "the price of x"},
    {"term": "out_on(x)", "type": "date", "means": "the first day of x"},
    {"term": "due_on(x)", "type": "date", "means": "the due date of x"},
    {"term": "back_on(x)", "type": "date", "means": "the last day of x"},
    {"term": "Refunded(x)", "type": "predicate", "means": "x is refunded"},
    {"term": "Damaged(x)", "type": "predicate", "means": "x is damaged", "exception": True},
]
ENTRIES = {
    "Enjoy the ride.": {"aside": "a greeting"},
    "Bike: city; A day: €10.": {"formula": "∀x (bike(x) = 'city' → rate(x) = 10)"},
    "Bike: cargo; A day: €25.": {"formula": "∀x (bike(x) = 'cargo' → rate(x) = 25)"},
    "Bike: cargo; A day: €30.": {"formula": "∀x (bike(x) = 'cargo' → rate(x) = 30)"},
    PRICE: {"formula": "∀x (price(x) = rate(x) * days(x))"},
    DUE: {
        "formula": "∀x (due_on(x) = out_on(x) + 7 days)",
        "duty": "∀x (back_on(x) ≤ due_on(x))",
    },
    REFUND: {
        "formula": "∀x (back_on(x) ≤ due_on(x) ∧ ¬Damaged(x) → Refunded(x))",
        "includes": [DAMAGE],
    },
    DAMAGE: {"formula": "∀x (Damaged(x) → ¬Refunded(x))"},
}


def asked(request):
    """The sentences that a call asks for, by their numbers."""
    shown = dict(re.findall(r"^(\d+)\. (.*)", request.user, re.M))
    return {int(n): shown[n] for n in re.findall(r"\d+", request.user.splitlines()[-1])}


def script(first=None, second=None, repair=None):
    """Each argument changes some entries in its round."""

    def reply(request):
        changes = repair if request.agent.endswith("repair") else (first, second)[request.sample]
        entries = ENTRIES | (changes or {})
        number = {text: int(n) for n, text in re.findall(r"^(\d+)\. (.*)", request.user, re.M)}
        lines = [{"sentence": n, **entries[text]} for n, text in asked(request).items()]
        for line in lines:
            line["includes"] = [number[t] for t in line.get("includes", ()) if t in number]
        return {"formulas": lines}

    return {"translator.vocabulary": {"terms": TERMS}, "translator": reply}


def compiled(policy=POLICY, previous=None, *, again=False, **changes):
    """The rulebook's text, and the calls that made it."""
    model, config = ScriptedModel(script(**changes)), Config(translator="model", samples=2)
    passages, before = read_policy(policy, markdown=True), previous and loads(previous)
    book = compile_policy(passages, config, scripted_chat(model), before, again=again)
    return dumps(book), model.requests
