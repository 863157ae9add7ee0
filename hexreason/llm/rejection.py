"""An attempt that failed, and what that says about the server."""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from hexreason.llm.quirks import SETUP_HINTS, SYMPTOMS, Blame, says
from hexreason.llm.settings import ModelSettings


class Rejection(Exception):
    """One attempt failed: with an HTTP status, or before there was one.

    `trouble` is "absent" when no connection could be made, "alien" when the answer was not a chat
    completion, and "broken" for a connection that hung or dropped.
    """

    def __init__(
        self, status: int | None, text: str, trouble: str = "", retry_after: float | None = None
    ) -> None:
        super().__init__(text)
        self.status = status
        self.text = text
        self.trouble = trouble
        self.retry_after = retry_after

    @property
    def blame(self) -> Blame:
        # With a wait, OpenRouter's 402 is a passing limit and not an empty account.
        if self.status is None or (self.status == 402 and self.retry_after is not None):
            return Blame.PASSING
        for symptom in SYMPTOMS:
            if self.status in symptom.statuses and says(self.text, *symptom.patterns):
                return symptom.blame
        return Blame.SETUP

    def describe(self, settings: ModelSettings, subject: str | None = None) -> str:
        """One line that names the server and the cause, with no secret in it."""
        subject = subject or f"the model server at {settings.server}"
        cause = excerpt(settings.hide_secrets(self.text))
        if self.status is None:
            return f"{subject} {cause}"
        line = f"{subject} answered {self.status}" + (f": {cause.rstrip('.')}" if cause else "")
        hint = self.blame is Blame.SETUP and SETUP_HINTS.get(self.status)
        return f"{line}; {hint}" if hint else line


def error_text(body: Any) -> str:
    """The message of an error body, in any of the shapes that servers give it."""
    if isinstance(body, dict):
        inner = body.get("error") or body.get("message") or body.get("detail")
        if inner:
            text, code = error_text(inner), body.get("code")
            return f"{text} ({code})" if isinstance(code, str) and code not in text else text
    return body if isinstance(body, str) else json.dumps(body, default=str) if body else ""


def wait_asked(headers: Mapping[str, str]) -> float | None:
    """The wait that a server asks for: in milliseconds, in seconds, or until a date."""
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0.0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None


def excerpt(text: str, width: int = 300) -> str:
    """Someone else's text, made fit for a message: short, and with no control characters."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * width]).split())
    return line if len(line) <= width else line[: width - 1] + "…"
