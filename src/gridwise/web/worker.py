"""A worker process. Calls come on standard input and events go out, as pickles after their size."""

import json
import os
import pickle
import sys
import tempfile
import traceback
import warnings
from contextlib import suppress
from typing import Any

from gridwise.core.notices import FormatWarning
from gridwise.web.problems import Problem, blaming
from gridwise.web.tasks import progress


def main() -> None:
    tempfile.tempdir = sys.argv[1]  # the server removes it, even if this process is killed
    events = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not be taken for an event
    # They quote a player's upload, which does not belong in the server's terminal.
    warnings.simplefilter("ignore", FormatWarning)
    _give_way()

    def send(kind: str, value: Any) -> None:
        if kind != "error":
            value = json.dumps(value, separators=(",", ":")).encode()
        data = pickle.dumps((kind, value))
        try:
            events.write(len(data).to_bytes(8) + data)
            events.flush()
        except OSError:
            os._exit(0)  # the server is gone

    progress.listeners.append(lambda state: send("progress", state))
    while size := int.from_bytes(sys.stdin.buffer.read(8)):
        try:
            task, arguments = pickle.loads(sys.stdin.buffer.read(size))
            with blaming(None):
                send("result", task(**arguments))
        except Problem as problem:
            send("error", problem)
        except Exception:
            send("error", RuntimeError(traceback.format_exc()))


def _give_way() -> None:
    """Moves come first when the processors are all busy."""
    import psutil

    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))


if __name__ == "__main__":
    main()
