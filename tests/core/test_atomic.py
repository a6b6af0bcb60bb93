import os
import threading

import pytest

from gridwise.core.atomic import replacing


def test_an_interrupted_write_leaves_the_old_file_and_no_draft(tmp_path):
    def interrupted():
        with replacing(file) as stream:
            stream.write(b"half")
            raise KeyboardInterrupt

    file = tmp_path / "board.txt"
    file.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "old")


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege, and there are no modes")
def test_a_link_and_the_permissions_survive(tmp_path):
    file, link = tmp_path / "board.txt", tmp_path / "link.txt"
    file.touch(0o600)
    link.symlink_to(file)
    with replacing(link) as stream:
        assert os.fstat(stream.fileno()).st_mode & 0o777 == 0o600
        stream.write(b"new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_an_error_names_the_file_and_not_the_draft(tmp_path):
    with (
        pytest.raises(FileNotFoundError, match=r"board\.txt"),
        replacing(tmp_path / "no/board.txt"),
    ):
        pass


def test_a_file_that_is_open_for_a_moment_is_replaced(tmp_path):
    file = tmp_path / "board.txt"
    file.write_bytes(b"old")
    with file.open("rb") as reader:
        closing = threading.Timer(0.1, reader.close)
        with replacing(file) as stream:
            stream.write(b"new")
            closing.start()
        closing.join()
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"new")


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses to replace an open file")
def test_a_file_that_stays_open_is_kept_and_the_error_says_what_to_do(tmp_path):
    file = tmp_path / "board.txt"
    file.write_bytes(b"old")
    with (
        file.open("rb"),
        pytest.raises(PermissionError, match=r"open in another program.*board\.txt"),
        replacing(file) as stream,
    ):
        stream.write(b"new")
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], b"old")
