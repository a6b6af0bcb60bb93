"""Runs a solution inside its language's harness."""

import time
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any

from gridwise.check.child import CannotLoad, Outcome, Program
from gridwise.check.languages import faults, wire
from gridwise.check.languages.builds import CompileError, build
from gridwise.check.languages.language import EXECUTABLE, Language, Recipe
from gridwise.check.languages.outline import Function, Outline
from gridwise.check.launch import Launcher
from gridwise.check.limits import MAX_LARGE_CASE_SECONDS
from gridwise.check.process import NoReply, Process
from gridwise.problems import Problem
from gridwise.problems.inputs import Case

_UNSANITIZED = "This compiler's sanitizers do not work here, so a bad index may go unnoticed."
_SHOWN_PRINTS = 10
_DISCARD_SECONDS = 0.1


class Harnessed(Program):
    noticeable_seconds = 0.005
    power_margin = 0.1
    """Caches and the garbage collector steepen the times of quick code."""

    def __init__(
        self,
        language: Language,
        source: Outline,
        function: Function,
        problem: Problem,
        launcher: Launcher,
    ) -> None:
        super().__init__((), launcher)
        self._language, self._source, self._function = language, source, function
        self._signature = problem.signature
        self._fast = language.recipe(source, function, problem)
        self._sanitized = language.sanitized(self._fast)
        self._is_timed = False
        self._allowance = 0
        self._answered = 0
        """By this process."""

    def run(self, cases: Sequence[Case], seconds: float) -> Generator[Outcome, None, None]:
        """A case gets a second chance where the fault may be the checker's own."""
        while cases:
            done = 0
            with closing(super().run(cases, seconds)) as outcomes:
                for outcome in outcomes:
                    # Practice sites run few cases in a process, so nobody frees memory there.
                    if outcome.trouble == "memory" and self._answered:
                        break
                    is_costly = outcome.trouble in ("time", "memory")
                    if is_costly and seconds == MAX_LARGE_CASE_SECONDS and self._is_sanitizing:
                        self._sanitized = None
                        break
                    done += 1
                    yield outcome
                else:
                    return
            cases = cases[done:]

    def set_timed(self, is_timed: bool) -> None:
        if self._sanitized and is_timed != self._is_timed:
            self.stop()
        self._is_timed = is_timed

    @property
    def _is_sanitizing(self) -> bool:
        return self._sanitized is not None and not self._is_timed

    def _start(self) -> Process:
        self._answered = 0
        if not self._sanitized or self._is_timed:
            return self._launch(self._fast)
        try:
            return self._launch(self._sanitized)
        except CannotLoad as error:
            if error.outcome.line:
                raise
        self.stop()
        process, self._sanitized = self._launch(self._fast), None
        self.notes.append(_UNSANITIZED)
        return process

    def _launch(self, recipe: Recipe) -> Process:
        try:
            folder = build(recipe, self._launcher)
        except CompileError as error:
            usual = self._language.declaration(self._signature)
            fault = faults.compile_fault(self._language, self._source, error.lines, usual)
            raise CannotLoad(fault) from None
        command = [str(folder / part) if part == EXECUTABLE else part for part in recipe.run]
        process = self._process = Process(
            [*command, self._prints],
            launcher=self._launcher,
            folder=folder,
            variables=recipe.variables,
            reply_mark=wire.MARK.encode(),
        )
        try:
            process.receive(MAX_LARGE_CASE_SECONDS)
        except NoReply as silence:
            raise CannotLoad(self._ending(silence, process, MAX_LARGE_CASE_SECONDS)) from None
        return process

    def _discard(self, process: Process, replies: int) -> int:
        """A short wait for them costs less than starting Java or Node again."""
        deadline = time.monotonic() + _DISCARD_SECONDS
        for count in range(replies):
            if not process.poll(max(deadline - time.monotonic(), 0)):
                return count
        return replies

    def _request(self, case: Case) -> bytes:
        return wire.request(self._signature, case)

    def _outcome(self, reply: Any, process: Process) -> Outcome:
        self._answered += 1
        answer, nanoseconds = reply
        printed = [*process.printed][-_SHOWN_PRINTS:] if self._prints == "kept" else ()
        return Outcome(answer, printed=printed, seconds=nanoseconds / 1e9)

    def _silence(self, silence: NoReply, process: Process, seconds: float) -> Outcome:
        outcome = self._ending(silence, process, seconds)
        is_unplaced = outcome.exception and not outcome.line
        return outcome._replace(line=self._function.line) if is_unplaced else outcome

    def _ending(self, silence: NoReply, process: Process, seconds: float) -> Outcome:
        outcome, report = super()._silence(silence, process, seconds), 0
        errors = [*process.errors]
        if silence.reason == "exit":
            status = process.exit_status()
            if crash := faults.crash_fault(self._language, self._source, errors, status):
                outcome, report = crash[0], len(crash[1])
        printed = [*process.printed, *filter(str.strip, errors[: len(errors) - report])]
        return outcome._replace(printed=printed[-_SHOWN_PRINTS:] if self._prints == "kept" else ())
