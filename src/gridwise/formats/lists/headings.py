"""Takes out the lines that their marks or their place show to be headings. Capitals never do."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from gridwise.core.errors import GridError
from gridwise.formats.pages import CELL_END, GAPS, Numbered, is_blank

BULLETS = "•◦▪▫‣●○■□·☐☑✓✔➢►\uf0b7\uf0a7"
_BULLET = rf"[{BULLETS}]|[-*+>](?=\s)|[–—]|\[[ xX]?\]"
_NUMBER = r"\(\d++\)|#\d++[.)]?(?= )|\d++(?:[.)](?!\d)|: | [-–] (?=\D))|[a-z]\)|[①-⑳]"
MARKER = re.compile(rf"(?:(?:{_BULLET}|(?P<number>{_NUMBER}))[ \t]*+)++")
"""A bullet or a number before an entry."""

_MARKED_HEADING = re.compile(r"#++ .*|(?:Title|Theme|Instructions): .*|.*[:：]|.*___.*")
_HEADING_MARK = re.compile(r"[#*\[:：_]")
_WRAPPED = re.compile(r"#++[^\W\d].*|\*\*[^*]++\*\*|\[[^\[\]]{2,}+\]")
_RULE = re.compile(r"[-=*_+|:~ ]{3,}+")
_MOST_TITLES = 6


class Line(NamedTuple):
    number: int
    text: str
    is_apart: bool = False
    """A blank line or a rule is above it."""
    is_heading: bool = False

    @property
    def bare(self) -> str:
        return self.text.strip(GAPS)


def list_lines(page: Numbered) -> list[Line]:
    """The filled lines, without rules, and with the headings known."""
    lines = _filled(page)
    for find in (_marked, _around_a_table, _numbered_over_words, _above_bullets, _footnotes):
        entries = [line for line in lines if not line.is_heading]
        if found := {line.number for line in find(entries)} if entries else None:
            lines = [ln._replace(is_heading=True) if ln.number in found else ln for ln in lines]
    return lines


def heading_name(text: str) -> str:
    text = " ".join(text.replace(CELL_END, " ").strip(GAPS).split())
    text = re.sub(r"^#+|^(?:Title|Theme):|[:：]$", "", text).strip()
    text = text[2:-2] if re.fullmatch(r"\*\*.+\*\*", text) else text
    text = text[1:-1] if re.fullmatch(r"\[.+\]", text) else text
    return re.sub(r"^\d{1,3}[.)] +|:$", "", text)


def _filled(page: Numbered) -> list[Line]:
    lines: list[Line] = []
    blanks: list[int] = [0]
    for number, text in _records(page):
        if is_blank(text) or _RULE.fullmatch(text.strip(GAPS)):
            starts_block = len(lines) == 1 or (len(lines) > 1 and blanks[-2])
            if re.fullmatch("===+|---+", text) and starts_block and not blanks[-1]:
                lines[-1] = lines[-1]._replace(is_heading=True)  # It is underlined.
            blanks[-1] += 1
        else:
            lines.append(Line(number, text))
            blanks.append(0)
    usual = min(blanks[1:-1], default=0)  # Double spacing sets nothing apart.
    return [
        line._replace(is_apart=True) if at and blanks[at] > usual else line
        for at, line in enumerate(lines)
    ]


def _records(page: Numbered) -> Iterator[tuple[int, str]]:
    """A cell in quotes may go on over several lines, as a clue from a spreadsheet does."""
    lines = iter(page)
    for number, text in lines:
        is_open = '"' in text and text.count('"') % 2 and CELL_END not in text
        if is_open and re.search(r'(?:^|[,;\t])"(?!\s++\d++$)', text):
            parts = [text]
            for _, more in lines:
                parts.append(more)
                if more.count('"') % 2:
                    break
            text = " ".join(parts)
        yield number, text


def _marked(lines: list[Line]) -> Iterator[Line]:
    """`# Birds` or `Birds:`; and `#Birds`, `**Birds**` or `[Birds]` above lines that are not so."""
    for line, after in zip(lines, [*lines[1:], None], strict=True):
        bare = line.bare
        if not _HEADING_MARK.search(bare) or "\t" in bare or CELL_END in bare:
            continue
        is_unlike = after is not None and not _WRAPPED.fullmatch(after.bare)
        starts_block = (
            line is lines[0] or line.is_apart or bare[0] != "#" or lines[0].bare[0] == "#"
        )
        is_cell = re.search(r"[,;](?! )", bare) is not None  # such as a clue that ends in a colon
        has_blank = "___" in bare and not re.match(
            r"(?:[^\W_]++:? *+_++ *+)++$", bare
        )  # a clue to fill in
        if (
            _MARKED_HEADING.fullmatch(bare) and not has_blank and (bare[0] == "#" or not is_cell)
        ) or (
            _WRAPPED.fullmatch(bare) and is_unlike and starts_block and lines[-1].bare[0] != bare[0]
        ):
            yield line


def _around_a_table(lines: list[Line]) -> list[Line]:
    """The paragraphs of a document that has its words in a table."""
    others = [line for line in lines if CELL_END not in line.text]
    if len(others) == len(lines):
        return []
    if len(others) > max(_MOST_TITLES, len(lines) / 3) or sum(map(_is_marked, others)) > 1:
        raise GridError("this document has both a table and a list: keep the one with the words")
    return others


def _numbered_over_words(lines: list[Line]) -> list[Line]:
    """`1. Birds`, where each numbered line has several words under it that have no number."""
    groups = [(is_head, list(some)) for is_head, some in groupby(lines, _is_numbered)]
    heads = [some for is_head, some in groups if is_head]
    if len(heads) < 2 or any(len(some) > 1 for some in heads) or groups[-1][0]:
        return []
    titles = [] if groups[0][0] else groups.pop(0)[1]
    for _, (first, *rest) in groups[1::2]:
        if not rest and not re.search(r"[,;].+[,;]", first.bare):
            raise GridError(
                f"line {first.number} may be a word or a clue: put each clue on the line of its "
                "word, as in 'cat: It purrs'"
            )
    return titles + [some[0] for some in heads] if len(titles) <= _MOST_TITLES else []


def _above_bullets(lines: list[Line]) -> list[Line]:
    """Lines without a bullet, a number or an indent, where such lines begin each list."""
    groups = [(is_marked, list(some)) for is_marked, some in groupby(lines, _is_marked)]
    if len(groups) < 2 or groups[0][0] or not (groups[-1][0] or groups[-1][1][0].is_apart):
        return []
    plain = [line for is_marked, some in groups if not is_marked for line in some]
    are_lists = all(len(some) > 1 if is_marked else len(some) <= 4 for is_marked, some in groups)
    are_rows = any("\t" in line.bare or CELL_END in line.bare for line in plain)
    is_indented = not MARKER.match(groups[1][1][0].text.lstrip())
    has_cells = is_indented and any(re.search("[,;|]", line.bare) for line in plain)
    return plain if are_lists and not are_rows and not has_cells else []


def _footnotes(lines: list[Line]) -> list[Line]:
    """`* It sleeps a lot`, under a list in which a word ends in such a mark."""
    if not any(line.text[-1] in "*†‡" and line.text[0] not in "*†‡" for line in lines):
        return []
    return [line for line in lines if re.match(r"[*†‡]++ ?[^* ]++ [^*]++$", line.text)]


def _is_numbered(line: Line) -> bool:
    marker = MARKER.match(line.text)
    return bool(marker and marker["number"] and marker["number"][0].isdigit())


def _is_marked(line: Line) -> bool:
    return bool(line.text.startswith(("\t", "  ")) or MARKER.match(line.text.lstrip()))
