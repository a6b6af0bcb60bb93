"""An Aho-Corasick automaton, which finds many words in a line by reading it just once.

A grid is a flat list of letters with a border of "", which also stands for an empty cell.
"""

cimport cython


@cython.final
cdef class Node:
    """The start of a word."""

    cdef dict children
    cdef tuple ends  # the length of each word that ends here
    cdef Node fallback  # the longest proper suffix that starts a word too; None at the root

    def __cinit__(self):
        self.children, self.ends = {}, ()

    cdef Node after(self, letter):
        cdef Node node = self
        while True:
            child = node.children.get(letter)
            if child is not None:
                return <Node>child
            if node.fallback is None:
                return node
            node = node.fallback


@cython.final
cdef class Automaton:
    """Finds `words`, forwards and backwards. Two letters match if `key` makes them equal."""

    cdef Node root
    cdef Py_ssize_t longest
    cdef object key
    cdef dict keys

    def __cinit__(self, words, key):
        cdef Node node, child
        self.root, self.key, self.keys = Node(), key, {}
        for word in words:
            self.longest = max(self.longest, len(word))
            self.add(word)
            self.add(word[::-1])
        nodes = [self.root]
        for node in nodes:
            for letter, child in node.children.items():
                child.fallback = node if node is self.root else node.fallback.after(letter)
                child.ends += child.fallback.ends
                nodes.append(child)

    def lines(self, list grid not None, Py_ssize_t stride, cells):
        """The cells of each word along `stride` that passes through any of `cells`, as ranges."""
        cdef unsigned char[::1] wanted = bytearray(len(grid))
        cdef Py_ssize_t cell
        found = []
        cells = sorted(cells)
        check_bounds(grid, stride, cells[0] if cells else 0, cells[len(cells) - 1] if cells else 0)
        for cell in cells:
            wanted[cell] = True
        for cell in cells:
            if wanted[cell]:
                self.read(grid, stride, cell, &wanted[0], found)
        return found

    def through(self, list grid not None, Py_ssize_t stride, Py_ssize_t cell):
        """The same for one cell, in time that does not grow with the grid."""
        found = []
        check_bounds(grid, stride, cell, cell)
        self.read(grid, stride, cell, NULL, found)
        return found

    cdef read(
        self, list grid, Py_ssize_t stride, Py_ssize_t cell, unsigned char* wanted, list found
    ):
        """Read the letters around `cell`, and on past any wanted cell that they lead to."""
        cdef Py_ssize_t reach = (self.longest - 1) * stride, at = cell, latest = cell, length
        cdef Node node = self.root
        while at - stride >= max(cell - reach, 0) and grid[at - stride]:
            at -= stride
        while at <= min(latest + reach, len(grid) - 1) and grid[at]:
            if wanted != NULL and wanted[at]:
                wanted[at], latest = False, at
            node = node.after(self.key_of(grid[at]))
            for length in node.ends:
                if at - (length - 1) * stride <= latest <= at:
                    found.append(range(at - (length - 1) * stride, at + 1, stride))
            at += stride

    cdef key_of(self, letter):
        key = self.keys.get(letter)
        if key is None:
            key = self.keys[letter] = self.key(letter)
        return key

    cdef add(self, word):
        cdef Node node = self.root
        for letter in word:
            key = self.key_of(letter)
            if key not in node.children:
                node.children[key] = Node()
            node = node.children[key]
        node.ends = (len(word),)


cdef check_bounds(list grid, Py_ssize_t stride, Py_ssize_t first, Py_ssize_t last):
    if stride < 1 or first < 0 or last >= len(grid):
        raise IndexError("a cell or stride is off the grid")
