"""The ways in which asking a model can end without an answer.

Only `FailedCall` is an agent's to catch. The others pass through the graph to whoever runs it,
as does `hexreason.errors.ServerError`, which stops the whole run.
"""

from hexreason.errors import HexreasonError


class FailedCall(HexreasonError):
    """The model gave no usable reply. That is a missing verdict, never an Unknown."""


class Unavailable(HexreasonError):
    """No reply could be had just now. The question gets status `error`, and may be run again."""


class Pending(HexreasonError):
    """In batch mode, a call was noted for the next round. The question waits for it."""


class OverBudget(HexreasonError):
    """The run has used the calls or tokens allowed to it. The question was left unfinished."""
