"""Puts the app together: its guard, routes, pages and background work."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

import gridwise
from gridwise.core.text import printable
from gridwise.web import owner, site
from gridwise.web.access import Access
from gridwise.web.areas import AreaLoader
from gridwise.web.errors import RequestError, sentence
from gridwise.web.games import Players
from gridwise.web.guard import Guard
from gridwise.web.jobs import JobPool
from gridwise.web.replies import error_reply
from gridwise.web.shares import FOR_A_PUPIL, FOR_ALL

SECONDS_BETWEEN_TIDYING = 5
_DESCRIPTION = """Routes tagged `public` keep working in every release, though their answers may
gain fields. Routes tagged `internal` serve gridwise's own pages, and may change.

A cell is `[row, col]`, from 0. A route that solves or makes something also takes
`Accept: application/x-ndjson`, and then sends lines of `{"progress": ...}` before one of
`{"result": ...}` or `{"error": ...}`. Hang up to cancel it."""
_PLAINER_WORDS = {
    "Input should": "This should",
    "String should": "This should",
    "List should": "This should",
    "less than or equal to": "at most",
    "greater than or equal to": "at least",
    "a valid integer": "a whole number",
    "a valid number": "a number",
    ", got a number with a fractional part": "",
}
"""Replacements in Pydantic's messages."""


def make_app(folder: Path, access: Access) -> FastAPI:
    """`folder` holds the saved games and solutions."""
    app = FastAPI(
        title="gridwise",
        version=gridwise.__version__,
        description=_DESCRIPTION,
        lifespan=_lifespan,
        docs_url=None,  # those pages load scripts from another host
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={
            RequestError: _request_error_reply,
            HTTPException: _http_error_reply,
            RequestValidationError: _invalid_request_reply,
        },
    )
    app.state.access, app.state.folder = access, folder
    share = FOR_A_PUPIL if access.is_classroom else FOR_ALL
    app.state.players, app.state.jobs = Players(folder, share), JobPool(share)
    app.state.turns, app.state.stopping = WeakValueDictionary(), False

    def stop() -> None:
        app.state.stopping = True
        app.state.jobs.cancel_all()

    app.state.stop = stop
    app.include_router(owner.router)
    app.include_router(site.router)
    app.add_middleware(AreaLoader)
    app.add_middleware(Guard, access=access)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    async def tidy() -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_TIDYING)
            await asyncio.to_thread(app.state.players.tidy)

    tidying = asyncio.create_task(tidy())
    try:
        yield
    finally:
        tidying.cancel()
        app.state.players.close()
        await app.state.jobs.close()


async def _request_error_reply(request: Request, error: RequestError) -> Response:
    return error_reply(request, error)


async def _http_error_reply(request: Request, error: HTTPException) -> Response:
    text = "There is nothing at this address" if error.status_code == 404 else error.detail
    response = error_reply(request, RequestError(error.status_code, sentence(text)))
    response.headers.update(error.headers or {})
    return response


async def _invalid_request_reply(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    names = [printable(part[:40]) for part in first["loc"][1:] if isinstance(part, str)]
    field = names[-1] if names[:1] == ["setup"] else next(iter(names), None)
    text = first["msg"]
    for wording, plainer in _PLAINER_WORDS.items():
        text = text.replace(wording, plainer)
    return error_reply(request, RequestError(422, sentence(text), field))
