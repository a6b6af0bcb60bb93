"""What a problem teaches, as its text.toml and its folder of solutions have it."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Example:
    input: str
    """As `--input` takes it. The answer is computed."""
    explanation: str


@dataclass(frozen=True)
class Approach:
    name: str
    title: str
    idea: str
    time: str
    space: str
    question: str
    """What an interviewer would ask next."""
    answer: str
    code: str
    label: str = ""
    """What a sentence calls it, if not by its name."""
    verdict: str = "passed"
    """What `gridwise check` says of the code."""
    topics: Sequence[str] = ()
    """Names under which `gridwise explain` shows it alone."""


@dataclass(frozen=True)
class Topic:
    """A lesson: one approach, or two side by side, and the example that they run on."""

    name: str
    about: str
    methods: Sequence[str]
    input: str
    seed: int | None = None
    classic: bool = False
    """One of the four that a pipe gets when no topic is named."""
    why: str = ""
    """Why the counts of a pair come out as they do."""
    upset: str = ""
    """Why the first of a pair can win, if it is the slower method."""


@dataclass(frozen=True)
class Link:
    text: str
    problem: str | None = None
    """One of ours."""
    url: str | None = None


@dataclass(frozen=True)
class Text:
    title: str
    order: int
    """Its place in the order of teaching."""
    teaches: str
    statement: str
    limits: str
    examples: Sequence[Example]
    edge_cases: Sequence[str]
    hints: Sequence[str]
    approaches: Sequence[Approach]
    topics: Sequence[Topic]
    follow_ups: Sequence[Link]
    related: Sequence[Link]
    number: int | None = None
    """On the practice sites."""


def read_text(folder: Path) -> Text:
    data = _unwrapped(tomllib.loads((folder / "text.toml").read_text("utf-8")))
    for approach in data["approaches"]:
        approach["code"] = read_solution(folder, approach["name"])
    lists = {"examples": Example, "approaches": Approach, "topics": Topic}
    for key, make in (lists | {"follow_ups": Link, "related": Link}).items():
        data[key] = [make(**fields) for fields in data.get(key, [])]
    return Text(**data)


def read_solution(folder: Path, name: str) -> str:
    return (folder / "solutions" / f"{name.replace('-', '_')}.py").read_text("utf-8")


def _unwrapped(value: Any) -> Any:
    """With each paragraph of each string on one line."""
    if isinstance(value, dict):
        return {key: _unwrapped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_unwrapped(item) for item in value]
    if isinstance(value, str):
        return "\n\n".join(" ".join(part.split()) for part in value.strip().split("\n\n"))
    return value
