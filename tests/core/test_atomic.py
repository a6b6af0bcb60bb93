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


def test_a_link_and_the_permissions_survive(tmp_path):
    file, link = tmp_path / "board.txt", tmp_path / "link.txt"
    file.touch(0o600)
    link.symlink_to(file)
    with replacing(link) as stream:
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
