import pytest

from gridwise.check import check_solution
from gridwise.check.languages import LANGUAGES, language_of
from gridwise.check.launch import Launcher


@pytest.fixture(autouse=True)
def _own_builds(monkeypatch, tmp_path):
    monkeypatch.setattr(Launcher, "builds", tmp_path / "builds")


@pytest.fixture
def saved(tmp_path, request):
    """Saves a text, given its language or a file's name. Only CI insists on every toolchain."""

    def save(name, text):
        file = tmp_path / (f"mine{LANGUAGES[name].suffixes[0]}" if name in LANGUAGES else name)
        language = language_of(file.suffix)
        if not language.find_tool() and not request.node.get_closest_marker("toolchains"):
            pytest.skip(f"{language.tool} is not installed")
        file.write_text(text, "utf-8")
        return file

    return save


@pytest.fixture
def check(saved):
    return lambda name, text, **options: check_solution(saved(name, text), **options)
