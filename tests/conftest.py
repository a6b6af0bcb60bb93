import errno
import io
import json
import os
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

# Before NumPy loads. Each core has a worker already, and threads that wait for a busy core spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from gridwise.cli import main
from gridwise.mines.play.store import Store

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]

# Many tests start the command, which would otherwise compile its modules anew each time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def shared():
    """The folder of outside cases, which lies beside a checkout and is never part of it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "cases" / "hard-words.jsonl").is_file():  # any folder may have that name
        pytest.skip("the outside cases in ../shared are not here")
    return folder


@pytest.fixture(autouse=True)
def _own_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "gridwise")


@pytest.fixture
def full_disk(monkeypatch):
    """A set to fill with the names of the folders in which a Store cannot write."""
    from gridwise.core.atomic import replacing

    folders = set()

    def replacing_unless_full(path):
        if folders & set(path.parts):
            raise OSError(errno.ENOSPC, "No space left on device")
        return replacing(path)

    monkeypatch.setattr("gridwise.mines.play.folder.replacing", replacing_unless_full)
    return folders


@pytest.fixture(scope="module")
def browser():
    # The shell is the same engine without a user interface, and takes a quarter less time.
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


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


@pytest.fixture
def open_file(browser):
    """Opens a web page, and fails if it complains or asks for anything but itself."""
    trouble, pages = [], []

    def open_file(file, **device):
        pages.append(page := browser.new_page(**device))
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda it: it.url.startswith(("file:", "data:")) or trouble.append(it))
        page.goto(file.as_uri())
        return page

    yield open_file
    for page in pages:
        page.context.close()
    assert not trouble
