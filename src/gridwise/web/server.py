"""Listens on a port, and runs the app until Ctrl-C."""

import asyncio
import os
import secrets
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import uvicorn

from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.private import close_folder
from gridwise.mines.play.folder import data_folder
from gridwise.web.access import LOOPBACK, Access
from gridwise.web.app import make_app
from gridwise.web.owner import new_token, owner_key, redirect_file

USUAL_PORT = 8642


def serve(
    host: str,
    port: int | None,
    ready: Callable[[dict[str, str]], object],
    warn: Callable[[str], object],
    *,
    open_browser: bool,
) -> None:
    """`ready` gets `Access.links`. With no `port`, any free one stands in for the usual one."""
    folder, host = data_folder(), host.lower()
    with listen(host, port) as listener, ExitStack() as files:
        access = _access(host, listener.getsockname()[1], folder, warn)
        app = make_app(folder, access)
        config = uvicorn.Config(
            app,
            log_level="error",
            proxy_headers=False,
            server_header=False,
            ws="none",
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                ready(access.links)
                if open_browser and _has_desktop():
                    try:
                        page = files.enter_context(redirect_file(folder, access.link))
                    except OSError:
                        page = access.address  # it says how to get in
                    threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                # Uvicorn waits for open requests, which would wait for their jobs.
                app.state.stop()
                await super().shutdown(sockets)

        # A move takes the GIL many times, and must not wait long behind a hint's thread.
        sys.setswitchinterval(0.001)
        # Not Server.run: on Windows, only the default event loop can start processes.
        with suppress(KeyboardInterrupt):
            asyncio.run(Server(config).serve([listener]))


def _access(host: str, port: int, folder: Path, warn: Callable[[str], object]) -> Access:
    if host not in LOOPBACK:
        with suppress(OSError):  # a game says so if it cannot be saved
            close_folder(folder)
        return Access(host, port, secrets.token_urlsafe(12))  # short enough for a class to type
    try:
        return Access(host, port, new_token(), owner_key(folder, port))
    except OSError as error:
        warn(f"cannot write in {folder} ({error.strerror}), so a bookmark is only for this run")
        return Access(host, port, new_token(), new_token())


def listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not host.strip():
        raise GridError(Message(Option("host"), " is empty"))
    try:
        if port is None:
            with suppress(OSError):
                return _bound(host, USUAL_PORT, family)
        return _bound(host, port or 0, family)
    except (OSError, UnicodeError, TypeError) as error:
        place = f"{quote(host)}, port {port}" if port else quote(host)
        cause = getattr(error, "strerror", None) or "this is no address"
        advice = ": try another ", Option("port"), " or ", Option("host")
        raise GridError(Message(f"cannot listen on {place} ({cause})", *advice)) from None


def _bound(host: str, port: int, family: socket.AddressFamily) -> socket.socket:
    # With the protocol named, asyncio turns off Nagle's algorithm, which delays each move by 40 ms.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":  # there, it would share the port with a running server
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen()
    except BaseException:
        listener.close()
        raise
    return listener


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    names = "DISPLAY", "WAYLAND_DISPLAY", "BROWSER"
    return sys.platform != "linux" or any(map(os.environ.get, names))
