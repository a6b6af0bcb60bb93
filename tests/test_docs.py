import doctest
import re
from collections import Counter
from pathlib import Path

import pytest

from scripts import reference

ROOT = Path(__file__).resolve().parents[1]
CODE = ["src", "scripts", "benchmarks", "building", "examples"]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), ROOT / "CHANGELOG.md"]


def examples(page):
    return "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text("utf-8"), re.DOTALL))


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda p: p.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(examples(page), {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.DocTestRunner(optionflags=flags).run(test).failed == 0


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    """As a repository's site makes them from the headings."""
    seen = Counter()
    for heading in re.findall(r"(?m)^#+ (.*)", prose(page)):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name} has no #{anchor}"


def test_every_page_is_linked_to():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert set(PAGES) - linked <= {ROOT / "README.md"}


def test_the_pages_that_the_code_names_exist():
    for source in (path for folder in CODE for path in (ROOT / folder).rglob("*.py")):
        for name in re.findall(r"docs/[\w/-]+\.md", source.read_text("utf-8")):
            assert (ROOT / name).exists(), f"{source} names {name}"


@pytest.fixture(scope="module")
def packages():
    return reference.load()


@pytest.mark.slow
def test_every_public_name_has_a_docstring(packages):
    assert reference.undocumented(packages) == []


def test_the_reference_is_up_to_date(packages):
    written = {path.name: path.read_text("utf-8") for path in reference.FOLDER.iterdir()}
    made = reference.pages(packages)
    stale = sorted(name for name in written | made if written.get(name) != made.get(name))
    assert not stale, "run python scripts/reference.py"
