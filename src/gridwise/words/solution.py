"""Every word of a list that a grid holds, by any of the rules, with points and what is missing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias, get_args

from gridwise.core._clock import Clock
from gridwise.core.cells import cell_names
from gridwise.core.checks import check_int, check_timeout, refusal
from gridwise.core.errors import GridError, quote
from gridwise.core.grids import Grid
from gridwise.core.notebook import Drawable
from gridwise.core.text import counted, letters
from gridwise.words.english import english_words
from gridwise.words.folding import Folding
from gridwise.words.grid import check_letters
from gridwise.words.lexicon import Lexicon, index_of, words_of
from gridwise.words.match import Match, Matches
from gridwise.words.phrases import run_together
from gridwise.words.trie.boggle import boggle_points, scoring_matches
from gridwise.words.trie.lines import in_order_of, lines_of, missing_words
from gridwise.words.trie.walk import alphabetical, matches_of

Rules: TypeAlias = Literal["paths", "diagonal", "lines", "boggle"]


@dataclass(frozen=True)
class Solution(Drawable):
    """What `solve` finds."""

    matches: list[Match]
    rules: Rules = "paths"
    points: list[int] | None = None
    """For each match, in Boggle."""
    missing: list[str] | None = None
    """In lines: the words of the caller's own list that the grid does not hold."""
    _grid: Grid | None = field(default=None, repr=False, compare=False)
    _shown: Match | None = field(default=None, repr=False, compare=False)

    @property
    def score(self) -> int:
        return sum(self.points or ())

    def summary(self) -> str:
        words = counted(len({match.word for match in self.matches}), "word")
        if self.points is not None:
            return f"{counted(self.score, 'point')} in {words}."
        return f"Found {words}" + (f"; {len(self.missing):,} not found." if self.missing else ".")

    def lines(self, *, aligned: bool = False) -> Iterator[str]:
        """One word per line, then the total. Fields are separated by tabs, unless `aligned`."""
        names = [match.word for match in self.matches] + (self.missing or [])
        width = min(30, max(map(len, names), default=0))
        for number, (word, cells) in enumerate(self.matches):
            points = [f"{self.points[number]:>{2 * aligned}}"] if self.points else []
            fields = [word.ljust(width * aligned), *points, cell_names(cells)]
            yield ("  " if aligned else "\t").join(fields)
        for word in self.missing or ():
            yield f"{word:<{width}}  not found" if aligned else f"{word}\tnot found"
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
        """The same, with the path of this word in its picture. Its case does not matter."""
        fold = Folding().text
        matches = sorted(self.matches, key=lambda match: match.word != word)
        for match in matches if isinstance(word, str) else ():
            if fold(match.word) == fold(word):
                return replace(self, _shown=match)
        raise GridError(f"{quote(word)} is not among the words that were found")

    def to_dict(self) -> dict[str, Any]:
        data = Matches(self.matches).to_dict()
        if self.points is not None:
            for entry, points in zip(data["words"], self.points, strict=True):
                entry["points"] = points
            return {"score": self.score, **data}
        return data if self.missing is None else data | {"missing": list(self.missing)}


def solve(
    grid: Grid,
    words: Lexicon | Iterable[str] | None = None,
    *,
    rules: Rules = "paths",
    min_length: int = 1,
    ignore_case: bool = False,
    ignore_accents: bool = False,
    wildcard: str | None = None,
    all_present: bool = False,
    timeout: float | None = None,
) -> Solution:
    """The words that a grid holds: of `words`, or else of the built-in English list.

    `rules` is "paths" or "diagonal" (as `find_all`), "lines" (as `find_lines`) or "boggle".
    `all_present` says that the list is the puzzle's own, so a word that is not found as typed is
    sought again as puzzles print it: without spaces, punctuation or accents.
    Raises `GaveUp` after `timeout` seconds.
    """
    clock = Clock(check_timeout(timeout))
    if not isinstance(rules, str) or rules not in get_args(Rules):
        raise refusal("rules", f"must be one of {', '.join(get_args(Rules))}, not {quote(rules)}")
    sought, cells = long_enough(words, min_length, clock), check_letters(grid, clock)
    folding = Folding.of(ignore_case, ignore_accents, wildcard).suited_to(cells)
    if rules == "lines":
        listed = words_of(sought)
        matches = lines_of(cells, listed, folding, clock)
        if all_present and (missing := missing_words(listed, matches)):
            matches += lines_of(cells, missing, folding._replace(accents=True), clock)
            matches = in_order_of(listed, matches)
        return line_solution(matches, None if words is None else listed, grid)
    index, folded = index_of(sought, folding, clock), folding.board(cells, clock)
    if rules == "boggle":
        scored = scoring_matches(folded, index, clock)
        return Solution([match for match, _ in scored], rules, [n for _, n in scored], _grid=grid)
    matches = matches_of(folded, index, rules == "diagonal", clock)
    for printed in (folding, folding._replace(accents=True)) if all_present else ():
        typed = {run_together(word): word for word in missing_words(index.words, matches)}
        again = index_of([word for word in typed if printed.text(word)], printed, clock)
        found = matches_of(printed.board(cells, clock), again, rules == "diagonal", clock)
        matches = alphabetical([*matches, *(Match(typed[word], path) for word, path in found)])
    return Solution(matches, rules, _grid=grid)


def line_solution(matches: list[Match], own: Sequence[str] | None, grid: Grid | None) -> Solution:
    return Solution(
        matches, "lines", None, own if own is None else missing_words(own, matches), grid
    )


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
