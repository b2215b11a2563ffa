"""Lenscore installs with no compiler on the computers that instructors have.

uv resolves the requirements for each, against the package index that pip is set to use.
"""

import ast
import os
import subprocess
import sys

import pytest
from uv import find_uv_bin

from lenscore.folders import APP


@pytest.fixture(scope="module")
def pips_index():
    """uv does not read pip's settings, so pass them on. Its own settings come first."""
    listed = subprocess.check_output([sys.executable, "-m", "pip", "config", "list"], text=True)
    settings = dict(line.split("=", 1) for line in listed.splitlines())
    given = {}
    for section in ("global", "install", ":env:"):
        for ours, theirs in (("index-url", "UV_DEFAULT_INDEX"), ("cert", "SSL_CERT_FILE")):
            if value := settings.get(f"{section}.{ours}"):
                given[theirs] = ast.literal_eval(value)
    return given | dict(os.environ)


@pytest.mark.parametrize(
    ("platform", "python", "heic_decoder"),
    [
        ("x86_64-pc-windows-msvc", "3.11", "pi-heif"),
        ("x86_64-pc-windows-msvc", "3.15", "pillow-heif"),
        ("aarch64-apple-darwin", "3.15", "pillow-heif"),
        ("x86_64-apple-darwin", "3.12", "pi-heif"),
    ],
)
def test_every_requirement_has_a_wheel(pips_index, platform, python, heic_decoder):
    command = [find_uv_bin(), "pip", "compile", APP / "requirements.txt", "--only-binary", ":all:"]
    command += ["--python", sys.executable, "--no-header", "--no-annotate"]
    command += ["--python-platform", platform, "--python-version", python]
    done = subprocess.run(command, env=pips_index, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    names = {line.partition("==")[0] for line in done.stdout.splitlines()}
    assert names & {"numba", "pi-heif", "pillow-heif"} == {"numba", heic_decoder}
