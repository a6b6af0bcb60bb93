"""C++. The types of the function's own parameters choose how each is read."""

import re

from gridwise.check.languages import wire
from gridwise.check.languages.language import Recipe, camel_case, filled
from gridwise.check.languages.native import DECLARATIONS, Native
from gridwise.check.languages.outline import Function, Outline
from gridwise.problems import Problem
from gridwise.problems.signature import Signature, Type

_TYPES = {
    Type.INT: "int",
    Type.BOOL: "bool",
    Type.STRING: "string",
    Type.STRINGS: "vector<string>",
    Type.CELL: "vector<int>",
    Type.CHAR_GRID: "vector<vector<char>>",
    Type.INT_GRID: "vector<vector<int>>",
}
# All of <bits/stdc++.h> takes seconds to compile, and only GCC has it. So ours stands in for it,
# with a header only if the text shows a sign of needing it.
_HEADERS = "algorithm cassert cctype climits cstdint cstdio cstdlib cstring string utility vector"
_RARE_HEADERS = {
    "array": "array",
    "bitset": "bitset",
    "chrono": "chrono",
    "cmath": r"f?abs|fm(ax|in)|sqrtl?|pow|floor|ceil|l*round|log\d*|exp|hypot|INFINITY|HUGE_VAL",
    "cfloat": r"(DBL|FLT)_\w+",
    "complex": "complex",
    "ctime": "time|clock",
    "deque": "deque",
    "forward_list": "forward_list",
    "fstream": "[io]?fstream",
    "functional": r"function|bind|c?ref|hash|greater|less|plus|invoke",
    "iomanip": "set(w|precision|fill)",
    "iostream": "c(in|out|err|log)|endl|[io]stream|ios(_base)?",
    "iterator": r"\w*inserter|\w+_iterator",
    "limits": "numeric_limits",
    "list": "list",
    "map": "(multi)?map",
    "memory": r"\w+_ptr|make_(unique|shared)",
    "numeric": r"accumulate|iota|gcd|lcm|\w*reduce|partial_sum|inner_product|\w+_scan|adjacent_\w+",
    "optional": "optional",
    "queue": "(priority_)?queue",
    "random": r"mt19937\w*|random_device|\w+_(engine|distribution)|minstd_rand",
    "ranges": "views|ranges",
    "regex": "regex",
    "set": "(multi)?set",
    "span": "span",
    "sstream": "[io]?stringstream",
    "stack": "stack",
    "stdexcept": r"\w+_error|out_of_range|invalid_argument",
    "tuple": r"\w*tuple|tie",
    "unordered_map": "unordered_(multi)?map",
    "unordered_set": "unordered_(multi)?set",
    "valarray": "valarray",
    "variant": "variant",
}

_HARNESS = r"""
#include <bits/stdc++.h>
$declarations
void gridwise_call();

namespace gridwise {
template <int N, class First, class... Rest> struct Nth : Nth<N - 1, Rest...> {};
template <class First, class... Rest> struct Nth<0, First, Rest...> { using type = First; };
template <int N, class R, class... A> Nth<N, A...> nth(R (*)(A...));
template <int N, class R, class C, class... A> Nth<N, A...> nth(R (C::*)(A...));
template <int N, class R, class C, class... A> Nth<N, A...> nth(R (C::*)(A...) const);
template <class T> using Plain = std::decay_t<typename T::type>;

template <int Depth, class T> void read(T &value) {
    if constexpr (Depth == 0) {
        value = std::conditional_t<std::is_integral_v<T>, T, char>(gridwise_number());
    } else {
        value = T(gridwise_number(), typename T::value_type());
        for (auto &item : value) read<Depth - 1>(item);
    }
}

template <class T> void write(const T &value) {
    if constexpr (std::is_same_v<T, bool>) gridwise_put(value ? "true" : "false");
    else if constexpr (std::is_same_v<T, char>) gridwise_put_text(&value, 1);
    else if constexpr (std::is_integral_v<T>) gridwise_put_number(value);
    else if constexpr (std::is_same_v<T, std::string>)
        gridwise_put_text(value.data(), value.size());
    else {
        const char *before = "";
        gridwise_put("[");
        for (const auto &item : value) {
            gridwise_put(std::exchange(before, ","));
            gridwise::write(item);
        }
        gridwise_put("]");
    }
}

template <class Call, class First> void answer(Call call, const First &first) {
    gridwise_start();
    if constexpr (std::is_void_v<decltype(call())>) {
        call();
        gridwise_stop();
        if ($in_place) gridwise::write(first);
        else gridwise_put("null");
    } else {
        const auto &result = call();
        gridwise_stop();
        gridwise::write(result);
    }
}
}

$using
#define main gridwise_own_main
#include "solution.cpp"
#undef int

void gridwise_call() {
    $reading
    $creating
    gridwise::answer([&] { return $call; }, a0);
    $deleting
}
"""


class Cpp(Native):
    name, title, suffixes = "cpp", "C++", (".cpp", ".cc", ".cxx")
    tool, compilers = "g++", ("g++", "clang++", "c++")
    definition = re.compile(
        r"\b((?P<owner>\w+)::)?(?P<name>\w+)\s*\((?P<parameters>[^()]*)\)"
        r"(\s*(const|noexcept))*\s*(->[^()]+)?$"
    )

    def declaration(self, signature: Signature) -> str:
        parameters = ", ".join(
            f"{_TYPES[kind]}{'&' if 'vector' in _TYPES[kind] else ''} {name}"
            for name, kind, _ in signature.parameters
        )
        return f"{_TYPES[signature.returns]} {camel_case(signature.function)}({parameters})"

    def template(self, signature: Signature) -> str:
        return f"class Solution {{\npublic:\n    {self.declaration(signature)} {{\n\n    }}\n}};\n"

    def recipe(self, source: Outline, function: Function, problem: Problem) -> Recipe:
        owner, path = "::".join(function.scopes), "::".join([*function.scopes, function.name])
        is_method = bool(owner) and not source.has(rf"\bnamespace\s+{function.scopes[-1]}\b")
        is_overloaded = sum(each[:2] == function[:2] for each in source.functions) > 1
        reading = []
        for i, (_, kind, _) in enumerate(problem.signature.parameters):
            own = f"gridwise::Plain<decltype(gridwise::nth<{i}>(&{path}))>"
            usual = re.sub("vector|string", r"std::\g<0>", _TYPES[kind])
            declared = f"{usual if is_overloaded else own} a{i};"
            reading.append(f"{declared} gridwise::read<{wire.DEPTHS[kind]}>(a{i});")
        arguments = ", ".join(f"a{i}" for i in range(len(reading)))
        # A whole program that spells out std:: may use those names for things of its own.
        is_explicit = source.has(r"^[ \t]*#\s*include") and not source.has(r"(?<!::)\bvector\s*<")
        harness = filled(
            _HARNESS,
            declarations=DECLARATIONS,
            in_place=int(problem.in_place),
            using="" if is_explicit else "using namespace std;",
            reading="\n    ".join(reading),
            creating=f"auto *gridwise_object = new {owner}();" if is_method else "",
            call=f"{f'gridwise_object->{function.name}' if is_method else path}({arguments})",
            deleting="delete gridwise_object;" if is_method else "",
        )
        rare = [name for name, sign in _RARE_HEADERS.items() if source.has(rf"\b({sign})\b")]
        headers = "".join(f"#include <{name}>\n" for name in [*_HEADERS.split(), *rare])
        files = {self.file: source.text, "harness.cpp": harness, "bits/stdc++.h": headers}
        return self.native_recipe(files, ["-std=gnu++2a", "-I.", "-w"])
