"""The grid of `hexreason ablate`: a configuration, its ablations and its baselines."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hexreason.agents.method import nobody
from hexreason.api.settings import Settings
from hexreason.benchmarks.cell import Cell
from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.forecast import setup_of
from hexreason.benchmarks.items import item_of
from hexreason.benchmarks.runs import FULL, SIMULATED
from hexreason.benchmarks.simulation import simulated
from hexreason.errors import InputError
from hexreason.records.config import Config
from hexreason.records.question import Question

_BASELINES: dict[str, dict[str, Any]] = {
    "direct": {"method": "direct", "samples": 1},
    "cot": {"method": "cot", "samples": 1},
    "vote": {"method": "vote"},
    "prove": {"method": "prove", "samples": 1},
    "prove-vote": {"method": "prove"},
    "square": {"method": "square"},
    "paper": {"method": "paper"},
    "checked": {"method": "checked"},
}
_AFRESH = {
    name: Config.model_fields[name].default
    for name in ("without", "strict", "planning", "all_positions", "confirm", "reader_first")
}
"""What a baseline does not inherit, since it belongs to the method that it replaces."""


@dataclass(frozen=True)
class Grid:
    """The cells for one set of questions."""

    cells: list[Cell]
    left_out: dict[str, str]
    """Cells that cannot run here, with the reason."""

    @classmethod
    def of(
        cls,
        data: DataFile,
        out: Path,
        base: Settings,
        names: Sequence[str] = (),
        simulate: float | None = None,
    ) -> "Grid":
        """The full configuration, then the cells named, or else every one that can run.

        A name may join several with `+`. `simulate` is the error rate of a simulated Solver.
        """
        sample = _sample(data)
        known = dict(_changes(base, sample))
        grid = cls([], {})
        for name in dict.fromkeys([FULL, *(names or known)]):
            try:
                cell = Cell(data, out / name / data.info.name, _changed(base, name, known), name)
                grid.cells.append(_staffed(cell, sample, simulate))
            except InputError as error:
                if name == FULL:
                    raise
                if names:
                    raise InputError(f"cell {name} on {data.info.name}: {error}") from None
                grid.left_out[name] = str(error)
        return grid


def varied(base: Settings, name: str, data: DataFile) -> Settings:
    """The settings of one cell."""
    try:
        return _changed(base, name, dict(_changes(base, _sample(data))))
    except InputError as error:
        raise InputError(f"{base.method.name}+{name} on {data.info.name}: {error}") from None


def _sample(data: DataFile) -> Question | None:
    return next(filter(None, (item_of(*task).question for task in data.tasks())), None)


def _changes(base: Settings, sample: Question | None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each cell that could differ from `base` on questions like this one."""
    method, config = base.method, base.config
    parts = [part for part in method.parts(config.translator) if config.uses(part)]
    yield FULL, {}
    yield from ((f"without-{part}", {"without": (part,)}) for part in parts)
    if "planner" in parts and config.planning == "auto":
        yield "planning-always", {"planning": "always"}
    if "hexagon" in parts and not config.all_positions:
        yield "all-positions", {"all_positions": True}
    recorded = len(sample.translations) if sample else 0
    most = {"english": 1, "given": recorded}.get(config.translator, config.samples)
    draws = min(config.samples, most)
    if method.proving:
        yield from ((f"samples-{count}", {"samples": count}) for count in (1, 3) if count < draws)
    if method.proving and "quick-reflection" in method.parts(config.translator):
        if not config.strict:
            yield "strict", {"strict": True}
        if config.assume:
            yield "no-conventions", {"assume": ()}
    if method.translator is not nobody:
        if config.existential_import:
            yield "no-import", {"existential_import": False}
        yield "other-logic", {"logic": "forward" if config.logic == "classical" else "classical"}
        if config.translator != "english":
            yield "english-reader", {"translator": "english"}
    for name, change in _BASELINES.items():
        if name != method.name and (name != "prove-vote" or draws > 1):
            yield name, _AFRESH | change


def _changed(base: Settings, name: str, known: dict[str, dict[str, Any]]) -> Settings:
    changes: dict[str, Any] = {"without": base.config.without}
    for part in sorted(name.split("+"), key=lambda part: part not in _BASELINES):
        if part not in known:
            raise InputError(f"there is no such cell; choose from: {', '.join(known)}")
        change = known[part]
        kept = () if part in _BASELINES else changes["without"]
        changes |= change | {"without": (*kept, *change.get("without", ()))}
    return base.changed(**changes)


def _staffed(cell: Cell, sample: Question | None, simulate: float | None) -> Cell:
    """Refuse a cell that cannot run. For a simulation, put in its stand-in."""
    settings = cell.settings
    if simulate is None:
        if not settings.model and not settings.method.proving:
            replayed = settings.config.translator == "given" and sample and sample.judgements
            if settings.method.name in _BASELINES and not (
                replayed and settings.method.translator is nobody
            ):
                raise InputError("a model is needed: give --model or set HEXREASON_MODEL")
        setup_of(cell)
        return cell
    if settings.config.translator != "given" or not (sample and sample.translations):
        raise InputError("the simulated Solver works only on given formulas")
    stand_in = f"{SIMULATED}, {100 * simulate:g}% errors"
    return replace(cell, settings=simulated(settings, simulate), stand_in=stand_in)
