import json

import dask
import pytest
import zarr

from gridwise import GridError, large
from gridwise.mines.lazy import LazyField

FIELD = LazyField(13, 17, 40, seed=5)
CELLS = FIELD.window(0, 0, 13, 17)


@pytest.mark.parametrize(("tile", "workers"), [(None, 1), (3, 4), ((1, 17), 2), ((13, 2), 1)])
def test_the_same_cells_for_any_tiling_and_workers(tmp_path, tile, workers):
    with dask.config.set(num_workers=workers):
        large.write_zarr(FIELD, tmp_path / "field.zarr", tile=tile)
    assert (zarr.open_array(tmp_path / "field.zarr")[:] == CELLS).all()
    assert [path.name for path in tmp_path.iterdir()] == ["field.zarr"]


def test_the_stored_form_is_pinned(tmp_path):
    large.write_zarr(FIELD, tmp_path / "field.zarr")
    stored = json.loads((tmp_path / "field.zarr/zarr.json").read_text())
    attributes = {"format": "gridwise-minefield", "version": 1, "mines": 40, "seed": 5}
    assert stored["attributes"] == attributes
    assert (stored["zarr_format"], stored["data_type"], stored["fill_value"]) == (3, "uint8", 255)


def test_an_interrupted_write_leaves_the_old_field_and_never_looks_finished(tmp_path):
    path = tmp_path / "field.zarr"
    large.write_zarr(FIELD, path)

    def interrupt(done, total):
        (draft,) = set(tmp_path.iterdir()) - {path}
        with pytest.raises(FileNotFoundError):
            zarr.open(draft, mode="r")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        large.write_zarr(LazyField(40, 40, 9, seed=1), path, tile=4, progress=interrupt)
    assert list(tmp_path.iterdir()) == [path]
    assert (zarr.open_array(path)[:] == CELLS).all()


def test_a_field_replaces_a_field_and_nothing_else(tmp_path):
    path = tmp_path / "field.zarr"
    large.write_zarr(LazyField(40, 40, 9, seed=1), path, tile=20)
    large.write_zarr(FIELD, path)
    assert (zarr.open_array(path)[:] == CELLS).all()
    (path / "notes.txt").write_text("mine")
    zarr.create_array(tmp_path / "other.zarr", data=CELLS)
    for taken in (path, path / "notes.txt", tmp_path / "other.zarr"):
        with pytest.raises(GridError, match="left alone"):
            large.write_zarr(FIELD, taken)
    assert (path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(("side", "tile"), [(10**9, None), (10**6, 10)])
def test_an_endless_write_is_refused_at_once(tmp_path, side, tile):
    with pytest.raises(GridError, match="past the limit"):
        large.write_zarr(LazyField(side, side, 1), tmp_path / "field.zarr", tile=tile)
    assert not any(tmp_path.iterdir())
