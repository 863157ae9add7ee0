"""`hexreason mcp`."""

import argparse
from importlib.util import find_spec

from hexreason.errors import InputError
from hexreason.ui.options import add_options, reasoner_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_options(parser, rulebook=True)


def run(args: argparse.Namespace) -> int:
    if find_spec("mcp") is None:
        raise InputError("the MCP server needs an extra: pip install 'hexreason[mcp]'")
    from hexreason.ui.mcp_server import build_server

    build_server(reasoner_from(args)).run("stdio")
    return 0
