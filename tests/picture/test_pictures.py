import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from gridwise import bombs, mines, words
from gridwise.bombs.grid import checked_grid
from gridwise.bombs.pictures import blast_picture, kill_map_picture
from gridwise.mines.pictures import field_picture
from gridwise.picture.colours import RING
from gridwise.picture.description import HEAT_LOOKS, Look, Picture
from gridwise.picture.layout import lay_out
from gridwise.picture.png import to_png
from gridwise.picture.svg import to_svg
from gridwise.picture.terminal import picture_lines
from gridwise.words.pictures import words_picture

BOMBS = checked_grid(["0E00", "E0WE", "0E00"])


def on_screen(picture, width=80):
    lines = picture_lines(picture, width, colour=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


def svg_texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_without_colour_a_blast_is_in_brackets():
    lines = on_screen(blast_picture(BOMBS, [(1, 1)], None))
    assert lines[1:4] == ["0 .[X]. .", "1[X B]W E", "2 .[X]. ."]


def test_a_wide_grid_is_cut_around_its_answer_and_says_so():
    lines = on_screen(words_picture(["a" * 500 + "b" + "a" * 500], [[(0, 500)]]), 60)
    assert "[b]" in lines[1]
    assert len(lines[1]) <= 60
    assert lines[2].startswith("Only")


def test_users_text_stays_text():
    picture = words_picture([["<b>", "&", "\x1b"]], caption="</svg>\x00")
    assert {"<b>", "&", "\\x1b", "</svg>\\x00"} <= set(svg_texts(to_svg(lay_out(picture))))
    assert "\x1b" not in "".join(on_screen(picture))


def test_a_heat_map_has_its_legend():
    texts = svg_texts(to_svg(lay_out(kill_map_picture(BOMBS, (1, 1), None))))
    assert texts[-2:] == ["0", "3  (kills from an empty cell)"]


def test_the_heat_scale_darkens_all_the_way():
    lightness = [
        np.dot(list(bytes.fromhex(look.fill[1:])), [0.21, 0.72, 0.07]) for look in HEAT_LOOKS
    ]
    assert (np.diff(lightness) < 0).all()


@pytest.mark.parametrize("shape", [(1, 1), (300, 300), (2, 90_000), (4100, 500)])
def test_a_large_grid_makes_a_bounded_file(shape):
    drawing = lay_out(field_picture(mines.generate(*shape, shape[0] * shape[1] // 5, seed=1).cells))
    assert max(Image.open(io.BytesIO(to_png(drawing))).size) < 2200
    assert len(to_svg(drawing)) < 1_000_000


def test_results_draw_themselves_in_a_notebook():
    field = mines.Field.from_mask([[1, 0, 1], [1, 1, 1], [1, 0, 0]])
    game = mines.Game(field)
    assert "5" in svg_texts(field._repr_svg_())
    assert "5" not in svg_texts(game._repr_svg_())
    game.reveal((0, 1))
    assert "5" in svg_texts(game._repr_svg_())
    for result in (bombs.best(BOMBS), bombs.plan(BOMBS, 2), bombs.plan_all(BOMBS)):
        assert "survivor" in svg_texts(result._repr_svg_())
    assert "5" in svg_texts(mines.hint(game.view, 6)._repr_svg_())
    grid = ["ab", "cd"]
    lexicon = words.Lexicon(["ab"])
    for found in (words.find_path(grid, "ab"), words.find_all(grid, lexicon)):
        assert found._repr_svg_().count("<polyline") == 1


def test_a_large_picture_may_have_more_looks_than_a_byte_counts():
    looks = [Look("#000000", text=str(number)) for number in range(299)] + [Look("#ff0000")]
    with Image.open(io.BytesIO(to_png(lay_out(Picture(np.full((200, 200), 299), looks))))) as png:
        assert png.getpixel((500, 500)) == (255, 0, 0)


def test_rings_do_not_bury_a_large_picture():
    grid = np.full((200, 200), ord("0"), np.uint8)

    def rings(count):
        shapes = lay_out(blast_picture(grid, [divmod(n, 200) for n in range(count)], 0)).shapes
        return sum(getattr(shape, "colour", None) == RING for shape in shapes)

    assert (rings(100), rings(2000)) == (100, 0)
