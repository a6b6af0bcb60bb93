import io
import tracemalloc

import numpy as np
import pytest
from PIL import Image

from gridwise import GridError
from gridwise.words import make_puzzle, make_puzzles
from gridwise.words.puzzle.masks import picture_mask

PLUS = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], bool).repeat(40, 0).repeat(40, 1)
STAIRS = np.tri(120, dtype=bool)


def packed(pixels, kind="PNG", **options):
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, kind, **options)
    return stream.getvalue()


def drawn(figure, ink, paper, dtype=np.uint8, margin=20):
    return np.array([paper, ink], dtype)[np.pad(figure, margin).astype(int)]


@pytest.mark.parametrize("figure", [PLUS, STAIRS], ids=["plus", "stairs"])
@pytest.mark.parametrize("margin", [1, 20])
@pytest.mark.parametrize(
    ("ink", "paper", "dtype", "kind"),
    [
        (0, 255, np.uint8, "PNG"),
        (255, 0, np.uint8, "PNG"),
        (1, 0, np.uint8, "PNG"),
        ((250, 240, 90), (10, 10, 70), np.uint8, "BMP"),
        ((0, 0, 0, 90), (0, 0, 0, 0), np.uint8, "PNG"),
        (300, 4095, np.uint16, "PNG"),
        (255, 0, np.uint16, "PNG"),
        (9000, 60000, ">u2", "TIFF"),
        (1, 0, np.float32, "TIFF"),
    ],
)
def test_any_two_colours_at_any_depth(figure, margin, ink, paper, dtype, kind):
    data = packed(drawn(figure, ink, paper, dtype, margin), kind)
    assert np.array_equal(picture_mask(data), figure)


@pytest.mark.parametrize(("ink", "paper"), [(0, 255), (255, 0)])
def test_a_figure_that_is_cropped_close_or_framed(ink, paper):
    assert np.array_equal(picture_mask(packed(drawn(PLUS, ink, paper, margin=0))), PLUS)
    framed = np.pad(drawn(PLUS, ink, paper), 2, constant_values=ink)
    assert np.array_equal(picture_mask(packed(framed)), PLUS)


@pytest.mark.parametrize("clear", [np.s_[0, 0], np.s_[9, 9], np.s_[:5], np.s_[:12, :12]])
def test_a_few_clear_pixels_are_not_the_background(clear):
    pixels = drawn(PLUS, (0, 0, 0, 255), (255, 255, 255, 255))
    pixels[clear] = 0
    assert np.array_equal(picture_mask(packed(pixels)), PLUS)


def test_exif_turns_the_picture_unless_it_is_damaged():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 3, "maker"
    pixels, good = drawn(STAIRS, 0, 255), exif.tobytes()
    assert np.array_equal(picture_mask(packed(pixels, exif=good)), STAIRS[::-1, ::-1])
    for place in range(6, len(good)):
        for byte in (b"\x05", b"\xff"):
            bad = good[:place] + byte + good[place + 1 :]
            assert picture_mask(packed(pixels, exif=bad)).sum() == STAIRS.sum()


def test_a_mask_may_be_a_file(tmp_path):
    (tmp_path / "ring.txt").write_text("#####\n#...#\n#####\n")
    assert make_puzzle(["otter"], mask=tmp_path / "ring.txt").grid[1][1:4] == [""] * 3
    (tmp_path / "plus.png").write_bytes(packed(drawn(PLUS, 0, 255)))
    for puzzle in make_puzzles(["otter"], 2, rows=6, cols=6, mask=str(tmp_path / "plus.png")):
        assert np.array_equal(np.array(puzzle.grid) != "", PLUS[::20, ::20])


@pytest.mark.parametrize(
    "options",
    [
        {"mask": np.broadcast_to(np.uint8(1), (20_000, 20_000))},
        {"shape": [[1] * 10_000] * 10_000},
        {"shape": [[[1] * 500] * 500] * 500},
        {"mask": ["#", "#" * 10_000] * 10_000},
        {"mask": [range(10**9)]},
        {"avoid": ["a b" * 100] * 100_000},
        {"directions": iter(lambda: "up", None)},
    ],
)
def test_a_limit_is_checked_before_the_memory_is_taken(options):
    tracemalloc.start()
    try:
        with pytest.raises(GridError, match="limit"):
            make_puzzle(["cat"], **options)
        assert tracemalloc.get_traced_memory()[1] < 10 * 2**20
    finally:
        tracemalloc.stop()
