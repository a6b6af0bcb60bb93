"""The real command in a pseudo-terminal, or a Windows console."""

import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest


def wait_for(terminal, text):
    seen, deadline = b"", time.monotonic() + 60
    while text not in seen:
        assert time.monotonic() < deadline, seen
        if select.select([terminal], [], [], 1)[0]:
            seen += os.read(terminal, 65536)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has consoles instead")
def test_a_piped_board_is_played_and_outlives_its_terminal(store):
    terminal, end = os.openpty()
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


@pytest.mark.skipif(os.name != "nt", reason="only Windows has consoles")
def test_a_piped_board_is_played_in_a_console_and_saved_on_ctrl_c(store):
    ended = subprocess.run(
        [sys.executable, Path(__file__).with_name("windows_console.py"), store.folder],
        creationflags=subprocess.CREATE_NO_WINDOW,
        capture_output=True,
        check=False,
    )
    assert ended.returncode == 130, ended.stderr
    assert store.resume().game.moves[-1] == ("flag", (0, 1))


def test_the_null_device_is_no_terminal():
    command = [sys.executable, "-m", "gridwise", "mines", "play"]
    ended = subprocess.run(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, timeout=120, check=False
    )
    assert (ended.returncode, b"terminal" in ended.stderr) == (2, True)
