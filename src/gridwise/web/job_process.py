"""The process that runs jobs, one at a time.

Calls come on standard input and events go out on standard output, each a pickle after its size.
"""

import json
import os
import pickle
import sys
import tempfile
import traceback
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Literal, TypeAlias

from gridwise.core.notices import collect_notices
from gridwise.web.errors import RequestError, errors_about, sentences
from gridwise.web.tasks import progress
from gridwise.web.wording import is_about_file

Task: TypeAlias = Callable[..., object]
"""A function of `tasks`, which returns JSON data."""

Output: TypeAlias = tuple[Literal["progress", "result"], bytes]
"""What a job gives, as JSON: any amount of progress, and then a result."""

Event: TypeAlias = Output | Exception

SIZE_BYTES = 8


def pack(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(SIZE_BYTES) + data


def run_task(task: Task, arguments: Mapping[str, object]) -> object:
    """The task's answer. An object gains `notices`: its own, and all that the library gave."""
    is_about_file.set("document" in arguments)
    with errors_about(None), collect_notices() as notices:
        answer = task(**arguments)
    if isinstance(answer, dict):
        answer["notices"] = sentences([*answer.get("notices", ()), *notices])
    return answer


def main() -> None:
    tempfile.tempdir = sys.argv[1]  # the server removes it, even if this process is killed
    events = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not be taken for an event
    _lower_priority()

    def send(event: Event) -> None:
        try:
            events.write(pack(event))
            events.flush()
        except OSError:
            os._exit(0)  # the server is gone

    progress.listeners.append(lambda state: send(("progress", to_json(state))))
    while size := int.from_bytes(sys.stdin.buffer.read(SIZE_BYTES)):
        try:
            task, arguments = pickle.loads(sys.stdin.buffer.read(size))
            send(("result", to_json(run_task(task, arguments))))
        except RequestError as error:
            send(error)
        except Exception:
            send(RuntimeError(traceback.format_exc()))


def to_json(data: object) -> bytes:
    # ASCII, since a user's text may hold half a surrogate pair, which UTF-8 cannot.
    return json.dumps(data, separators=(",", ":")).encode()


def _lower_priority() -> None:
    """Moves come first when the processors are all busy."""
    import psutil

    with suppress(psutil.Error):
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5))


if __name__ == "__main__":
    main()
