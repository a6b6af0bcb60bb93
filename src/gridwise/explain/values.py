"""A solution's values as short texts. None of this runs the solution's own code."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice

from gridwise.core.errors import quote

_ITEMS = 6
_BRANCHES = 7
_TRIE_DEPTH = 16


def short_text(value: object, depth: int = 2) -> str:
    """Like `repr`, but it takes the same time for a value of any size."""
    if isinstance(value, str | int | float | range | None):
        return quote(value, 24)
    if not isinstance(value, list | tuple | set | frozenset | deque | dict):
        return f"<{type(value).__name__}>"
    opening, closing = "()" if isinstance(value, tuple) else "[]"
    if isinstance(value, set | frozenset | dict):
        opening, closing = "{}"
    if not depth:
        return f"{opening}...{closing}" if value else opening + closing
    items = islice(list.__iter__(value) if isinstance(value, list) else value, _ITEMS)
    if isinstance(value, dict):
        texts = [f"{short_text(key, 1)}: {short_text(value[key], 0)}" for key in items]
    else:
        texts = [short_text(item, depth - 1) for item in items]
    while len(texts) > 1 and sum(map(len, texts)) > 40:
        texts.pop()
    return opening + ", ".join(texts if len(texts) == len(value) else [*texts, "..."]) + closing


def cell_text(value: object) -> str:
    """As it is written on a cell."""
    return value[:8] if isinstance(value, str) else short_text(value)[:8]


def is_trie(value: object) -> bool:
    """Nested dicts by letter, or objects that each have such a dict."""
    return any(_entries(child) is not None for _, child in _children(value))


def trie_lines(trie: object, prefix: str) -> list[str]:
    """A line for each branch, with the prefix in brackets. A large trie starts at it."""
    lines = list(islice(_branches(trie, prefix, "", 0), _BRANCHES + 1))
    if prefix and (len(lines) > _BRANCHES or len(prefix) > _TRIE_DEPTH):
        node, known = trie, ""
        for letter in prefix:
            if (child := (_entries(node) or {}).get(letter)) is None:
                break
            node, known = child, known + letter
        start = f"[{known[-30:]}]{'*' if _ends_word(node) else ''}" if known else ""
        lines = list(islice(_branches(node, "", start, 0), _BRANCHES + 1))
    return lines if len(lines) <= _BRANCHES else [*lines[: _BRANCHES - 1], "..."]


def _entries(node: object) -> Mapping[object, object] | None:
    if isinstance(node, dict):
        return node
    attributes = {} if callable(node) else getattr(node, "__dict__", {})
    return next((value for value in attributes.values() if isinstance(value, dict)), None)


def _children(node: object) -> list[tuple[str, object]]:
    entries = islice((_entries(node) or {}).items(), 60)
    return [
        (key, child)
        for key, child in entries
        if isinstance(key, str) and len(key) == 1 and _entries(child) is not None
    ]


def _ends_word(node: object) -> bool:
    values = node.values() if isinstance(node, dict) else getattr(node, "__dict__", {}).values()
    return any(value is True or (isinstance(value, str) and value) for value in values)


def _branches(node: object, prefix: str, line: str, depth: int) -> Iterator[str]:
    children = _children(node)
    if not children or depth == _TRIE_DEPTH:
        yield f"{line}..." if children else line
        return
    for letter, child in children:
        is_chosen = prefix.startswith(letter)
        text = f"[{letter}]" if is_chosen else f"-{letter}-" if _children(child) else f"-{letter}"
        if _ends_word(child):
            text += "*"
        yield from _branches(child, prefix[1:] if is_chosen else "", line + text, depth + 1)
        line = " " * len(line)
