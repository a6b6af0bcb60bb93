import threading

import pytest

import gridwise
from gridwise.core.notices import notify
from gridwise.core.text import counted, plural


def test_a_notice_is_a_warning_at_the_callers_line():
    with pytest.warns(gridwise.Notice, match="skipped") as caught:
        notify("skipped")
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error")
def test_the_innermost_block_collects_each_notice_once():
    with gridwise.collect_notices() as outer:
        notify("one")
        with gridwise.collect_notices() as inner:
            notify("two")
        notify("one")
        notify("three")
    assert (outer, inner) == (["one", "three"], ["two"])


def test_threads_collect_apart():
    both_inside, heard = threading.Barrier(2), {}

    def work(name):
        with gridwise.collect_notices() as heard[name]:
            both_inside.wait()
            notify(name)
            both_inside.wait()

    thread = threading.Thread(target=work, args=["other"])
    thread.start()
    work("main")
    thread.join()
    assert heard == {"main": ["main"], "other": ["other"]}


def test_plurals():
    assert [plural(number, "mine") for number in range(3)] == ["mines", "mine", "mines"]
    assert [plural(number, "is", "are") for number in (1, 2)] == ["is", "are"]
    assert counted(1200, "enemy", "enemies") == "1,200 enemies"
