"""Finds the functions in a file of a language with braces, without parsing it."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from gridwise.check.finding import Entry

_NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?(?:\*/|\Z) | \"\"\".*?\"\"\" | "(?:\\.|[^"\\\n])*" | `[^`]*`
    | '(?:\\[^\n][^'\n]{0,8}|[^'\\\n])'""",
    re.DOTALL | re.VERBOSE,
)
_SCOPE = re.compile(
    r"\b(?:class|struct|interface|enum|namespace|mod|impl)\s+(\w+)[^(){};=]{0,200}$"
    r'|\bextern\s*"\s*"\s*$'
)
_SHORT_ARROW = re.compile(
    r"^(?:export )?(?:const|let|var) (\w+) *= *(\([^()]*\)|\w+) *=>.*(?:\n[ \t].*)*", re.MULTILINE
)
"""A JavaScript function that is one expression."""
_KEYWORDS = {"if", "for", "while", "switch", "catch", "function", "main"}
_LONGEST_HEADER = 1000


class Function(NamedTuple):
    name: str
    scopes: tuple[str, ...]
    """The classes and namespaces around it, the outermost first."""
    parameters: tuple[str, ...]
    """Each as it is written, with its type."""
    header: str
    """What comes before its body."""
    line: int
    body: range
    statement: range
    """The outermost class or function that holds it."""

    @property
    def owner(self) -> str | None:
        return self.scopes[-1] if self.scopes else None

    @property
    def label(self) -> str:
        return ".".join([*self.scopes[-1:], self.name])

    @property
    def identity(self) -> tuple[tuple[str, ...], str, int]:
        """Two functions with the same one cannot be in one program."""
        return self.scopes, self.name, len(self.parameters)


def blanked(text: str) -> str:
    """Spaces in its place, so that all else keeps its line and position."""
    return re.sub(r"[^\n]", " ", text)


class Outline:
    """`definition` matches the end of what precedes a function's opening brace. It has the groups
    `name` and `parameters`, and perhaps `owner`."""

    def __init__(self, text: str, definition: re.Pattern[str]) -> None:
        self.text = text
        self.code = _NOT_CODE.sub(_emptied, text)
        """The text with its comments and strings blanked."""
        self._definition = definition
        self._line_ends = [end.start() for end in re.finditer("\n", text)]
        self._closing: dict[int, int] = {}
        unmatched, opened = [], []
        for brace in re.finditer(r"[{}]", self.code):
            if brace[0] == "{":
                opened.append(brace.start())
            elif opened:
                self._closing[opened.pop()] = brace.end()
            else:
                unmatched.append(brace.start())
        self.odd_brace = next((self.line_at(at) for at in [*unmatched, *opened[-1:]]), None)
        """The line of a brace that has no partner."""
        self.functions = list(self._functions(range(len(text)), (), None))
        self.functions += self._without_braces()

    def has(self, pattern: str) -> bool:
        return re.search(pattern, self.code, re.MULTILINE) is not None

    def line_at(self, position: int) -> int:
        return bisect_left(self._line_ends, position) + 1

    def entries(self) -> dict[Entry, Function]:
        """Of a function's overloads, those with more parameters are its helpers."""
        callers = [each for each in self.functions if each.parameters]
        called = {name for each in callers for name in self._calls(each) if name != each.name}
        fewest: dict[str, int] = {}
        for each in callers:
            fewest[each.label] = min(len(each.parameters), fewest.get(each.label, sys.maxsize))
        return {
            Entry(each.name, each.owner, each.parameters, each.line, each.name in called): each
            for each in callers
            if len(each.parameters) == fewest[each.label]
        }

    def recursion_line(self) -> int | None:
        """Where the only function that calls itself first does so."""
        found = [each for each in self.functions if each.name in self._calls(each)]
        return self.line_at(self._calls(found[0])[found[0].name]) if len(found) == 1 else None

    def without(self, pattern: str) -> str:
        """The text with each match in its code blanked."""
        letters = list(self.text)
        for match in re.finditer(pattern, self.code, re.MULTILINE):
            letters[match.start() : match.end()] = blanked(match[0])
        return "".join(letters)

    def keeping(self, function: Function) -> "Outline":
        """Without the other approaches that were saved under the very same name."""
        text = self.text
        for other in self.functions:
            if other.identity == function.identity and other.statement != function.statement:
                start, stop = other.statement.start, other.statement.stop
                text = text[:start] + blanked(text[start:stop]) + text[stop:]
        return Outline(text, self._definition)

    def _calls(self, function: Function) -> dict[str, int]:
        """The names that it calls, each with the position of its first call."""
        calls = re.compile(r"\b(\w+)\s*\(").finditer(
            self.code, function.body.start, function.body.stop
        )
        return {call[1]: call.start() for call in reversed(list(calls))}

    def _without_braces(self) -> Iterator[Function]:
        known = {each.name for each in self.functions}
        for arrow in _SHORT_ARROW.finditer(self.code):
            if arrow[1] not in known:
                span, line = range(*arrow.span()), self.line_at(arrow.start())
                yield Function(arrow[1], (), _split(arrow[2]), "", line, span, span)

    def _functions(
        self, span: range, scopes: tuple[str, ...], statement: range | None
    ) -> Iterator[Function]:
        at = span.start
        while (brace := self.code.find("{", at, span.stop)) >= 0:
            start = max(at, self.code.rfind(";", at, brace) + 1, brace - _LONGEST_HEADER)
            header, at = self.code[start:brace], self._closing.get(brace, span.stop)
            body, scope = range(brace + 1, at), _SCOPE.search(header)
            if not (match := scope or self._definition.search(header)):
                continue
            line_start = start + header.rfind("\n", 0, match.start()) + 1
            outermost = statement or range(line_start, at)
            if scope and len(scopes) < 10:
                yield from self._functions(body, (*scopes, *filter(None, [scope[1]])), outermost)
            elif not scope and match["name"] not in _KEYWORDS:
                owner = filter(None, [match.groupdict().get("owner")])
                line = self.line_at(start + match.start("name"))
                parameters = _split(match["parameters"])
                yield Function(
                    match["name"], (*scopes, *owner), parameters, header, line, body, outermost
                )


def _emptied(match: re.Match[str]) -> str:
    text = match[0]
    return blanked(text) if text[0] == "/" else text[0] + blanked(text[1:-1]) + text[-1]


def _split(parameters: str) -> tuple[str, ...]:
    """At the commas that are not inside a type."""
    parts, depth = [""], 0
    for letter in parameters.strip().removeprefix("(").removesuffix(")"):
        depth += (letter in "<([") - (letter in ">)]")
        if letter == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += letter
    return tuple(part.strip() for part in parts if part.strip())
