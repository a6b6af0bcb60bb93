#!/bin/sh
# Pins the development dependencies again, after a change to pyproject.toml. Needs uv.
# The ocr extra is slow to install, so .ci/run adds it for the slow tests.
cd "$(dirname "$0")/.." && exec uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
    --extra gym --extra large --extra replays --group test --group lint \
    --no-annotate --custom-compile-command scripts/lock.sh \
    --output-file requirements-dev.txt "$@"
