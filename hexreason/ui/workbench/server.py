"""The workbench under Uvicorn."""

import socket
import sys
import threading
from collections.abc import Sequence
from pathlib import Path

import uvicorn

from hexreason.api.reasoner import Reasoner
from hexreason.records.config import Config
from hexreason.ui.html.page import trace_page
from hexreason.ui.workbench.actions import Actions
from hexreason.ui.workbench.app import workbench
from hexreason.ui.workbench.examples import offered
from hexreason.ui.workbench.runs import ServedRuns


class Server(uvicorn.Server):
    def __init__(self, reasoner: Reasoner, runs: Sequence[Path] = ()) -> None:
        self._actions = Actions(reasoner, ServedRuns(runs))
        config = uvicorn.Config(
            workbench(self._actions),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            log_level="warning",
            timeout_graceful_shutdown=1,
        )
        super().__init__(config)

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Each call into Z3 gives up Python's lock. While another tab's question keeps Python busy,
        # getting it back would take the usual 5 ms every time.
        usual = sys.getswitchinterval()
        sys.setswitchinterval(0.0002)
        threading.Thread(target=self._warm_up, daemon=True).start()
        try:
            super().run(sockets)
        finally:
            self._actions.jobs.cancel_all()
            sys.setswitchinterval(usual)

    def _warm_up(self) -> None:
        """The lexicon, Z3 and the templates load while the user types."""
        question = offered()["hexagon"].question
        trace_page(self._actions.reasoners.reader(Config(), question).pipeline.run(question))
