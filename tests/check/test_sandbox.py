"""What a confined program can and cannot do. Each is also tried where it should succeed."""

import shutil
import socket
import sys
import time
from pathlib import Path

import psutil
import pytest

from gridwise.check.launch import TRUSTING
from gridwise.check.limits import MAX_CONFINED_BYTES, MAX_CONFINED_PROCESSES
from gridwise.check.marking import sandbox, view

needs_bubblewrap = pytest.mark.skipif(
    bool(cause := sandbox.why_unavailable([])), reason=f"no sandbox: {cause}"
)
pytestmark = needs_bubblewrap


@pytest.fixture
def own(tmp_path):
    (folder := tmp_path / "own").mkdir()
    folder.chmod(0o755)
    return folder


def run(launcher, command, folder=None):
    with launcher.start(list(map(str, command)), folder, {}) as process:
        return b"".join(process.communicate(timeout=60)).decode()


def python(launcher, code, folder=None):
    return run(launcher, [sys.executable, "-c", code], folder)


def test_it_reads_no_file_of_the_home_folder_but_a_toolchain_there(own, tmp_path, monkeypatch):
    home = tmp_path / "home"
    monkeypatch.setenv("HOME", str(home))
    files = {"lib/runtime": "shown", "diary": "secret", "bin/script": "secret"}
    files |= {"lib/class/bob.py": "secret", "bin/tool": '#!/bin/sh\ncd ${0%/*}/..\ncat "$@"'}
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text(text)
    (home / "bin/tool").chmod(0o755)
    command = [home / "bin/tool", *list(files)[:-1]]
    assert run(TRUSTING, command).count("secret") == 3
    for hidden in "lib/class", "lib/class/bob.py":
        seen = run(sandbox.Sandbox(own, [home / hidden]), command)
        assert ("shown" in seen, "secret" in seen) == (True, False)


def test_a_version_managers_stand_in_leads_to_the_real_tool(own, tmp_path):
    real, stand_in = tmp_path / "rust/bin/rustc", tmp_path / "cargo/bin/rustc"
    for path, line in (real, "echo real"), (stand_in, f"echo {real.parents[1]}"):
        path.parent.mkdir(parents=True)
        path.write_text(f"#!/bin/sh\n{line}\n")
        path.chmod(0o755)
    assert run(sandbox.Sandbox(own, []), [stand_in]) == "real\n"


def test_it_has_numpy_but_neither_our_answers_nor_the_environment(own, monkeypatch):
    monkeypatch.setenv("TEST_TOKEN", "secret")
    ours = Path(view.__file__).parents[2] / "problems" / "bomb" / "solutions"
    code = f"""import os, importlib.util
print(bool(importlib.util.find_spec("numpy")), os.path.exists({str(ours)!r}))
print(os.environ.get("TEST_TOKEN"))
"""
    assert python(TRUSTING, code).split() == ["True", "True", "secret"]
    assert python(sandbox.Sandbox(own, []), code).split() == ["True", "False", "None"]
    everyones = [shutil.which("sh"), "-c", "cat /proc/*/environ"]
    assert "secret" not in run(sandbox.Sandbox(own, []), everyones)


def test_it_does_not_reach_a_server_on_this_machine(own):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()}); print('reached')"
        assert python(TRUSTING, code) == "reached\n"
        assert "Error" in python(sandbox.Sandbox(own, []), code)


def test_it_writes_only_a_little_scratch_and_a_compiler_only_its_folder(own, tmp_path):
    (build := own / "build").mkdir()
    places = [tmp_path / "outside", own / "own", build / "built", "/root-file", "/dev/shm/file"]
    touch = [shutil.which("touch"), *places]
    assert run(sandbox.Sandbox(own, []), touch, build).count("Read-only") >= 4
    assert not any(place.exists() for place in places[:3])
    run(sandbox.Sandbox(own, []).compiling(), touch, build)
    assert [place.exists() for place in places[:3]] == [False, False, True]
    fill = f"for name in 'ab': open(name, 'wb').write(bytes({MAX_CONFINED_BYTES * 2 // 3}))"
    assert "No space left" in python(sandbox.Sandbox(own, []), fill)
    # Not every build of Python has os.memfd_create.
    in_memory = "import ctypes; print(ctypes.CDLL(None).memfd_create(b'a', 0))"
    assert python(sandbox.Sandbox(own, []), in_memory).strip() == "-1"


def test_processes_are_limited_for_root_too(own):
    """Threads count as processes, and it stops by itself just past the limit."""
    code = f"""import threading
threading.stack_size(2**16)
try:
    for count in range({MAX_CONFINED_PROCESSES + 20}):
        threading.Thread(target=threading.Event().wait, daemon=True).start()
except RuntimeError:
    pass
print(count)
"""
    count = int(python(sandbox.Sandbox(own, []), code))
    assert MAX_CONFINED_PROCESSES - 10 < count < MAX_CONFINED_PROCESSES


def test_nothing_outlives_the_sandbox(own):
    command = [shutil.which("sh"), "-c", "setsid sleep 30 & echo ready; sleep 30"]
    with sandbox.Sandbox(own, []).start(command, None, {}) as process:
        process.stdout.readline()
        family = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        assert process.stdout.read() == b""
    deadline = time.monotonic() + 20
    while any(is_alive(member) for member in family):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_alive(member):
    try:
        return member.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
