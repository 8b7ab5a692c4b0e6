"""What cannot be followed is refused with the user's line, never approximated."""

import json

import pytest

from checks.cli import main
from checks.loading.usercode import load_object
from theory import InvalidInput, trace
from theory.tracing import tracer

HEAD = "import math, random, time, numpy as np\ncalls = []\ndef f(x, rho):\n    v, s = x.v, x.s\n"


@pytest.fixture
def source(tmp_path):
    def write(body):
        path = tmp_path / "my.py"
        path.write_text(HEAD + "".join(f"    {line}\n" for line in body.split("\n")))
        return f"{path}:f"

    return write


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("return '%f' % rho < '0.5'", 5, "into a float"),
        ("return math.sin(rho) < 0.5", 5, "math.sin"),
        ("return np.sin(rho) < 0.5", 5, "math.sin"),
        ("return np.sinc(rho) < 0.5", 5, "into a float"),
        ("return f'{rho:.2f}' < '0.5'", 5, "into text"),
        ("return len(str([rho]))", 5, "into text"),
        ("key = '{}'.format(rho)\nprint(key)\nreturn key < '0.5'", 5, "into text"),
        ("keys = []\nkeys.append(repr(rho))\nreturn len(keys[0])", 6, "into text"),
        ("return isinstance(np.array([rho])[0], np.floating)", 5, "NumPy's own types"),
        ("return math.log(1 + rho) < 0.5", 5, "logarithm"),
        ("return (1 + rho) ** 0.5 < 1.2", 5, "power"),
        ("return s ** (rho * rho) < 2", 5, "power"),
        ("return (v**rho + s**rho) ** (1 / rho) < 5", 5, "power mean"),
        ("return np.exp(-v / rho**2) < 0.1", 5, "Gaussian"),
        ("return (2**rho - 1.5) ** 2 > 0", 5, "tie cannot be settled"),
        ("a, b = rho", 5, "a domain for each parameter"),
        ("return round(rho, 9) < 0.5", 5, "rounding"),
        ("return len({rho, 0.5})", 5, "set"),
        ("if rho < 0.5:\n    return 1\nreturn rho * rho", 7, "affine"),
        ("return s**rho", 5, "affine"),
        ("v += 1", 5, "not None"),
        ("return math.inf", 5, "finite"),
        ("return x.w", 5, "no field 'w', only: v, s"),
        ("if rho > 0.5:\n    return v / 0\nreturn 1", 6, "ZeroDivisionError"),
        ("raise SystemExit(0)", 5, "SystemExit"),
        ("try:\n    np.sinc(rho)\nexcept:\n    pass\nreturn 1", 6, "into a float"),
        ("try:\n    np.sinc(rho)\nfinally:\n    return 1", 6, "into a float"),
        ("try:\n    return [0][rho]\nexcept Exception:\n    return 1", 8, "TypeError"),
        ("return random.random() < 0.999", 3, "not deterministic"),
        ("return random.Random().random() < 0.999", 3, "not deterministic"),
        ("return np.random.default_rng().random() < 0.999", 3, "not deterministic"),
        ("calls.append(1)\nreturn len(calls)", 3, "not deterministic"),
        ("return time.time_ns()", 3, "not deterministic"),
        ("t = 0\nwhile (t := t + rho) < 1:\n    pass", 6, "limit on work"),
        ("k = 1\nwhile rho > 1 - 1 / k:\n    k += 1\nreturn k", 3, "ever longer"),
        ("return int(1 / rho)", 5, "infinitely many"),
        ("return int(1000 * rho)", 3, "limit of 300 pieces"),
    ],
)
def test_refusals_name_the_line(source, monkeypatch, body, line, cause):
    monkeypatch.setattr(tracer, "_RUN_WORK", 4000 if "work" in cause else 100_000)
    monkeypatch.setattr(tracer, "_RECORDS", 20)
    with pytest.raises(InvalidInput, match=cause) as raised:
        trace(load_object(source(body)), {"v": 2, "s": 3}, max_runs=300)
    assert f"my.py:{line}: " in str(raised.value)


def test_a_scan_of_a_long_instance_is_not_taken_for_endless(source, monkeypatch):
    monkeypatch.setattr(tracer, "_RECORDS", 20)
    scan = load_object(source("return next(i for i, bid in enumerate(v) if bid / s > rho)"))
    assert len(trace(scan, {"v": list(range(1, 301)), "s": 300}).values) == 300


def test_a_file_that_changed_since_it_was_loaded_is_not_read(source):
    function = load_object(source("return rho < 0.25"))
    source("return rho > 0.125")
    assert trace(function, {"v": 2, "s": 3}).breakpoints == (0.25,)


def test_the_command_prints_pieces_or_one_message(source, tmp_path, capsys):
    (data := tmp_path / "x.jsonl").write_text('{"v": 0.1, "s": "1/3"}\n{"v": 1, "s": 0}\n')
    words = ["pieces", str(data), "--json", "--algorithm"]
    assert main([*words, source("print(rho)\nreturn s if rho < v else 2")]) == 0
    first, _ = json.loads(capsys.readouterr().out)["instances"]
    assert [list(piece.values()) for piece in first["pieces"]] == [
        ["0", "0.1", "1/3"],
        ["0.1", "1", "2"],
    ]
    assert main([*words, source("return v / s")]) == 2
    out, err = capsys.readouterr()
    assert not out and err.endswith(
        "my.py:5: ZeroDivisionError: division by zero (on instance 2)\n"
    )
