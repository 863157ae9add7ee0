"""True, False or Unknown from English premises, with a proof behind the answer.

>>> import hexreason
>>> print(hexreason.ask("Tom is furry.", ["Tom is a cat.", "All cats are furry."]))
True (proved)

The names in `__all__` and in `hexreason.api.agents` are public. Each is imported on first use.
"""

from importlib import import_module

from hexreason.errors import HexreasonError, InputError, ServerError
from hexreason.version import __version__

TYPE_CHECKING = False  # spares the command the import of `typing`
if TYPE_CHECKING:
    from hexreason.api.answer import Answer
    from hexreason.api.claims import Claims
    from hexreason.api.reasoner import Options, Reasoner, aask, ask
    from hexreason.benchmarks.reports.comparison import Comparison
    from hexreason.graph.trace import Step, Trace
    from hexreason.logic.verdict import Status, Verdict
    from hexreason.records.question import Question
    from hexreason.ui.lab import compare, evaluate, read_run

__all__ = [
    "Answer",
    "Claims",
    "Comparison",
    "HexreasonError",
    "InputError",
    "Options",
    "Question",
    "Reasoner",
    "ServerError",
    "Status",
    "Step",
    "Trace",
    "Verdict",
    "__version__",
    "aask",
    "ask",
    "compare",
    "evaluate",
    "read_run",
]

_HOMES = {
    "Answer": "api.answer",
    "Claims": "api.claims",
    "Comparison": "benchmarks.reports.comparison",
    "Options": "api.reasoner",
    "Question": "records.question",
    "Reasoner": "api.reasoner",
    "Status": "logic.verdict",
    "Step": "graph.trace",
    "Trace": "graph.trace",
    "Verdict": "logic.verdict",
    "aask": "api.reasoner",
    "ask": "api.reasoner",
    "compare": "ui.lab",
    "evaluate": "ui.lab",
    "read_run": "ui.lab",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'hexreason' has no attribute {name!r}")
        return getattr(import_module(f"hexreason.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
