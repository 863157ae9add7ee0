"""Serve the workbench to a browser on this machine."""

import argparse
import socket
import sys
import threading
from contextlib import suppress
from pathlib import Path

from hexreason.errors import InputError
from hexreason.ui.options import add_options, settings_from

USUAL_PORT = 8642
_LOOPBACK = "127.0.0.1"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("runs", metavar="RUN", nargs="*", type=Path, help="a run or a folder of runs to browse")
    add(
        "--port", type=int, metavar="N", help=f"0 takes a free one (default: {USUAL_PORT}, if free)"
    )
    add("--no-browser", action="store_true", help="only print the address")
    add_options(parser, rulebook=True)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    if args.runs:
        from hexreason.benchmarks.runs import find_runs

        for path in args.runs:
            find_runs(path)
    with _listening(args.port) as listener:
        # Requests wait on the socket while the libraries load.
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/{'runs' * bool(args.runs)}"
        print(address, flush=True)

        import webbrowser

        from hexreason.api.reasoner import Reasoner
        from hexreason.ui.workbench.server import Server

        with Reasoner(settings) as reasoner:
            server = Server(reasoner, args.runs)
            print("The workbench is at that address. Ctrl-C stops it.", file=sys.stderr)
            if not args.no_browser:
                threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
            with suppress(KeyboardInterrupt):
                server.run([listener])
    return 0


def _listening(port: int | None) -> socket.socket:
    if port is None:
        with suppress(InputError):
            return _listening(USUAL_PORT)
    if not 0 <= (port := port or 0) <= 65535:
        raise InputError("--port must be from 0 to 65535")
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(f"cannot listen on port {port}: {cause}; try --port 0") from None
    # Asyncio sets this only on sockets of its own making. Without it, a reply may wait for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
