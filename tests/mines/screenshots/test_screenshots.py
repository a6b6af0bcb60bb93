import io
import pickle
import random
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw

from gridwise import GridError, Notice, mines
from gridwise.mines.screenshots import is_picture, read_screenshot
from tests.mines.screenshots.skins import (
    SKINS,
    as_text,
    draw_window,
    expected,
    font,
    on_desktop,
    position,
    saved,
    under_a_tooltip,
)

BEGINNER = position(9, 9, 10, seed=3, moves=4)
LEFT, TOP, SIZE = 18, 104, 24  # of the board in a window


def read(data):
    return as_text(read_screenshot(data))


def window(rows=BEGINNER, skin="xp"):
    return draw_window(rows, SKINS[skin], SIZE)


def encoded(picture, format="PNG", **options):
    stream = io.BytesIO()
    picture.save(stream, format, **options)
    return stream.getvalue()


@pytest.mark.slow
def test_real_screenshots_are_read_exactly(shared):
    paths = sorted((shared / "cases" / "screenshots").glob("*.png"))
    assert len(paths) >= 20
    without_counter = ("drawn-g", "drawn-merged", "drawn-pointer", "drawn-tripled", "windows-7")
    for path in paths:
        header, *rows = path.with_suffix(".mine").read_text(encoding="utf-8").split()
        shot = read_screenshot(path.read_bytes())
        total = None if path.name.startswith(without_counter) else int(header.split("x")[2])
        assert (as_text(shot), shot.total) == ("\n".join(rows), total), path.name


@pytest.mark.slow
@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize(("lost", "scale", "quality"), [(False, 1, None), (True, 1.17, 80)])
def test_each_skin_is_read_exactly(skin, lost, scale, quality):
    rows = position(9, 9, 14, seed=len(skin), moves=12, questions=0.05, lost=lost)
    assert read(saved(window(rows, skin), scale=scale, quality=quality)) == expected(rows)


@pytest.mark.slow
@pytest.mark.parametrize("skin", ["online", "google", "gnome"])
@pytest.mark.parametrize(("moves", "flags"), [(0, 0), (1, 0), (80, 0), (80, 1)])
def test_from_untouched_to_won(skin, moves, flags):
    rows = position(8, 10, 10, seed=5, moves=moves, flags=flags)
    assert read(saved(window(rows, skin))) == expected(rows)


@pytest.mark.parametrize("skin", ["xp", "midnight"])
def test_every_digit(skin):
    rows = ["FFFHHHFFF", "F8FHHHF7F", "FFF5H4FF3", "HHHH6HHHH", "12HHHHHHH", "HHHHHHHHH"]
    assert read(saved(window(rows, skin))) == expected(rows)


@pytest.mark.slow
@pytest.mark.parametrize(("skin", "moves"), [("seven", 4), ("online-dark", 0)])
def test_a_small_board_is_found_on_a_busy_desktop(skin, moves):
    rows = position(9, 9, 10, seed=3, moves=moves)
    assert read(saved(on_desktop(draw_window(rows, SKINS[skin], 18), seed=1))) == expected(rows)


def test_a_board_with_nothing_around_it():
    assert read(saved(window().crop((LEFT, TOP, LEFT + 216, TOP + 216)))) == expected(BEGINNER)


def test_hidden_cells_with_a_dot_on_them():
    rows = position(9, 9, 20, seed=3, moves=4)
    picture = window(rows, "flat")
    for row, col in np.argwhere(np.array([list(row) for row in rows]) == "H"):
        middle = LEFT + col * SIZE + 12, TOP + row * SIZE + 14
        ImageDraw.Draw(picture).circle(middle, 2, "#123")
    assert read(saved(picture)) == expected(rows)


def test_rulers_are_not_cells():
    picture = window(skin="flat")
    draw = ImageDraw.Draw(picture)
    for col in range(9):
        middle = LEFT + col * SIZE + SIZE / 2, TOP - SIZE / 2
        draw.text(middle, str(col + 1), "black", anchor="mm", font_size=15)
    assert read(saved(picture)) == expected(BEGINNER)


