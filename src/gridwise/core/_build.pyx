"""How the kernels were built, as the compiler itself reports it."""

cdef extern from *:
    """
    #if defined(GRIDWISE_ZIG)
    #define GRIDWISE_COMPILER "Zig " GRIDWISE_ZIG
    #elif defined(__clang__)
    #define GRIDWISE_COMPILER "Clang " __clang_version__
    #elif defined(__GNUC__)
    #define GRIDWISE_COMPILER "GCC " __VERSION__
    #elif defined(_MSC_VER)
    #define GRIDWISE_COMPILER "MSVC " Py_STRINGIFY(_MSC_VER)
    #else
    #define GRIDWISE_COMPILER "an unknown compiler"
    #endif
    """
    const char* GRIDWISE_COMPILER
    const char* PY_VERSION


def describe():
    """The compiler and the Python that it built for, each with its version."""
    return f"{GRIDWISE_COMPILER.decode().strip()} for Python {PY_VERSION.decode()}"
