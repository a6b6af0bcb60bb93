"""The secret by which the server knows its owner, and how it reaches the owner's browser."""

import html
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gridwise.core.private import close_folder, is_private, write_private

TOKEN_FILE = "web-token"
_REDIRECT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={link}">
<title>gridwise</title>
<p><a href="{link}">Open gridwise</a></p>
</html>
"""


def new_token() -> str:
    return secrets.token_urlsafe(32)


def owner_token(folder: Path) -> str:
    """The same at each start, unless its file is missing, damaged or open to others."""
    close_folder(folder)
    path = folder / TOKEN_FILE
    with suppress(OSError):
        token = path.read_text("ascii", errors="replace").strip()
        if is_private(path) and re.fullmatch(r"[\w-]{43}", token):
            return token
    token = new_token()
    write_private(path, f"{token}\n")
    return token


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