def test_the_cell_under_the_mouse_is_hidden():
    rows = ["HHHHHH", "HHHHHH", "HHH111", "HHH100", "HHH100"]
    picture = window(rows, "flat")
    ImageDraw.Draw(picture).rectangle((LEFT + 1, TOP + 1, LEFT + 22, TOP + 22), "#a5c8ea")
    assert read(saved(picture)) == expected(rows)


def test_a_cell_that_the_mouse_holds_down_is_not_taken_for_a_zero():
    rows = ["HHHHHH", "HHHHHH", "H0H111", "HHH100", "HHH100"]
    assert read(saved(window(rows))).replace("d", "H") == expected(rows).replace("H0H", "HHH")


def test_flags_that_look_like_mines_are_not_taken_for_a_lost_game():
    shot = read_screenshot(saved(window(["MHMHMH", "12HH2H", "HHHHHH", "HH1HHH", "HHHHHH"])))
    assert (shot.doubtful, shot.exploded.any()) == (((0, 0), (0, 2), (0, 4)), False)


@pytest.mark.slow
def test_pictures_of_every_kind():
    picture = window(skin="flat")
    upright = Image.Exif()
    upright[0x0112] = 6
    clear = np.array(picture.convert("RGBA"))
    clear[clear.min(axis=2) == 255] = 0
    files = [
        encoded(picture.quantize(64)),
        encoded(Image.fromarray(clear)),
        encoded(Image.fromarray(np.asarray(picture.convert("L"), np.uint16) * 257)),
        encoded(picture.rotate(90, expand=True), "JPEG", quality=90, exif=upright),
        encoded(picture.convert("CMYK"), "JPEG", quality=90),
        *(encoded(picture, format) for format in ("BMP", "GIF", "WEBP", "TIFF")),
    ]
    for data in files:
        assert is_picture(data)
        assert read(data) == expected(BEGINNER)


