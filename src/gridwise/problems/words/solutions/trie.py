MOVES = [(-1, 0), (0, -1), (0, 1), (1, 0)]


def find_words(board: list[list[str]], words: list[str]) -> list[str]:
    rows, cols = range(len(board)), range(len(board[0]))
    found, used = [], set()

    def search(row, col, parent):
        node = parent.get(board[row][col])
        # Does some word go on with this cell's letter?
        if node:
            if "end" in node:
                # A word ends here. Take it out, so it is listed once.
                found.append(node.pop("end"))
            used.add((row, col))
            for r, c in [(row + dr, col + dc) for dr, dc in MOVES]:
                if r in rows and c in cols and (r, c) not in used:
                    search(r, c, node)
            # Nothing more from here: free the cell, and step back.
            used.remove((row, col))

    # Put all the words in one trie.
    trie = build_trie(words)
    for row in rows:
        for col in cols:
            search(row, col, trie)
    return found


def build_trie(words):
    """A dict for each prefix. Under "end" is the word that ends there."""
    trie = {}
    for word in words:
        node = trie
        for letter in word:
            node = node.setdefault(letter, {})
        node["end"] = word
    return trie
