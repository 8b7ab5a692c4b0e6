"""The executor follows the user's whole project, and leaves it as it found it."""

import math
import subprocess
import sys
import textwrap
from fractions import Fraction

import pytest

from theory import sqrt
from theory.symbolic import Executor, Floats

THIRD = Fraction(1, 3)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("C = math.sqrt(2) / 3\ndef f(): return C", sqrt(2) / 3),
        ("K = math.ceil(math.log(125, 5))\ndef f(): return K", 3),
        ("A = 0.1\nB = A + 0.2\ndef f(): return B", Fraction(3, 10)),
        ("P = 1 - math.exp(-50)\ndef f(): return P < 1", True),
        ("W = np.ones(3)\nW /= W.sum()\ndef f(): return W[0]", THIRD),
        ("T = {}\nfor n in (2, 3): T[n] = n ** 0.5\ndef f(): return T[2]", sqrt(2)),
        ("L = []\nfor n in (2, 3): L.append(n ** 0.5)\ndef f(): return L[0]", sqrt(2)),
        ("def root(n): return n ** 0.5\nR = root(2)\ndef f(): return R", sqrt(2)),
        ("def f(c=2 ** 0.5, *, d=3 ** 0.5): return c * d", sqrt(6)),
        ("R = 2 ** 0.5\ndef f(c=R / 3): return c", sqrt(2) / 3),
        ("class A:\n    N = 2\n    R = N ** 0.5\ndef f(): return A.R * A().R", 2),
        (
            "class A:\n    @property\n    def r(self): return 2 ** 0.5\ndef f(): return A().r",
            sqrt(2),
        ),
        ("class A:\n    def __add__(self, n): return n / 3\ndef f(): return A() + 1", THIRD),
        ("class A:\n    @staticmethod\n    def g(n): return n / 3\ndef f(): return A.g(1)", THIRD),
        (
            "class A:\n    def __init__(self): self.__x = 1 / 3\n    def x(self): return self.__x\n"
            "class B(A):\n    def x(self): return super().x()\ndef f(): return B().x()",
            THIRD,
        ),
        (
            "@dataclasses.dataclass\nclass A:\n    r: float = 2 ** 0.5\ndef f(): return A().r",
            sqrt(2),
        ),
        (
            "@dataclasses.dataclass(frozen=True, slots=True)\nclass A:\n    r: float\n"
            "ONE = A(2 ** 0.5)\ndef f(): return ONE.r",
            sqrt(2),
        ),
        ("import enum\nclass A(enum.Enum):\n    X = 0.1\ndef f(): return A.X.value * 10", 1),
        ("def make(c): return lambda: c * 3\nf = make(1 / 3)", 1),
        ("def make():\n    c = 2 ** 0.5\n    return lambda: c\nf = make()", sqrt(2)),
        ("@functools.cache\ndef g(n): return n ** 0.5\ng(2)\ndef f(): return g(2)", sqrt(2)),
        ("G = {'a': lambda n: n / 3}\ndef f(): return G['a'](1)", THIRD),
        ("g = functools.partial(math.pow, 2)\ndef f(): return g(0.5)", sqrt(2)),
        ("@np.vectorize\ndef g(n): return n / 3\ndef f(): return g([1])[0]", THIRD),
        ("import numba\n@numba.njit\ndef g(n): return n / 3\ndef f(): return g(1)", THIRD),
        ("from math import *\ndef f(): return floor(log(e ** 3) * tau / pi)", 6),
        ("R = 2 ** 0.5\ndef f(n=3): return eval('R * math.sqrt(2) / n - 1 / 3')", THIRD),
        ("def f(): return eval('root(n) ** 2 == n', {'root': math.sqrt}, {'n': 2})", True),
        ("C = compile('math.sqrt(n) ** 2 / 6', '', 'eval')\ndef f(n=2): return eval(C)", THIRD),
        ("def g():\n    yield 1 / 3\ndef f(): return next(g())", THIRD),
        ("def f():\n    match 0.5:\n        case 0.5: return 1 / 3", THIRD),
        ("X = np.random.default_rng(0).random(2)\ndef f(): return X[0] == X[0] * 3 / 3", True),
        ("X = 2 ** 0.5\nglobals()['X'] = 0.25\ndef f(): return X", Fraction(1, 4)),
        ("X = 1.5\ndef f():\n    global X\n    X = X / 4.5\n    return X", THIRD),
    ],
)
def test_constants_classes_and_closures_do_not_round(module, source, expected):
    assert Executor().call(module(source).f) == expected


