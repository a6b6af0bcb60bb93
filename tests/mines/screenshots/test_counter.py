import numpy as np
import pytest
from PIL import Image, ImageDraw

from gridwise import FormatWarning, mines
from gridwise.mines.screenshots import captions, read_screenshot
from tests.mines.screenshots.skins import SKINS, draw_window, font, position, saved

CUSTOM = position(10, 12, 21, seed=2, moves=6)
BEGINNER = position(9, 9, 10, seed=3, moves=4)
ELEVEN = position(9, 9, 11, seed=3, moves=4)
SEGMENTS = ["abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg"]


def flags(rows):
    return "".join(rows).count("F")


def total(picture):
    return read_screenshot(saved(picture)).total


def with_displays(rows, left, right):
    return draw_window(rows, SKINS["xp"], displays=(left, right))


def with_status(rows, left, right=""):
    window = draw_window(rows, SKINS["flat"], displays=())
    picture = Image.new("RGB", (window.width, window.height + 24), "white")
    picture.paste(window)
    draw = ImageDraw.Draw(picture)
    draw.text((18, window.height), left, "#222", font("ubuntu", 16))
    draw.text((window.width - 18, window.height), right, "#222", font("ubuntu", 16), "ra")
    return picture


def test_the_positions_have_flags():
    assert min(map(flags, [CUSTOM, BEGINNER, ELEVEN])) > 0


@pytest.mark.parametrize("count", [14, 25, 36, 17, 28, 19])
def test_seven_segments_give_the_mines_that_are_left(count):
    rows = position(10, 12, count, seed=1, moves=3, flags=0)
    picture = with_displays(rows, "", "123")
    draw = ImageDraw.Draw(picture)
    bars = [
        (2, 0, 10, 2),
        (10, 2, 12, 10),
        (10, 12, 12, 20),
        (2, 20, 10, 22),
        (0, 12, 2, 20),
        (0, 2, 2, 10),
        (2, 10, 10, 12),
    ]
    for at, digit in enumerate(f"{count:03}"):
        for name, bar in zip("abcdefg", bars, strict=True):
            colour = "#f00" if name in SEGMENTS[int(digit)] else "#400"
            draw.rectangle((np.array(bar) + (24 + 16 * at, 50) * 2).tolist(), colour)
    assert total(picture) == count


@pytest.mark.parametrize(("height", "expected"), [(13, None), (32, 21)])
def test_a_speck_beside_a_tall_number_is_no_flag(monkeypatch, height, expected):
    rows = position(10, 12, 21, seed=1, moves=3, flags=0)
    words = [captions.Word("⚑", 20, 30, 40, height), captions.Word("21", 32, 60, 40, 39)]
    monkeypatch.setattr("gridwise.mines.screenshots.counter.words_around", lambda *_: words)
    assert total(with_status(rows, "")) == expected


def test_the_flags_are_added_and_a_given_total_overrules():
    data = saved(with_displays(CUSTOM, f"{21 - flags(CUSTOM):03}", "017"))
    assert mines.read_board(data).count == 21
    assert mines.read_board(data, mines=22).count == 22


@pytest.mark.parametrize(
    "text", ["{flags} / 21", "Mines: {flags}/21", "{left}/21", "Mines left: {left}"]
)
def test_a_plain_font(text):
    status = text.format(flags=flags(CUSTOM), left=21 - flags(CUSTOM))
    assert total(with_status(CUSTOM, status, "0:17")) == 21


def test_a_bare_number_needs_the_usual_total_and_a_clock_beside_it():
    left = str(10 - flags(BEGINNER))
    assert total(with_status(BEGINNER, "1:05", left)) == 10
    assert total(with_status(BEGINNER, "", left)) is None


def test_the_clock_is_never_taken_for_the_counter():
    """In each, the clock happens to give the usual total of 10."""
    left, clock = 11 - flags(ELEVEN), 10 - flags(ELEVEN)
    for picture in [
        with_displays(ELEVEN, "", f"{clock:03}"),
        with_displays(ELEVEN, f"{left:03}", f"{clock:03}"),
        with_status(ELEVEN, str(clock), str(left)),
        with_status(ELEVEN, f"Time: {clock}", "1:05"),
        with_status(ELEVEN, f"0:{clock:02}"),
    ]:
        assert total(picture) in (None, 11)


@pytest.mark.parametrize("text", ["Mines: 21", "Flags: {flags}", "{other}/21", "{flags}/2"])
def test_a_number_that_may_mean_something_else_gives_no_total(text):
    status = text.format(flags=flags(CUSTOM), other=flags(CUSTOM) + 1)
    assert total(with_status(CUSTOM, status)) is None


def test_flags_that_are_off_the_picture_leave_the_total_open():
    picture = with_displays(CUSTOM, f"{21 - flags(CUSTOM):03}", "123")
    with pytest.warns(FormatWarning, match="off the picture"):
        board = mines.read_board(saved(picture.crop((0, 0, picture.width, 104 + 8 * 24))), rows=10)
    assert board.count is None


def test_blobs_are_those_of_a_flood_fill():
    for seed in range(20):
        ink = np.random.default_rng(seed).random((25, 30)) < 0.07
        waiting, boxes = {tuple(it) for it in np.argwhere(ink).tolist()}, []
        while waiting:
            blob = [waiting.pop()]
            for y, x in blob:
                near = {it for it in waiting if max(abs(it[0] - y), abs(it[1] - x)) <= 2}
                waiting -= near
                blob += near
            ys, xs = zip(*blob, strict=True)
            boxes.append([min(xs), min(ys), max(xs) + 1, max(ys) + 1])
        assert sorted(captions._blobs(ink).tolist()) == sorted(boxes)
