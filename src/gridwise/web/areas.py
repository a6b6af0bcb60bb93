"""The areas of the API, and who may use each. One is imported when it is first asked for, so that
the app starts without the libraries of the screens that nobody opens."""

import asyncio
from importlib import import_module

from fastapi import Depends, FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from gridwise.web.guard import need_owner, need_player
from gridwise.web.routes.shapes import ERROR_RESPONSES

AREAS = {
    "games": [Depends(need_player)],
    "history": [Depends(need_player)],
    "solutions": [Depends(need_player), Depends(need_owner)],
    "mines": [],
    "words": [],
    "worksheets": [],
    "bombs": [],
    "lessons": [],
    "problems": [],
}
"""Each is a module of `routes` whose paths begin with its name, with the checks before them."""
_AREA_OF = {"records": "games"}


class AreaLoader:
    """Adds to the app the routes that a request needs."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._loaded: set[str] = set()
        self._one_at_a_time = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        for name in _areas_for(scope.get("path", "")):
            if name not in self._loaded:
                await self._load(scope["app"], name)
        await self.app(scope, receive, send)

    async def _load(self, app: FastAPI, name: str) -> None:
        async with self._one_at_a_time:
            if name in self._loaded:
                return
            # In a thread, so that others' moves go on.
            module = await asyncio.to_thread(import_module, f"gridwise.web.routes.{name}")
            app.include_router(
                module.router, prefix="/api", responses=ERROR_RESPONSES, dependencies=AREAS[name]
            )
            self._loaded.add(name)


def _areas_for(path: str) -> list[str]:
    if path == "/openapi.json":
        return [*AREAS]
    name = path.removeprefix("/api/").partition("/")[0]
    name = _AREA_OF.get(name, name)
    return [name] if name in AREAS else []