@pytest.mark.parametrize("format", ["PNG", "JPEG"])
def test_a_damaged_picture_is_refused(format):
    data = encoded(window(), format)
    for size in (4, 20, 200, len(data) // 2):
        with pytest.raises(GridError, match="cut off or damaged"):
            read_screenshot(data[:size])


def test_a_huge_picture_is_refused_unread(monkeypatch):
    monkeypatch.setattr("gridwise.mines.screenshots.MAX_SCREENSHOT_PIXELS", 1000)
    with pytest.raises(GridError, match="past the limit of 1,000 pixels"):
        read_screenshot(encoded(window())[:100])


@pytest.mark.slow
def test_pictures_of_no_board_are_refused():
    noise = Image.frombytes("RGB", (200, 200), random.Random(0).randbytes(120_000))
    desktop = on_desktop(Image.new("RGB", (1, 1)), size=(1700, 950))
    icons = window(["MMMMM"] * 5, "flat")
    for picture in (
        noise,
        desktop,
        icons,
        *(Image.new("L", it) for it in [(1, 1), (900, 2), (99, 99)]),
    ):
        with pytest.raises(GridError, match="no Minesweeper board"):
            read_screenshot(saved(picture))


def doubts(picture, rows):
    """The cells in doubt. Every other must be right."""
    pairs = zip(read(saved(picture)), expected(rows), strict=True)
    assert all(found in (right, "d") for found, right in pairs)
    return read_screenshot(saved(picture)).doubtful


@pytest.mark.parametrize("skin", ["xp", "seven", "gnome"])
def test_a_pointer_costs_at_most_the_cells_under_it(skin):
    for row, col in [(2, 6), (0, 0), (4, 4), (7, 2)]:
        picture = window(skin=skin)
        x, y = LEFT + col * SIZE + 5, TOP + row * SIZE + 2
        arrow = [(x, y), (x + 13, y + 13), (x + 7, y + 13), (x + 9, y + 19), (x, y + 17)]
        ImageDraw.Draw(picture).polygon(arrow, "white", "black")
        assert set(doubts(picture, BEGINNER)) <= {(row, col)}


def test_nothing_rests_on_a_cell_in_doubt():
    rows = position(9, 9, 10, seed=3, moves=4)
    with pytest.warns(Notice, match="cannot be sure of the cells at .*4,3"):
        board = mines.read_board(under_a_tooltip(rows), mines=10)
    assert {(4, 3), (4, 4)} <= set(board.doubtful)
    assert all(board.view[cell] == mines.HIDDEN for cell in board.doubtful)
    assert pickle.loads(pickle.dumps(board)).doubtful == board.doubtful
    found, whole = (
        mines.analyze(it) for it in (board, mines.read_board(saved(window(rows)), mines=10))
    )
    assert set(found.mines) <= set(whole.mines)
    assert set(found.safe) <= {*whole.safe, *board.doubtful}


def test_a_flag_with_a_question_mark_is_not_a_flag():
    rows = ["HHHHHH", "HFHFHH", "HHH111", "HFH100", "HHH100"]
    picture = draw_window(rows, SKINS["gnome"], 48)
    corner = 36 + 48 + 33, 185 + 48 + 33
    ImageDraw.Draw(picture).text(corner, "?", "#2e3436", font("ubuntubo", 19), "mm")
    assert read(saved(picture)) == expected(rows).replace("F", "H", 1)


@pytest.mark.parametrize(
    "colours", ["#fff #000", "#f0d9b5 #b58863", "#fff #eee", "#aad751 #a2d149"]
)
def test_a_chequerboard_is_not_a_game(colours):
    skin = SKINS["google"]._replace(hidden=colours, page="#567")
    with pytest.raises(GridError, match="no Minesweeper board"):
        read_screenshot(saved(draw_window(["H" * 8] * 8, skin, 32, displays=())))


@pytest.mark.parametrize("size", [27, 36, 48])
def test_an_untouched_board_of_glowing_tiles_keeps_its_size(size):
    rows = ["H" * 9] * 9
    assert read(saved(draw_window(rows, SKINS["glow"], size))) == expected(rows)


def test_a_dark_box_over_opened_cells_is_not_taken_for_hidden_ones():
    rows = "HHHHH2HHH HHHHHFHHH HHFFH2FHH H22211121 H10000000 H21011100 HF101F100 111011100"
    picture = draw_window([*rows.split(), "000000000"], SKINS["seven"], 20)
    draw = ImageDraw.Draw(picture)
    draw.rectangle((47, 165, 111, 209), "#333", "#777")
    draw.text((51, 168), "Tip", "#000")
    assert (4, 2) in doubts(picture, [*rows.split(), "000000000"])


def test_a_plain_box_over_the_board_is_not_taken_for_opened_cells():
    rows = ["HHHHHH"] * 3 + ["HHHH1H", "HHHHHH"]
    picture = window(rows, "flat")
    ImageDraw.Draw(picture).rectangle((LEFT + 24, TOP + 24, LEFT + 71, TOP + 47), "#fd6")
    assert set(doubts(picture, rows)) <= {(1, 1), (1, 2)}


def test_numbers_that_break_the_rules_are_named():
    with pytest.raises(GridError, match=r"cannot be sure of the cell at 0,0 "):
        read_screenshot(saved(window(["4HHHH", "HHHHH", "HH1HH", "HHHHH", "HHHHH"])))


@pytest.mark.parametrize("skin", ["xp", "google"])
def test_a_board_that_is_cut_off_or_covered_is_not_misread(skin):
    picture = window(skin=skin)
    with pytest.raises(GridError, match="cut off or covered at the bottom"):
        read_screenshot(saved(picture.crop((0, 0, picture.width, TOP + 7 * SIZE + 12))))
    ImageDraw.Draw(picture).rectangle((LEFT + 7 * SIZE, 0, 999, TOP + 6 * SIZE), "#eed")
    with suppress(GridError):  # for the size, or for too many cells in doubt
        assert set(doubts(picture, BEGINNER)) >= set(product(range(6), (7, 8)))


def test_empty_cells_that_cannot_be_seen_are_not_left_out():
    rows = ["HHHHH10"] * 4 + ["1111110", "0000000"]
    with pytest.raises(GridError, match="cannot see where the board ends"):
        read_screenshot(saved(window(rows, "borderless")))


def test_neither_of_two_boards_is_picked():
    one, other = window(), window(position(9, 9, 10, seed=4, moves=4))
    both = Image.new("RGB", (2 * one.width + 37, one.height + 11), "teal")
    both.paste(one)
    both.paste(other, (one.width + 37, 11))
    with pytest.raises(GridError, match="more than one board"):
        read_screenshot(saved(both))