def test_modules_and_packages_beside_it_do_not_round(module):
    mine = module(
        """
        import helper
        from helper import *
        from package.inner import HALF_ROOT, scaled

        def f():
            from helper import OTHER as C
            import package.inner
            return helper.ROOT, third(1), HALF_ROOT, scaled(2), package.inner.ROOT - ROOT, C
        """,
        helper="ROOT, OTHER = math.sqrt(2), math.sqrt(3)\ndef third(n): return n / 3",
        package__inner="from helper import ROOT\nHALF_ROOT = ROOT / 2\nscaled = lambda n: n * ROOT",
    )
    root = sqrt(2)
    assert Executor().call(mine.f) == (root, THIRD, root / 2, 2 * root, 0, sqrt(3))


def test_the_project_is_as_it_was_after_a_run_even_one_that_raises(module):
    mine = module("""
        C, MEMO, CALLS = math.sqrt(2), {}, []
        CALLS.append("import")

        def f(n, d=1 / 3):
            MEMO[n] = C * d
            return MEMO[n] / n
    """)
    code = mine.f.__code__
    for executor in (Floats(), Executor()):
        executor.call(mine.f, 1)
        with pytest.raises(ZeroDivisionError):
            executor.call(mine.f, 0)
    assert (math.sqrt(2), {}, ["import"]) == (mine.C, mine.MEMO, mine.CALLS)
    assert mine.f.__code__ is code and mine.f.__defaults__ == (1 / 3,)


def test_a_constant_is_not_made_again_if_that_has_effects(module, tmp_path):
    mine = module(f"""
        def logged():
            with open({str(tmp_path / "log")!r}, "a") as file:
                file.write("x")
            return 0.5

        C = logged()

        def f():
            return C
    """)
    assert Executor().call(mine.f) == Fraction(1, 2)
    assert (tmp_path / "log").read_text() == "x"


def test_code_without_a_source_does_not_round():
    scope = {}
    source = """
        import math, numpy as np
        from math import sqrt
        def share(k, n): return k / n
        def f(n):
            v = np.array([1, 2], dtype=float)
            v /= n
            spread = 3 * v.astype(float).std()
            assert np.random.default_rng(0).random() * 3 / 3 * 0.1 > 0
            whole = int(float(1) / 49 * 49) + math.ceil(math.log(125, 5))
            return share(1, n), 8 ** (1 / 3), sqrt(n) ** 2, spread, whole, 0.1 * n <= 0.3
    """
    exec(textwrap.dedent(source), scope)
    assert Executor().call(scope["f"], 3) == (THIRD, 2, 3, Fraction(1, 2), 4, True)
    assert scope["math"] is math and "float" not in scope


def test_functions_and_constants_in_ipython_do_not_round():
    cells = [
        "import math\nfrom theory.symbolic import Executor\nROOT = math.sqrt(2)",
        "%time 1",
        "def g(n):\n    return math.ceil(math.log(n, 5))",
        "f = lambda n: (g(n), ROOT**2 == 2, math.sqrt(0.1 + 0.2)**2 == 0.3)",
        "print(Executor().call(f, 125))",
    ]
    script = "from IPython import InteractiveShell as S\n"
    script += f"for cell in {cells!r}: S.instance().run_cell(cell, store_history=True)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.endswith("(3, True, True)\n"), done.stdout + done.stderr


def test_floats_and_exact_numbers_report_the_same_comparisons(module):
    f = module("def f(x):\n    return 0 < x <= 1 / 2 != x").f
    seen = [[], []]
    for executor, log in zip((Floats(), Executor()), seen, strict=True):
        with executor.running(f, lambda *told, log=log: log.append(told)):
            assert executor.callee(f)(executor.data(0.25))
    assert seen[0] == seen[1]
    assert [told[1:] for told in seen[0]] == [("<", 0, 0.25), ("<=", 0.25, 0.5), ("!=", 0.5, 0.25)]
