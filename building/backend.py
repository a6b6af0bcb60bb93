"""The build backend: setuptools', but it asks for a C compiler where there is none."""

from setuptools.build_meta import (
    build_editable,
    build_sdist,
    build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

from building import compiler, zig

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    compiler.check_python()
    if not compiler.needs_zig():
        return []
    compiler.check_zig()
    return [zig.REQUIREMENT]


get_requires_for_build_editable = get_requires_for_build_wheel
