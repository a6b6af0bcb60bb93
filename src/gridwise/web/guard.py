"""Stands before every route: checks the host, the origin, the token and the size of the body."""

import asyncio
import hashlib
import ipaddress
import re
import secrets
from collections.abc import AsyncIterator

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gridwise.web.access import OWNER, Access
from gridwise.web.errors import RequestError
from gridwise.web.limits import MAX_WEB_BODY_BYTES, MAX_WEB_BODY_SECONDS, MAX_WEB_REQUESTS
from gridwise.web.replies import error_reply

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_PLAYER_COOKIE = "gridwise-player"
_COOKIE = "{}={}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax"


_OPEN_THE_LINK = "Open the whole link that “gridwise web” printed, with its token."
_ASK_FOR_THE_LINK = (
    "This link is old, or a part of it is missing. Ask your teacher for today's link, "
    "and open the whole of it."
)
_FOR_THE_ERROR_PAGE = ("/static/styles/theme.css", "/static/styles/layout.css", "/static/logo.svg")
"""All that a classroom serves without its token."""


async def need_player(request: Request) -> AsyncIterator[None]:
    """The dependency of every route that touches stored data."""
    if not hasattr(request.state, "player"):
        raise RequestError(401, f"Saved games and code are only for their owner. {_OPEN_THE_LINK}")
    # These routes work in threads, of which one player must not take all.
    turns = asyncio.Semaphore(MAX_WEB_REQUESTS)
    async with request.app.state.turns.setdefault(request.state.player, turns):
        yield


async def need_owner(request: Request) -> None:
    """With `need_player`, the dependency of every route that stores code or runs it."""
    # The name `localhost` may have been pointed at an address that others can reach.
    address, _ = request.scope["server"]
    is_owner = getattr(request.state, "player", None) == OWNER
    if not (is_owner and ipaddress.ip_address(address).is_loopback):
        raise RequestError(403, "Code is kept and run only for the owner, on their own computer.")


class Guard:
    """It leaves two names in `request.state`.

    `sender` is whoever the request's work is counted against. `player` is whose stored data it may
    touch, and is not set if there is none. It is `OWNER` only on loopback, and only for a token
    in a header: a cookie would also be sent to other users' servers on the same computer.
    """

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access
        # A browser sends a host's cookies to all its ports.
        self._token_cookie = f"gridwise-token-{access.port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request, headers = Request(scope, receive), list(_HEADERS)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = message.get("headers", [])
                if all(name != b"cache-control" for name, _ in own):
                    headers.append((b"cache-control", b"no-cache"))
                message["headers"] = [*own, *headers]
            await send(message)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        answer: ASGIApp
        try:
            self._check_sender(request)
            if self.access.is_classroom:
                answer = self._admit_pupil(request, headers) or self.app
            else:
                answer = self._admit_locally(request) or self.app
            unread = [{"type": "http.request", "body": await _read_body(request)}]
        except RequestError as error:
            answer, unread = error_reply(request, error), []
        except ClientDisconnect:
            return None
        return await answer(scope, receive_again, send_with_headers)

    def _check_sender(self, request: Request) -> None:
        host = request.headers.get("host", "")
        if not self.access.answers_to(host):
            raise RequestError(403, "This is not gridwise's address. Use the link that it printed.")
        origin = request.headers.get("origin", f"http://{host}")
        # A picture or a script on a foreign page is fetched with no Origin.
        is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_call = request.scope["path"].startswith("/api/")
        if origin.lower() != f"http://{host.lower()}" or (is_foreign and is_call):
            raise RequestError(403, "Pages of other sites may not use gridwise.")

    def _admit_locally(self, request: Request) -> Response | None:
        """A redirect, if a wrong token is in the address bar: it may be an earlier run's."""
        is_owner = self.access.is_owner(bearer(request))
        request.state.sender = "owner" if is_owner else "anyone"
        if is_owner:
            request.state.player = OWNER
        is_wrong = not all(map(self.access.accepts, request.query_params.getlist("token")))
        return _without_token(request) if is_wrong else None

    def _admit_pupil(self, request: Request, headers: list[tuple[bytes, bytes]]) -> Response | None:
        """A redirect, if the token is in the address bar."""
        linked = request.query_params.get("token", "")
        given = linked, bearer(request), request.cookies.get(self._token_cookie, "")
        if not any(map(self.access.accepts, given)):
            if request.scope["path"] in _FOR_THE_ERROR_PAGE:
                return None
            raise RequestError(401, _ASK_FOR_THE_LINK)
        known = request.cookies.get(_PLAYER_COOKIE)
        player = known or secrets.token_hex(16)
        if not known or linked:  # each lesson's link renews it
            headers.append((b"set-cookie", _COOKIE.format(_PLAYER_COOKIE, player).encode()))
        # It names a folder, so the request's own text must not.
        request.state.player = hashlib.sha256(player.encode(errors="replace")).hexdigest()[:24]
        # A program that keeps no cookies is a new player each time, but gets only one share.
        address = request.client.host if request.client else ""
        request.state.sender = request.state.player if known else address
        if not self.access.accepts(linked):
            return None
        cookie = _COOKIE.format(self._token_cookie, self.access.token)
        headers.append((b"set-cookie", cookie.encode()))
        return _without_token(request)


def bearer(request: Request) -> str:
    return request.headers.get("authorization", "").removeprefix("Bearer ")


def _without_token(request: Request) -> Response | None:
    """None for a path that is no page."""
    page = request.scope["path"][1:]
    is_page = re.fullmatch(r"[a-z]*|learn/[\w-]+", page)
    return RedirectResponse(f"/{page}", 303) if is_page else None


async def _read_body(request: Request) -> bytes:
    too_large = RequestError(413, f"This is past the limit of {MAX_WEB_BODY_BYTES >> 20} MiB.")
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and (len(stated) > 18 or int(stated) > MAX_WEB_BODY_BYTES):
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(MAX_WEB_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_WEB_BODY_BYTES:
                    raise too_large
    except TimeoutError:
        raise RequestError(
            408, f"The request did not arrive in {MAX_WEB_BODY_SECONDS} s."
        ) from None
    return bytes(body)
