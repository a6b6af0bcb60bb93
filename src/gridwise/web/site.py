"""The pages and their files. A request picks from a fixed table, and never names a path."""

import html
import json
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

import gridwise
from gridwise.bombs.pictures import MAP_LOOKS
from gridwise.core.errors import GridError
from gridwise.mines.pictures import letter_look, position_looks
from gridwise.picture.browser import brushes
from gridwise.problems import find_problem
from gridwise.web.errors import RequestError

SCREENS = ("learn", "play", "history", "analyse", "words", "worksheets", "bombs")
# Not `mimetypes`: on Windows it asks the registry, which may call JavaScript plain text.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_FONTS = {"regular.ttf": "figo", "bold.ttf": "figbo"}
_STOPPED = (
    "<strong>gridwise has stopped.</strong> Start it again with <code>gridwise web</code>. "
    "Your work is kept, and this page carries on by itself."
)
_STOPPED_IN_CLASS = (
    "<strong>gridwise does not answer.</strong> Your work is kept. If this lasts, check that you "
    "are on the network, and ask your teacher for a new link."
)

router = APIRouter()


@router.get("/api/health", tags=["public"])
async def health() -> dict[str, str]:
    """Says that the server is running, and its version."""
    return {"version": gridwise.__version__}


@router.get("/", include_in_schema=False)
async def home(request: Request) -> Response:
    """The page takes the token from its address."""
    return _redirect(request, "/play")


@router.get("/static/{name:path}", include_in_schema=False)
@router.get("/explain/{name:path}", include_in_schema=False)
@router.get("/picture/{name:path}", include_in_schema=False)
async def static(request: Request, name: str) -> Response:
    if (file := _static_files().get(request.scope["path"])) is None:
        raise RequestError(404, "There is no such file.")
    return Response(file.read_bytes(), media_type=_TYPES[name.rpartition(".")[2]])


@router.get("/fonts/{name}", include_in_schema=False)
def font(name: str) -> Response:
    """The typeface of the worksheets."""
    import pymupdf_fonts

    if name not in _FONTS:
        raise RequestError(404, "There is no such font.")
    data = bytes(pymupdf_fonts.myfont(_FONTS[name]))
    return Response(data, media_type="font/ttf", headers={"cache-control": "max-age=31536000"})


@router.get("/{screen}", include_in_schema=False)
@router.get("/{screen}/", include_in_schema=False)
async def page(request: Request, screen: str) -> Response:
    if screen not in SCREENS:
        raise RequestError(404, "There is nothing at this address.")
    if request.scope["path"] != f"/{screen}":
        return _redirect(request, f"/{screen}")
    return _page(request, screen, screen, screen.capitalize())


@router.get("/learn/{name}", include_in_schema=False)
@router.get("/learn/{name}/", include_in_schema=False)
def problem_page(request: Request, name: str) -> Response:
    """A problem's number leads to its own address."""
    try:
        problem = find_problem(name)
    except GridError:
        raise RequestError(404, "There is no such problem. /learn lists them.") from None
    if request.scope["path"] != f"/learn/{problem.name}":
        return _redirect(request, f"/learn/{problem.name}")
    return _page(request, "learn", "problem", html.escape(problem.text.title))


def _redirect(request: Request, path: str) -> Response:
    query = request.url.query
    return RedirectResponse(f"{path}?{query}" if query else path)


def _page(request: Request, screen: str, markup: str, title: str) -> Response:
    """`markup` names both the page's HTML and its script."""
    links = (
        f'<a href="/{name}"{" aria-current=page" if name == screen else ""}>'
        f'<svg aria-hidden="true"><use href="/static/icons.svg#{name}"/></svg>'
        f"<span>{name.capitalize()}</span></a>"
        for name in SCREENS
    )
    parts = {"screen": markup, "title": title, "links": "\n".join(links)}
    parts["stopped"] = _STOPPED_IN_CLASS if request.app.state.access.is_classroom else _STOPPED
    main = Template(_markup(markup)).substitute(title=title, review=_markup("review"))
    return HTMLResponse(Template(_markup("shell")).substitute(parts, main=main, brushes=_brushes()))


def _markup(name: str) -> str:
    return (files("gridwise.web") / "pages" / f"{name}.html").read_text("utf-8")


@cache
def _brushes() -> str:
    """The looks with which a page shows what its user paints, without waiting for an answer."""
    letters = {symbol: letter_look(symbol) for symbol in "EM"}
    grids = {"position": position_looks(), "letterBoard": letters, "map": MAP_LOOKS}
    return json.dumps({name: brushes(looks) for name, looks in grids.items()})


@cache
def _static_files() -> dict[str, Traversable]:
    found = dict(_walk(files("gridwise.web") / "static", "/static/"))
    for package in "explain", "picture":
        found.update(_walk(files("gridwise") / package, f"/{package}/"))
    return found


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in _TYPES:
            yield prefix + entry.name, entry
