"""The options that every answering command shares."""

import argparse
from typing import TYPE_CHECKING, Any

from hexreason.ui.model_options import add_model_options, model_settings

if TYPE_CHECKING:
    from hexreason.agents.config import Config
    from hexreason.graph.pipeline import Pipeline
    from hexreason.llm.chat import Chat
    from hexreason.llm.settings import ModelSettings


def add_options(parser: argparse.ArgumentParser) -> None:
    """Each default is None, so that the environment and the config file can fill it."""
    add = parser.add_argument_group("reasoning").add_argument
    add(
        "--method",
        choices=("checked", "paper", "direct", "cot", "vote", "prove", "square"),
        help="checked (default): Z3 solves; paper: the model does; the rest are baselines",
    )
    add(
        "--translator",
        choices=("english", "model", "given"),
        help="source of formulas (default: model if one is configured, or else english)",
    )
    add("--logic", choices=("classical", "forward"), help="forward: rules fire one way only")
    add("--samples", type=int, metavar="K", help="the most translations or votes (default 3)")
    add(
        "--strict",
        action=argparse.BooleanOptionalAction,
        help="refuse unproved judgements, and assumed links between wordings",
    )
    add("--timeout", type=float, metavar="SECONDS", help="proving time a question (default 10)")
    add(
        "--existential-import",
        action=argparse.BooleanOptionalAction,
        help="assume that the statement's subject class is not empty (default: yes)",
    )
    add("--planning", choices=("auto", "always", "never"), help="when the paper's Planner runs")
    add("--without", action="append", metavar="PART", help="switch a part off; may be repeated")
    add_model_options(parser)


def settings_from(
    args: argparse.Namespace, **defaults: Any
) -> "tuple[Config, ModelSettings | None]":
    """The configuration and the model. `defaults` stand where the user chose nothing."""
    from hexreason.agents.config import Config

    model = model_settings(args)
    chosen = {
        name: value for name in Config.model_fields if (value := getattr(args, name)) is not None
    }
    if "without" in chosen:
        chosen["without"] = [part for parts in chosen["without"] for part in parts.split(",")]
    return Config.of(**{"translator": "model" if model else "english", **defaults, **chosen}), model


def chat_from(model: "ModelSettings | None") -> "Chat | None":
    if model is None:
        return None
    from hexreason.llm.chat import Chat

    return Chat(model)


def pipeline_from(args: argparse.Namespace) -> "Pipeline":
    config, model = settings_from(args)
    from hexreason.graph.pipeline import Pipeline

    return Pipeline(config, chat_from(model))
