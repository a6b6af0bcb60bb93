import pytest

from gridwise.mines.solver.bot.simulation import simulate

BEGINNER = ("mines", "simulate", "--preset", "beginner", "--games", 200)


def test_reports_the_rate_and_the_seed(run):
    found = run(*BEGINNER, "--opening", "--json").json
    same = simulate(9, 9, 10, games=200, seed=found["seed"], opening=True)
    assert (found["wins"], found["interval"]) == (same.wins, list(same.interval))
    assert str(same) in run(*BEGINNER, "--opening", "--seed", found["seed"]).out


def test_a_cluster_gives_the_same_result(run):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        there = run(*BEGINNER, "--seed", 5, "--scheduler", cluster.scheduler_address)
    assert (there.status, there.out) == (0, run(*BEGINNER, "--seed", 5, "--workers", 1).out)


@pytest.mark.parametrize(
    "options",
    [["--games", 0], ["--workers", 0], ["--rows", 3], ["-o", "a.png"], ["--seed", -1]],
)
def test_bad_options(run, options):
    ran = run(*BEGINNER, *options)
    assert (ran.status, ran.out) == (2, "")
