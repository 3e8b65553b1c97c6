"""maturin's build backend, which here also puts the `slidegraph` command in the wheel."""

import json
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import maturin

DATA = Path("bindings/python/data")


def _add_command() -> None:
    build = ["cargo", "build", "--profile=python", "--package=slidegraph", "--bin=slidegraph"]
    messages = subprocess.check_output([*build, "--message-format=json-render-diagnostics"])
    for line in messages.splitlines():
        if executable := json.loads(line).get("executable"):
            shutil.copy(executable, DATA / "scripts")


def _hook(hook: Callable[..., str], *, with_command: bool) -> Callable[..., str]:
    def run(*args: Any, **options: Any) -> str:
        (DATA / "scripts").mkdir(parents=True, exist_ok=True)
        try:
            if with_command:
                _add_command()
            return hook(*args, **options)
        finally:
            shutil.rmtree(DATA)

    return run


build_wheel = _hook(maturin.build_wheel, with_command=True)
build_editable = _hook(maturin.build_editable, with_command=True)
build_sdist = _hook(maturin.build_sdist, with_command=False)
prepare_metadata_for_build_wheel = _hook(
    maturin.prepare_metadata_for_build_wheel, with_command=False
)
