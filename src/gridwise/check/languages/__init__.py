"""Solutions in languages other than Python. Each language's module writes a harness for them."""

from gridwise.check import finding
from gridwise.check.child import Program
from gridwise.check.languages import wire
from gridwise.check.languages.c import C
from gridwise.check.languages.cpp import Cpp
from gridwise.check.languages.go import Go
from gridwise.check.languages.java import Java
from gridwise.check.languages.javascript import JavaScript
from gridwise.check.languages.language import Language
from gridwise.check.languages.outline import Outline
from gridwise.check.languages.program import Harnessed
from gridwise.check.languages.rust import Rust
from gridwise.check.launch import Launcher
from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_SOLUTION_BYTES
from gridwise.formats.source import Document
from gridwise.formats.text import read_text
from gridwise.problems import Problem

LANGUAGES: dict[str, Language] = {
    each.name: each for each in (JavaScript(), Java(), Cpp(), C(), Go(), Rust())
}
TITLES = {"python": "Python"} | {name: each.title for name, each in LANGUAGES.items()}
SUFFIXES = {suffix: each for each in LANGUAGES.values() for suffix in each.suffixes}


def language_of(suffix: str) -> Language | None:
    return SUFFIXES.get(suffix.lower())


def find_language(name: str) -> Language | None:
    """By its name or its suffix. None is Python."""
    wanted = str(name).lower().replace("+", "p")
    if wanted in ("python", "py"):
        return None
    if found := LANGUAGES.get(wanted) or language_of(f".{wanted}"):
        return found
    raise GridError(f"unknown language {quote(name)}: expected python, {', '.join(LANGUAGES)}")


def own_name(name: str) -> str:
    """The key in TITLES of a language that is given as `find_language` takes it."""
    language = find_language(name)
    return language.name if language else "python"


def file_name(problem: Problem, name: str) -> str:
    """For a solution in this language. Its prefix keeps it from hiding a module of Python's."""
    language = find_language(name)
    return f"my_{problem.name.replace('-', '_')}{language.suffixes[0] if language else '.py'}"


def check_supported(problem: Problem) -> None:
    if not wire.can_carry(problem.signature):
        raise GridError(f"{problem.name} takes only a solution in Python")


def programs(
    document: Document, language: Language, problem: Problem | None, launcher: Launcher
) -> tuple[Problem, str, dict[str, Program]]:
    """The problem that a file solves, its text, and each approach in it by name. It runs nothing.

    Raises SyntaxError if the file is too broken to find the function in it.
    """
    if len(document.data) > MAX_SOLUTION_BYTES:
        raise GridError(f"the file is past the limit of {MAX_SOLUTION_BYTES >> 20} MiB")
    if document.data.isascii() and b"\0" not in document.data:  # detection is slow to load
        document = Document.of_text(document.data.decode(), name=document.name)
    text = read_text(document)
    source = Outline(text, language.definition)
    entries = source.entries()
    try:
        entry, problem = finding.choose(list(entries), problem, language.declaration)
    except GridError:
        if not (line := source.odd_brace):
            raise
        place = document.name, line, 0, text.split("\n")[line - 1]
        raise SyntaxError("a brace has no partner", place) from None
    check_supported(problem)
    found: dict[str, Program] = {}
    for approach in finding.approaches(list(entries), entry):
        function = entries[approach]
        label = function.label
        label += f" (line {function.line})" if label in found else ""
        found[label] = Harnessed(language, source.keeping(function), function, problem, launcher)
    return problem, text, found
