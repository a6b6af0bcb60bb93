"""Compiles a recipe, and keeps the result for the next check of the same text."""

import hashlib
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from gridwise.check.languages.language import Recipe
from gridwise.check.launch import Launcher
from gridwise.check.process import NoReply, Process

_KEPT_BUILDS = 100
_COMPILE_SECONDS = 300
"""Of CPU time. The first time that zig compiles C++, it builds the whole standard library."""


class CompileError(Exception):
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines


def build(recipe: Recipe, launcher: Launcher) -> Path:
    """The folder in which the program is ready to run."""
    tool = Path((recipe.compile or recipe.run)[0])
    key = repr((recipe, tool.stat().st_mtime)).encode(errors="replace")
    folder = launcher.builds / hashlib.sha256(key).hexdigest()[:24]
    if folder.is_dir():
        folder.touch()
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    _prune(folder.parent)
    draft = Path(tempfile.mkdtemp(dir=folder.parent))
    try:
        for name, text in recipe.files.items():
            (draft / name).parent.mkdir(exist_ok=True)
            (draft / name).write_text(text, "utf-8", "replace")
        if recipe.compile:
            _compile(recipe, draft, launcher.compiling())
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # or else another check has just built the same
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return folder


def _compile(recipe: Recipe, folder: Path, launcher: Launcher) -> None:
    variables = {"LC_ALL": "C", **recipe.variables}  # messages in English, to find the error
    process = Process(recipe.compile, launcher=launcher, folder=folder, variables=variables)
    try:
        while True:
            process.receive(_COMPILE_SECONDS)
    except NoReply as end:
        if end.reason != "exit":
            cost = "memory" if end.reason == "memory" else "time"
            raise CompileError([f"The compiler took too much {cost}."]) from None
        if process.exit_status() != 0:
            raise CompileError([*(process.errors or process.output)]) from None
    finally:
        process.stop()


def _prune(builds: Path) -> None:
    with suppress(FileNotFoundError):  # another check is pruning too
        by_age = sorted(builds.iterdir(), key=lambda each: each.stat().st_mtime)
        for old in by_age[:-_KEPT_BUILDS]:
            shutil.rmtree(old, ignore_errors=True)
