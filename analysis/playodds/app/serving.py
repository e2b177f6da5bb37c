"""Listen on a port, say where, and serve until Ctrl-C."""

import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import closing, suppress

import psutil
import uvicorn

from playodds.app.guards import is_loopback
from playodds.app.pool import Pool
from playodds.app.server import application
from playodds.app.shelf import Shelf
from playodds.support.budget import Budget
from playodds.support.errors import InputError
from playodds.support.messages import Message

IS_AT = Message("playodds is at {address}")
ON_A_PHONE = Message("On a phone in the same network, open {address}")
OPEN_TO_ALL = Message("Anybody who can reach that address can use the app.")
HOW_TO_STOP = Message("Stop it with Ctrl-C.")
PORT_IN_USE = Message("Port {port} is in use. Is the app running already? Or give another --port.")
CANNOT_LISTEN = Message("The app cannot listen on {host}, port {port}: {error}. Check --host and --port.")

_EVERYWHERE = ("0.0.0.0", "::")


def serve(shelf: Shelf, host: str, port: int, budget: Budget, lang: str | None, *, browse: bool) -> None:
    listener = _listening(host, port)
    for stop in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises them again, and the workers must still be ended
        signal.signal(stop, signal.default_int_handler)
    with suppress(KeyboardInterrupt), listener, closing(Pool(budget)) as pool:
        site = application(shelf, pool, host, lang)
        here, *others = _addresses(host, listener.getsockname()[1])
        lines = [IS_AT(address=here), *(ON_A_PHONE(address=own) for own in others)]
        lines += [OPEN_TO_ALL()] * (not is_loopback(host))
        print(*lines, HOW_TO_STOP(), sep="\n", file=sys.__stdout__, flush=True)
        if browse and _has_a_screen():
            threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
        options = uvicorn.Config(site, log_level="error", lifespan="off", ws="none", proxy_headers=False)
        _Server(options).run([listener])


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up on running jobs, which cancels them. uvicorn would wait for their answers."""
        for connection in list(self.server_state.connections):
            connection.transport.close()
        await super().shutdown(sockets)


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            # No other port is taken unasked, because a browser keeps a page's entries by its port.
            raise InputError(PORT_IN_USE(port=port)) from None
        raise InputError(CANNOT_LISTEN(host=repr(host), port=port, error=error)) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small event waits 40 ms
    return listener


def _addresses(host: str, port: int) -> list[str]:
    hosts = [host]
    if host in _EVERYWHERE:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        found = [own.address for card in psutil.net_if_addrs().values() for own in card if own.family == family]
        hosts = [
            "::1" if ":" in host else "127.0.0.1",
            *(own for own in found if not is_loopback(own) and "%" not in own),
        ]
    return [f"http://[{own}]:{port}/" if ":" in own else f"http://{own}:{port}/" for own in hosts]


def _has_a_screen() -> bool:
    """Without one, Python would start a text browser in this terminal."""
    return sys.platform in ("darwin", "win32") or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
