"""Every setting, declared once.

Each is a flag, a variable, a key of the config file and a keyword. `Config` and `ModelSettings`
take their fields from here. No heavy library is imported, so that `--help` is quick.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, get_args, get_origin

from annotated_types import Gt, Interval

from hexreason.logic.verdict import Logic

TranslatorName: TypeAlias = Literal["english", "model", "given"]
Planning: TypeAlias = Literal["auto", "always", "never"]
Convention: TypeAlias = Literal["modals", "exclusive-or", "classes"]


@dataclass(frozen=True)
class Help:
    text: str
    metavar: str | None = None
    name: str | None = None
    """What users call it, where that is not the field's name."""
    kind: type | None = None
    """How users write it, where that is not the field's type."""


class ReasoningOptions:
    method: Annotated[
        str,
        Help(
            "checked: Z3 solves; paper: the model does; the baselines direct, cot, vote, prove "
            "and square; or your own, as FILE.py:NAME",
            "NAME",
        ),
    ] = "checked"
    translator: Annotated[
        TranslatorName, Help("the source of formulas; a model, once one is named")
    ] = "english"
    logic: Annotated[Logic, Help("forward: rules fire one way only")] = "classical"
    samples: Annotated[int, Interval(ge=1, le=100), Help("the most translations or votes", "K")] = 3
    strict: Annotated[bool, Help("refuse judgements, and all but declared assumptions")] = False
    assume: Annotated[
        tuple[Convention, ...],
        Help("a convention: modals, exclusive-or or classes; none drops a data set's", "NAME"),
    ] = ()
    existential_import: Annotated[
        bool, Help("assume that the statement's subject class is not empty")
    ] = True
    timeout: Annotated[float, Gt(0), Help("proving time a question", "SECONDS")] = 10.0
    confirm: Annotated[bool, Help("count a proof only if a second translation gives one")] = False
    reader_first: Annotated[bool, Help("ask no model what the reader proves literally")] = False
    planning: Annotated[Planning, Help("when the paper's Planner runs")] = "auto"
    all_positions: Annotated[bool, Help("paper: solve six positions even for an individual")] = (
        False
    )
    without: Annotated[tuple[str, ...], Help("switch a part off", "PART")] = ()


class RulebookOptions:
    rulebook: Annotated[Path | None, Help("compiled rules to add to the premises", "FILE")] = None


class ModelOptions:
    model: Annotated[str, Help("the model's name on its server (or HEXREASON_MODEL)", "NAME")]
    base_url: Annotated[str | None, Help("an OpenAI-compatible server (or OPENAI_BASE_URL)", "URL")]
    agent_models: Annotated[
        dict[str, str],
        Help("another model for one agent, as in solver=big", "AGENT=NAME", "agent_model", list),
    ] = {}  # noqa: RUF012 (Pydantic copies it)
    temperature: Annotated[
        float | None, Interval(ge=0, le=2), Help("default: 0, and 0.7 for further samples", "T")
    ] = None
    seed: Annotated[
        int | None,
        Interval(ge=0, lt=2**31),
        Help("sent to the server; each seed has cached replies of its own", "N"),
    ] = None
    max_tokens: Annotated[int, Gt(0), Help("the most tokens in a reply", "N")] = 4096
    extra_body: Annotated[dict[str, Any], Help("fields to add to every request", "JSON")] = {}  # noqa: RUF012
    request_timeout: Annotated[
        float, Interval(gt=0, le=86_400), Help("for one reply", "SECONDS")
    ] = 180
    retries: Annotated[int, Interval(ge=0, le=100), Help("after a 429, a 5xx or a hang", "N")] = 4
    concurrency: Annotated[int, Interval(ge=1, le=1000), Help("the most calls at once", "N")] = 64
    cache: Annotated[Path | None, Help("the SQLite file of replies", "FILE")]
    prompts_dir: Annotated[
        Path | None, Help("a folder of prompts that replace the built-in", "DIR", "prompts")
    ] = None


class CacheOptions:
    no_cache: Annotated[bool, Help("neither read nor store replies")] = False
    replay: Annotated[bool, Help("use only the cache; send nothing")] = False


class Option(NamedTuple):
    name: str
    field: str
    kind: type
    choices: tuple[str, ...]
    default: object
    help: Help

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def variable(self) -> str:
        return "OPENAI_BASE_URL" if self.name == "base_url" else f"HEXREASON_{self.name.upper()}"


def _options(*groups: type) -> Iterator[tuple[str, Option]]:
    for group in groups:
        for field, annotation in group.__annotations__.items():
            hint, *_, about = get_args(annotation)
            if isinstance(hint, UnionType):
                (hint,) = set(get_args(hint)) - {NoneType}
            origin = get_origin(hint) or hint
            kind = about.kind or {Literal: str, tuple: list}.get(origin, origin)
            choices = get_args(hint) if origin is Literal else ()
            name = about.name or field
            yield name, Option(name, field, kind, choices, getattr(group, field, None), about)


REASONING = dict(_options(ReasoningOptions))
RULEBOOK = dict(_options(RulebookOptions))
MODEL = dict(_options(ModelOptions, CacheOptions))
OPTIONS = REASONING | RULEBOOK | MODEL
