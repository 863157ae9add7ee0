"""The figures published for HexLogicAgent (arXiv 2607.21933) and LogicAgent, beside a study's."""

from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.table import Figure, Table, TableCell

SETS = ("prontoqa", "proofwriter", "folio", "proverqa", "republicqa")
_SYSTEMS = {
    "HexLogicAgent, DeepSeek-V3.2": (None, None, None, 82.4, None, 89.43),
    "HexLogicAgent, Qwen2.5-32B": (None, None, None, None, None, 82.89),
    "HexLogicAgent, Qwen3-30B-A3B": (None, None, None, 77.0, None, 85.96),
    "LogicAgent, DeepSeek-V3.2": (None, None, None, None, None, 86.77),
    "LogicAgent, Qwen2.5-32B": (97.8, 71.95, 79.9, 68.6, 82.5, 80.15),
    "LogicAgent, Qwen3-30B-A3B": (None, None, None, None, None, 83.55),
}
_ABLATIONS = {
    "full": (89.43, 85.96),
    "square": (86.77, 83.55),
    "without-english": (76.65, 65.99),
    "without-formulas": (74.45, 72.12),
    "without-hexagon": (76.27, 77.94),
    "without-contradictory": (78.02, 79.04),
    "without-contraries": (83.17, None),
    "without-planner": ((86.5 + 4 * 88.09) / 5, (79.4 + 4 * 85.73) / 5),
}


def _figures(values: tuple[float | None, ...]) -> list[TableCell]:
    return [None if value is None else Figure(value, ".2f") for value in values]


def beside_the_paper(study: Study) -> Table:
    """It has no rows unless a run is of one of the five named sets."""
    rows: list[list[TableCell]] = []
    for system, runs in study.systems.items():
        own = {scores.run.info.data.dataset: data for data, scores in runs.items()}
        if own.keys() & SETS:
            rows.append([system, *study.across(system, [own.get(s, "") for s in SETS], ".2f")])
    if rows:
        rows += [[system, *_figures(values)] for system, values in _SYSTEMS.items()]
    sizes = [
        f"{data} {len(scores.records):,}"
        for _, data, scores in study
        if scores.run.info.data.dataset
    ]
    changed = {data: None for _, data, scores in study if scores.run.info.data.original is False}
    notes = [
        "The last six rows are published figures, from other prompts and models. A dash there is "
        "a figure that this project does not have.",
        f"Questions here: {', '.join(dict.fromkeys(sizes))}.",
    ]
    if changed:
        notes.append(f"Not the published file byte for byte: {', '.join(changed)}.")
    return Table(
        "paper", "Accuracy beside the paper's, %", ("run", *SETS, "macro"), rows, notes, named=1
    )


def published_ablations(study: Study | None = None) -> Table:
    return Table(
        "paper-ablations",
        "The paper's ablations: macro accuracy over the five sets, %",
        ("cell", "DeepSeek-V3.2", "Qwen3-30B-A3B"),
        [[cell, *_figures(values)] for cell, values in _ABLATIONS.items()],
        (
            "The square is LogicAgent. Without U and Y, the paper reports drops of 2.41 and 2.66 "
            "points. The row without the Planner is computed from its figures for ProverQA and "
            "for the other four sets.",
        ),
        named=1,
    )
