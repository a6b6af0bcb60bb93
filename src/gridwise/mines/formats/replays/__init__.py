"""Reads the replays that players' programs record: .avf, .mvf, .rmv, .evf and .rawvf."""

from gridwise.core.errors import GridError
from gridwise.core.limits import MAX_REPLAY_BYTES
from gridwise.mines.formats.replays.detect import FORMATS, replay_format
from gridwise.mines.formats.replays.playback import Replay, play_back

__all__ = ["Replay", "is_replay", "read_replay"]


def is_replay(data: bytes, name: str = "") -> bool:
    """Whether a file is a replay, by its content or else by its name."""
    return replay_format(data, name) is not None


def read_replay(data: bytes, name: str = "") -> Replay:
    """The game that a replay records. All formats but .rawvf need the `replays` extra.

    `name` only helps to find the format: it is left to the caller to put it before an error.
    """
    from gridwise.mines.formats.replays.binary import parse_binary
    from gridwise.mines.formats.replays.rawvf import parse_rawvf

    format = replay_format(data, name)
    if format is None:
        raise GridError(f"this is not a replay: expected one of .{', .'.join(FORMATS)}")
    if not data:
        raise GridError("the replay is empty")
    if len(data) > MAX_REPLAY_BYTES:
        raise GridError(f"the replay is past the limit of {MAX_REPLAY_BYTES >> 20} MiB")
    return play_back(parse_rawvf(data) if format == "rawvf" else parse_binary(data, format))
