"""The lock installs with no compiler. `make wheel-check` runs this: it needs the index."""

import subprocess
import sys
from pathlib import Path

import pytest

LOCK = Path(__file__).parents[2] / "requirements.lock"
SYSTEMS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_28"]


def resolved(requirements, system, python):
    target = ["--python-platform", system, "--python-version", python, "--only-binary", ":all:"]
    target += ["--no-binary", "liac-arff"]  # it has no wheel, but is a single file of Python
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-python-downloads", *target, "-"]
    return subprocess.run(command, input=requirements, capture_output=True, text=True)


@pytest.mark.parametrize("python", ["3.11", "3.15"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_locked_package_has_a_wheel(system, python):
    done = resolved(LOCK.read_text(), system, python)
    assert done.returncode == 0, done.stderr


def test_a_package_with_no_wheel_for_that_python_is_noticed():
    assert "wheel" in resolved("numpy==2.0.0", SYSTEMS[0], "3.15").stderr
