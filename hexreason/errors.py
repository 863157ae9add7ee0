"""The errors that hexreason raises on purpose. Each message is one line that a user can act on."""


class HexreasonError(Exception):
    """Base of every error that hexreason raises on purpose."""


class InputError(HexreasonError, ValueError):
    """Bad input or usage. The command exits with status 2."""


class ServerError(HexreasonError):
    """The model server cannot be used. The command exits with status 3."""
