"""The secret by which the server knows its owner, and how the owner's browser gets in.

A browser trades the link's token for a key, and from then on signs each run's challenge with it.
So nothing that it sends, or that a script there can read, is of use in a later run.
"""

import html
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from fastapi import APIRouter, Request

from gridwise.core.private import close_folder, is_private, write_private
from gridwise.web.access import Access, sign
from gridwise.web.guard import bearer

SECRET_FILE = "web-secret"
_REDIRECT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={link}">
<title>gridwise</title>
<p><a href="{link}">Open gridwise</a></p>
</html>
"""

router = APIRouter()


@router.get("/api/sign-in", tags=["internal"])
async def sign_in(request: Request) -> dict[str, str | None]:
    """This run's challenge, and for the link's token the key to sign it with."""
    access: Access = request.app.state.access
    key = access.owner_key if access.accepts(bearer(request)) else None
    return {"challenge": access.challenge, "key": key}


def new_token() -> str:
    return secrets.token_urlsafe(32)


def owner_key(folder: Path, port: int) -> str:
    """Each port has its own, so a page from one cannot sign for a server on another."""
    return sign(owner_secret(folder), str(port))


def owner_secret(folder: Path) -> str:
    """The same at each start, unless its file is missing, damaged or open to others."""
    close_folder(folder)
    path = folder / SECRET_FILE
    with suppress(OSError):
        secret = path.read_text("ascii", errors="replace").strip()
        if is_private(path) and re.fullmatch(r"[\w-]{43}", secret):
            return secret
    secret = new_token()
    write_private(path, f"{secret}\n")
    return secret


@contextmanager
def redirect_file(folder: Path, link: str) -> Iterator[str]:
    """The address of a private page that leads to `link`.

    A browser is started with its address on the command line, which every user can read.
    """
    path = folder.absolute() / f"web-open-{secrets.token_hex(4)}.html"
    write_private(path, _REDIRECT.format(link=html.escape(link)))
    try:
        yield path.as_uri()
    finally:
        with suppress(OSError):
            path.unlink()
