import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import gridwise
from gridwise.cli import streams
from gridwise.cli.app import COMMANDS
from gridwise.core.notices import MAX_NOTICES, notify

GRIDWISE = [sys.executable, "-m", "gridwise"]
LEAVES = [
    [*package.split(".")[2:], name]
    for package, names in COMMANDS.items()
    for name in names
    if f"{package}.{name}" not in COMMANDS
]


def test_version(run):
    version, kernels = run("--version").out.splitlines()
    assert version == f"gridwise {gridwise.__version__}"
    assert re.fullmatch(r"Kernels built with (GCC|Clang|MSVC|Zig) \d.* for Python 3\.\S+", kernels)


@pytest.mark.parametrize("command", LEAVES, ids=" ".join)
def test_each_help_has_an_example(run, command):
    ran = run(*command, "--help")
    assert ran.status == 0
    assert f"gridwise {' '.join(command)}" in ran.out.partition("Example")[2]


def test_demo_solves_all_four_and_points_on(run):
    ran = run("demo", "--seed", 3)
    for part in ("9 mines", "opens 33 cells", "runs through 0,1 0,2", "kills 6", "mines play"):
        assert part in ran.out
    assert "gridwise explain" in ran.out.splitlines()[-1]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["mnes"], "Did you mean 'mines'"),
        (["bombs", "best"], "Missing argument"),
        (["bombs", "best", "0E/E0", "--radius", "x"], "--radius"),
        (["bombs", "best", "[bold]\x1b.txt"], "[bold]\\x1b.txt"),
        (["bombs", "best", "0E/E0", "-o", "x.doc"], ".png"),
        (["bombs", "best", "0E/E0", "-o", "no/x.png"], "No such folder"),
    ],
)
def test_a_mistake_gets_one_line(run, args, message):
    ran = run(*args)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert message in ran.err


def test_a_closed_pipe_ends_quietly():
    big = [*GRIDWISE, *shlex.split("mines new --rows 900 --cols 900 --mines 9 --seed 1")]
    with subprocess.Popen(big, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(1)
        process.stdout.close()
        assert b"rror" not in process.stderr.read()
    assert process.returncode == 0


def test_an_ascii_only_locale():
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ended = subprocess.run(
        [*GRIDWISE, "words", "find", "-", "żół"],
        input="żó\nał\n".encode(),
        env=os.environ | locale,
        capture_output=True,
    )
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_small_command_imports_nothing_heavy():
    code = "import sys, gridwise.cli as c; c.main(['bombs', 'best', '0E/E0']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "numpy" in loaded.split()
    assert not {"rich", "PIL", "textual", "dask", "highspy", "regex"} & set(loaded.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "status"),
    [
        ("--help", 0),
        ("mines new -h", 0),
        ("mines new", 0),
        ("words find ab/cd z", 1),
        ("bombs", 0),
        ("bombs best nothing", 2),
        ("--bad", 2),
    ],
)
@pytest.mark.parametrize("broken", ["closed pipes", "full standard error"])
def test_a_broken_stream_leaves_the_exit_status_alone(args, status, broken):
    if broken == "closed pipes":
        reader, writer = os.pipe()
        os.close(reader)
        out = writer
    elif Path("/dev/full").is_char_device():
        out, writer = subprocess.DEVNULL, os.open("/dev/full", os.O_WRONLY)
    else:
        pytest.skip("this system has no /dev/full")
    ran = subprocess.run(
        [sys.executable, "-m", "gridwise", *args.split()], stdout=out, stderr=writer
    )
    os.close(writer)
    assert ran.returncode == status


@pytest.mark.parametrize("count", [1, MAX_NOTICES, MAX_NOTICES + 5])
def test_notices_are_printed_once_each_and_up_to_a_limit(capsys, count):
    with streams.showing_notices():
        notify("0")
        assert capsys.readouterr().err == "gridwise: note: 0\n"
        for number in range(count):
            notify(str(number))
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == min(count, MAX_NOTICES) - 1
    assert (lines[-1:] == ["gridwise: note: and 6 more such notes"]) == (count > MAX_NOTICES)
