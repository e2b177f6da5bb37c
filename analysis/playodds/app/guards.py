"""Keep other web sites from using the app through a visitor's browser."""

import ipaddress
import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from playodds.app import messages as say

SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """Middleware that checks each request's Host and Origin. `host` is what the server listens on."""

    def __init__(self, app: ASGIApp, host: str) -> None:
        self.app, self.host = app, host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SAFETY_HEADERS)
            await send(message)

        refusal = scope["type"] == "http" and self._refusal(scope["method"], Headers(scope=scope))
        await (PlainTextResponse(refusal, 403) if refusal else self.app)(scope, receive, send_safely)

    def _refusal(self, method: str, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if not is_own_host(host, self.host):
            return say.OTHER_HOST()
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return say.OTHER_ORIGIN()
        # Another site's form cannot send JSON, so this also covers a browser that leaves the Origin out.
        if method == "POST" and headers.get("content-type", "").partition(";")[0].strip() != "application/json":
            return say.JSON_ONLY()
        return None


def is_own_host(header: str, listening: str) -> bool:
    """Another site can point a name of its own at this machine. It cannot do that with a bare address."""
    found = re.fullmatch(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", header)
    name = found and (found[1] or found[2])
    if not name:
        return False
    if is_loopback(name) or name == listening.lower():
        return True
    machine = socket.gethostname().lower()
    return not is_loopback(listening) and (_address(name) is not None or name in (machine, f"{machine}.local"))


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
