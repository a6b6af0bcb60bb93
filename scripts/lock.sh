#!/bin/sh
# Pins the development dependencies again, after a change to pyproject.toml. Needs uv.
cd "$(dirname "$0")/.." && exec uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
    --all-extras --group test --group lint --no-annotate --custom-compile-command scripts/lock.sh \
    --output-file requirements-dev.txt "$@"
