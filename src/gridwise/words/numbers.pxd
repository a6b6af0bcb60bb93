# A growing list of numbers that needs no GIL. Whoever makes one frees its items.

from libc.stdint cimport int32_t
from libc.stdlib cimport realloc


cdef struct Numbers:
    int32_t* items
    Py_ssize_t count, room


cdef inline int append(Numbers* numbers, int32_t number) except -1 nogil:
    cdef void* items
    if numbers.count == numbers.room:
        items = realloc(numbers.items, (2 * numbers.room + 16) * sizeof(int32_t))
        if items == NULL:
            raise MemoryError
        numbers.items, numbers.room = <int32_t*>items, 2 * numbers.room + 16
    numbers.items[numbers.count] = number
    numbers.count += 1
    return 0


cdef inline bytes as_bytes(const Numbers* numbers):
    return (<char*>numbers.items)[:numbers.count * sizeof(int32_t)]
