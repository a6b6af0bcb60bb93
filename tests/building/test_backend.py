import os
import platform
import shutil
import sys
import sysconfig
from types import SimpleNamespace

import pytest

backend = pytest.importorskip("building.backend")  # it needs setuptools


@pytest.fixture(autouse=True)
def _no_choice_made(monkeypatch):
    monkeypatch.setattr(platform, "release", lambda: "24.0.0")  # as macOS 15 says
    for name in ("GRIDWISE_COMPILER", "CC", "LDSHARED"):
        monkeypatch.delenv(name, raising=False)


needs_cc = pytest.mark.skipif(os.name == "nt" or not shutil.which("cc"), reason="needs cc")


@pytest.mark.slow
@needs_cc
def test_nothing_is_downloaded_where_a_compiler_works():
    assert backend.get_requires_for_build_wheel() == []


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="MSVC is found through the registry")
@pytest.mark.parametrize(
    ("name", "value"),
    [("PATH", "/nowhere"), ("CC", "false"), ("LDSHARED", "false"), ("CFLAGS", "-nostdinc")],
)
def test_zig_is_asked_for_without_a_compiler_a_linker_or_headers(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert backend.get_requires_for_build_wheel() == [backend.zig.REQUIREMENT]


def test_an_editable_install_compiles_on_every_core_too():
    from setuptools import Distribution

    commands, options = {"build_ext": backend.compiler.BuildKernels}, {"build_ext": {"parallel": 7}}
    project = Distribution({"cmdclass": commands, "options": options})
    project.get_command_obj("build_ext").ensure_finalized()
    assert project.reinitialize_command("build_ext").parallel == 7


def test_zig_can_be_chosen(monkeypatch):
    monkeypatch.setenv("GRIDWISE_COMPILER", "zig")
    assert backend.get_requires_for_build_editable() == [backend.zig.REQUIREMENT]


def test_an_old_mac_without_a_compiler_is_told_to_get_apples(monkeypatch):
    def requirements(darwin, *, has_tools):
        monkeypatch.setattr(platform, "release", lambda: darwin)
        monkeypatch.setattr(backend.compiler, "_system_compiler_works", lambda: has_tools)
        return backend.get_requires_for_build_wheel()

    monkeypatch.setattr(backend.compiler, "sys", SimpleNamespace(platform="darwin", exit=sys.exit))
    assert requirements("23.6.0", has_tools=True) == []
    assert requirements("24.0.0", has_tools=False) == [backend.zig.REQUIREMENT]
    with pytest.raises(SystemExit, match="xcode-select --install"):
        requirements("23.6.0", has_tools=False)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Python for Windows always has its headers")
def test_a_python_without_headers_is_told_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setenv("CC", "false")
    monkeypatch.setattr(sysconfig, "get_path", lambda _: str(tmp_path))
    with pytest.raises(SystemExit, match="python3-dev"):
        backend.get_requires_for_build_wheel()
