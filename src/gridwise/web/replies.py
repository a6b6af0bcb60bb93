"""Turns results, jobs and errors into responses."""

import asyncio
import html
from collections.abc import AsyncIterator, Mapping
from importlib.resources import files
from string import Template

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, StreamingResponse

from gridwise.web.errors import RequestError
from gridwise.web.job_process import Output, Task, to_json
from gridwise.web.jobs import Job

LINES = "application/x-ndjson"
_TITLES = {401: "You need the link", 403: "This address is not allowed", 404: "Page not found"}


def reply(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, media_type="application/json")


def error_reply(request: Request, error: RequestError) -> Response:
    """JSON, or a page for someone who came by a link or typed the address."""
    if "text/html" not in request.headers.get("accept", ""):
        return reply(error.to_dict(), error.status)
    is_let_in = error.status not in (401, 403)
    page = Template((files("gridwise.web") / "pages" / "error.html").read_text("utf-8")).substitute(
        title=_TITLES.get(error.status, "That did not work"),
        text=html.escape(error.text),
        way_on='<p><a href="/">Go to gridwise</a></p>' if is_let_in else "",
    )
    return HTMLResponse(page, error.status)


async def run(
    request: Request, task: Task, arguments: Mapping[str, object], *, long: bool = False
) -> Response:
    """The task's result, after lines of progress if the client accepts them.

    A client cancels the job by hanging up.
    """
    job: Job = request.app.state.jobs.start(request.state.sender, task, arguments, long=long)
    outputs = _outputs(request, job)
    if LINES in request.headers.get("accept", ""):
        return StreamingResponse(_lines(outputs), media_type=LINES)
    [result] = [data async for kind, data in outputs if kind == "result"]
    return Response(result, media_type="application/json")


async def _outputs(request: Request, job: Job) -> AsyncIterator[Output]:
    watcher = asyncio.create_task(_cancel_on_hang_up(request, job))
    try:
        while not isinstance(event := await job.events.get(), Exception):
            yield event
            if event[0] == "result":
                return
        raise event
    finally:
        watcher.cancel()
        job.cancel()


async def _cancel_on_hang_up(request: Request, job: Job) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    job.cancel()


async def _lines(outputs: AsyncIterator[Output]) -> AsyncIterator[bytes]:
    try:
        async for kind, data in outputs:
            yield b'{"%b":%b}\n' % (kind.encode(), data)
    except RequestError as error:
        yield to_json(error.to_dict()) + b"\n"
