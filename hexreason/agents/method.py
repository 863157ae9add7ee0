"""A method as one value: its agents, its positions, its switches and any nodes of its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias, TypeVar

from hexreason.agents.case import NODES, Case, Progress
from hexreason.agents.roles import Examiner, Planner, Reflector, Solver, Structurer, Translator
from hexreason.agents.translators.choose import choose_translator
from hexreason.agents.translators.patient import Patient
from hexreason.assumptions.examine import examine
from hexreason.errors import InputError
from hexreason.hexagon.positions import Position
from hexreason.records.config import Config

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

T = TypeVar("T")
Maker: TypeAlias = Callable[["Setup"], T]


class Switch(NamedTuple):
    """A part that `--without` can switch off. Agents ask `Setup.uses` about it."""

    name: str
    meaning: str
    translators: tuple[str, ...] = ("english", "model", "given")
    """Those under which it makes a difference."""


class UsualCall(NamedTuple):
    """For forecasts. The sizes are multiples of the question's English."""

    prompt: str
    reads: float
    writes: float
    times: int = 1


@dataclass(frozen=True)
class Node:
    """A further node. It runs whenever `before` is about to, and its name is also its switch."""

    name: str
    run: Callable[[Case, "Setup"], Progress]
    before: str = "direct_resolution"
    prompt: Path | None = None
    """A file that `setup.model.prompt(name)` gives, unless `--prompts` has one of that name."""

    def __post_init__(self) -> None:
        if self.before not in NODES[1:]:
            raise InputError(f"a node can go before {', '.join(NODES[1:])}; not {self.before!r}")
        if self.name in NODES or not self.name.replace("-", "_").isidentifier():
            raise InputError(f"a node cannot be named {self.name!r}")


def nobody(setup: "Setup") -> None:
    """Leaves a role empty."""


def configured_translator(setup: "Setup") -> Translator:
    return choose_translator(setup.config, setup.chat)


def patient_translator(setup: "Setup") -> Translator:
    """The configured one, whose failure leaves the question to the other agents."""
    translator = configured_translator(setup)
    if not setup.method.proving and (setup.config.strict or not setup.uses("english")):
        return translator  # Nobody could go on without formulas.
    return Patient(translator, setup.config.translator)


def _whole_examiner(setup: "Setup") -> Examiner:
    return lambda case, translation, assumed, seconds: examine(
        translation, setup.config, assumed, seconds
    )


@dataclass(frozen=True, kw_only=True)
class Method:
    """Each agent is given as a function that makes it from a `Setup`."""

    name: str
    solver: Maker[Solver]
    reflector: Maker[Reflector]
    translator: Maker[Translator | None] = configured_translator
    structurer: Maker[Structurer | None] = nobody
    planner: Maker[Planner | None] = nobody
    positions: tuple[Position, ...] = tuple(Position)
    """Those that a model may be asked to solve, beside the statement's own and its negation."""
    switches: tuple[Switch, ...] = ()
    nodes: tuple[Node, ...] = ()
    samples: int = 3
    """The default of the setting."""
    lacks: tuple[str, ...] = ()
    """Parts of its agents that are always off."""
    retired: tuple[str, ...] = ()
    """Switches of earlier releases. They are accepted, and change nothing."""
    proving: bool = False
    """Whether Z3 is the Solver."""
    examiner: Maker[Examiner] = _whole_examiner
    straight_to_prover: Callable[[Case, "Setup"], bool] = lambda case, setup: False
    """Whether a first translation goes to the tiebreak unsolved."""
    usual_calls: Callable[["Setup"], Sequence[UsualCall]] = lambda setup: ()
    source: str | None = None
    """The name, `module:NAME` or `file.py:NAME` from which another process can load it."""

    def __post_init__(self) -> None:
        if len({node.name for node in self.nodes}) < len(self.nodes):
            raise InputError(f"method {self.name} has two nodes of one name")

    def __reduce__(self) -> str | tuple[Any, ...]:
        """Another process gets it by its source, since functions cannot be sent."""
        from hexreason.agents.methods import load_method

        if self.source is None:
            raise InputError(f"method {self.name} can go to other processes only from a file")
        return load_method, (self.source,)

    def variant(self, name: str, **changes: Any) -> Self:
        """This method under a new name, with some of its fields changed."""
        return replace(self, name=name, source=None, **changes)

    def with_node(self, node: Node, name: str) -> Self:
        return self.variant(name, nodes=(*self.nodes, node))

    @property
    def has_own_translator(self) -> bool:
        """Whether it has another source of formulas than the one that the settings name."""
        return self.translator not in (configured_translator, patient_translator, nobody)

    @property
    def prompts(self) -> dict[str, Path]:
        return {node.name: Path(node.prompt) for node in self.nodes if node.prompt}

    def parts(self, translator: str) -> dict[str, str]:
        """Each part that can be switched off with this translator, and what it does."""
        translator = "model" if self.has_own_translator else translator
        own = {node.name: f"the node before {node.before}" for node in self.nodes}
        return own | {s.name: s.meaning for s in self.switches if translator in s.translators}

    def check_parts(self, without: Sequence[str], translator: str) -> None:
        known = self.parts(translator)
        for part in without:
            if part not in known and part not in self.retired:
                raise InputError(
                    f"{part!r} is not a part that can be switched off under method {self.name} "
                    f"with translator {translator}; choose from: {', '.join(known) or 'nothing'}"
                )


@dataclass(frozen=True)
class Setup:
    """What a method's agents and nodes are made from."""

    method: Method
    config: Config
    chat: "Chat | None" = None

    @property
    def model(self) -> "Chat":
        """The chat model. Its calls are traced, cached, batched and budgeted."""
        if self.chat is None:
            raise InputError(
                f"method {self.method.name} needs a model: give --model or set HEXREASON_MODEL"
            )
        return self.chat

    def uses(self, part: str) -> bool:
        return self.config.uses(part) and part not in self.method.lacks

    @cached_property
    def translator(self) -> Translator | None:
        """The method's Translator, which the graph and the other agents share."""
        return self.method.translator(self) if self.uses("formulas") else None

    @cached_property
    def examiner(self) -> Examiner:
        return self.method.examiner(self)
