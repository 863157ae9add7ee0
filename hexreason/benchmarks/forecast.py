"""What a run would cost in calls and tokens, worked out without sending anything."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice

from hexreason.agents.method import Setup, UsualCall
from hexreason.api.reasoner import Reasoner
from hexreason.benchmarks.cell import Cell
from hexreason.benchmarks.folder import DONE, standing
from hexreason.benchmarks.items import Item, item_of
from hexreason.benchmarks.runs import RunInfo
from hexreason.benchmarks.spending import Bill, Charge
from hexreason.llm.budget import CHARACTERS_A_TOKEN

ENOUGH_ROWS = 10
"""With this many answered, their mean is a better guide than the method's usual calls."""


@dataclass
class Forecast:
    info: RunInfo
    done: int
    to_do: int
    errors: list[str]
    """Those of the bad rows."""
    calls: int = 0
    bill: Bill = field(default_factory=Counter)
    basis: str = ""


def setup_of(cell: Cell) -> Setup:
    """Refuses what the run would refuse, and opens no cache."""
    model = cell.settings.model
    uncached = model and model.model_copy(update={"cache": None})
    return Reasoner(replace(cell.settings, model=uncached, chat=None)).pipeline.setup


def forecast(cell: Cell, limit: int | None = None) -> Forecast:
    """The cost of the questions that have no answer yet, as if no reply were cached."""
    model, setup, info = cell.settings.model, setup_of(cell), cell.described(limit)
    found = standing(cell.out, info)
    result, usual = Forecast(info, found.tally.rows, 0, []), _usual_calls(setup) if model else []
    for task in islice(cell.data.tasks(), info.questions):
        if found.states[task[0]] == DONE:
            continue
        if error := (item := item_of(*task)).error:
            result.errors.append(error)
        else:
            result.to_do += 1
            for call in usual:
                _add(result, call, item, setup)
    if model and (tally := found.tally).rows >= ENOUGH_ROWS:
        scale = result.to_do / tally.rows
        result.calls = round(tally.amounts["calls"] * scale)
        result.bill = Counter({charge: round(n * scale) for charge, n in tally.bill.items()})
        result.basis = "the mean of the rows so far"
    elif model:
        result.basis = (
            "a rough guess, for questions that need no second look; "
            f"after a run with --limit {ENOUGH_ROWS} it is measured"
        )
    return result


def _usual_calls(setup: Setup) -> list[UsualCall]:
    added = (node for node in setup.method.nodes if node.prompt and setup.uses(node.name))
    return [*setup.method.usual_calls(setup), *(UsualCall(node.name, 1.1, 1) for node in added)]


def _add(result: Forecast, call: UsualCall, item: Item, setup: Setup) -> None:
    assert item.question is not None
    statements = [*item.choices.options.values()] if item.choices else [item.question.statement]
    if call.prompt == "translator":
        statements = ["".join(statements)]
    model = setup.model.settings.model_for(call.prompt)
    for statement in statements:
        size = len(statement) + sum(map(len, item.question.premises))
        sides = (len(setup.model.prompt(call.prompt)) + call.reads * size, call.writes * size)
        result.calls += call.times
        for side, characters in enumerate(sides):
            result.bill[Charge(model, side)] += call.times * round(characters / CHARACTERS_A_TOKEN)
