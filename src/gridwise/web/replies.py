"""Turns results, jobs and problems into responses."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from typing import Any

from fastapi import Request, Response
from fastapi.responses import StreamingResponse

from gridwise.web.problems import Problem
from gridwise.web.workers import Job

LINES = "application/x-ndjson"


def reply(data: Any, status: int = 200) -> Response:
    # ASCII, since a user's text may hold half a surrogate pair, which UTF-8 cannot.
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


def refusal(problem: Problem) -> Response:
    return reply(problem.to_dict(), problem.status)


async def run(
    request: Request, task: Callable[..., Any], arguments: dict[str, Any], *, long: bool = False
) -> Response:
    """The task's result, after lines of progress if the client accepts them.

    A client cancels the job by hanging up.
    """
    job: Job = request.app.state.workers.start(request.state.sender, task, arguments, long=long)
    if LINES in request.headers.get("accept", ""):
        return StreamingResponse(_lines(request, job), media_type=LINES)
    watcher = asyncio.create_task(_cancel_on_hang_up(request, job))
    try:
        while (event := await job.events.get())[0] == "progress":
            pass
    finally:
        watcher.cancel()
    kind, value = event
    if kind == "error":
        raise value
    return Response(value, media_type="application/json")


async def _cancel_on_hang_up(request: Request, job: Job) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    job.cancel()


async def _lines(request: Request, job: Job) -> AsyncIterator[bytes]:
    watcher = asyncio.create_task(_cancel_on_hang_up(request, job))
    try:
        while (event := await job.events.get())[0] == "progress":
            yield b'{"progress":%b}\n' % event[1]
        kind, value = event
        if kind == "result":
            yield b'{"result":%b}\n' % value
        elif isinstance(value, Problem):
            yield json.dumps(value.to_dict()).encode() + b"\n"
        else:
            raise value
    finally:
        watcher.cancel()
        job.cancel()
