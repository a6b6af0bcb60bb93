"""Sets up the terminal, where there is one, and runs a full-screen app in it."""

import os
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwise.tui.frame import TerminalApp

_WINDOWS_STDOUT = -11
_WINDOWS_ESCAPE_CODES = 0x0004


def enable_escape_codes() -> bool:
    """Windows' older console prints them as text until it is asked not to. False if it refuses."""
    if sys.platform == "win32":
        import ctypes

        windows = ctypes.WinDLL("kernel32")
        windows.GetStdHandle.restype = ctypes.c_void_p
        console, mode = ctypes.c_void_p(windows.GetStdHandle(_WINDOWS_STDOUT)), ctypes.c_uint()
        if windows.GetConsoleMode(console, ctypes.byref(mode)):
            return bool(windows.SetConsoleMode(console, mode.value | _WINDOWS_ESCAPE_CODES))
    return True


def attach() -> bool:
    """Is there a terminal? If so, keys now come from it, even after a grid was piped in."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb":
        return False
    try:
        if sys.platform == "win32":
            # There the null device passes for a terminal, but it has no size and no keys.
            os.get_terminal_size(1)
            _read_keys_from("CONIN$")
        elif not os.isatty(0):
            _read_keys_from(os.ttyname(1))
    except OSError:
        return False
    return sys.__stdin__ is not None


def _read_keys_from(device: str) -> None:
    keyboard = os.open(device, os.O_RDWR)
    if keyboard != 0:
        os.dup2(keyboard, 0)
        os.close(keyboard)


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
