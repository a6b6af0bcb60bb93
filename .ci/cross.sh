# What .ci/windows and .ci/arm share. They set `cache` first, and define `python` and `pytest`.
repository=$(cd "$(dirname "$0")/.." && pwd)
# Before 3.13, Dask waits forever for a clock as coarse as Windows', which Wine's is not.
version=3.13
# Users' paths have spaces in them, so this does too.
copy="$cache/a clone"
linux="$cache/linux"

export UV_SYSTEM_CERTS=1
unset PYTHONDONTWRITEBYTECODE PYTHONPATH

fail() {
    echo "$0: $*" >&2
    exit 1
}

# Takes a program, and the Debian packages that provide it.
need() {
    command -v "$1" >/dev/null && return
    [ "$(id -u)" = 0 ] || fail "first run: sudo apt-get install ${*:2}"
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${@:2}" >/dev/null
}

conda_create() {
    command -v micromamba >/dev/null || fail "install micromamba, which fetches the Pythons"
    rm -rf "$1"
    micromamba create -qy -c conda-forge -p "$@"
}

# It runs the build, so it has the version of the Python that is built for.
install_linux_python() {
    conda_create "$linux" "python=$version" pip
    "$linux/bin/python" -m pip install -q --root-user-action ignore uv
}

uv_install() {
    "$linux/bin/uv" pip install -q --python "$linux/bin/python" "$@"
}

# Files keep their old dates unless their contents changed, and build/ stays.
enter_copy() {
    need rsync rsync
    rsync -r --checksum --delete --exclude .git --filter ":- .gitignore" "$repository/" "$copy"
    ln -sfn "$repository/../shared" "$cache/shared"
    cd "$copy"
}

# Takes the platform's names in Zig, in a wheel's name, and at the end of a kernel's file.
build_wheel() {
    uv_install setuptools cython "$(grep -o 'ziglang>=[^"]*' building/zig.py)"
    # Setuptools would pack the modules of an earlier run too.
    rm -rf "$cache/dist" src/gridwise.egg-info
    find . -path './build/lib.*' -type f ! -name "*$3" -delete
    GRIDWISE_COMPILER=zig GRIDWISE_ZIG_TARGET=$1 _PYTHON_HOST_PLATFORM=$2 SETUPTOOLS_EXT_SUFFIX=$3 \
        "$linux/bin/python" -m pip wheel -q --no-index --no-deps --no-build-isolation -w "$cache/dist" .
}

# Does what the script's arguments ask. Without any, pytest gets those in `usual_tests`.
run() {
    if [ "${1-}" = --python ]; then
        python "${@:2}"
    elif [ $# -gt 0 ]; then
        pytest "$@"
    else
        "$repository/.venv/bin/python" scripts/seeded_results.py >"$cache/seeded.txt" ||
            fail "install or rebuild the README's .venv, to compare seeded results with"
        pytest -q -n auto -m 'not toolchains' "${usual_tests[@]}"
        python scripts/seeded_results.py | diff --strip-trailing-cr "$cache/seeded.txt" -
        echo "Seeded results are the same as those of .venv."
    fi
}
