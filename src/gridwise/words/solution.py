"""Every word of a list that a grid holds, by any of the rules, with points and what is missing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from gridwise.core._clock import Clock
from gridwise.core.cells import cell_names
from gridwise.core.checks import check_int, check_timeout
from gridwise.core.errors import GridError, Message, Option, quote
from gridwise.core.grids import Grid
from gridwise.core.limits import MAX_PUZZLE_WORDS
from gridwise.core.notices import notify
from gridwise.core.text import counted, letters
from gridwise.picture.drawable import Drawable
from gridwise.words.english import english_words
from gridwise.words.folding import Folding
from gridwise.words.grid import LetterGrid, check_letters
from gridwise.words.lexicon import Lexicon, index_of, words_of
from gridwise.words.match import Match
from gridwise.words.near import NearMiss, near_misses
from gridwise.words.phrases import run_together
from gridwise.words.rules import RULE_NAMES, Rules, boggle_points, check_rules
from gridwise.words.trie.boggle import scoring_matches
from gridwise.words.trie.lines import in_order_of, lines_of, longest_first, missing_words
from gridwise.words.trie.walk import alphabetical, matches_of

if TYPE_CHECKING:
    from gridwise.picture.description import Picture
    from gridwise.words.json_types import SolutionJson
    from gridwise.words.scans.scan import Scan

NEARLY_ALL = 0.75
"""The share of a list that lines must find for it to be taken for a printed puzzle's."""
SAMPLE = 200
"""Words of a long list that are tried in lines first, which is enough to tell a dictionary."""
DRAWN_LINES = 20
"""Of all English words, the longest that are drawn on a user's picture."""


@dataclass(frozen=True)
class Solution(Drawable):
    """The words that `solve` found in a grid."""

    matches: list[Match]
    """The words that were found, each with its cells."""
    rules: Rules = "paths"
    """The rules that they were found by."""
    points: list[int] | None = None
    """In Boggle: the points of each match."""
    missing: list[str] | None = None
    """In lines: the words of the caller's own list that the grid does not hold."""
    _grid: Grid | None = field(default=None, repr=False, compare=False)
    _shown: Match | None = field(default=None, repr=False, compare=False)
    too_short: int = field(default=0, compare=False)
    """How many words of the caller's own list were skipped for their length."""
    near_misses: list[NearMiss] = field(default_factory=list, compare=False)
    """The places where a word that is not found would be, but for one letter."""
    _scan: "Scan | None" = field(default=None, repr=False, compare=False)

    @property
    def score(self) -> int:
        """In Boggle: the points of all the words. Otherwise 0."""
        return sum(self.points or ())

    def summary(self) -> str:
        """The result as one sentence."""
        words = counted(len({match.word for match in self.matches}), "word")
        if self.points is not None:
            return f"{counted(self.score, 'point')} in {words}."
        missing = f"; {len(self.missing):,} not found" if self.missing else ""
        return f"Found {words} {RULE_NAMES[self.rules]}{missing}."

    def lines(self, *, aligned: bool = False) -> Iterator[str]:
        """One word per line, then the total. Fields are separated by tabs, unless `aligned`."""
        unfound = self.missing or list(dict.fromkeys(miss.word for miss in self.near_misses))
        names = [match.word for match in self.matches] + unfound
        width = min(30, max(map(len, names), default=0)) if aligned else 0
        digits = 2 if aligned else 0
        for number, (word, cells) in enumerate(self.matches):
            points = [f"{self.points[number]:>{digits}}"] if self.points else []
            fields = [word.ljust(width), *points, cell_names(cells)]
            yield ("  " if aligned else "\t").join(fields)
        for word in unfound:
            near = [miss.summary() for miss in self.near_misses if miss.word == word]
            hint = [f"near miss: {'; or '.join(near)}"] if near else []
            yield ("  " if aligned else "\t").join([word.ljust(width), "not found", *hint])
        if aligned or self.points is not None:
            yield self.summary()

    def by_length(self, most: int | None = None) -> Iterator[str]:
        """A line for each length of word, the longest first, with at most `most` of its words."""
        groups: dict[int, list[str]] = {}
        for match in self.matches:
            groups.setdefault(len(letters(match.word)), []).append(match.word)
        for length, found in sorted(groups.items(), reverse=True):
            points = "" if self.points is None else f", {counted(boggle_points(found[0]), 'point')}"
            rest = len(found) - len(shown := found[:most])
            listed = ", ".join(shown) + (f" and {rest:,} more" if rest else "")
            yield f"{counted(length, 'letter')}{points}: {listed}"

    def showing(self, word: str) -> "Solution":
        """A copy whose picture draws the path of this word. The word's case does not matter."""
        fold = Folding().text
        matches = sorted(self.matches, key=lambda match: match.word != word)
        for match in matches if isinstance(word, str) else ():
            if fold(match.word) == fold(word):
                return replace(self, _shown=match)
        raise GridError(f"{quote(word)} is not among the words that were found")

    def to_dict(self) -> "SolutionJson":
        """The result as `words solve --json` prints it."""
        entries = [match.to_dict() for match in self.matches]
        data: SolutionJson = {"count": len(entries), "words": entries, "rules": self.rules}
        if self.near_misses:
            data["near_misses"] = [miss.to_dict() for miss in self.near_misses]
        if self._scan is not None:
            data["scan"] = self._scan.to_dict()
        if self.points is not None:
            for entry, points in zip(entries, self.points, strict=True):
                entry["points"] = points
            return {"score": self.score, **data}
        return data if self.missing is None else {**data, "missing": list(self.missing)}

    def _worth_drawing(self) -> list[Match]:
        """The word that is shown, or all of a puzzle's list, or else the longest of many."""
        if self._shown:
            return [self._shown]
        has_list = self._scan is not None and self._scan.words is not None
        if self.missing is not None or (has_list and self.rules != "boggle"):
            return self.matches
        longest = sorted(self.matches, key=lambda match: -len(match.cells))
        return longest[: DRAWN_LINES if self.rules == "lines" else 1]

    def _picture(self) -> "Picture | None":
        from gridwise.words.pictures import solution_picture

        return None if self._grid is None else solution_picture(self, self._grid)


