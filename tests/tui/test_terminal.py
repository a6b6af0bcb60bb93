"""The real command in a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

pty = pytest.importorskip("pty")


def wait_for(terminal, text):
    seen, deadline = b"", time.monotonic() + 60
    while text not in seen:
        assert time.monotonic() < deadline, seen
        if select.select([terminal], [], [], 1)[0]:
            seen += os.read(terminal, 65536)


def test_a_piped_board_is_played_and_outlives_its_terminal(store):
    terminal, end = pty.openpty()
    game = subprocess.Popen(
        [sys.executable, "-m", "gridwise", "mines", "play", "-"],
        stdin=subprocess.PIPE,
        stdout=end,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8"},
    )
    try:
        game.stdin.write(b"5x3:2,2,u5000")
        game.stdin.close()
        wait_for(terminal, b"The start is open")
        os.write(terminal, b"wwaf")
        wait_for(terminal, "⚑".encode())
        game.send_signal(signal.SIGHUP)
        assert game.wait(30) == -signal.SIGHUP
    finally:
        game.kill()
        os.close(terminal)
        os.close(end)
    assert store.resume().game.moves[-1] == ("flag", (0, 1))
