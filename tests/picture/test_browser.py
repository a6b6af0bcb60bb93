import json

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from gridwise.bombs.pictures import LOOKS as BOMB_LOOKS
from gridwise.mines.pictures import LOOKS as MINE_LOOKS
from gridwise.picture.browser import PictureSeries, brushes
from gridwise.picture.description import Look, Picture

LOOKS = [Look("#000000", text="a"), Look("#111111"), Look("#222222", text="a"), Look("#333333")]
KINDS = arrays(np.uint8, (3, 4), elements=st.integers(0, 3))


@given(st.lists(KINDS, min_size=1, max_size=4))
def test_a_series_gives_back_each_picture(grids):
    pictures = [Picture(kinds, LOOKS, lambda row, col: str(row * col)) for kinds in grids]
    series = PictureSeries(pictures[0])
    changes = [series.add(picture) for picture in pictures]
    data = json.loads(json.dumps(series.to_dict()))
    cells = [list(row) for row in data["cells"]]
    for picture, changed in zip(pictures, changes, strict=True):
        for row, col, key in changed:
            assert cells[row][col] != key
            cells[row][col] = key
        for row, col in np.ndindex(picture.shape):
            sent, (look, text) = data["looks"][cells[row][col]], picture.cell(row, col)
            assert (sent["fill"][0], sent["text"], sent["description"]) == (look.fill, text, text)


def test_restyling_may_make_more_looks_than_a_byte_counts():
    picture = Picture(np.arange(200, dtype=np.uint8)[None], [Look("#000000")] * 200)
    restyled = picture.restyled(picture.kinds > 0, lambda look: look._replace(text="x"))
    assert [restyled.cell(0, col)[1] for col in range(200)] == ["", *"x" * 199]
    assert picture.kinds.max() == 199


def luminance(colour):
    channels = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255
    linear = np.where(channels < 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def test_every_look_can_be_read_in_both_themes():
    plain = [Look(fill) for fill in ("#ffcf66", "#8fcf9f", "#ffffff")]  # with no chosen dark twin
    for look in brushes(dict(enumerate([*MINE_LOOKS, *BOMB_LOOKS, *plain])))["looks"].values():
        for colours in zip(look["fill"], look["ink"], strict=True):
            dark, light = sorted(map(luminance, colours))
            assert look["icon"] == "blank" or (light + 0.05) / (dark + 0.05) >= 3, look
