import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parents[2]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Every test runs in a folder of its own that holds the samples."""
    shutil.copytree(ROOT / "samples", tmp_path / "samples")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def cli():
    """Runs the command line, and returns its lines of JSON."""
    binary = os.environ.get("CANDYCORN", ROOT / "target/debug/candycorn")

    def run(arguments):
        done = subprocess.run([binary, *arguments.split()], capture_output=True, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
