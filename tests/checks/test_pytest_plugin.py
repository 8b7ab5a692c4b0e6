import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

HEAD = """\
import functools, os, time, unittest, warnings
import pytest
from hypothesis import example, settings, strategies as st
from checks import claim
N = {"n": st.integers(0, 3)}
def wrapped(f):
    @functools.wraps(f)
    def wrapper(*args, **kwargs):
        return f(*args, **kwargs)
    return wrapper
"""
SHARED = """
@claim("imported", N)
def imported(n): return n < 2
"""
MANY = """
from shared import imported
also = [imported]

@pytest.mark.skip(reason="later")
@claim("skip.above", N)
def a(n): return False

@claim("skip.below", N)
@pytest.mark.skipif(True, reason="later")
def test_b(n): return False

@claim("skip.inside", N)
def c(n): pytest.importorskip("no_such_library")

@pytest.mark.xfail(raises=AssertionError, strict=True)
@claim("xfail", N)
def d(n): return n < 2

@pytest.mark.slow
@wrapped
@claim("deselected", N)
def e(n): return False

@pytest.mark.filterwarnings("error:old")
@claim("warning.error", N)
def f(n): return warnings.warn("old") is None

@claim("warning.shown", N)
def g(n): return warnings.warn("a word of warning") is None

@pytest.mark.parametrize("k", [2, 4, pytest.param(1, marks=pytest.mark.xfail)])
@claim("table", N)
@pytest.mark.parametrize("a, b", [(0, 1)], ids=["one"])
def h(n, k, a, b): return a + b * n < k

@wrapped
@claim("wrapped", N)
def test_i(n): return n < 2

@pytest.fixture
def limit(): return 2

@claim("fixture", N)
def j(n, limit): return n < limit

@claim("hangs", N)
def k(n): time.sleep(60)

@claim("exits", N)
def m(n): os._exit(3)

class TestPrepared:
    def setup_method(self): self.limit = 4

    @claim("method", N)
    def test_a(self, n): return n < self.limit

    @staticmethod
    @claim("static", N)
    def b(n): return n < 2

class Base:
    @claim("inherited", N)
    @classmethod
    def a(cls, n): return n < cls.limit

class TestSmall(Base): limit = 2
class Large(Base): limit = 4

@pytest.mark.skip
class Later:
    @claim("skip.class", N)
    def a(n): return False

class Old(unittest.TestCase):
    @claim("unittest", N)
    def test_a(self, n): return n < 4

    def test_plain(self): pass
"""


def shell(command, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        shell=True,
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def endings(folder, options=""):
    """Each test's ending and message, and the output."""
    run = shell(f"pytest --claims-profile=quick --junitxml=junit.xml {options}", folder)
    tests = ElementTree.parse(folder / "junit.xml").iter("testcase")
    found = [(t.get("name"), (t[0].tag, t[0].text) if len(t) else ("passed", "")) for t in tests]
    assert len(dict(found)) == len(found)
    return dict(found), run.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    write(folder, {"shared.py": HEAD + SHARED, "test_many.py": HEAD + MANY})
    return folder


def test_marks_classes_parameters_and_wrappers(project):
    found, output = endings(project, "-m 'not slow' --claims-timeout=1")
    by_ending = {
        "passed": "warning.shown table[one-4] method inherited.Large unittest test_plain",
        "skipped": "skip.above skip.below skip.inside skip.class xfail table[one-1]",
        "failure": "imported warning.error table[one-2] wrapped fixture hangs exits static "
        "inherited.TestSmall",
    }
    expected = {name: ending for ending, names in by_ending.items() for name in names.split()}
    assert {name: ending for name, (ending, _) in found.items()} == expected
    for name in ("imported", "table[one-2]", "wrapped", "fixture", "static", "inherited.TestSmall"):
        assert ": refuted" in found[name][1] and "n = 2" in found[name][1]
    assert "hung" in found["hangs"][1] and "exit code 3" in found["exits"][1]
    assert "UserWarning: a word of warning" in output

    assert shell(found["table[one-2]"][1].partition("replay: ")[2], project).returncode == 0
    again = shell(found["fixture"][1].partition("replay: ")[2], project).stdout
    assert "1 failed" in again and "by the stored witness" in again


def test_keywords_select_by_id_or_function_under_xdist(project):
    pytest.importorskip("xdist")
    found, _ = endings(project, "-n 1 -k 'test_i or one-4'")
    assert {name: each[0] for name, each in found.items()} == {
        "wrapped": "failure",
        "table[one-4]": "passed",
    }


def test_a_hidden_claim_and_a_users_own_theory_fail_the_run(tmp_path):
    hidden = "def hide(f): return lambda n: f(n)\n@hide\n@claim('a', N)\ndef a(n): return False"
    files = {"a/test_a.py": HEAD + hidden, "b/test_b.py": "import theory", "b/theory.py": ""}
    write(tmp_path, files)
    run = shell("pytest", tmp_path)
    assert run.returncode == 2
    assert "test_a.py:12: the claim a would never run" in run.stdout
    assert "theory.py: `theory` is also a package of dispersion" in run.stdout


def test_the_printed_commands_work_in_a_src_layout(tmp_path):
    lemmas = "from ..limits import LIMIT\nlow = claim('low', N)(lambda n: n < LIMIT)"
    tests = (
        "from pkg.claims.lemmas import low\nimport tool\ncrash = claim('crash', N)(lambda n: n / 0)"
    )
    write(
        tmp_path,
        {
            "pyproject.toml": "[tool.pytest.ini_options]\npythonpath = ['src', 'tools']",
            "src/pkg/__init__.py": "",
            "src/pkg/limits.py": "LIMIT = 2",
            "src/pkg/claims/lemmas.py": HEAD + lemmas,
            "tools/tool.py": "",
            "tests/test_pkg.py": HEAD + tests,
        },
    )
    found, _ = endings(tmp_path)
    assert shell(found["low"][1].partition("replay: ")[2], tmp_path).returncode == 0
    repeated = shell(found["crash"][1].partition("repeat: ")[2], tmp_path)
    assert repeated.returncode == 1 and "ZeroDivisionError" in repeated.stdout

    run = shell("dispersion verify --claims src/pkg/claims/lemmas.py --profile quick", tmp_path)
    assert shell(re.search("replay: (.*)", run.stdout)[1], tmp_path).returncode == 0
