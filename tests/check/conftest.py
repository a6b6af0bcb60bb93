import pytest

from gridwise.check import checker, growth


@pytest.fixture
def few_cases(monkeypatch):
    """For tests of how a solution is found and run, which need not repeat every case."""
    every = checker._small_cases
    monkeypatch.setattr(checker, "_small_cases", lambda *key: [all[::50] for all in every(*key)])
    checker.fairness.threshold()
    monkeypatch.setattr(checker.fairness, "DRAWS", checker.fairness.DRAWS[-1:])
    monkeypatch.setattr(growth, "_MEASURED_SECONDS", 0.02)


@pytest.fixture
def examples_only(monkeypatch):
    def stages(self):
        yield self._run_stage(self._problem.examples(), checker.MAX_SMALL_CASE_SECONDS)
        yield checker.Report(self._problem.name, "passed", "")

    monkeypatch.setattr(checker.Checker, "_stages", stages)
