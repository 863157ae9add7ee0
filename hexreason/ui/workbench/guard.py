"""Only the workbench's own page, on this machine, may use it."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port will do, so that a tunnel can forward it. A name that resolves here will not.
_LOOPBACK = re.compile(r"(?:127\.0\.0\.1|localhost)(?::\d{1,5})?", re.I | re.ASCII)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_POLICY = "frame-ancestors 'none'"
"""What a page's own policy, which is in a meta element, cannot say."""


def refusal(method: str, headers: Headers) -> str | None:
    host = headers.get("host", "")
    if not _LOOPBACK.fullmatch(host):
        return "The workbench answers only as 127.0.0.1 or localhost."
    foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    if foreign or headers.get("origin", f"http://{host}") != f"http://{host}":
        return "Other sites cannot use the workbench. Type or paste its address yourself."
    # No form can send JSON, and no script of another site can without asking first.
    if method == "POST" and headers.get("content-type", "").split(";")[0] != "application/json":
        return "A request must be JSON."
    return None


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS | {"Content-Security-Policy": _POLICY})
            await send(message)

        reason = refusal(scope["method"], Headers(scope=scope))
        await (PlainTextResponse(reason, 403) if reason else self._app)(scope, receive, guarded)
