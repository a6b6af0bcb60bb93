"""C. An array comes with its size, and the size of an answer goes back through pointers."""

import re

from gridwise.check.languages.language import Recipe, camel_case, filled
from gridwise.check.languages.native import DECLARATIONS, Native
from gridwise.check.languages.outline import Function, Outline
from gridwise.problems import Problem
from gridwise.problems.signature import Signature, Type

_TYPES = {
    Type.INT: "int",
    Type.BOOL: "bool",
    Type.STRING: "char*",
    Type.STRINGS: "char**",
    Type.CELL: "int*",
    Type.CHAR_GRID: "char**",
    Type.INT_GRID: "int**",
}
_LISTS = Type.STRINGS, Type.CELL, Type.CHAR_GRID, Type.INT_GRID
_READERS = {
    Type.INT: "gridwise_number()",
    Type.BOOL: "gridwise_number()",
    Type.STRING: "gridwise_row(1, 1, &{0}_size)",
    Type.CELL: "gridwise_row(sizeof(int), 0, &{0}_size)",
    Type.STRINGS: "gridwise_rows(1, 1, &{0}_size, &{0}_widths)",
    Type.CHAR_GRID: "gridwise_rows(1, 0, &{0}_size, &{0}_widths)",
    Type.INT_GRID: "gridwise_rows(sizeof(int), 0, &{0}_size, &{0}_widths)",
}
_WRITERS = {
    Type.INT: "gridwise_put_number(answer)",
    Type.BOOL: 'gridwise_put(answer ? "true" : "false")',
    Type.STRING: "gridwise_put_text(answer, -1)",
    Type.CELL: "GRIDWISE_LIST(i, size, gridwise_put_number(answer[i]))",
    Type.STRINGS: "GRIDWISE_LIST(i, size, gridwise_put_text(answer[i], -1))",
    Type.CHAR_GRID: "GRIDWISE_LIST(i, size, GRIDWISE_LIST(j, widths[i], "
    "gridwise_put_text(&answer[i][j], 1)))",
    Type.INT_GRID: "GRIDWISE_LIST(i, size, GRIDWISE_LIST(j, widths[i], "
    "gridwise_put_number(answer[i][j])))",
}
_HEADERS = "assert ctype limits stdbool stddef stdint stdio stdlib string"
# These declare names that people use for their own variables, such as y1 and time.
_RARE_HEADERS = {
    "math": r"\b(fm(ax|in)|fabs|sqrt|pow|floor|ceil|round|log\d*)f?\s*\(|INFINITY",
    "time": r"\b(time|clock)\s*\(",
    "uthash": r"\bUT_hash_handle\b",
}

_HARNESS = r"""
$includes
$declarations
#define GRIDWISE_LIST(i, count, put) { \
    gridwise_put("["); \
    for (int i = 0; i < (count); i++) { if (i) gridwise_put(","); put; } \
    gridwise_put("]"); }

/* With no byte to spare, so that the sanitizer sees a step past the end. */
static void *gridwise_row(int item, int is_string, int *size) {
    *size = gridwise_number();
    void *row = calloc(*size + is_string, item);
    for (int i = 0; i < *size; i++) {
        if (item == 1) ((char *)row)[i] = (char)gridwise_number();
        else ((int *)row)[i] = gridwise_number();
    }
    return row;
}

static void *gridwise_rows(int item, int is_string, int *size, int **widths) {
    *size = gridwise_number();
    *widths = calloc(*size, sizeof(int));
    void **rows = calloc(*size, sizeof(void *));
    for (int i = 0; i < *size; i++) rows[i] = gridwise_row(item, is_string, *widths + i);
    return rows;
}

#define main gridwise_own_main
#include "solution.c"

void gridwise_call(void) {
    $reading
    int size = $size, *widths = $widths;
    gridwise_start();
    $call;
    gridwise_stop();
    if ($is_nothing) gridwise_put("null");
    else $writing;
}
"""


class C(Native):
    name, title, suffixes = "c", "C", (".c",)
    tool, compilers = "gcc", ("gcc", "clang", "cc")
    definition = re.compile(r"\b(?P<name>\w+)\s*\((?P<parameters>[^()]*)\)\s*$")

    def declaration(self, signature: Signature) -> str:
        parameters = []
        for name, kind, _ in signature.parameters:
            parameters.append(f"{_TYPES[kind]} {name}")
            parameters += [f"int {name}Size"] if kind in _LISTS else []
            parameters += [f"int* {name}ColSize"] if kind.is_grid else []
        parameters += ["int* returnSize"] if signature.returns in _LISTS else []
        parameters += ["int** returnColumnSizes"] if signature.returns.is_grid else []
        name = camel_case(signature.function)
        return f"{_TYPES[signature.returns]} {name}({', '.join(parameters)})"

    def recipe(self, source: Outline, function: Function, problem: Problem) -> Recipe:
        signature, returns = problem.signature, problem.signature.returns
        reading = [
            f"int a{i}_size, *a{i}_widths; {_TYPES[kind]} a{i} = {_READERS[kind].format(f'a{i}')};"
            for i, (_, kind, _) in enumerate(signature.parameters)
        ]
        call = f"{function.name}({', '.join(_arguments(signature, function))})"
        if problem.in_place and re.search(rf"\bvoid\s+{function.name}\b", function.header):
            call = f"({call}, a0)"
        is_nothing = "!answer && size" if returns in _LISTS else "0"
        rare = [name for name, sign in _RARE_HEADERS.items() if source.has(sign)]
        harness = filled(
            _HARNESS,
            includes="\n".join(f"#include <{name}.h>" for name in [*_HEADERS.split(), *rare]),
            declarations=DECLARATIONS,
            reading="\n    ".join(reading),
            size="a0_size" if problem.in_place else 0,
            widths="a0_widths" if problem.in_place else "NULL",
            call=f"{_TYPES[returns]} answer = {call}",
            is_nothing=is_nothing + (" || !widths && size" if returns.is_grid else ""),
            writing=_WRITERS[returns],
        )
        strict = "implicit-function-declaration", "int-conversion"
        flags = ["-std=gnu11", "-fgnu89-inline", *(f"-Werror={name}" for name in strict)]
        return self.native_recipe({self.file: source.text, "harness.c": harness}, flags)


def _arguments(signature: Signature, function: Function) -> list[str]:
    """Older pages give one width for all rows, and the answer's sizes in the other order."""
    stars = [each.count("*") + each.count("[") for each in function.parameters]
    arguments = []
    for i, (_, kind, _) in enumerate(signature.parameters):
        arguments.append(f"a{i}")
        arguments += [f"a{i}_size"] if kind in _LISTS else []
        if kind.is_grid:
            is_one_width = stars[len(arguments) :][:1] == [0]
            arguments.append(f"a{i}_widths[0]" if is_one_width else f"a{i}_widths")
    if signature.returns in _LISTS:
        arguments += ["&widths" if count == 2 else "&size" for count in stars[len(arguments) :]]
    return arguments
