import json
import sys

import pytest

from gridwise.check import checker, child, growth, loading, solutions


@pytest.fixture
def few_cases(monkeypatch):
    """For tests of how a solution is found and run, which need not repeat every case."""
    every = checker._small_cases
    monkeypatch.setattr(checker, "_small_cases", lambda *key: [all[::50] for all in every(*key)])
    for problem in checker.PROBLEMS.values():
        monkeypatch.setattr(problem, "large", lambda rng, large=problem.large: [next(large(rng))])
    checker.fairness.threshold()
    monkeypatch.setattr(checker.fairness, "DRAWS", checker.fairness.DRAWS[-1:])
    monkeypatch.setattr(growth, "_MEASURED_SECONDS", 0.02)


class InProcess(child.Function):
    def run(self, cases, seconds):
        self.function = (
            getattr(self, "function", None) or loading.load(self._setup | {"prints": "skipped"})[0]
        )
        for case in cases:
            arguments = [*json.loads(json.dumps(case)).values()]
            answer = self.function(*arguments)
            yield child.Outcome(
                arguments[0] if answer is None and self._setup["in_place"] else answer
            )

    def stop(self):
        self.function = None


@pytest.fixture
def in_process(monkeypatch):
    """For solutions that only give wrong answers: a check starts several processes."""
    monkeypatch.setattr(solutions, "Function", InProcess)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "argv", sys.argv.copy())
    monkeypatch.setitem(sys.modules, "solution", None)


@pytest.fixture
def examples_only(monkeypatch):
    def stages(self):
        yield self._run_stage(self._problem.examples(), checker.MAX_SMALL_CASE_SECONDS)
        yield checker.Report(self._problem.name, "passed", "")

    monkeypatch.setattr(checker.Checker, "_stages", stages)
