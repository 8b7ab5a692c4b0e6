import json
from decimal import Decimal

import pytest

from checks.cli import main


@pytest.fixture
def command(capsys):
    """Runs `dispersion`, and gives its exit code, standard output and standard error."""

    def run(*words):
        try:
            code = main(list(map(str, words)))
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def answer(command):
    """The JSON that a command prints, with every digit kept."""

    def run(*words):
        code, out, err = command(*words, "--json")
        assert code == 0, err
        return json.loads(out, parse_float=Decimal)

    return run


@pytest.fixture
def rounds_file(tmp_path):
    """Writes JSON Lines from (capacity, item, item, ...) tuples, where an item is (value, size)."""

    def write(*rounds):
        lines = (
            {"capacity": c, "values": [v for v, _ in items], "sizes": [s for _, s in items]}
            for c, *items in rounds
        )
        path = tmp_path / "rounds.jsonl"
        path.write_text("".join(json.dumps(line) + "\n" for line in lines))
        return path

    return write
