"""What every language provides to the checker."""

import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from gridwise.check.languages import wire
from gridwise.check.languages.outline import Function, Outline
from gridwise.core.errors import GridError
from gridwise.problems import Problem
from gridwise.problems.signature import Signature

EXECUTABLE = "solution.exe"
"""Windows needs the suffix, and other systems don't mind it."""


class Recipe(NamedTuple):
    """How to make a program and run it, in a folder that holds `files`."""

    files: Mapping[str, str]
    compile: Sequence[str]
    """Empty if there is nothing to compile."""
    run: Sequence[str] = (EXECUTABLE,)
    """It gets one more argument: `kept` if the solution's prints are wanted."""
    variables: Mapping[str, str] = {}


class Language(ABC):
    """The learner's text is saved as `solution` with the first suffix, each line in its place."""

    name: ClassVar[str]
    title: ClassVar[str]
    suffixes: ClassVar[Sequence[str]]
    tool: ClassVar[str]
    """The command that it needs."""
    install: ClassVar[str]
    """How to get that."""
    definition: ClassVar[re.Pattern[str]]
    """See `Outline`."""
    compile_error: ClassVar[str] = r"error(?:\[\w+\])?: (.+)"
    """Its group is the message."""
    crash: ClassVar[str]
    """The start of a crash's report on standard error. Its last group is the message."""

    @property
    def file(self) -> str:
        return f"solution{self.suffixes[0]}"

    def find_tool(self) -> list[str] | None:
        path = shutil.which(self.tool)
        return [path] if path else None

    def needed_tool(self) -> list[str]:
        if command := self.find_tool():
            return command
        raise GridError(f"{self.title} needs {self.tool}, which is not on the PATH: {self.install}")

    @abstractmethod
    def declaration(self, signature: Signature) -> str:
        """The function's first line, as the practice sites have it."""

    def template(self, signature: Signature) -> str:
        return f"{self.declaration(signature)} {{\n\n}}\n"

    @abstractmethod
    def recipe(self, source: Outline, function: Function, problem: Problem) -> Recipe:
        """A program that calls `function` on each request, at full speed."""

    def sanitized(self, recipe: Recipe) -> Recipe | None:
        """The same with checks of memory, if the language has none of its own."""
        return None


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.capitalize, rest))


def filled(harness: str, **parts: object) -> str:
    """With each $name replaced. Braces are everywhere in a harness, so `format` would not do."""
    values = {"mark": wire.MARK, **parts}
    return re.sub(r"\$([a-z_]+)", lambda match: str(values[match[1]]), harness)
