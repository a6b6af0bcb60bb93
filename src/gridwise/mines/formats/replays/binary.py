"""The four binary formats, parsed by ms-toollib.

On a damaged file that extension can panic, print to stderr, write a crash.log or abort. So it runs
in a process and a folder of its own, with a limit on time and memory.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gridwise.core.errors import GridError
from gridwise.core.extras import require
from gridwise.core.limits import MAX_REPLAY_MEMORY, MAX_REPLAY_SECONDS
from gridwise.mines.formats.replays.playback import Event, Recording


def parse_binary(data: bytes, format: str) -> Recording:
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
    return Recording(
        parsed["mines"], parsed["count"], parsed["cell_size"], events, parsed["seconds"]
    )
