"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


def draft_beside(target: Path) -> Path:
    """A hidden, unused name in the same folder, so that a rename can put it in place."""
    return target.with_name(f".gridwise-{os.urandom(6).hex()}.part")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft beside `path` that takes its place only if the block ends without an error."""
    given = Path(path)
    if given.exists() and not given.is_file():
        # A device or a pipe must not be replaced; a folder fails here with the usual error.
        with given.open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(given))
    draft = draft_beside(target)
    try:
        with draft.open("xb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        if error.errno is not None and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(given)) from None
        raise
    finally:
        if os.path.lexists(draft):
            draft.unlink()
