"""Reads plain lists of ASCII cells without a Python call for each cell."""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_FromStringAndSize
from cpython.object cimport PyObject
from libc.string cimport memcpy

from gridwise.core.limits import MAX_CELLS


cdef extern from "Python.h":
    PyObject** items "PySequence_Fast_ITEMS"(PyObject*)
    Py_ssize_t list_length "PyList_GET_SIZE"(PyObject*)
    bint is_list "PyList_CheckExact"(PyObject*)
    bint is_str "PyUnicode_CheckExact"(PyObject*)
    bint is_ascii "PyUnicode_IS_COMPACT_ASCII"(PyObject*)
    Py_ssize_t str_length "PyUnicode_GET_LENGTH"(PyObject*)
    unsigned char* characters "PyUnicode_1BYTE_DATA"(PyObject*)


cdef Py_ssize_t row_length(PyObject* row) noexcept:
    if is_list(row):
        return list_length(row)
    return str_length(row) if is_str(row) and is_ascii(row) else -1


cdef bint copy_cells(PyObject** cells, Py_ssize_t cols, unsigned char* out) noexcept:
    cdef Py_ssize_t col
    cdef PyObject* cell
    for col in range(cols):
        cell = cells[col]
        if not (is_str(cell) and is_ascii(cell) and str_length(cell) == 1):
            return False
        out[col] = characters(cell)[0]
    return True


cpdef bytearray flat_ascii(object grid):
    """The cells row by row, or None unless `grid` is a plain rectangular list with cells in it,
    all of them one ASCII character. The shape is then `len(grid)` by `len(grid[0])`."""
    if type(grid) is not list or not grid:
        return None
    cdef PyObject** lines = items(<PyObject*>grid)
    cdef Py_ssize_t row, rows = len(<list>grid), cols = row_length(lines[0])
    if cols <= 0 or rows * cols > <Py_ssize_t>MAX_CELLS:
        return None
    for row in range(rows):
        if row_length(lines[row]) != cols:
            return None
    cdef bytearray flat = PyByteArray_FromStringAndSize(NULL, rows * cols)
    cdef unsigned char* out = <unsigned char*>PyByteArray_AS_STRING(flat)
    for row in range(rows):
        if not is_list(lines[row]):
            memcpy(out + row * cols, characters(lines[row]), cols)
        elif not copy_cells(items(lines[row]), cols, out + row * cols):
            return None
    return flat
