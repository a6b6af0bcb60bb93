"""Puts the app together: its guard, routes, pages and background work."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from weakref import WeakValueDictionary

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

import gridwise
from gridwise.core.text import printable
from gridwise.web import site
from gridwise.web.access import Access
from gridwise.web.games import Games
from gridwise.web.guard import Guard, need_player
from gridwise.web.problems import Problem, sentence
from gridwise.web.replies import refusal
from gridwise.web.routes import bombs, games, lessons, mines, words, worksheets
from gridwise.web.routes.shapes import REFUSALS
from gridwise.web.shares import FOR_A_PUPIL, FOR_ALL
from gridwise.web.workers import Workers

SECONDS_BETWEEN_TIDYING = 5
_DESCRIPTION = """Routes tagged `public` keep working in every release, though their answers may
gain fields. Routes tagged `internal` serve gridwise's own pages, and may change.

A cell is `[row, col]`, from 0. A route that solves or makes something also takes
`Accept: application/x-ndjson`, and then sends lines of `{"progress": ...}` before one of
`{"result": ...}` or `{"error": ...}`. Hang up to cancel it."""


def make_app(folder: Path, access: Access) -> FastAPI:
    """`folder` holds the saved games."""
    app = FastAPI(
        title="gridwise",
        version=gridwise.__version__,
        description=_DESCRIPTION,
        lifespan=_lifespan,
        docs_url=None,  # those pages load scripts from another host
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys([Problem, RequestValidationError, HTTPException], _refuse),
    )
    share = FOR_A_PUPIL if access.is_classroom else FOR_ALL
    app.state.games, app.state.workers = Games(folder, share), Workers(share)
    app.state.turns, app.state.stopping = WeakValueDictionary(), False

    def stop() -> None:
        app.state.stopping = True
        app.state.workers.cancel_all()

    app.state.stop = stop
    private = [Depends(need_player)]
    app.include_router(games.router, prefix="/api", responses=REFUSALS, dependencies=private)
    for module in mines, words, worksheets, bombs, lessons:
        app.include_router(module.router, prefix="/api", responses=REFUSALS)
    app.include_router(site.router)
    app.add_middleware(Guard, access=access)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    async def tidy() -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_TIDYING)
            await asyncio.to_thread(app.state.games.tidy)

    tidying = asyncio.create_task(tidy())
    try:
        yield
    finally:
        tidying.cancel()
        app.state.games.close()
        await app.state.workers.close()


async def _refuse(_: Request, error: Exception) -> Response:
    if isinstance(error, Problem):
        return refusal(error)
    if isinstance(error, HTTPException):
        response = refusal(Problem(error.status_code, sentence(error.detail)))
        response.headers.update(error.headers or {})
        return response
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    names = [printable(part[:40]) for part in first["loc"][1:] if isinstance(part, str)]
    field = names[-1] if names[:1] == ["setup"] else next(iter(names), None)
    text = first["msg"]
    for opening in "Input", "String", "List":
        text = text.replace(f"{opening} should", "This should")
    text = text.replace("less than or equal to", "at most").replace(
        "a valid integer", "a whole number"
    )
    return refusal(
        Problem(422, sentence(text.replace("greater than or equal to", "at least")), field)
    )
