"""The flags that every answering command shares, made from the declared settings."""

import argparse
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexreason.options import MODEL, REASONING, RULEBOOK, Option

if TYPE_CHECKING:
    from hexreason.api.reasoner import Reasoner
    from hexreason.api.settings import Settings


def add_options(parser: argparse.ArgumentParser, *, rulebook: bool = False) -> None:
    add_flags(parser.add_argument_group("reasoning"), REASONING | (RULEBOOK if rulebook else {}))
    add_model_options(parser)
    add_config_option(parser)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    about = "Nothing is sent unless a model is named. The key is read from OPENAI_API_KEY."
    add_flags(parser.add_argument_group("chat model", about), MODEL)


def add_config_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="a TOML file of settings (or HEXREASON_CONFIG)"
    )


def add_flags(group: "argparse._ActionsContainer", options: Mapping[str, Option]) -> None:
    """Each default is None, so that the environment and the config file can fill it."""
    for option in options.values():
        text, how = option.help.text, dict[str, Any](metavar=option.help.metavar)
        if option.kind is bool:
            how = {
                "action": "store_true" if option.name in MODEL else argparse.BooleanOptionalAction
            }
        elif option.kind is list:
            how["action"], text = "append", f"{text}; may be repeated"
        elif option.kind is not dict:
            how |= {"type": option.kind, "choices": option.choices or None}
        if option.default:
            text += f" (default: {'yes' if option.default is True else option.default})"
        group.add_argument(option.flag, default=None, help=text, **how)


def settings_from(args: argparse.Namespace, **defaults: Any) -> "Settings":
    """`defaults` stand where the user chose nothing.

    A setting for which the command has no flag keeps its default, whatever the environment says.
    """
    from hexreason.api.settings import Settings

    return Settings.of(vars(args), defaults, among=vars(args))


def reasoner_from(args: argparse.Namespace) -> "Reasoner":
    from hexreason.api.reasoner import Reasoner

    return Reasoner(settings_from(args))
