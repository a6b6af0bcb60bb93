"""A real scheduler and two worker processes, on loopback."""

import json
import os
import socket
import sys

import dask.array
import psutil
import pytest
import zarr
from distributed import Client, LocalCluster

from gridwise import GridError, bombs, large, words
from gridwise.cli import main
from gridwise.large import engine
from gridwise.mines.lazy import LazyField
from tests.large.grids import random_grid

GRID = random_grid("0000EEEEEW", (60, 50))


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False},
        silence_logs=50,
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as started:
        yield started


@pytest.fixture
def client(cluster):
    with Client(cluster) as connected:
        yield connected


@pytest.fixture
def path(tmp_path):
    (tmp_path / "grid.txt").write_bytes(b"\n".join(row.tobytes() for row in GRID))
    return tmp_path / "grid.txt"


def tasks_run(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.mark.slow
def test_the_current_client_does_the_work(client, path):
    before, listed = tasks_run(client), ["WEW", "W00W"]
    assert large.find_lines(path, listed, tile=20) == words.find_lines(GRID, listed)
    assert tasks_run(client) >= before + 9
    array = dask.array.from_array(GRID, chunks=25).persist()
    assert large.best(array, tile=20) == bombs.best(GRID)
    assert large.find_path(array, "WWWW", tile=20) == words.find_path(GRID, "WWWW")


def test_workers_write_and_read_zarr(client, tmp_path):
    field = LazyField(30, 30, 100, seed=1)
    large.write_zarr(field, tmp_path / "field.zarr", tile=8)
    assert (zarr.open_array(tmp_path / "field.zarr")[:] == field.window(0, 0, 30, 30)).all()
    zarr.create_array(tmp_path / "grid.zarr", data=GRID, chunks=(16, 16))
    assert large.best(tmp_path / "grid.zarr", tile=32) == bombs.best(GRID)


def test_a_fault_on_a_worker_is_a_grid_error(client, path):
    path.write_bytes(path.read_bytes()[:-1] + b"x")
    with pytest.raises(GridError, match="'x' at row 59, column 49"):
        large.best(path, tile=20)


def test_the_scheduler_option(cluster, path, capsys, monkeypatch):
    monkeypatch.chdir(path.parent)  # which the workers do not
    address = cluster.scheduler_address
    assert main(["bombs", "best", path.name, "--json", "--scheduler", address]) == 0
    best = bombs.best(GRID)
    assert json.loads(capsys.readouterr().out) == best.to_dict()


def test_workers_of_another_version_are_refused(cluster, monkeypatch):
    monkeypatch.setattr("gridwise.__version__", "0.0")
    with (
        pytest.raises(GridError, match="needs gridwise 0"),
        engine.connect(cluster.scheduler_address),
    ):
        pass


def test_a_worker_killed_in_mid_run_changes_nothing(client, path):
    pids = set(client.run(os.getpid).values())
    assert len(pids - {os.getpid()}) == 2
    victim = min(pids)

    def kill(done, total):
        if done == total // 3:
            psutil.Process(victim).kill()

    assert large.best(path, tile=7, progress=kill) == bombs.best(GRID)
    client.wait_for_workers(2, timeout=60)  # its nanny starts another
    assert victim not in client.run(os.getpid).values()


@pytest.mark.parametrize("listens", [False, True], ids=["closed", "silent"])
def test_an_unreachable_scheduler(monkeypatch, listens):
    monkeypatch.setattr(engine, "CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if listens:
            ours.listen()
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        with pytest.raises(GridError, match=f"can't reach .*{address}"), engine.connect(address):
            pass


def test_a_cluster_without_workers(monkeypatch):
    monkeypatch.setattr(engine, "WORKER_SECONDS", 0.2)
    with (
        local_cluster(0) as empty,
        pytest.raises(GridError, match="has no workers"),
        engine.connect(empty.scheduler_address),
    ):
        pass


def test_an_empty_address():
    with pytest.raises(GridError, match="expected tcp://HOST:PORT"), engine.connect(""):
        pass


def test_without_dask_the_message_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "dask", None)
    with pytest.raises(GridError, match=r'pip install "\.\[large\]"'):
        large.best(["0E"])
