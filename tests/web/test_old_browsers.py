"""Nothing that we send to a browser needs more than Safari 15.4, which old iPads have."""

import re
from pathlib import Path

import pytest

import gridwise

SOURCE = Path(gridwise.__file__).parent
TOO_NEW = {
    ".css": r"color-mix\(|light-dark\(|@container|@property|@scope|\bsubgrid|\d(cq[whib]|r?lh)\b"
    r"|@media[^{]*[<>]|contain: inline-size|overflow(-[xy])?: clip|:user-invalid|field-sizing",
    # The language's own later additions are left to `tsc`, through "lib" in tsconfig.json.
    ".js": r"OffscreenCanvas|\.roundRect\(|\(\?<[=!]|\bstatic \{|AbortSignal\.|\.requestSubmit\("
    r"|\.showPicker\(|\.showPopover\(|\.checkVisibility\(|requestIdleCallback|CompressionStream",
    ".html": r"\spopover\b|<search\b|importmap",
}


def without_comments(text):
    return re.sub(r"/\*.*?\*/|(?:^|\s)// [^\n]*", "", text, flags=re.DOTALL)


def sources(suffix):
    found = {path: path.read_text("utf-8") for path in SOURCE.rglob(f"*{suffix}")}
    assert found
    return [(path.name, without_comments(text)) for path, text in found.items()]


def nested_rules(css):
    """Those that stand inside another rule, unless that is one such as @media."""
    nested, around = [], []
    for start, mark in re.findall(r"([^{};]*)([{};])", css):
        if mark == "{":
            if not all(rule.startswith("@") for rule in around):
                nested.append(start.strip())
            around.append(start.strip())
        elif mark == "}":
            around.pop()
    return nested


def test_no_style_sheet_nests():
    sample = "@media print { a { top: 0; b { top: 0 } @media print { top: 0 } } } i { top: 0 }"
    assert nested_rules(sample) == ["b", "@media print"]
    assert [(name, rule) for name, css in sources(".css") for rule in nested_rules(css)] == []


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_no_later_feature_is_used(suffix):
    uses = [(name, re.search(TOO_NEW[suffix], text)) for name, text in sources(suffix)]
    assert [(name, found[0]) for name, found in uses if found] == []
