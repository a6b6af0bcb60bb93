"""A grid as a file gives it, with the words and the rules that came with it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from gridwise.core.arrays import Codes
from gridwise.core.errors import GridError
from gridwise.formats.cells import as_lists
from gridwise.formats.grids.letters import read_letters
from gridwise.formats.grids.reading import Example
from gridwise.formats.source import Document
from gridwise.words.folding import Folding
from gridwise.words.match import Finding
from gridwise.words.paths import find_paths
from gridwise.words.reading import scan_in
from gridwise.words.rules import Rules, rules_by_size

if TYPE_CHECKING:
    from gridwise.words.scans.scan import Scan
    from gridwise.words.solution import Solution


class Question(NamedTuple):
    grid: Codes | list[list[str]]
    """ASCII codes if each cell is one ASCII character; otherwise rows, where "" is a hole."""
    word: str | None
    """The word that came with a pasted problem."""
    words: list[str] | None
    """The words that came with a pasted problem or a puzzle."""
    example: Example
    rules: Rules | None
    """The rules of a saved puzzle or a pasted problem."""
    scan: "Scan | None" = None
    """What was read, if the file is a PDF or a picture."""

    def rows(self) -> list[list[str]]:
        return as_lists(self.grid)

    def is_problem(self, words: Iterable[str] | None, rules: Rules | None) -> bool:
        """Is this search the very one that a pasted problem asks for?"""
        is_own = words is None and self.words is not None
        return is_own and self.example.is_exact and rules in (None, "paths")

    def solve(
        self,
        words: Iterable[str] | None = None,
        *,
        rules: Rules | None = None,
        min_length: int = 1,
        ignore_case: bool = True,
        ignore_accents: bool = False,
        wildcard: str | None = None,
        all_present: bool = False,
        timeout: float | None = None,
    ) -> "Solution":
        """`words.solve`, with the file's own words and rules where none are given."""
        from gridwise.words.solution import solve

        is_puzzle = words is None and self.words is not None and not self.example.is_exact
        solution = solve(
            self.grid,
            self.words if words is None else words,
            rules=rules or (self.rules if words is not None else self._own_rules()),
            min_length=min_length,
            ignore_case=ignore_case and not self.is_problem(words, rules),
            ignore_accents=ignore_accents,
            wildcard=wildcard,
            all_present=all_present or is_puzzle,
            timeout=timeout,
        )
        return replace(solution, _scan=self.scan)

    def _own_rules(self) -> Rules | None:
        if self.scan is None or self.words is not None:
            return self.rules
        return rules_by_size(len(self.grid), len(self.grid[0]))

    def asks_for(self, word: str | None) -> bool:
        """Is this the word of a pasted problem?"""
        return self.example.is_exact and word in (None, self.word)

    def find(
        self,
        word: str | None = None,
        *,
        rules: Rules | None = None,
        ignore_case: bool = True,
        ignore_accents: bool = False,
        wildcard: str | None = None,
        timeout: float | None = None,
    ) -> Finding:
        """`words.find_paths`, with the file's own word and rules where none are given."""
        sought = self.word if word is None else word
        if sought is None:
            raise GridError("no word to find: give one after the grid")
        rules = rules or self._rules_for_one_word(timeout)
        paths = find_paths(
            self.grid,
            self._as_printed(sought, rules, timeout),
            rules=rules,
            ignore_case=ignore_case and not self.asks_for(word),
            ignore_accents=ignore_accents,
            wildcard=wildcard,
            timeout=timeout,
        )
        return Finding(sought, rules, paths, self.grid)

    def _rules_for_one_word(self, timeout: float | None) -> Rules:
        """The file's own rules, or those that its list is solved by, or else paths."""
        if self.rules is None and self.words:
            return self.solve(timeout=timeout).rules
        return self._own_rules() or "paths"

    def _as_printed(self, word: str, rules: Rules, timeout: float | None) -> str:
        """A word of a puzzle's own list as its grid spells it: "Café noir" may be CAFENOIR."""
        fold = Folding().text
        if self.example.is_exact or fold(word) not in map(fold, self.words or ()):
            return word
        found = self.solve([word], rules=rules, all_present=True, timeout=timeout).matches
        if not found:
            return word
        rows = self.rows()
        printed = "".join(rows[row][col] for row, col in found[0].cells)
        return word if fold(printed) == fold(word) else printed


def read_question(document: Document, *, boggle: bool = False) -> Question:
    """With `boggle`, the grid may be one string of letters."""
    if scan := scan_in(document):
        return Question(scan.grid, None, scan.words, Example(), None, scan)
    cells, word, words, example, values = read_letters(document, boggle=boggle)
    rules: Rules | None = None
    if {"answers", "directions"} <= values.members.keys():  # a saved puzzle, or one of a saved set
        rules = "paths" if values.get("winding") == "true" else "lines"
    elif example.is_exact and (word or words):
        rules = "paths"
    return Question(cells, word, words, example, rules)
