from gridwise.core._clock import Clock
from gridwise.core.arrays import Array
from gridwise.core.cells import Cell
from gridwise.words.trie._trie import Trie
from gridwise.words.trie.alphabet import SpelledTiles

def walk(
    trie: Trie,
    codes: Array,
    tiles: SpelledTiles,
    wildcards: tuple[Array, SpelledTiles] | None,
    diagonal: bool,
    crowd: int,
    clock: Clock,
) -> tuple[list[tuple[int, list[Cell]]], list[int]]: ...
