import pytest
import zarr

from gridwise.mines import LazyField

SMALL = ("mines", "huge", "--rows", 20, "--cols", 25, "--mines", 60, "--seed", 3)
FIELD = LazyField(20, 25, 60, seed=3)


def text_of(cells):
    return ["".join("012345678M"[cell] for cell in row) for row in cells]


def test_a_window_of_the_default_field_reports_its_seed(run):
    shown = run("mines", "huge", "--at", "999999990,5")
    field = LazyField(10**9, 10**9, 10**18 // 6, seed=int(shown.err.split()[1].rstrip(".")))
    assert shown.out.split() == text_of(field.window(999_999_990, 5, 10, 30))


def test_json(run):
    window = [list(row) for row in text_of(FIELD.window(4, 5, 2, 3))]
    facts = {"rows": 20, "cols": 25, "mines": 60, "seed": 3}
    shown = run(*SMALL, "--at", "4,5", "--size", "2x3", "--json")
    assert shown.json == facts | {"at": [4, 5], "window": window}


def test_a_picture(run, tmp_path):
    assert run(*SMALL, "-o", "window.png").status == 0
    assert (tmp_path / "window.png").read_bytes().startswith(b"\x89PNG")


def test_the_whole_field_goes_to_zarr(run):
    assert run(*SMALL, "-o", "field.zarr", "--tile", 8) == (0, "", "Wrote field.zarr\n")
    array = zarr.open_array("field.zarr")
    assert array.chunks == (8, 8)
    assert (array[:] == FIELD.window(0, 0, 20, 25)).all()


@pytest.mark.parametrize(
    ("args", "fault"),
    [
        (("--at", "20,0"), "off the 20x25 grid"),
        (("--size", "21x1"), "runs off"),
        (("--size", "0x3"), "ROWSxCOLS"),
        (("--size", "99999"), "limited to"),
        (("--tile", 4), "add -o"),
        (("--at", "1,1", "-o", "field.zarr"), "whole field"),
        (("-o", "field.mbf"), ".zarr"),
        (("-o", "missing/field.zarr"), "No such folder"),
    ],
)
def test_bad_input(run, args, fault):
    status, out, err = run(*SMALL, *args)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert fault in err
