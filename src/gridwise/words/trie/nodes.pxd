# The layout of a Lexicon's trie, and of a LetterGrid's tiles in the trie's symbols.

from libc.stdint cimport int32_t, uint8_t, uint32_t


cdef enum:
    # Symbols 0 to 29 spell letters (see alphabet.py); no node has a child for these two.
    SEVERAL = 30  # stands for a tile of more than one symbol
    NOTHING = 31  # a hole, or a tile that no word has; in a text, the end of a word
    CHILDREN = (1 << 30) - 1
    IS_WORD = 1 << 30


cdef struct Node:
    uint32_t mask  # a bit for each symbol that has a child, and IS_WORD
    uint32_t base  # the child for a symbol is node number base + symbol; the root is node 0


cdef struct Origin:
    uint32_t parent
    int32_t word  # the first word that ends here, or -1


cdef struct Tiles:
    const uint32_t* starts  # a code's symbols run from starts[code] to starts[code + 1]
    const uint8_t* symbols  # at least one for every code


cdef inline Tiles tiles_of(tuple spelled) except *:
    """From `Alphabet.spell_tiles`. The caller keeps `spelled` alive."""
    cdef const uint32_t[::1] starts = spelled[0]
    return Tiles(&starts[0], <bytes>spelled[1])


cdef struct Wildcards:
    const uint8_t* is_wild  # for each code; NULL if the grid has no wildcard
    Tiles letters  # what one may stand for
    uint32_t count


cdef inline Wildcards wildcards_of(tuple given) except *:
    """From `Index.wildcards`. The caller keeps it alive."""
    if given is None:
        return Wildcards(NULL, Tiles(NULL, NULL), 0)
    cdef const uint8_t[::1] is_wild = given[0]
    return Wildcards(&is_wild[0], tiles_of(given[1]), len(given[1][0]) - 1)


cdef inline uint32_t tile_length(const Tiles* tiles, uint32_t code) noexcept nogil:
    return tiles.starts[code + 1] - tiles.starts[code]
