"""Parses JSON, and the literals of Python and its like, without evaluating anything.

Every scalar comes back as a string, and null as None: a bare 0 is the cell "0".
"""

import re

from gridwise.core.errors import GridError, quote
from gridwise.core.limits import MAX_LINES, MAX_NESTING
from gridwise.core.text import composed
from gridwise.formats.cells import check_loose
from gridwise.formats.text import line_of
from gridwise.formats.values import Value

QUOTES = "\"'“”„‘’"
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_GAP = re.compile(r"(?:\s++|(?:#|//)[^\n]*+)*+")
# A word processor curls quotes either way round, and sometimes only one of a pair.
_SCALAR = re.compile(
    r""""((?:[^"\\\n”]++|\\.|”(?!\s*+[,\]]))*+)["”]"""
    r"""|'((?:[^'\\\n’]++|\\.|’(?!\s*+[,\]]))*+)['’]"""
    r"""|[“”„]([^"“”\n]*+)["“”]"""
    r"""|[‘’]((?:[^'‘’\n]++|’(?=\w))*+)['‘’]"""
    rf"|((?:[^\s,:;=\[\](){{}}{QUOTES}])++)"
)
_STRICT_STRING = re.compile(r""""((?:[^"\\\n]++|\\.)*+)"(?=\s*+(?:[,:\]}]|\Z))""")
_ESCAPE = re.compile(
    r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|U(00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})|(.))"
)
_ESCAPES = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}
_FLAT_LIST = re.compile(r"""\[(?:\s*+(?:"[\w.*?]"|'[\w.*?]'|\d)\s*+(?:,|(?=\])))++\s*+\]""", re.A)
_PUNCTUATION = b"[]\"', \t\n\r\f\v"


class Parser:
    """Reads values from `text`, and keeps its place in `at`."""

    def __init__(self, text: str, at: int = 0) -> None:
        if text.count("[") + text.count("(") + text.count("{") > MAX_LINES:
            raise GridError(f"the literal is past the limit of {MAX_LINES:,} lists")
        check_loose(text.count(","))
        self.text = text
        self.at = at
        self._scalars = 0

    def peek(self) -> str:
        """The next character that is not a space or in a comment; "" at the end."""
        gap = _GAP.match(self.text, self.at)
        self.at = gap.end() if gap else self.at
        return self.text[self.at : self.at + 1]

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        self.peek()
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def value(self, depth: int = 0) -> Value:
        if self.peek() not in _CLOSERS:
            return self._scalar()
        if depth == MAX_NESTING:
            raise GridError(f"the lists are nested past the limit of {MAX_NESTING} deep")
        if flat := self.take(_FLAT_LIST):
            return list(flat[0].encode().translate(None, _PUNCTUATION).decode())
        closer = _CLOSERS[self.text[self.at]]
        self.at += 1
        items: list[Value] = []
        members: dict[str, Value] = {}
        while self.peek() != closer:
            item = self.value(depth + 1)
            if closer == "}" and self.peek() == ":" and isinstance(item, str) and not items:
                if item in members:
                    raise self.error(f"only one {quote(item)}")
                self.at += 1
                members[item] = self.value(depth + 1)
            elif members:
                raise self.error("a colon")
            else:
                items.append(item)
            self._end_item(closer)
        self.at += 1
        return members or items

    def error(self, expected: str) -> GridError:
        if self.at >= len(self.text):
            return GridError(f"the text is cut off: expected {expected} at its end")
        column = self.at - self.text.rfind("\n", 0, self.at)
        found = self.text[self.at : self.at + 20].partition("\n")[0]
        return GridError(
            f"expected {expected} at line {line_of(self.text, self.at)}, character {column}, "
            f"not {quote(found)}"
        )

    def _end_item(self, closer: str) -> None:
        following = self.peek()
        if following == ",":
            self.at += 1
        elif following != closer:
            # NumPy prints no commas. Bare words need them, or a phrase would fall apart.
            after_space = self.text[self.at - 1].isspace()
            if not (following and after_space and following in QUOTES + "[0123456789"):
                raise self.error(f"a comma or {closer}")

    def _scalar(self) -> str | None:
        found = self.take(_STRICT_STRING) or self.take(_SCALAR)
        if not found and self.peek() in tuple(QUOTES) and self.text.find("\n", self.at, -1) < 0:
            raise GridError("the text is cut off: its last quote is not closed")
        if not found:
            raise self.error("a value in quotes, a number or a list")
        self._scalars += 1
        check_loose(self._scalars)
        text = found[found.lastindex or 0]
        if found[0][0] not in QUOTES:
            if text in ("...", "…"):
                raise GridError(f"line {line_of(self.text, self.at)} leaves cells out with ...")
            return None if text in ("null", "None") else text
        if "\\" not in text:
            return text
        pairs_joined = _ESCAPE.sub(_unescape, text).encode("utf-16", "surrogatepass")
        return composed(pairs_joined.decode("utf-16", "surrogatepass"))


def _unescape(found: re.Match[str]) -> str:
    if found[4] is not None:
        return _ESCAPES.get(found[4], found[4])
    return chr(int(found[1] or found[2] or found[3], 16))
