"""A real server on loopback, for tests, benchmarks and screenshots."""

import os
import signal
import subprocess
import sys

import httpx


class Server:
    def __init__(self, folder, *options, browser=False):
        self.folder = folder
        self.command = ["web"] if browser else ["web", "--no-browser"]
        self.start(*options or ("--port", "0"))

    def start(self, *options):
        # Windows can send Ctrl-Break, but not Ctrl-C, to one process alone.
        flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "gridwise", *self.command, *options],
            # From bytecode, as it starts once installed.
            env=os.environ | {"XDG_DATA_HOME": str(self.folder), "PYTHONDONTWRITEBYTECODE": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            creationflags=flags,
        )
        line = self.process.stdout.readline()
        assert "http://" in line, self.process.communicate()[1]
        self.link = line.split()[-1]
        self.url = self.link.rpartition("/")[0]
        self.port = self.url.rpartition(":")[2]
        self.token = self.link.rpartition("=")[2]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def client(self, *, owner=True):
        headers = self.headers if owner else {}
        return httpx.Client(
            base_url=f"{self.url}/api", headers=headers, timeout=120, trust_env=False
        )

    def stop(self):
        """As Ctrl-C does. Returns what it wrote to standard error."""
        if self.process.poll() is None:
            try:
                self.process.send_signal(getattr(signal, "CTRL_BREAK_EVENT", signal.SIGINT))
            except OSError:  # on Windows it travels through a console, and there may be none
                self.process.kill()
        try:
            return self.process.communicate(timeout=30)[1]
        finally:
            self.process.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
