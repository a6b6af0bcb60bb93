"""The gridwise command: its entry point, and how each failure ends."""

import gc
import os
import sys
import threading
from collections.abc import Sequence

NOT_FOUND = 1
BAD_INPUT = 2
GAVE_UP = 3
INTERRUPTED = 130


def script() -> None:
    """The program: run the command, then end the process."""
    # Collecting among the objects of imports, which all stay, took a fifth of a short command.
    gc.set_threshold(100_000)
    status = main()
    gc.freeze()
    if any(thread.name == "HiGHS" for thread in threading.enumerate()):
        # Told to stop, the solver can take seconds to notice, and its work is not wanted.
        os._exit(status)
    sys.exit(status)


def main(args: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    # NumPy's BLAS starts a thread a core on import, and nothing here multiplies matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return _run(sys.argv[1:] if args is None else list(args))
    except KeyboardInterrupt:
        return INTERRUPTED


def _run(args: list[str]) -> int:
    import typer

    from gridwise.cli import streams
    from gridwise.cli.app import app
    from gridwise.core.errors import GaveUp, GridError, Message
    from gridwise.core.overwrites import protecting_inputs

    streams.prepare()
    try:
        with protecting_inputs(), streams.showing_notices():
            status = app()(args, prog_name="gridwise", standalone_mode=False)
    except GaveUp as error:
        streams.note(f"gridwise: gave up: {error}")
        return GAVE_UP
    except typer.Abort:
        return INTERRUPTED
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "gridwise"
        cause = f"{error.format_message().rstrip('.')} (see '{command} --help')"
    except GridError as error:
        cause = error.message
    except OSError as error:
        place = "" if error.filename is None else f"{error.filename}: "
        cause = f"{place}{error.strerror or error}"
    except MemoryError:
        cause = "there is not enough memory for a grid of this size"
    else:
        return status if isinstance(status, int) else 0
    streams.note(Message("gridwise: error: ", cause))
    return BAD_INPUT
