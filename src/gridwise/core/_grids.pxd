cpdef bytearray flat_ascii(object grid)
