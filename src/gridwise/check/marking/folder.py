"""Finds a class's submissions, and marks them on all cores."""

import hashlib
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from gridwise.check import languages
from gridwise.check.child import python_command
from gridwise.check.languages.language import Language
from gridwise.check.limits import MAX_MARKING_MEMORY, MAX_MARKING_SECONDS
from gridwise.check.marking import sandbox
from gridwise.check.marking.marker import Job, unfinished
from gridwise.check.marking.marks import Mark, Marks
from gridwise.check.templates import template
from gridwise.core.checks import check_int
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.limits import MAX_SOLUTION_BYTES
from gridwise.core.machine import cores
from gridwise.core.types import Progress
from gridwise.problems import all_problems, find_problem

_NOT_WORK = "__pycache__", "__MACOSX", "node_modules"
_POLL_SECONDS = 0.1


class _Submission(NamedTuple):
    name: str
    path: Path
    is_allowed: bool = True
    """A link inside a folder is not, since it may lead to another's work or a private file."""


def check_folder(
    path: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    trusted: bool = False,
    problem: str | int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
) -> Marks:
    """Mark every solution in a folder and its subfolders, or in a list of folders and files.

    Each is compiled and run under bubblewrap. Where that cannot be done, this raises `GridError`,
    unless `trusted` lets them run with all your rights. Without a `seed`, each gets random cases
    that follow from its text, so that it cannot hold their answers.
    """
    name = None if problem is None else find_problem(problem).name
    seed = None if seed is None else check_int(seed, "seed")
    paths = _paths(path)
    found = [each for given in paths for each in _files(given, is_only=len(paths) == 1)]
    found = list({each.path.absolute(): each for each in found}.values())
    submissions = [each for each in found if _language(each.path)]
    if not submissions:
        suffixes = ", ".join([".py", *languages.SUFFIXES])
        raise GridError(f"there is no file to mark: expected names that end in {suffixes}")
    _check_toolchains(submissions)
    hidden = None if trusted else _to_hide(paths, submissions)
    if hidden is not None and (cause := sandbox.why_unavailable(hidden)):
        refusal = f"other people's code cannot be confined here: {cause}. To run it anyway, give "
        raise GridError(Message(refusal, Option("trusted", True)))
    with tempfile.TemporaryDirectory(prefix="gridwise-", ignore_cleanup_errors=True) as private:
        marking = _Marking(Path(private).resolve(), name, seed, hidden)
        marks = marking.run(submissions, progress)
    skipped = (each.name for each in found if not _language(each.path))
    return Marks(tuple(marks), tuple(skipped))


def _paths(given: object) -> list[Path]:
    is_one = isinstance(given, str | bytes)
    paths = []
    for each in given if isinstance(given, Iterable) and not is_one else [given]:
        if not isinstance(each, str | os.PathLike):
            raise GridError(f"expected the path of a folder or a file, not {quote(each)}")
        Path(each).stat()  # a name with a typo must not pass for an empty folder
        paths.append(Path(each))
    return paths


def _files(given: Path, *, is_only: bool) -> Iterator[_Submission]:
    if not given.is_dir():
        yield _Submission(given.as_posix(), given, given.is_file() and not given.is_symlink())
        return
    for folder, inner, names in os.walk(given):
        inner[:] = sorted(name for name in inner if _may_hold_work(Path(folder, name)))
        for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            shown = path.relative_to(given) if is_only else path
            yield _Submission(shown.as_posix(), path, path.is_file() and not path.is_symlink())


def _may_hold_work(folder: Path) -> bool:
    is_tooling = folder.name in _NOT_WORK or (folder / "pyvenv.cfg").exists()
    return not is_tooling and not folder.name.startswith(".")


def _language(path: Path) -> str | None:
    other = languages.language_of(path.suffix)
    return "python" if path.suffix.lower() == ".py" else other.name if other else None


def _check_toolchains(submissions: Sequence[_Submission]) -> None:
    """A compiler that is missing here must not cost a pupil the marks."""
    for suffix in sorted({each.path.suffix for each in submissions}):
        if language := languages.language_of(suffix):
            language.needed_tool()


def _to_hide(paths: Sequence[Path], submissions: Sequence[_Submission]) -> list[Path]:
    """Each file too, in case its folder is one that a toolchain needs."""
    folders = {path.resolve() if path.is_dir() else path.resolve().parent for path in paths}
    files = (each.path.resolve() for each in submissions if each.is_allowed)
    return [*folders, *files]


