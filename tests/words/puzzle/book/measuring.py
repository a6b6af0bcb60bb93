"""Measures a PDF as a printer's check would, knowing nothing of how it was made."""

import io
from collections import defaultdict

import numpy as np
import pypdfium2
from pypdf import PdfReader

ZOOM = 2


def operands(page):
    """The operands of every operator that a page uses."""
    found = defaultdict(list)
    for values, operator in page.get_contents().operations:
        found[operator.decode()].append(values)
    return found


def pixels(data, index):
    page = pypdfium2.PdfDocument(data)[index]
    return np.asarray(page.render(scale=ZOOM).to_pil().convert("RGB"))


def margins(data, index):
    """The inches of blank paper at the left, top, right and foot. None for a blank page."""
    ink = pixels(data, index).min(axis=2) < 255
    rows, cols = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not len(rows):
        return None
    height, width = ink.shape
    return np.array([cols[0], rows[0], width - 1 - cols[-1], height - 1 - rows[-1]]) / ZOOM / 72


def letter_boxes(data):
    """Left, foot, right and top of each letter of the first page, in inches from its lower left."""
    text = pypdfium2.PdfDocument(data)[0].get_textpage()
    boxes = np.array([text.get_charbox(index) for index in range(text.count_chars())]) / 72
    return boxes[(boxes[:, 2:] - boxes[:, :2]).min(axis=1) > 0.003]


def check_marks(page):
    """What KDP asks of the type, lines and fonts of any page. Returns its smallest type."""
    used = operands(page)
    assert all(width >= 0.75 for (width,) in used["w"])
    assert not used["Tr"]
    assert "/Annots" not in page
    assert "/Group" not in page
    for font in page["/Resources"].get("/Font", {}).values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]
    smallest = min((size for _, size in used["Tf"]), default=np.inf)
    assert smallest >= 7
    return smallest


def check_interior(data, book, *, large_print=False):
    pages = PdfReader(io.BytesIO(data)).pages
    assert len(pages) == book.pages
    assert len(pages) % 2 == 0
    for index, page in enumerate(pages):
        smallest, used = check_marks(page), operands(page)
        if large_print and 0 <= index + 1 - book.first_puzzle_page < len(book.puzzles):
            assert smallest >= 16, index
        assert not any(used[operator] for operator in ("rg", "RG", "k", "K"))
        assert all(grey <= 0.9 for (grey,) in used["g"] + used["G"])
        blank = margins(data, index)
        assert index == len(pages) - 1 if blank is None else blank.min() >= 0.5, (index, blank)


def check_cover(data, book, *, right_to_left=False):
    (page,) = PdfReader(io.BytesIO(data)).pages
    (width, height), spine = book.trim, book.spine
    size = float(page.mediabox.width) / 72, float(page.mediabox.height) / 72
    assert np.allclose(size, (2 * width + spine + 0.25, height + 0.25), atol=0.002)
    check_marks(page)
    used = operands(page)
    assert not any(used[operator] for operator in ("rg", "RG"))
    assert max(map(sum, used["k"] + used["K"])) <= 2.4

    left, foot, right, top = letter_boxes(data).T
    assert min(left.min(), foot.min(), size[0] - right.max(), size[1] - top.max()) >= 0.375
    folds = 0.125 + width, 0.125 + width + spine
    on_spine = (left >= folds[0] + 0.0625) & (right <= folds[1] - 0.0625)
    assert (on_spine | (right <= folds[0] - 0.25) | (left >= folds[1] + 0.25)).all()

    image, dots = pixels(data, 0), 72 * ZOOM
    x, y = folds[1] + 0.25 if right_to_left else folds[0] - 2.25, size[1] - 0.375 - 1.2
    assert (
        image[int(y * dots) : int((y + 1.2) * dots), int(x * dots) : int((x + 2) * dots)].min()
        > 250
    )
    for edge in (image[1], image[-2], image[:, 1], image[:, -2]):
        assert edge.min(axis=1).max() < 250
    return bool(on_spine.any())
