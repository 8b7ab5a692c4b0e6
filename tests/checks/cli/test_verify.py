import json
import subprocess
import sys
from pathlib import Path

import pytest

from checks.cli import main

PAIR = '''
    print("loading")

    @dataclass(frozen=True)
    class Point:
        x: Fraction

    @claim("mine.bound", {"x": rationals(0, 1)})
    def bound(x):
        """A <b>square</b> | is small."""
        print("checking")
        return at_most(x * x, 1)

    @claim("mine.bound.printed", {"p": st.builds(Point, rationals(0, 10))},
           expect="refuted", finding="erratum", repair="mine.bound")
    def printed(p):
        return at_most(p.x, LIMIT)

    LIMIT = 5
'''
MINE = ("--claims", "my.py")
VERIFY = ("verify", *MINE, "--profile", "quick")


def as_json(capfd, *argv):
    capfd.readouterr()
    code = main([*argv, "--json"])
    return code, json.loads(capfd.readouterr().out)


def test_verify_writes_a_report_and_a_witness_that_replays(claims_file, capfd):
    claims_file(PAIR)
    code, report = as_json(capfd, *VERIFY, "--out", "out")
    true, false = report["claims"]
    assert (code, true["verdict"], true["tightness"], true["witness"]) == (0, "proved", 1, None)
    assert report == json.loads(Path("out/report.json").read_text())
    assert not Path(".hypothesis").exists()

    page = Path("out/report.md").read_text(encoding="utf-8")
    assert page.index("## Errata") < page.index("6 ≤ 5 is false") < page.index("## Every claim")
    assert r"**Repair:** `mine.bound` (proved): A \<b\>square\</b\> \| is small." in page

    assert main(["replay", false["witness"], *MINE]) == 0
    assert "stored" in as_json(capfd, *VERIFY, "--out", "out")[1]["claims"][1]["detail"]
    claims_file(PAIR.replace("LIMIT = 5", "LIMIT = 10"))
    assert main(["replay", false["witness"], *MINE]) == 1
    assert main([*VERIFY, "--out", "out"]) == 1


def test_a_selection_leaves_the_fuller_report_alone(claims_file, capfd):
    claims_file(PAIR)
    main(VERIFY)
    before = Path("reports/my/report.json").read_text()
    _, report = as_json(capfd, *VERIFY, "mine.bound")
    assert [entry["id"] for entry in report["claims"]] == ["mine.bound"]
    assert Path("reports/my/report.json").read_text() == before
    assert len(as_json(capfd, "claims", "mine.b", *MINE)[1]["claims"]) == 2


def test_claims_that_hang_or_die_do_not_stop_the_others(claims_file, capfd):
    claims_file("""
        hangs = claim("hangs", {})(lambda: time.sleep(60))
        dies = claim("dies", {})(lambda: os._exit(3))
        works = claim("works", {})(lambda: True)
    """)
    code, report = as_json(capfd, *VERIFY, "--timeout", "2", "--jobs", "2")
    hangs, dies, works = report["claims"]
    assert (code, hangs["verdict"], dies["verdict"]) == (1, "error", "error")
    assert "hung" in hangs["detail"] and "exit code 3" in dies["detail"]
    assert works["verdict"] == "proved"


@pytest.mark.parametrize(
    ("source", "argv", "message"),
    [
        ("def broken(:", VERIFY, "my.py:7: SyntaxError"),
        ("\n1 / 0", VERIFY, "my.py:8: ZeroDivisionError"),
        ("a = claim('a', {'x': 1})(lambda x: True)", VERIFY, "my.py:7: a: given['x'] is not"),
        ("a = claim('a', {})(lambda: 1)\nb = claim('a', {})(lambda: 1)", VERIFY, "my.py:8: the id"),
        ("", VERIFY, "my.py: declares no claim"),
        ("", ("verify", "--claims", "absent.py"), "absent.py: No such file"),
        ("", ("replay", "my.py"), "my.py:1: not JSON"),
        (PAIR, (*VERIFY, "mine.bond"), "did you mean mine.bound?"),
        (PAIR, (*VERIFY, "--out", "my.py"), "Not a directory"),
    ],
)
def test_bad_input_exits_2_with_one_message(claims_file, capfd, source, argv, message):
    claims_file(source)
    assert main(argv) == 2
    out, err = capfd.readouterr()
    (line,) = err.removeprefix("loading\n").splitlines()
    assert message in line and not out


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-c", "import checks.cli as c; c.main(['-h'])"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert not {"hypothesis", "numpy", "sympy", "numba", "matplotlib"} & set(imports.split())


def test_pytest_collects_a_users_claims_and_prints_the_way_to_replay(claims_file):
    claims_file(
        PAIR + "    wrong = claim('wrong', {'n': st.integers()})(lambda n: n < 3)", "test_my.py"
    )
    command = [sys.executable, "-m", "pytest", "--claims-profile=quick"]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    assert "1 failed, 2 passed" in output and "n = 3" in output
    replay = next(line for line in output.splitlines() if "replay: dispersion" in line)
    assert main(replay.split()[2:]) == 0
    again = subprocess.run([*command, "-k", "wrong"], capture_output=True, text=True).stdout
    assert "by the stored witness" in again


def test_time_spent_compiling_is_not_a_hang(claims_file, capfd):
    claims_file("""
        import numba
        from numba.extending import overload

        def slow_to_compile(): ...

        @overload(slow_to_compile)
        def _():
            time.sleep(2)
            return lambda: 1

        one = numba.njit(lambda: slow_to_compile())

        @claim("mine.compiled", {"x": rationals(0, 1)}, cases=10, floats=True)
        def compiled(x):
            return at_most(x, one())
    """)
    _, report = as_json(capfd, *VERIFY, "--timeout", "1.5")
    assert report["claims"][0]["verdict"] == "supported"
