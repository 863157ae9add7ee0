"""The SQLite file of replies and of calls that wait for a batch. Threads and processes share it."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hexreason.errors import InputError
from hexreason.llm.dialect import Dialect
from hexreason.llm.request import Completion, ModelRequest
from hexreason.llm.settings import CACHE_FILE

VERSION = 1
APPLICATION_ID = 0x48455852  # "HEXR"
BUSY_SECONDS = 30.0

_TABLES = (
    # A provisional reply, such as a server's rejection, replays, but a live run asks again.
    """CREATE TABLE replies (key TEXT, server TEXT, completion TEXT NOT NULL,
        provisional INTEGER NOT NULL, PRIMARY KEY (key, server))""",
    """CREATE TABLE dialects (server TEXT, model TEXT, dialect TEXT NOT NULL,
        PRIMARY KEY (server, model))""",
    # `wanted` lasts from a run's asking until the next batch file; `sent_as` from there until
    # that file's result is taken in. The row stays until an answer has counted the reply as paid.
    """CREATE TABLE pending (key TEXT, server TEXT, request TEXT NOT NULL,
        wanted INTEGER NOT NULL, sent_as TEXT, failures INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (key, server))""",
)


@dataclass(frozen=True)
class Waiting:
    """A call that waits for its result from a batch."""

    request: ModelRequest
    sent_as: Dialect | None
    failures: int


class Cache:
    """One server's part of a cache file. Two servers may give one name to different models."""

    def __init__(self, path: Path, server: str, *, read_only: bool = False) -> None:
        path = path.expanduser()
        self.path = path / CACHE_FILE if os.path.isdir(path) else path
        self._server = server
        self._read_only = read_only
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._process = os.getpid()
        self._run("SELECT 1")

    def get(self, key: str, *, any_server: bool = False) -> Completion | None:
        rows = self._run(
            "SELECT completion, provisional FROM replies WHERE key = ? AND (server = ? OR ?)"
            " ORDER BY server = ? DESC, provisional, rowid DESC LIMIT 1",
            *(key, self._server, any_server, self._server),
        )
        if not rows:
            return None
        text, marked = rows[0]
        try:
            completion = Completion.model_validate_json(text)
        except ValidationError:
            raise InputError(f"the cache {self.path} is damaged: delete it") from None
        # Version 0.1 kept empty and interrupted replies for good. They are asked for again.
        if completion.provisional and not (marked or self._read_only):
            self._run("DELETE FROM replies WHERE key = ? AND completion = ?", key, text)
            return None
        return completion

    def put(self, key: str, completion: Completion) -> Completion:
        """Store a reply unless another process was first, and return the one that is stored."""
        self._run(
            "INSERT INTO replies VALUES (?, ?, ?, ?) ON CONFLICT (key, server) DO UPDATE"
            " SET completion = excluded.completion, provisional = excluded.provisional"
            " WHERE provisional",
            *(key, self._server, completion.model_dump_json(), completion.provisional),
        )
        return self.get(key) or completion

    def count(self) -> int:
        return int(self._run("SELECT count(*) FROM replies WHERE server = ?", self._server)[0][0])

    def dialect(self, model: str) -> Dialect | None:
        rows = self._run(
            "SELECT dialect FROM dialects WHERE server = ? AND model = ?", self._server, model
        )
        return Dialect.model_validate_json(rows[0][0]) if rows else None

    def remember(self, model: str, dialect: Dialect) -> None:
        self._run(
            "REPLACE INTO dialects VALUES (?, ?, ?)", self._server, model, dialect.model_dump_json()
        )

    def want(self, request: ModelRequest) -> None:
        """Note a call for the next batch file."""
        self._run(
            "INSERT INTO pending (key, server, request, wanted) VALUES (?, ?, ?, 1)"
            " ON CONFLICT (key, server) DO UPDATE SET wanted = 1",
            *(request.key, self._server, request.model_dump_json()),
        )

    def wanted(self) -> list[ModelRequest]:
        rows = self._run(
            "SELECT request FROM pending WHERE server = ? AND wanted AND NOT EXISTS (SELECT 1 FROM"
            " replies WHERE replies.key = pending.key AND replies.server = pending.server)"
            " ORDER BY key",
            self._server,
        )
        return [ModelRequest.model_validate_json(row[0]) for row in rows]

    def waiting(self, key: str) -> Waiting | None:
        rows = self._run(
            "SELECT request, sent_as, failures FROM pending WHERE key = ? AND server = ?",
            *(key, self._server),
        )
        if not rows:
            return None
        request, sent_as, failures = rows[0]
        dialect = Dialect.model_validate_json(sent_as) if sent_as else None
        return Waiting(ModelRequest.model_validate_json(request), dialect, failures)

    def mark_sent(self, key: str, dialect: Dialect) -> None:
        self._run(
            "UPDATE pending SET wanted = 0, sent_as = ? WHERE key = ? AND server = ?",
            *(dialect.model_dump_json(), key, self._server),
        )

    def mark_returned(self, request: ModelRequest, failures: int) -> None:
        self._run(
            "UPDATE pending SET sent_as = NULL, request = ?, failures = ?"
            " WHERE key = ? AND server = ?",
            *(request.model_dump_json(), failures, request.key, self._server),
        )

    def settle(self, key: str) -> None:
        self._run("DELETE FROM pending WHERE key = ? AND server = ?", key, self._server)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make all the changes in the block, or none."""
        with self._lock:
            self._run("BEGIN IMMEDIATE")
            try:
                yield
            except BaseException:
                if self._connection:
                    self._connection.rollback()
                raise
            self._run("COMMIT")

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            try:
                if self._connection is None or self._process != os.getpid():
                    self._connection, self._process = self._open(), os.getpid()
                return self._connection.execute(statement, values).fetchall()
            except (sqlite3.Error, OSError) as error:
                cause = getattr(error, "strerror", None) or error
                raise InputError(
                    f"cannot use the cache {self.path}: {cause}; choose another, or --no-cache"
                ) from None

    def _open(self) -> sqlite3.Connection:
        address = self.path.resolve().as_uri()
        if not self._read_only:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not self.path.exists():
            raise InputError(f"nothing to replay: there is no cache at {self.path}")
        elif not os.access(self.path.parent, os.W_OK):
            address += "?immutable=1"  # Otherwise SQLite needs to make files beside it.
        connection = sqlite3.connect(
            address, uri=True, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        weakref.finalize(self, connection.close).atexit = False
        if not self._is_ours(connection):
            if self._read_only:
                raise InputError(f"nothing to replay: the cache {self.path} is empty")
            self._create(connection)
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    def _is_ours(self, connection: sqlite3.Connection) -> bool:
        """True for a cache that we can use and False for an empty file. Any other is refused."""
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise InputError(f"{self.path} is a database, but not a hexreason cache")
        if version > VERSION:
            raise InputError(f"the cache {self.path} is from a newer hexreason (format {version})")
        return bool(tables)

    def _create(self, connection: sqlite3.Connection) -> None:
        import tenacity

        # SQLite does not wait for a lock when it changes the journal mode.
        tenacity.Retrying(
            retry=tenacity.retry_if_exception_message(match=".*locked"),
            stop=tenacity.stop_after_delay(BUSY_SECONDS),
            wait=tenacity.wait_fixed(0.01),
            reraise=True,
        )(connection.execute, "PRAGMA journal_mode = WAL")
        connection.execute("BEGIN IMMEDIATE")
        if not self._is_ours(connection):
            for table in _TABLES:
                connection.execute(table)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {VERSION}")
        connection.execute("COMMIT")
