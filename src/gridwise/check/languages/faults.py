"""Turns what a compiler or a dying program wrote into a message and the learner's line."""

import re
import signal
import sys
from collections import Counter
from collections.abc import Sequence

from gridwise.check.child import Outcome
from gridwise.check.languages.language import Language
from gridwise.check.languages.outline import Outline

_KINDS = {
    "StackOverflow": r"stack.?overflow|call stack size|overflowed its stack|stack exceeds",
    "MemoryError": r"OutOfMemory|out.of.memory|bad_alloc|memory allocation of",
    "IndexError": r"out.?of.?(bounds|range)|buffer-(over|under)flow|properties of undefined"
    r"|__n < this->size",
}
"""Faults that each language words in its own way."""


def compile_fault(language: Language, source: Outline, lines: Sequence[str], usual: str) -> Outcome:
    """`usual` is how the function should be declared."""
    text = "\n".join(lines)
    error = re.search(language.compile_error, text, re.MULTILINE)
    message = error[1] if error else " ".join(text.split())[:300]
    # An error inside a library is followed or preceded by the line that led to it.
    start = text.rfind("\n", 0, error.start()) + 1 if error else 0
    first = text[start:].split("\n", 2)[:2]
    leading = [each for each in lines if "required from" in each or "requested here" in each]
    line = next(iter(_lines_named(language, source, [*first, *leading])), None)
    if line is None and source.odd_brace:
        message, line = "a brace has no partner", source.odd_brace
    elif line is None and error and "undefined" not in message:
        message = f"the function cannot be called ({message}). Declare it as: {usual}"
    return Outcome(None, "raised", f"It does not compile: {message[:400]}", "CompileError", line)


def crash_fault(
    language: Language, source: Outline, lines: Sequence[str], status: int | None
) -> tuple[Outcome, Sequence[str]] | None:
    """With the lines that are the report of it. None for a process that simply ended."""
    text = "\n".join(lines)
    if crash := re.search(language.crash, text, re.MULTILINE):
        message = " ".join(crash[crash.lastindex or 0].split())[:300]
        report = lines[text.count("\n", 0, crash.start()) :]
    elif name := _signal_name(status):
        message, report = f"It crashed: {name}.", []
    else:
        return None
    kinds = (kind for kind, pattern in _KINDS.items() if re.search(pattern, message, re.IGNORECASE))
    kind = next(kinds, re.sub(r"[^A-Za-z]", "", message.partition(":")[0])[:16] or "Crash")
    named = _lines_named(language, source, report)
    line = next(iter(named), None)
    if kind == "StackOverflow":  # where it runs out is chance, so name the line that recurses
        line = Counter(named).most_common(1)[0][0] if named else source.recursion_line()
        message = "The stack overflowed: the calls nest too deep."
    elif kind == "IndexError" and not re.search("index|properties", message, re.IGNORECASE):
        message = f"An index is out of bounds: {message}"
    return Outcome(None, "exit", message, kind, line), report


def _lines_named(language: Language, source: Outline, lines: Sequence[str]) -> list[int]:
    """Those of the learner's own text. A harness may add more after it."""
    numbers = re.findall(rf"\b{re.escape(language.file)}:(\d+)", "\n".join(lines))
    last = source.line_at(len(source.text))
    return [line for line in map(int, numbers) if 0 < line <= last]


def _signal_name(status: int | None) -> str | None:
    if status is None or 0 <= status <= 128:
        return None
    if sys.platform == "win32":
        return "stack overflow" if status == 0xC00000FD else f"exception {status:#x}"
    number = -status if status < 0 else status - 128  # as a launcher passes it on
    return signal.strsignal(number) if number in signal.valid_signals() else None