def solve(
    grid: Grid,
    words: Lexicon | Iterable[str] | None = None,
    *,
    rules: Rules | None = "paths",
    min_length: int = 1,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    all_present: bool = False,
    timeout: float | None = None,
) -> Solution:
    """Find the words of a list that a grid holds, with their points and the words that are missing.

    Args:
        grid: Rows of letters, as for `find_path`.
        words: The words to look for. By default they are the built-in English list, in any case;
            in lines the longest then come first, and none lies inside another.
        rules: How a word may run. "paths" moves between side-by-side cells, and "diagonal" to all 8
            neighbours. "lines" keeps to one direction, as in `find_lines`. "boggle" is diagonal,
            reads Q as the tile Qu, and scores words of 3 letters or more. None takes lines if they
            find nearly all of `words`, and more than paths do; and otherwise paths.
        min_length: Skip the words with fewer letters than this.
        ignore_case: Match capitals with small letters.
        ignore_accents: Match accented letters with plain ones.
        wildcard: A cell that holds this matches any one letter.
        all_present: The list is the puzzle's own, so a word that is not found as typed is sought
            again as puzzles print it: without spaces, punctuation or accents.
        timeout: Seconds after which `GaveUp` is raised.
    """
    clock = Clock(check_timeout(timeout))
    rules = None if rules is None else check_rules(rules)
    if words is not None and not isinstance(words, Lexicon):
        words = words_of(words)
    sought, cells = long_enough(words, min_length, clock), check_letters(grid, clock)
    folding = Folding.of(ignore_case or words is None, ignore_accents, wildcard).suited_to(cells)
    solver = _Solver(cells, folding, bool(all_present), clock)
    if rules == "boggle":
        solution = solver.boggle(sought)
    elif rules == "lines":
        solution = solver.lines(words_of(sought))
    elif rules is None and words is not None:
        solution = solver.lines_or_paths(sought)
    else:
        solution = solver.paths(sought, rules or "paths")
    if words is None:
        matches = longest_first(solution.matches, clock) if rules == "lines" else solution.matches
        return replace(solution, matches=matches, missing=None, _grid=grid)
    too_short = count_skipped(words, sought)
    # A dictionary's short words are not missed, and counting them would slow each board down.
    if rules == "boggle" and len(listed := words_of(sought)) <= MAX_PUZZLE_WORDS:
        too_short += sum(not boggle_points(word) for word in listed)
    notify_skipped(too_short)
    near = solver.near_misses(solution, sought)
    return replace(solution, _grid=grid, too_short=too_short, near_misses=near)


