"""Each command in the docstring of an example runs, and ends as the example says."""

import ast
import shlex
from pathlib import Path

import pytest

from checks.cli import main

ROOT = Path(__file__).parents[1]
COMMANDS = [
    line
    for file in sorted((ROOT / "examples").glob("*.py"))
    for line in ast.get_docstring(ast.parse(file.read_bytes())).splitlines()
    if line.startswith("dispersion ")
]


@pytest.mark.parametrize("command", COMMANDS)
def test_example(command, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    words = shlex.split(command)[1:]
    words = [str(tmp_path / word) if word.endswith(".svg") else word for word in words]
    if words[0] == "verify":
        words += ["--profile", "quick", "--jobs", "1", "--out", str(tmp_path)]
    assert main(words) == (1 if "Clipped" in command else 0)
