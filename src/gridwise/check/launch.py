"""The one place where a compiler or a solution is started."""

import os
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path


class Launcher:
    """Runs code with all the user's rights. A subclass may confine it."""

    def start(
        self, command: Sequence[str], folder: Path | None, variables: Mapping[str, str]
    ) -> subprocess.Popen[bytes]:
        """With three pipes, in `folder`, and with `variables` added to its environment."""
        pipe, env = subprocess.PIPE, {**os.environ, **variables}
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, cwd=folder, env=env)

    def compiling(self) -> "Launcher":
        """For a compiler, which must write to its folder. A solution need not."""
        return self

    @property
    def builds(self) -> Path:
        """Where compiled solutions are kept. Code that is not trusted must not share it."""
        from platformdirs import user_cache_path

        return user_cache_path("gridwise", appauthor=False) / "builds"


TRUSTING = Launcher()
