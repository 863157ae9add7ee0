"""The command-line options that choose a chat model, shared by every command that may use one."""

import argparse
from pathlib import Path

from hexreason.api.model_choice import AGENTS


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """Add the options. Every default is None, so that other sources of settings can fill in."""
    group = parser.add_argument_group(
        "chat model",
        "Nothing is sent unless a model is named. The key is read from OPENAI_API_KEY.",
    )
    add = group.add_argument
    add("--model", metavar="NAME", help="the model's name on its server (or HEXREASON_MODEL)")
    add("--base-url", metavar="URL", help="an OpenAI-compatible server (or OPENAI_BASE_URL)")
    add(
        "--agent-model",
        metavar="AGENT=NAME",
        action="append",
        help=f"another model for one of: {', '.join(AGENTS)}",
    )
    add("--temperature", metavar="T", type=float, help="default: 0, and 0.7 for further samples")
    add("--max-tokens", metavar="N", type=int, help="the most tokens in a reply (default: 4096)")
    add("--extra-body", metavar="JSON", help="fields to add to every request")
    add("--request-timeout", metavar="SECONDS", type=float, help="for one reply (default: 180)")
    add("--retries", metavar="N", type=int, help="after a 429, a 5xx or a hang (default: 4)")
    add("--concurrency", metavar="N", type=int, help="the most calls at once (default: 64)")
    add("--cache", metavar="FILE", type=Path, help="the SQLite file of replies")
    add("--no-cache", action="store_true", default=None, help="neither read nor store replies")
    add("--replay", action="store_true", default=None, help="use only the cache; send nothing")
    add("--prompts", metavar="DIR", type=Path, help="a folder of prompts that replace the built-in")