@dataclass(frozen=True)
class _Solver:
    """One grid and the options of `solve`, with a method for each of the rules."""

    cells: LetterGrid
    folding: Folding
    all_present: bool
    clock: Clock

    def lines(self, words: Sequence[str]) -> Solution:
        matches = lines_of(self.cells, words, self.folding, self.clock)
        if self.all_present and (missing := missing_words(words, matches)):
            # A grid's dots may only fill out its shape, so "St. Ives" is tried without one too.
            bare = self.folding._replace(accents=True)
            typed = {run_together(word): word for word in missing if bare.text(run_together(word))}
            found = lines_of(self.cells, list(typed), bare, self.clock)
            matches = in_order_of(words, matches + [Match(typed[w], cells) for w, cells in found])
        return Solution(matches, "lines", missing=missing_words(words, matches))

    def paths(self, words: Lexicon | Iterable[str], rules: Rules) -> Solution:
        def traced(words: Lexicon | Iterable[str], folding: Folding) -> list[Match]:
            board = folding.board(self.cells, self.clock)
            index = index_of(words, folding, self.clock)
            return matches_of(board, index, rules == "diagonal", self.clock)

        matches = traced(words, self.folding)
        bare = self.folding._replace(accents=True)
        for printed in (self.folding, bare) if self.all_present else ():
            typed = {run_together(word): word for word in missing_words(words_of(words), matches)}
            found = traced([word for word in typed if printed.text(word)], printed)
            matches = alphabetical([*matches, *(Match(typed[word], path) for word, path in found)])
        return Solution(matches, rules)

    def lines_or_paths(self, words: Lexicon | Iterable[str]) -> Solution:
        """A tie goes to paths, but for a puzzle's own list: its words may all run across."""
        # Phrases that are only punctuation have paths, but no letters to run in a line.
        listed = [word for word in words_of(words) if word.isalnum() or run_together(word)]
        paths = self.paths(words, "paths")
        if len(paths.matches) >= len(listed) and not self.all_present:
            return paths
        if len(listed) >= 2 * SAMPLE:
            sample = listed[:: len(listed) // SAMPLE]
            if len(self.lines(sample).missing or ()) > len(sample) / 2:
                return paths
        lines = self.lines(listed)
        straight = self._count(match.word for match in lines.matches)
        winding = self._count(match.word for match in paths.matches)
        finds_more = straight >= winding if self.all_present else straight > winding
        return lines if finds_more and straight >= NEARLY_ALL * self._count(listed) else paths

    def boggle(self, words: Lexicon | Iterable[str]) -> Solution:
        def scored(folding: Folding) -> list[tuple[Match, int]]:
            board = folding.board(self.cells, self.clock)
            return scoring_matches(board, index_of(words, folding, self.clock), self.clock)

        found = scored(self.folding)
        if not found and not self.folding.case and scored(self.folding._replace(case=True)):
            fault = Message(
                "the board scores nothing only because its words are in another case: give ",
                Option("ignore_case", True),
            )
            raise GridError(fault)
        return Solution([match for match, _ in found], "boggle", [points for _, points in found])

    def near_misses(self, solution: Solution, words: Lexicon | Iterable[str]) -> list[NearMiss]:
        """Paths nearly spell almost any word, so they count only for a puzzle's own list."""
        plain, rules = replace(self, all_present=False), solution.rules
        if rules == "boggle" or (rules != "lines" and not self.all_present):
            return []

        def search(words: list[str]) -> list[Match]:
            return (plain.lines(words) if rules == "lines" else plain.paths(words, rules)).matches

        missing = solution.missing or missing_words(words_of(words), solution.matches)
        return near_misses(self.cells, missing, self.folding, search, self.clock)

    def _count(self, words: Iterable[str]) -> int:
        """How many different words there are. Two spellings of a word count once."""
        return len(set(map(self.folding.text, words)))


def notify_skipped(count: int) -> None:
    if count:
        notify(f"skipped {counted(count, 'word')} of the list as too short")


def count_skipped(words: Lexicon | Iterable[str], kept: Lexicon | Iterable[str]) -> int:
    return 0 if kept is words else len(words_of(words)) - len(words_of(kept))


def long_enough(
    words: Lexicon | Iterable[str] | None, min_length: int, clock: Clock
) -> Lexicon | Iterable[str]:
    """These words, or else English ones, of at least so many letters."""
    min_length = check_int(min_length, "min_length")
    words = english_words() if words is None else words
    if min_length <= 1:
        return words
    kept = []
    for word in words_of(words):
        clock.spend(200 + len(word))
        if len(letters(run_together(word))) >= min_length:
            kept.append(word)
    return kept
