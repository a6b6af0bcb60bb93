"""What C and C++ share: the compiler, the sanitizers, and the half of a harness that does I/O."""

import importlib.util
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from gridwise.check.languages.language import EXECUTABLE, Language, Recipe, filled

DECLARATIONS = """
int gridwise_number(void);
void gridwise_start(void);
void gridwise_stop(void);
void gridwise_put(const char *json);
void gridwise_put_number(long long number);
void gridwise_put_text(const char *text, long length);
"""

# It is compiled apart, so that the names in its headers cannot clash with the learner's.
_RUNTIME = r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#define NOWHERE "NUL"
#else
#include <pthread.h>
#include <signal.h>
#define NOWHERE "/dev/null"
#endif

void gridwise_call(void);
static FILE *requests, *replies;
static long long took;

static long long now(void) {
#ifdef _WIN32
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return (long long)(1e9 * ticks.QuadPart / rate.QuadPart);
#else
    struct timespec moment;
    clock_gettime(CLOCK_MONOTONIC, &moment);
    return moment.tv_sec * 1000000000LL + moment.tv_nsec;
#endif
}

int gridwise_number(void) {
    int value = 0, sign = 1, c;
    while ((c = getc(requests)) > ' ') {
        if (c == '-') sign = -1;
        else value = value * 10 + (c - '0');
    }
    if (c == EOF) _Exit(0);
    return sign * value;
}

void gridwise_start(void) { took = now(); }

void gridwise_stop(void) {
    took = now() - took;
    fputs("\n$mark[", replies);
}

void gridwise_put(const char *json) { fputs(json, replies); }

void gridwise_put_number(long long number) { fprintf(replies, "%lld", number); }

void gridwise_put_text(const char *text, long length) {
    putc('"', replies);
    for (long i = 0; length < 0 ? text[i] != 0 : i < length; i++) {
        unsigned char c = text[i];
        if (c >= ' ' && c <= '~' && c != '"' && c != '\\') putc(c, replies);
        else fprintf(replies, "\\u%04x", c);
    }
    putc('"', replies);
}

#if defined(TRACE_SIGNALS) && !defined(_WIN32)
/* zig has no AddressSanitizer, but its report of undefined behaviour names the lines. */
static void crashed(int number) {
    fprintf(stderr, "crashed: %s\n", strsignal(number));
    __builtin_unreachable();
}

static void trace_signals(void) {
    static char room[1 << 22];
    stack_t stack = {0};
    stack.ss_sp = room;
    stack.ss_size = sizeof room;
    sigaltstack(&stack, NULL);
    struct sigaction action = {0};
    action.sa_handler = crashed;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
}
#else
static void trace_signals(void) {}
#endif

static void *serve(void *unused) {
    trace_signals();
    fputs("\n$mark[null,0]\n", replies);
    for (;;) {
        fflush(replies);
        gridwise_call();
        fprintf(replies, ",%lld]\n", took);
    }
}

int main(int count, char **options) {
    requests = fdopen(dup(0), "rb");
    replies = fdopen(dup(1), "wb");
    freopen(NOWHERE, "r", stdin);
    if (strcmp(options[1], "kept") == 0) setvbuf(stdout, NULL, _IONBF, 0);
    else freopen(NOWHERE, "w", stdout);
#ifdef _WIN32
    serve(NULL);
#else
    pthread_t thread;
    pthread_attr_t settings;
    pthread_attr_init(&settings);
    pthread_attr_setstacksize(&settings, $stack);
    pthread_create(&thread, &settings, serve, NULL);
    pthread_join(thread, NULL);
#endif
}
"""

_STACK_BYTES = 64 << 20
_SANITIZERS = (
    "-fsanitize=address,undefined",
    "-fno-sanitize=nonnull-attribute,vla-bound,vptr,alignment,pointer-overflow",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
)
_SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigill=1:quarantine_size_mb=16"
    ":malloc_context_size=0:alloc_dealloc_mismatch=0:print_legend=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


class Native(Language):
    install = "install GCC or Clang, or run pip install ziglang"
    compile_error = r"(?:error: (?!ld returned)|(?=undefined reference))(.+)"
    crash = (
        r"runtime error: (.+)|^terminate called .* of ('.*'(?:\n +what.*)?)"
        r"|^.*(Assertion .*failed.*)|^=+\n.*Sanitizer: ([\w-]+)|Sanitizer:DEADLYSIGNAL\n=+\n"
        r".*Sanitizer: ([\w-]+)|^crashed: (.+)|panic: (.+)|terminating due to (.+)"
    )
    compilers: ClassVar[Sequence[str]]
    """The last is also zig's name for it."""

    def find_tool(self) -> list[str] | None:
        if path := next(filter(None, map(shutil.which, self.compilers)), None):
            return [path]
        package = importlib.util.find_spec("ziglang")
        zig = package and package.origin and shutil.which("zig", path=Path(package.origin).parent)
        return [zig, self.compilers[-1]] if zig else None

    def native_recipe(self, files: dict[str, str], flags: Sequence[str]) -> Recipe:
        """`files` has a `harness` that includes the solution and defines `gridwise_call`."""
        suffix = self.suffixes[0]
        files = files | {f"runtime{suffix}": filled(_RUNTIME, stack=_STACK_BYTES)}
        system = [f"-Wl,--stack,{_STACK_BYTES}"] if sys.platform == "win32" else ["-pthread"]
        sources = f"harness{suffix}", f"runtime{suffix}"
        options = "-O2", "-Wfatal-errors", "-fsigned-char", *flags, *system
        return Recipe(files, [*self.needed_tool(), *options, *sources, "-lm", "-o", EXECUTABLE])

    def sanitized(self, recipe: Recipe) -> Recipe:
        flags: list[str] = ["-O0", "-g1"]
        if Path(recipe.compile[0]).stem == "zig":
            flags = ["-O0", "-g", "-fsanitize=undefined", "-DTRACE_SIGNALS"]
            flags.append("-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST")
        else:
            # An older AddressSanitizer may hang if a newer Linux loads the program anywhere.
            flags += [*_SANITIZERS, *(["-no-pie"] if sys.platform == "linux" else [])]
        return recipe._replace(compile=[*recipe.compile, *flags], variables=_SANITIZER_OPTIONS)
