"""Plays a piped board in this process's console until the move is saved, then sends Ctrl-C."""

import ctypes
import msvcrt
import os
import signal
import struct
import subprocess
import sys
import time
from pathlib import Path

windows = ctypes.WinDLL("kernel32")


def press(keyboard, letter):
    key_down = struct.pack("=HxxiHHHHI", 1, 1, 1, ord(letter.upper()), 0, ord(letter), 0)
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(keyboard))
    windows.WriteConsoleInputW(handle, key_down, 1, ctypes.byref(ctypes.c_uint()))


def main(saves):
    # Ctrl-C goes to every process of the console, unless a parent has turned it off.
    windows.SetConsoleCtrlHandler(None, False)
    signal.signal(signal.SIGINT, lambda *_: None)
    screen, keyboard = os.open("CONOUT$", os.O_RDWR), os.open("CONIN$", os.O_RDWR)
    command = [sys.executable, "-m", "gridwise", "mines", "play", "-"]
    game = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=screen)
    try:
        game.stdin.write(b"5x3:2,2,u5000")
        game.stdin.close()
        for letter in "wwaf":
            press(keyboard, letter)
        deadline = time.monotonic() + 60
        while not any(saves.glob("games/*.json")):
            assert game.poll() is None
            assert time.monotonic() < deadline
            time.sleep(0.1)
        windows.GenerateConsoleCtrlEvent(signal.CTRL_C_EVENT, 0)
        return game.wait(60)
    finally:
        game.kill()


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
