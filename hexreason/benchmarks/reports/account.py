"""Traces in brief, as a table with a column for each."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from hexreason.api.multiple_choice import ChoiceTrace, answer_line
from hexreason.benchmarks.reports.table import Table
from hexreason.explain.wording import numbered
from hexreason.graph.trace import Step, Trace
from hexreason.logic.printer import show
from hexreason.records.translation import Sentence

_MOST_LINES, _MOST_CHARACTERS = 12, 400


def side_by_side(title: str, traces: Mapping[str, Trace], marked: int | None = None) -> Table:
    """`marked` is the place of the step to point at."""
    sides = list(traces.values())
    rows = [("answer", *map(answer_line, sides))]
    rows.append(("statement", *(_sentences(trace)[-1] for trace in sides)))
    rows += _premises(sides)
    for name, lines in (
        ("option", _options),
        ("uses", _used),
        ("assumes", _assumptions),
        ("argues", _arguments),
        ("note", _notes),
    ):
        found = list(zip_longest(*map(lines, sides), fillvalue=""))[:_MOST_LINES]
        rows += [(name, *cells) for cells in found]
    steps = zip_longest(*([_step(step) for step in trace.steps] for trace in sides), fillvalue="")
    for place, cells in enumerate(steps):
        rows.append((f"step {place + 1}{': they part' if place == marked else ''}", *cells))
    return Table("account", title, ("", *traces), [[*map(brief, row)] for row in rows])


def brief(text: str, most: int = _MOST_CHARACTERS) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def reading(sentence: Sentence) -> str:
    return "not read" if sentence.formula is None else show(sentence.formula)


def _sentences(trace: Trace) -> list[str]:
    if not trace.translation:
        return [*trace.question.premises, trace.question.statement]
    return [
        s.text if s.text == reading(s) else f"{brief(s.text, 240)} ⟹ {reading(s)}"
        for s in trace.translation.sentences
    ]


def _premises(traces: Sequence[Trace]) -> Iterator[tuple[str, ...]]:
    """Those that are used, unread or read differently, or else the first few."""
    rows = list(zip_longest(*(_sentences(trace)[:-1] for trace in traces), fillvalue=""))
    read = [trace.translation.premises for trace in traces if trace.translation]
    notable = {place for trace in traces for place in trace.used_places if place < len(rows)}
    for place, sentences in enumerate(zip(*read, strict=False)):
        if len(formulas := {s.formula for s in sentences}) > 1 or None in formulas:
            notable.add(place)
    shown = sorted(notable if notable and len(rows) > _MOST_LINES else range(len(rows)))
    for place in shown[:_MOST_LINES]:
        yield f"premise {place + 1}", *rows[place]
    if (more := len(rows) - len(shown[:_MOST_LINES])) > 0:
        yield "premises", *[f"{more:,} more are left out"] * len(traces)


def _options(trace: Trace) -> list[str]:
    options = trace.options if isinstance(trace, ChoiceTrace) else {}
    return [f"{letter}) {_sentences(own)[-1]}: {own.headline}" for letter, own in options.items()]


def _used(trace: Trace) -> list[str]:
    return [numbered("premise", [n + 1 for n in trace.used_places])] if trace.used_places else []


def _assumptions(trace: Trace) -> list[str]:
    return [f"{assumption.text} ({assumption.grade})" for assumption in trace.assumptions]


def _arguments(trace: Trace) -> list[str]:
    return [
        f"{opinion.by}: {opinion.verdict or 'no verdict'}. "
        + " ".join(reason.text for reason in opinion.reasons)
        for opinion in trace.opinions
        if opinion.position is trace.anchor
    ]


def _notes(trace: Trace) -> Sequence[str]:
    return trace.notes


def _step(step: Step) -> str:
    return f"{step.node}: {step.note}" if step.note else step.node
