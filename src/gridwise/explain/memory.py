"""Describes what each method remembers, from its own variables."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

from gridwise.core.cells import cell_name, cell_names
from gridwise.explain.method import Memory, Variables
from gridwise.words.steps import Node

_ITEMS = 8
_BRANCHES = 6
_DEPTH = 16


def seen_cells(variables: Variables) -> Memory:
    return Memory([_cell_set("Visited", variables["seen"])] if "seen" in variables else [])


def laid_mines(variables: Variables) -> Memory:
    return Memory([_cell_set("Mines", variables["mines"])])


def every_cell(variables: Variables) -> Memory:
    return Memory([f"Stored: {variables['rows'] * variables['cols']:,} cells"])


def sparse_counts(variables: Variables) -> Memory:
    counts = variables["counts"]
    newest = [f"{cell_name(cell)}={counts[cell]}" for cell in islice(reversed(counts), 3)]
    listed = _listed("Counts", len(counts), newest[::-1], newest=True)
    return Memory([_cell_set("Mines", variables["mines"]), listed])


def longest_prefix(variables: Variables) -> Memory:
    word, spelled = variables["word"], variables["spelled"]
    longest = max(variables["longest"], spelled)
    return Memory([f"Spelled: {_tail(word, spelled)}", f"Longest so far: {_tail(word, longest)}"])


def tried_bomb(variables: Variables) -> Memory:
    is_empty = variables["symbol"] == "0"
    return Memory(marker=(variables["row"], variables["col"]) if is_empty else None)


def segment_counts(variables: Variables) -> Memory:
    columns = variables["in_column"]
    listed = " ".join(map(str, columns[:20])) + " ..." * (len(columns) > 20)
    return Memory([f"Row count: {variables['in_row']}. Column counts: {listed}"], tuple(columns))


def trie_and_found(variables: Variables) -> Memory:
    found = variables["found"]
    newest = list(islice(reversed(found), _ITEMS))[::-1]
    path = variables.get("path", [])
    prefix = "".join(variables["board"][row][col] for row, col in path)
    lines = [_listed("Found", len(found), newest, newest=True), "Trie (* ends a word):"]
    return Memory([*lines, *trie_lines(variables["trie"], prefix)])


def trie_lines(trie: Node, prefix: str) -> list[str]:
    """A line for each branch, with the prefix in brackets. A large trie starts at it."""
    lines = list(islice(_branches(trie, prefix, "  ", 0), _BRANCHES + 1))
    if prefix and (len(lines) > _BRANCHES or len(prefix) > _DEPTH):
        node = trie.after(prefix) or trie
        start = f"  [{_tail(prefix, len(prefix))}]{'*' if node.word else ''}"
        lines = list(islice(_branches(node, "", start, 0), _BRANCHES + 1))
    return lines if len(lines) <= _BRANCHES else [*lines[: _BRANCHES - 1], "  ..."]


def _branches(node: Node, prefix: str, line: str, depth: int) -> Iterator[str]:
    if not node.children or depth == _DEPTH:
        yield line + "..." * bool(node.children)
        return
    for letter, child in node.children.items():
        chosen = prefix.startswith(letter)
        text = (f"[{letter}]" if chosen else f"-{letter}-") + "*" * bool(child.word)
        text = text if child.children else text.replace("-*", "*")
        yield from _branches(child, prefix[1:] if chosen else "", line + text, depth + 1)
        line = " " * len(line)


def _cell_set(name: str, cells: Collection[tuple[int, int]]) -> str:
    if len(cells) > 100:  # sorting at every step would take longer than the method
        return f"{name} ({len(cells):,})"
    return _listed(name, len(cells), cell_names(sorted(cells)[:_ITEMS]).split())


def _listed(name: str, total: int, items: Sequence[str], *, newest: bool = False) -> str:
    more = ["..."] * (total > len(items))
    return (
        f"{name} ({total:,}): {' '.join([*more, *items] if newest else [*items, *more]) or 'none'}"
    )


def _tail(word: str, length: int) -> str:
    return "..." * (length > 30) + word[max(length - 30, 0) : length] or "nothing"
