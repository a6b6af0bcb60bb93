import json
import sys

import pytest

from gridwise.check import checker, child, exchange, growth, loading, solutions
from gridwise.problems import all_problems


@pytest.fixture
def few_small_cases(monkeypatch):
    every = checker._small_cases
    monkeypatch.setattr(checker, "_small_cases", lambda *key: [all[::50] for all in every(*key)])
    for problem in all_problems().values():
        monkeypatch.setattr(type(problem), "draws", problem.draws[-1:])
        monkeypatch.setattr(type(problem), "large_draws", problem.large_draws[:1])
    monkeypatch.setattr(checker, "remarks", lambda *arguments: ())
    monkeypatch.setattr(growth, "_MEASURED_SECONDS", 0.02)


@pytest.fixture
def few_cases(few_small_cases, monkeypatch):
    """For tests of how a solution is found and run, which need not repeat every case."""
    for problem in all_problems().values():
        monkeypatch.setitem(vars(problem), "large", lambda rng, f=problem.large: [next(f(rng))])


class InProcess(child.Function):
    def run(self, cases, seconds):
        self.function = (
            getattr(self, "function", None) or loading.load(self._setup | {"prints": "skipped"})[0]
        )
        for case in cases:
            arguments = [*json.loads(json.dumps(case)).values()]
            if self._setup["is_streamed"]:
                arguments[0] = iter(arguments[0])
            answer = exchange.plain_answer(self.function(*arguments))
            yield child.Outcome(
                arguments[0] if answer is None and self._setup["in_place"] else answer
            )

    def stop(self):
        self.function = None


@pytest.fixture
def in_process(monkeypatch):
    """For solutions that only give wrong answers: a check starts several processes."""
    monkeypatch.setattr(solutions, "Function", InProcess)
    monkeypatch.setattr(checker, "remarks", lambda *arguments: ())
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "argv", sys.argv.copy())
    monkeypatch.setitem(sys.modules, "solution", None)


@pytest.fixture
def examples_only(monkeypatch):
    def stages(self):
        yield self._run_stage(self._problem.examples(), checker.MAX_SMALL_CASE_SECONDS)
        yield checker.Report(self._problem.name, "passed", "")

    monkeypatch.setattr(checker.Checker, "_stages", stages)
    monkeypatch.setattr(checker, "remarks", lambda *arguments: ())
