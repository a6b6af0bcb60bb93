"""What each result's `to_dict` returns. The web API's schema is made from these types."""

from typing import NotRequired

from typing_extensions import TypedDict

from gridwise.core.types import JsonCell
from gridwise.words.rules import Rules


class WordPathJson(TypedDict):
    found: bool
    path: list[JsonCell] | None


class MatchJson(TypedDict):
    word: str
    path: list[JsonCell]
    points: NotRequired[int]


class MatchesJson(TypedDict):
    count: int
    words: list[MatchJson]


class NearMissJson(TypedDict):
    word: str
    path: list[JsonCell]
    cell: JsonCell
    found: str
    needed: str


class ScanJson(TypedDict):
    grid: list[list[str]]
    words: list[str] | None
    doubts: list[JsonCell]


class SolutionJson(MatchesJson):
    """Boggle has a `score`. A list that was sought in lines has its `missing` words."""

    rules: Rules
    score: NotRequired[int]
    missing: NotRequired[list[str]]
    near_misses: NotRequired[list[NearMissJson]]
    scan: NotRequired[ScanJson]


class ScoredBoardJson(TypedDict):
    grid: list[list[str]]
    score: int
    seed: int
