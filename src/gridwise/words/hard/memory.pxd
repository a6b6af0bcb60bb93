# Zeroed arrays that live as long as the list that owns them.

from libc.stdint cimport int32_t, uint64_t

from gridwise.words.hard.table cimport Table


cdef inline void* zeros(list owner, Py_ssize_t size) except NULL:
    cdef bytearray block = bytearray(size + 1)
    owner.append(block)
    return <char*>block


cdef inline int32_t* new_ints(list owner, Py_ssize_t count) except NULL:
    return <int32_t*>zeros(owner, sizeof(int32_t) * count)


cdef inline float* new_floats(list owner, Py_ssize_t count) except NULL:
    return <float*>zeros(owner, sizeof(float) * count)


cdef inline uint64_t* new_sets(list owner, const Table* t, Py_ssize_t count) except NULL:
    """Sets of cells, `pitch` apart like the table's."""
    cdef Py_ssize_t margin = t.pitch - t.words
    return <uint64_t*>zeros(owner, sizeof(uint64_t) * (count * t.pitch + margin)) + margin
