import asyncio
import base64
import io

import pytest
from PIL import Image, ImageDraw
from pypdf import PdfReader

from gridwise import bombs, mines, words
from gridwise.web import jobs
from gridwise.web.errors import RequestError
from gridwise.web.shares import Places
from gridwise.web.tasks import bombs as bomb_tasks

MAP = ["0E00", "E0WE", "0E00"]


def post(api, path, **body):
    return api.post(path, json=body).json()


@pytest.mark.slow
def test_answers_hold_the_library_s(api):
    position = mines.read_board(b"HHHHH\nH121H\nHHHHH\n")
    analysis = post(api, "mines/analyze", position=["HHHHH", "H121H", "HHHHH"], mines=2)
    assert analysis.items() >= mines.analyze(position, 2).to_dict().items()
    solved = post(api, "words/solve", grid="pers\nlate\nsind", rules="boggle")
    assert solved.items() >= words.solve(["pers", "late", "sind"], rules="boggle").to_dict().items()
    best = post(api, "bombs/best", grid="\n".join(MAP))
    assert (best["cell"], best["kill_map"]) == ([1, 1], bombs.kill_map(MAP).tolist())
    plan = post(api, "bombs/plan", grid="\n".join(MAP), count=None)
    assert plan.items() >= bombs.plan_all(MAP).to_dict().items()
    assert post(api, "words/board", seed=3)["grid"] == words.make_board(4, 4, seed=3)


@pytest.mark.parametrize("rules", ["paths", "diagonal", "lines", "boggle"])
def test_one_word_by_each_rule(api, rules):
    found = post(api, "words/find", grid="CAT\nXYZ", word="cat", rules=rules)
    assert found["path"] == [[0, 0], [0, 1], [0, 2]]
    slanted = post(api, "words/find", grid="CXT\nXAZ", word="cat", rules=rules)
    assert slanted["found"] == (rules in ("diagonal", "boggle"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("mines/analyze", {"position": ["H1", "H"], "mines": 1}, "position"),
        ("mines/analyze", {"position": ["H1"], "mines": -1}, "mines"),
        ("words/solve", {"grid": "ABCD\nAB\nABCD"}, "grid"),
        ("words/solve", {"grid": "A" * 201}, "grid"),
        ("bombs/best", {"grid": "0E\nE0", "radios": 1}, "radios"),
        ("worksheets/file", {"words": ""}, "words"),
        ("worksheets/book", {"words": "cat", "trim": "big"}, "trim"),
        ("worksheets/file", {"words": "cat", "font": "AAAA"}, "font"),
        ("worksheets/file", {"words": "cat", "mask": "iVBORw0KGgo="}, "mask"),
        ("worksheets/file", {"words": "cat", "mask": "IyMj", "shape": "star"}, "shape"),
        ("worksheets/book", {"words": "cat", "cover": True, "cover_image": "AAAA"}, "cover_image"),
        ("worksheets/page?number=1", {}, None),
        ("worksheets/file", {"words": "cat", "kind": "png", "copies": 2}, "kind"),
    ],
)
def test_an_error_names_its_field_and_no_flag_or_path(api, path, body, field):
    error = post(api, path, **body)["error"]
    assert error["field"] == field
    assert not any(part in error["message"] for part in ("--", "=...", "gridwise-"))


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("bombs/best", {"grid": "Level 1\n\n0E00\nE0WE\n0E00"}),
        ("bombs/plan", {"grid": "Level 1\n\n0E00\nE0WE\n0E00", "count": 1}),
        ("words/find", {"grid": "Level 1\n\nPERS\nLATE\nSIND", "word": "plate"}),
        ("words/solve", {"grid": "Level 1\n\nPERS\nLATE\nSIND", "by_size": True}),
        ("words/solve", {"grid": "PERS\nLATE\nSIND", "words": "Week 3:\nlate\npan"}),
    ],
)
def test_a_reader_s_notice_reaches_the_client_and_not_the_next_one(api, path, body):
    assert len(post(api, path, **body)["notices"]) == 1
    assert post(api, "bombs/best", grid="\n".join(MAP))["notices"] == []


def test_a_shape_from_a_picture(api):
    picture, packed = Image.new("L", (60, 60), 255), io.BytesIO()
    ImageDraw.Draw(picture).polygon([(5, 54), (54, 54), (5, 5)], 0)
    picture.save(packed, "PNG")
    mask = base64.b64encode(packed.getvalue()).decode()
    made = post(api, "worksheets/file", words=["cat", "dog"], kind="json", mask=mask, seed=1)
    puzzle = words.Puzzle.from_json(base64.b64decode(made["data"]))
    widths = [len("".join(row)) for row in puzzle.grid]
    assert widths == sorted(widths)
    assert widths[0] < widths[-1]


def test_a_book_has_a_puzzle_for_each_heading(api):
    made = post(api, "worksheets/book", words="# Pets\ncat\ndog\n\n# Fish\ncod\neel", title="A/B")
    text = " ".join(
        p.extract_text() for p in PdfReader(io.BytesIO(base64.b64decode(made["data"]))).pages
    )
    assert made["name"] == "a-b.pdf"
    assert "Pets" in text
    assert "Fish" in text


def test_jobs_are_limited_in_number_and_in_time(monkeypatch):
    monkeypatch.setattr(jobs, "MAX_WEB_WAITING", 0)
    monkeypatch.setattr(jobs, "MAX_WEB_SECONDS", 0)
    call = bomb_tasks.best_bomb, {"grid": "0E", "radius": None}

    async def overload():
        pool = jobs.JobPool(Places(quick=1, slow=1))
        job = pool.start("owner", *call, long=False)
        with pytest.raises(RequestError) as refused:
            pool.start("owner", *call, long=False)
        late = await job.events.get()
        await pool.close()
        return refused.value.status, late.text

    assert asyncio.run(overload()) == (429, "Gave up after 0 seconds.")
