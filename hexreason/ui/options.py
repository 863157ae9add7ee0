"""The options that every answering command shares."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexreason.ui.model_options import add_model_options

if TYPE_CHECKING:
    from hexreason.graph.pipeline import Pipeline
    from hexreason.llm.chat import Chat
    from hexreason.llm.settings import ModelSettings
    from hexreason.records.config import Config


def add_options(parser: argparse.ArgumentParser, *, rulebook: bool = False) -> None:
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
    add("--assume", action="append", metavar="NAME", help="modals, exclusive-or, classes or none")
    add("--planning", choices=("auto", "always", "never"), help="when the paper's Planner runs")
    add("--without", action="append", metavar="PART", help="switch a part off; may be repeated")
    if rulebook:
        add("--rulebook", type=Path, metavar="FILE", help="compiled rules to add to the premises")
    add_model_options(parser)
    add_config_option(parser)


def add_config_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="a TOML file of settings (or HEXREASON_CONFIG)"
    )


def model_from(args: argparse.Namespace) -> "ModelSettings | None":
    """The model of the flags, the environment or the config file, if any names one."""
    from hexreason.api.choices import chosen_model

    return chosen_model(vars(args))


def settings_from(
    args: argparse.Namespace, **defaults: Any
) -> "tuple[Config, ModelSettings | None]":
    """The configuration and the model. `defaults` stand where the user chose nothing.

    What the environment and the config file add is also written into `args`.
    """
    from hexreason.api.choices import chosen

    return chosen(vars(args), **defaults)


def chat_from(model: "ModelSettings | None") -> "Chat | None":
    if model is None:
        return None
    from hexreason.llm.chat import Chat

    return Chat(model)


def pipeline_for(args: argparse.Namespace, config: "Config", chat: "Chat | None") -> "Pipeline":
    """A pipeline for this configuration, with the rulebook if the options name one."""
    from hexreason.graph.pipeline import Pipeline

    if getattr(args, "rulebook", None) is None:
        return Pipeline(config, chat)
    from hexreason.rulebooks.storage import load
    from hexreason.rulebooks.team import rulebook_team

    return Pipeline(config, chat, rulebook_team(load(args.rulebook), config, chat))


def pipeline_from(args: argparse.Namespace) -> "Pipeline":
    config, model = settings_from(args)
    return pipeline_for(args, config, chat_from(model))