class _Marking:
    """Each submission is copied to a folder of its own, and gets a process that marks it."""

    def __init__(
        self, private: Path, problem: str | None, seed: int | None, hidden: Sequence[Path] | None
    ) -> None:
        self._private, self._problem, self._seed = private, problem, seed
        self._hidden = None if hidden is None else [*map(str, hidden), str(private)]
        self._stop = threading.Event()
        self._homes: dict[str, Path] = {}

    def run(self, submissions: Sequence[_Submission], progress: Progress | None) -> list[Mark]:
        pool = ThreadPoolExecutor(cores())
        try:
            counts = Counter(languages.language_of(each.path.suffix) for each in submissions)
            shared = [each for each, count in counts.items() if each and count > 1]
            list(pool.map(self._build_library, shared if self._hidden else ()))
            tasks = [pool.submit(self._mark, each) for each in submissions]
            for done, _ in enumerate(as_completed(tasks), 1):
                if progress:
                    progress(done, len(tasks))
        finally:
            self._stop.set()
            pool.shutdown(cancel_futures=True)
        return [task.result() for task in tasks]

    def _build_library(self, language: Language) -> None:
        """Go and zig first build their own. So that is done once, with our code, and copied."""
        if Path(language.needed_tool()[0]).stem in ("go", "zig"):
            problem = self._problem or next(iter(all_problems()))
            folder = Path(tempfile.mkdtemp(dir=self._private))
            job = self._job("", folder / language.file)
            with suppress(GridError):  # the problem is for Python only
                Path(job["copy"]).write_text(template(problem, language=language.name), "utf-8")
                _run_marker(job, self._stop)
                self._homes[language.name] = folder / sandbox.HOME

    def _mark(self, submission: _Submission) -> Mark:
        with tempfile.TemporaryDirectory(dir=self._private, ignore_cleanup_errors=True) as folder:
            copy = Path(folder, f"solution{submission.path.suffix.lower()}")
            job = self._job(submission.name, copy)
            if not submission.is_allowed:
                return unfinished(job, "It is a link, or no ordinary file, so it was not opened.")
            try:
                with submission.path.open("rb") as stream:
                    data = stream.read(MAX_SOLUTION_BYTES + 1)
            except OSError as error:
                return unfinished(job, f"It cannot be read: {error.strerror}.")
            if self._seed is None:
                job["seed"] = int.from_bytes(hashlib.sha256(data).digest()[:6])
            copy.write_bytes(data)
            if (home := self._homes.get(job["language"])) and home.is_dir():
                shutil.copytree(home, Path(folder, sandbox.HOME), symlinks=True)
            return _run_marker(job, self._stop)

    def _job(self, name: str, copy: Path) -> Job:
        copy.parent.chmod(0o755)  # for the user that root's sandbox runs as
        return Job(
            file=name,
            copy=str(copy),
            language=_language(copy) or "",
            problem=self._problem,
            seed=self._seed or 0,
            hidden=self._hidden,
        )


def _run_marker(job: Job, stop: threading.Event) -> Mark:
    command = python_command("gridwise.check.marking.marker")
    env = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    request: bytes | None = f"{json.dumps(job)}\n".encode()
    deadline = time.monotonic() + MAX_MARKING_SECONDS
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=env) as marker:
        while True:
            try:
                reply, errors = marker.communicate(request, _POLL_SECONDS)
                break
            except subprocess.TimeoutExpired:
                request = None
            family = _family(marker.pid)
            if cause := _passed_limit(family, deadline) or (stop.is_set() and "It was stopped."):
                for member in family:
                    with suppress(psutil.Error):
                        member.kill()
                return unfinished(job, cause)
    if marker.returncode:
        last = "".join(errors.decode(errors="replace").splitlines()[-1:])[:200]
        return unfinished(job, f"The check ended early, with status {marker.returncode}. {last}")
    return Mark(**json.loads(reply))


def _family(pid: int) -> list[psutil.Process]:
    with suppress(psutil.Error):
        marker = psutil.Process(pid)
        return [marker, *marker.children(recursive=True)]
    return []


def _passed_limit(family: Sequence[psutil.Process], deadline: float) -> str | None:
    held = 0
    for member in family:
        with suppress(psutil.Error):
            held += member.memory_info().rss
    if held > MAX_MARKING_MEMORY:
        return f"It took more than {MAX_MARKING_MEMORY >> 20:,} MiB of memory."
    if time.monotonic() > deadline:
        return f"Its check had not ended after {MAX_MARKING_SECONDS} s."
    return None
