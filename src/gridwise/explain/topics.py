"""The topics, their examples, and the one call that makes any lesson."""

from collections.abc import Iterable, Mapping
from typing import Any

from gridwise.bombs.grid import checked_grid
from gridwise.core.cells import Cell
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.grids import Grid
from gridwise.core.limits import MAX_LESSON_LETTERS
from gridwise.core.seeds import choose_seed
from gridwise.explain import lessons
from gridwise.explain.method import Lesson
from gridwise.words.folding import Folding
from gridwise.words.grid import check_letters, check_word
from gridwise.words.trie.index import check_strings

TOPICS: Mapping[str, str] = {
    "reveal": "Open a cell: depth-first beside breadth-first",
    "recursive": "Open a cell by recursion, with the call stack",
    "lay": "Draw mines into a set, then count",
    "sparse": "Store a very sparse board: every cell beside only the mines",
    "word": "Trace one word by backtracking",
    "trie": "Find many words with a trie",
    "bomb": "Place a bomb: brute force beside segments",
}
"""Each lesson, and what it shows."""

CLASSIC_TOPICS = ("reveal", "lay", "word", "bomb")

# Any other name of a topic, and the one method of it that the name asks for.
_OTHER_NAMES = {
    "depth-first": ("reveal", "depth-first"),
    "dfs": ("reveal", "depth-first"),
    "breadth-first": ("reveal", "breadth-first"),
    "bfs": ("reveal", "breadth-first"),
    "brute-force": ("bomb", "brute-force"),
    "segments": ("bomb", "segments"),
    "dp": ("bomb", "segments"),
    "words": ("trie", "trie"),
}
_BOARD = {"grid": ("EEEEEEEME", *["EEEEEEEEE"] * 4, "MEEEEEEEM"), "click": (2, 3)}
_LETTERS = {"grid": ("SEART", "EATES", "NORAI", "TICHM"), "diagonal": False, "ignore_case": False}
EXAMPLES: Mapping[str, Mapping[str, Any]] = {
    "reveal": _BOARD,
    "recursive": _BOARD,
    "lay": {"rows": 5, "cols": 7, "count": 8, "seed": 2},
    "sparse": {"rows": 6, "cols": 12, "count": 3, "seed": 7},
    "word": {**_LETTERS, "word": "SEARCH"},
    "trie": {**_LETTERS, "words": ("SEA", "SEAT", "SEEN", "SET", "TEA", "TEN")},
    "bomb": {"grid": ("0E000W0E", "E0W0E000", "00E000E0", "0W00E0W0", "E000E000")},
}
"""Also says which options each topic takes."""


def make_lesson(
    topic: str,
    grid: Grid | None = None,
    *,
    click: Cell | None = None,
    word: str | None = None,
    words: Iterable[str] | None = None,
    diagonal: bool = False,
    ignore_case: bool = False,
    rows: int | None = None,
    cols: int | None = None,
    count: int | None = None,
    seed: int | None = None,
) -> Lesson:
    """A lesson on one of `TOPICS`, or on one method of it such as "bfs".

    Without a grid or a size, it is on an example. Your own grid needs its `click`, `word` or
    `words` too; `rows`, `cols` and `count` of mines go together.
    """
    given: dict[str, Any] = {"grid": grid, "click": click, "word": word, "words": words}
    given |= {"diagonal": diagonal or None, "ignore_case": ignore_case or None}
    given |= {"rows": rows, "cols": cols, "count": count, "seed": seed}
    given = {name: value for name, value in given.items() if value is not None}
    name, only = find_topic(topic)
    for keyword in given:
        check_option(name, keyword, Option(keyword))
    if own := given.keys() & {"grid", "rows", "cols", "count"}:
        given.setdefault("seed", None)
        for keyword in EXAMPLES[name]:
            if keyword not in (*given, "diagonal", "ignore_case"):
                owned = "grid" if "grid" in own else "size"
                raise GridError(Message(f"a {owned} of your own needs ", Option(keyword), " too"))
    lesson = _build(name, {**EXAMPLES[name], **given})
    return lesson._replace(methods=[each for each in lesson.methods if only in (None, each.name)])


def find_topic(name: str) -> tuple[str, str | None]:
    """The topic of this name, and the method if the name asks for only one."""
    known = {topic: (topic, None) for topic in TOPICS} | _OTHER_NAMES
    if not isinstance(name, str) or name.lower() not in known:
        raise GridError(f"unknown topic {quote(name)}: expected one of {', '.join(known)}")
    return known[name.lower()]


def check_option(topic: str | None, keyword: str, called: str | Option) -> None:
    """Refuse an option of `make_lesson` that the topic would ignore."""
    if topic is None or keyword not in EXAMPLES[topic]:
        takers = [name for name in TOPICS if keyword in EXAMPLES[name]]
        takers.sort(key=lambda name: name not in CLASSIC_TOPICS)
        raise GridError(Message(called, f" belongs to the topic {' or '.join(takers)}"))


def _build(topic: str, given: Mapping[str, Any]) -> Lesson:
    if topic in ("reveal", "recursive"):
        return lessons.reveal_lesson(given["grid"], given["click"], recursive=topic == "recursive")
    if topic in ("lay", "sparse"):
        make = lessons.lay_lesson if topic == "lay" else lessons.sparse_lesson
        return make(given["rows"], given["cols"], given["count"], choose_seed(given["seed"]))
    shown = rows = lessons.checked_rows(given["grid"])
    if topic == "bomb":
        return lessons.bomb_lesson(checked_grid(rows))
    words = [check_word(given["word"])] if topic == "word" else _checked_words(given["words"])
    if given["ignore_case"]:
        rows, words = _folded(rows, words)
    if topic == "word":
        return lessons.word_lesson(rows, words[0], diagonal=given["diagonal"], shown=shown)
    distinct = list(dict.fromkeys(words))
    return lessons.trie_lesson(rows, distinct, diagonal=given["diagonal"], shown=shown)


def _checked_words(words: Iterable[str]) -> list[str]:
    if not (listed := check_strings(words, "word", MAX_LESSON_LETTERS)):
        raise GridError("the list of words is empty")
    return list(map(check_word, listed))


def _folded(rows: list[list[str]], words: list[str]) -> tuple[list[list[str]], list[str]]:
    folding = Folding().suited_to(check_letters(rows))

    def capitals(text: str) -> str:
        """Narration reads better in them. A letter that would not fold back stays as it is."""
        return "".join(c.upper() if c.upper().casefold() == c else c for c in folding.text(text))

    tiles = {tile: capitals(tile) for tile in set().union(*rows)}
    return [[tiles[tile] for tile in row] for row in rows], list(map(capitals, words))
