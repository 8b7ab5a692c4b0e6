import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import strategies as st

import checks
from checks import at_most, claim
from theory import InvalidInput

N = {"n": st.integers(0, 3)}
SCRIPT = """
import dataclasses, multiprocessing, os, time, checks
from hypothesis import strategies as st
multiprocessing.set_start_method("spawn")
print("the script ran")

@dataclasses.dataclass
class Point:
    x: int

@checks.claim("false", {"p": st.builds(Point, st.integers(0, 3)), "q": checks.rationals(0, 1)})
def false(p, q):
    return p.x < 2

hangs = checks.claim("hangs", {})(lambda: time.sleep(60))
print(checks.verify(false, hangs, timeout=1.5, profile="quick"))
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def below(limit):
    @claim(f"below.{limit}", N)
    def check(n):
        """<script>$x$ & y</script>"""
        return at_most(n, limit, "<b>")

    return check


def test_verify_decides_local_claims_and_writes_nothing():
    true = below(4)
    results = checks.verify(true, [below(1)], profile="quick")
    assert (results[true].verdict, results["below.1"].verdict) == ("proved", "refuted")
    assert not results and not list(Path().iterdir())
    assert "n = 2" in repr(results) and "n = 2" in repr(results["below.1"])
    html = results._repr_html_()
    assert "&lt;script&gt;$x$ &amp; y" in html and "<script>" not in html and "<b>" not in html


def test_a_case_may_hold_a_class_from_inside_a_function():
    @dataclass
    class Point:
        x: int

    small = claim("a", {"p": st.builds(Point, N["n"])})(lambda p: p.x < 2)
    assert checks.verify(small, profile="quick")["a"].verdict == "refuted"


def test_hunt_keeps_its_witness_where_it_is_asked_to():
    assert checks.hunt(below(1), seconds=5, jobs=1, out="out")["below.1"].verdict == "refuted"
    assert "checks.hunt(check, seconds=5" in Path("out/report.md").read_text(encoding="utf-8")
    assert checks.verify(below(1), out="out")["below.1"].detail == "by the stored witness"
    Path("out/report.md").write_text("mine")
    with pytest.raises(InvalidInput, match="did not write"):
        checks.verify(below(1), out="out")


def test_a_method_is_given_by_its_class_or_its_instance():
    class Lemmas:
        def __init__(self, limit=4):
            self.limit = limit

        @claim("a", N)
        def a(self, n):
            return n < self.limit

    given = Lemmas, Lemmas.a, Lemmas(2).a
    assert [bool(checks.verify(each, profile="quick")) for each in given] == [True, True, False]


@pytest.mark.parametrize(
    ("given", "options", "message"),
    [
        ((), {}, "no claim"),
        ((len,), {}, "not a claim"),
        ((below(1), below(1)), {}, "used twice"),
        ((below(1),), {"profile": "fast"}, "profile is"),
        ((below(1),), {"jobs": 0}, "jobs must"),
        ((below(1),), {"seconds": float("inf")}, "seconds must"),
    ],
)
def test_bad_arguments(given, options, message):
    with pytest.raises(InvalidInput, match=message):
        checks.hunt(*given, **options)


def test_spawned_workers_behave_as_forked_ones():
    Path("script.py").write_text(SCRIPT)
    run = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True)
    assert "false: refuted" in run.stdout and "Point(x=2)" in run.stdout, run.stdout + run.stderr
    assert "it hung" in run.stdout and (run.stdout + run.stderr).count("the script ran") == 1
    assert [path.name for path in Path().iterdir()] == ["script.py"]
