"""Runs a full-screen app, where there is a terminal to run it in."""

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwise.tui.frame import TerminalApp


def attach() -> bool:
    """Is there a terminal? If so, keys now come from it, even after a grid was piped in."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if not os.isatty(0):
        try:
            keyboard = os.open(os.ttyname(1), os.O_RDWR)
        except OSError:
            return False
        os.dup2(keyboard, 0)
    return sys.__stdin__ is not None


def run(app: "TerminalApp") -> int:
    """The app's exit status."""
    # Textual draws on standard error, which the user may have sent elsewhere.
    errors = os.dup(2)
    os.dup2(1, 2)
    try:
        app.run()
    finally:
        os.dup2(errors, 2)
        os.close(errors)
    return app.return_code or 0
