from libc.stdint cimport int32_t

from gridwise.words.trie.nodes cimport Node, Origin


cdef class Trie:
    cdef Node* nodes
    cdef Origin* origins
    cdef int32_t* twins  # for each word, the next one with the same symbols, or -1
    cdef Py_ssize_t size, count  # of nodes, and of words
    cdef readonly Py_ssize_t distinct
