"""The four binary formats, parsed by ms-toollib.

On a damaged file that extension can panic, print to stderr, write a crash.log or abort. So it runs
in a process and a folder of its own, with a limit on time and memory.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwise.core.errors import GridError
from gridwise.core.extras import require
from gridwise.mines.formats.replays.detect import unread_version
from gridwise.mines.formats.replays.playback import Event, Recording

MAX_REPLAY_SECONDS = 20
MAX_REPLAY_MEMORY = 2**30
"""Bytes for the parser's process, where the system can limit them."""

_FIRST_RECURSIVE_MODE = 11
_AVF_SHIFT_PRESS, _AVF_MIDDLE_PRESS = 11, 33


def parse_binary(data: bytes, format: str) -> Recording:
    if format == "mvf" and (version := unread_version(data)):
        raise GridError(
            f"this replay is from {version}, which gridwise cannot read: it reads those of "
            "Clone 0.97, and any that is converted to .rawvf"
        )
    if format == "avf":
        data = _with_middle_for_shift(data)
    folder = Path(str(require("ms_toollib", "replays").__file__)).parents[1]
    worker = Path(__file__).with_name("parser_process.py")
    command = [sys.executable, "-I", "-S", str(worker), str(folder), format, str(MAX_REPLAY_MEMORY)]
    try:
        with TemporaryDirectory() as scratch:
            done = subprocess.run(
                command,
                input=data,
                capture_output=True,
                cwd=scratch,
                timeout=MAX_REPLAY_SECONDS,
                check=True,
            )
        parsed = json.loads(done.stdout.rpartition(b"\n")[2])  # after whatever the parser prints
    except subprocess.TimeoutExpired:
        raise GridError(
            f"the .{format} replay could not be read in {MAX_REPLAY_SECONDS} s: it may be damaged"
        ) from None
    except (subprocess.CalledProcessError, ValueError):
        raise GridError(
            f"the .{format} replay is cut off or damaged, or in a version that cannot be read"
        ) from None
    events = [Event(*event) for event in parsed["events"]]
    is_recursive = format in ("evf", "rmv") and parsed["mode"] >= _FIRST_RECURSIVE_MODE
    board = parsed["mines"], parsed["count"], parsed["cell_size"]
    return Recording(*board, events, parsed["seconds"], is_recursive=is_recursive)


def _with_middle_for_shift(data: bytes) -> bytes:
    """Arbiter chords on a click with Shift, as on the middle button. The parser knows only that."""
    first = re.search(rb"(?s)\|B\d{1,5}T[\d.,]{1,12}\].*?(?=.[\x00\x01]\x01)", data[:150_000])
    changed = bytearray(data)
    for at in range(first.end() if first else len(data), len(data) - 7, 8):
        if data[at + 2] == data[at + 6] == 0:  # An event's seconds count from 1.
            break
        if data[at] == _AVF_SHIFT_PRESS:
            changed[at] = _AVF_MIDDLE_PRESS
    return bytes(changed)
