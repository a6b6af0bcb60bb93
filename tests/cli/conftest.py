import io
import json
import sys
from typing import NamedTuple

import pytest

from gridwise.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder, with pipes for its streams."""
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        status = main([str(arg) for arg in args])
        return Ran(status, *capsys.readouterr())

    return run
