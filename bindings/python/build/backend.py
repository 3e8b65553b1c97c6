"""A build backend that wraps maturin's, and also puts the `slidegraph` command in the wheel.

The environment variable SLIDEGRAPH_PROFILE chooses the Cargo profile. The default, "python", is
optimised. The profile "dev" builds a slower wheel in much less time, which suits tests.
"""

import json
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin

Settings = dict[str, Any] | None

# maturin copies this folder into the wheel, and pip installs the files in it as commands.
SCRIPTS = Path("bindings/python/data/scripts")
PROFILE = os.environ.get("SLIDEGRAPH_PROFILE") or "python"


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with _scripts_folder():
        _build_command()
        settings = _with_profile(config_settings)
        return str(maturin.build_wheel(wheel_directory, settings, metadata_directory))


def build_editable(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    with _scripts_folder():
        _build_command()
        settings = _with_profile(config_settings)
        return str(maturin.build_editable(wheel_directory, settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Settings = None) -> str:
    with _scripts_folder():
        return str(maturin.build_sdist(sdist_directory, config_settings))


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: Settings = None
) -> str:
    with _scripts_folder():
        return str(maturin.prepare_metadata_for_build_wheel(metadata_directory, config_settings))


@contextmanager
def _scripts_folder() -> Iterator[None]:
    """Creates the folder `SCRIPTS` for the duration of a build. maturin fails if it is missing."""
    SCRIPTS.mkdir(parents=True, exist_ok=True)
    try:
        yield
    finally:
        shutil.rmtree(SCRIPTS.parent)


def _with_profile(settings: Settings) -> Settings:
    """Adds the Cargo profile to the arguments that the user gave for maturin."""
    arguments = maturin.get_maturin_pep517_args(settings)
    return {**(settings or {}), "maturin.build-args": [*arguments, "--profile", PROFILE]}


def _build_command() -> None:
    """Builds the command with Cargo, and copies it to the folder of scripts.

    Both packages are selected, so that Cargo enables the same features as it will for the module.
    The library and its dependencies are then compiled only once.
    """
    packages = ["--package=slidegraph", "--package=slidegraph-python"]
    build = ["cargo", "build", f"--profile={PROFILE}", *packages, "--bin=slidegraph"]
    messages = subprocess.check_output([*build, "--message-format=json-render-diagnostics"])
    # Take the executable's path from Cargo's messages, because the path depends on the target
    # folder and ends with .exe on Windows.
    for line in messages.splitlines():
        if executable := json.loads(line).get("executable"):
            shutil.copy(executable, SCRIPTS)
