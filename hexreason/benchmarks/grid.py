"""The grid of `hexreason ablate`: a configuration, its ablations and its baselines."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from hexreason.agents.roles import Team
from hexreason.agents.switches import switches
from hexreason.benchmarks.datasets import DataFile, open_data
from hexreason.benchmarks.generator import DEFAULT_COUNT, generate
from hexreason.benchmarks.items import read_items
from hexreason.benchmarks.runs import SIMULATED
from hexreason.benchmarks.simulation import UNSIMULATED, simulated_team
from hexreason.errors import InputError
from hexreason.graph.team import assemble
from hexreason.records.config import Config
from hexreason.records.question import Question

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

FULL, HEXAGON = "full", "hexagon"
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
_AFRESH = {name: Config.model_fields[name].default for name in ("without", "strict", "planning")}
"""What a baseline does not inherit, since it belongs to the method that it replaces."""


@dataclass(frozen=True)
class Cell:
    """One configuration on one set of questions."""

    name: str
    data: DataFile
    config: Config
    stand_in: tuple[str, Team] | None = None
    """The simulated Solver's name and team, in place of a model."""

    def folder(self, out: Path) -> Path:
        return out / self.name / self.data.info.name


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
        base: Config,
        chat: "Chat | None" = None,
        names: Sequence[str] = (),
        simulate: float | None = None,
    ) -> "Grid":
        """The full configuration, then the cells named, or else every one that can run.

        A name may join several with `+`. `simulate` is the error rate of a simulated Solver.
        """
        sample = next((item.question for item in read_items(data.path) if item.question), None)
        known = dict(_changes(base, sample))
        grid = cls([], {})
        for name in dict.fromkeys([FULL, *(names or known)]):
            try:
                config = _changed(base, name, known)
                grid.cells.append(Cell(name, data, config, _staff(config, sample, chat, simulate)))
            except InputError as error:
                if name == FULL:
                    raise
                if names:
                    raise InputError(f"cell {name} on {data.info.name}: {error}") from None
                grid.left_out[name] = str(error)
        return grid


def _changes(base: Config, sample: Question | None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each cell that could differ from `base` on questions like this one."""
    yield FULL, {}
    for part in switches(base.method, base.translator):
        if base.uses(part):
            yield f"without-{part}", {"without": (part,)}
    if base.method in ("paper", "square") and base.uses("planner") and base.planning == "auto":
        yield "planning-always", {"planning": "always"}
    recorded = len(sample.translations) if sample else 0
    draws = min(base.samples, {"english": 1, "given": recorded}.get(base.translator, base.samples))
    if base.method in ("checked", "prove"):
        yield from ((f"samples-{count}", {"samples": count}) for count in (1, 3) if count < draws)
    if base.method == "checked" and not base.strict:
        yield "strict", {"strict": True}
    if base.method not in ("direct", "cot", "vote"):
        if base.existential_import:
            yield "no-import", {"existential_import": False}
        yield "other-logic", {"logic": "forward" if base.logic == "classical" else "classical"}
        if base.translator != "english":
            yield "english-reader", {"translator": "english"}
    for name, change in _BASELINES.items():
        if name != base.method and (name != "prove-vote" or draws > 1):
            yield name, _AFRESH | change


def _changed(base: Config, name: str, known: dict[str, dict[str, Any]]) -> Config:
    settings = base.model_dump()
    for part in sorted(name.split("+"), key=lambda part: part not in _BASELINES):
        if part not in known:
            raise InputError(f"there is no such cell; choose from: {', '.join(known)}")
        change = known[part]
        kept = () if part in _BASELINES else settings["without"]
        settings |= change | {"without": (*kept, *change.get("without", ()))}
    return Config.of(**settings)


def _staff(
    config: Config, sample: Question | None, chat: "Chat | None", simulate: float | None
) -> tuple[str, Team] | None:
    """Refuse a configuration that cannot run. For a simulation, give its stand-in."""
    if simulate is None:
        if not chat and config.method in ("cot", "vote") and not (sample and sample.judgements):
            raise InputError("a model is needed, or recorded judgements")
        if not chat and config.method in ("direct", "square", "paper"):
            raise InputError("a model is needed: give --model or set HEXREASON_MODEL")
        assemble(config, chat)
        return None
    if config.translator != "given" or not (sample and sample.translations):
        raise InputError("the simulated Solver works only on given formulas")
    if config.method not in ("paper", "square"):
        raise InputError("only paper and square can be simulated")
    if config.planning != "auto" or set(config.without) & set(UNSIMULATED):
        raise InputError("the simulated Solver is blind to what a model would be shown")
    return f"{SIMULATED}, {100 * simulate:g}% errors", simulated_team(config, simulate)


@contextmanager
def open_sources(sources: Sequence[str], data_dir: Path | None) -> Iterator[list[DataFile]]:
    """As `open_data`, for several. The name "hexagon" is what `hexreason generate` prints."""
    with ExitStack() as stack:
        files: dict[str, DataFile] = {}
        for source in sources:
            if source.lower() == HEXAGON and not Path(source).is_file():
                path = Path(stack.enter_context(TemporaryDirectory())) / f"{HEXAGON}.jsonl"
                path.write_bytes(b"".join(question.line() for question in generate(DEFAULT_COUNT)))
                found = [DataFile.of(path, shown=HEXAGON)]
            else:
                found = stack.enter_context(open_data(source, data_dir))
            for data in found:
                if files.setdefault(data.info.name, data).info.sha256 != data.info.sha256:
                    raise InputError(f"two files are named {data.info.name}: rename one")
        yield list(files.values())
