"""A script that runs ms-toollib's parser: a replay in, JSON out.

Arguments: the folder that holds ms_toollib, the format, and the most memory to use.
It imports nothing of gridwise, and so starts in a few milliseconds.
"""

import json
import sys
from contextlib import suppress


def main(folder: str, format: str, max_bytes: str) -> None:
    sys.path.append(folder)
    import ms_toollib

    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS may refuse, and a lower limit may be set
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (int(max_bytes), int(max_bytes)))
    video = getattr(ms_toollib, f"{format.title()}Video")(raw_data=sys.stdin.buffer.read())
    video.parse()
    mouse = ((it.time, it.event.unwrap_mouse()) for it in video.events if it.event.is_mouse())
    parsed = {
        "mines": [[cell == -1 for cell in row] for row in video.board],
        "count": video.mine_num,
        "cell_size": video.pix_size,
        "seconds": video.rtime,
        "mode": video.mode,
        "events": [(time, it.mouse, it.x, it.y) for time, it in mouse if it.mouse != "mv"],
    }
    json.dump(parsed, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
