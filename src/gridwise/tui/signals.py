"""How a full-screen app learns that it must end: by signals, or on Windows by console events."""

import asyncio
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

INTERRUPTED = 128 + signal.SIGINT

if sys.platform == "win32":
    import ctypes

    _KEY_EVENTS = (signal.CTRL_C_EVENT, signal.CTRL_BREAK_EVENT)

    @contextmanager
    def handling(stop: Callable[[int], object], save: Callable[[], object]) -> Iterator[None]:
        loop = asyncio.get_running_loop()

        async def save_on_loop() -> None:
            save()

        def handle(event: int) -> bool:
            """Windows calls this on a thread of its own."""
            if event in _KEY_EVENTS:
                loop.call_soon_threadsafe(stop, INTERRUPTED)
                return True
            # The window was closed, and the process ends as soon as this returns.
            asyncio.run_coroutine_threadsafe(save_on_loop(), loop).result()
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        set_handler = ctypes.WinDLL("kernel32").SetConsoleCtrlHandler
        set_handler(handler, True)
        try:
            yield
        finally:
            set_handler(handler, False)

else:

    @contextmanager
    def handling(stop: Callable[[int], object], save: Callable[[], object]) -> Iterator[None]:
        """Call `stop` with an exit status on a request to end, or `save` if the terminal closes."""

        def hang_up() -> None:
            """With the terminal gone, an orderly exit would wait forever to write to it."""
            save()
            signal.signal(signal.SIGHUP, signal.SIG_DFL)
            signal.raise_signal(signal.SIGHUP)

        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGHUP, hang_up)
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop, 128 + number)
        yield  # closing the loop removes its handlers
