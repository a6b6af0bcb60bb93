"""Starts compilers and solutions under bubblewrap."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from gridwise.check.launch import Launcher
from gridwise.check.limits import MAX_CONFINED_BYTES, MAX_CONFINED_FILES, MAX_CONFINED_PROCESSES
from gridwise.check.marking import syscalls, view

HOME = "home"
"""A compiler's, in the submission's folder. Go and zig keep their built libraries there."""
_NOBODY = 65534
_PATH = "/usr/local/bin:/usr/bin:/bin"
_SCRATCH = "/tmp"


class Apart(Launcher):
    """For trusted code. It only keeps one submission's builds in a folder of their own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def builds(self) -> Path:
        return self.folder / "builds"


class Sandbox(Apart):
    """A program reads its toolchain and `folder`, and writes to a small scratch folder."""

    def __init__(self, folder: Path, hidden: Sequence[Path], *, writes: bool = False) -> None:
        super().__init__(folder)
        self._hidden, self._writes = hidden, writes

    def compiling(self) -> Launcher:
        """A compiler runs none of the submission's code, so a limit on each file bounds it."""
        return Sandbox(self.folder, self._hidden, writes=True)

    def start(
        self, command: Sequence[str], folder: Path | None, variables: Mapping[str, str]
    ) -> subprocess.Popen[bytes]:
        program = Path(command[0])
        is_built = program.is_relative_to(self.folder)
        program = program if is_built else view.runnable(program)
        mounts = view.mounts(None if is_built else program, [self.folder], self._hidden)
        if folder:
            folder.chmod(0o755)
        written = [folder, self.folder / HOME] if folder and self._writes else []
        for each in written:
            _hand_over(each)
            mounts += ["--bind", str(each), str(each)]
        env = {
            "PATH": f"{program.parent}:{_PATH}",
            "PYTHONPATH": os.pathsep.join(map(str, view.site_folders())),
            "HOME": str(self.folder / HOME) if written else _SCRATCH,
            "LANG": "C.UTF-8",
            **variables,
        }
        with tempfile.TemporaryFile(buffering=0) as rules:
            rules.write(syscalls.filter_program())
            rules.seek(0)
            confined = [
                *(_as_nobody(mounts) if os.geteuid() == 0 else ()),
                *(_tool("bwrap"), "--unshare-all", "--unshare-user", "--disable-userns"),
                *("--die-with-parent", "--new-session", "--seccomp", str(rules.fileno())),
                *("--size", str(MAX_CONFINED_BYTES), "--tmpfs", _SCRATCH, *mounts),
                *("--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--remount-ro", "/"),
                *("--chdir", str(folder or _SCRATCH), "--"),
                *(_tool("prlimit"), "--core=0", f"--nproc={MAX_CONFINED_PROCESSES}"),
                *(f"--fsize={MAX_CONFINED_BYTES}", f"--nofile={MAX_CONFINED_FILES}", "--"),
                *(str(program), *command[1:]),
            ]
            pipe = subprocess.PIPE
            return subprocess.Popen(
                confined, stdin=pipe, stdout=pipe, stderr=pipe, env=env, pass_fds=[rules.fileno()]
            )


def _hand_over(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for path in (folder, *folder.rglob("*")) if os.geteuid() == 0 else ():
        os.lchown(path, _NOBODY, _NOBODY)


def _as_nobody(mounts: Sequence[str]) -> list[str]:
    """No limit on processes binds root, so it hands over to a user who has no rights.

    That user may be unable to reach a toolchain in root's home, so root mounts it first.
    """
    return [
        *(_tool("bwrap"), "--unshare-pid", "--die-with-parent", "--dir", _SCRATCH, *mounts),
        # The kernel lets the inner sandbox mount /proc only if one is in view with nothing covered.
        *("--dev", "/dev", "--proc", "/proc", "--bind", "/proc", "/whole-proc", "--"),
        *(_tool("setpriv"), f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"),
        *("--inh-caps=-all", "--"),
    ]


def _tool(name: str) -> str:
    return shutil.which(name, path=_PATH) or name


def why_unavailable(hidden: Sequence[Path]) -> str | None:
    """None if Python starts in a sandbox here."""
    if sys.platform != "linux" or not syscalls.is_known_machine():
        return "that needs Linux on x86-64 or ARM64"
    if not shutil.which("bwrap"):
        return "bubblewrap is not installed (sudo apt install bubblewrap)"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        with Sandbox(Path(folder), hidden).start([sys.executable, "-c", ""], None, {}) as trial:
            errors = trial.communicate()[1].decode(errors="replace").strip().splitlines()
    if trial.returncode:
        return f"that needs bubblewrap 0.8 and user namespaces ({' '.join(errors[-1:])})"
    return None
