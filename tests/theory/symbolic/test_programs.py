"""Random programs give what an interpreter of their own gives, in 400-bit mpmath."""

import linecache
import math
import statistics

import mpmath
import numpy as np
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from theory.numbers import ball
from theory.symbolic import Executor

mp = mpmath.mp.clone()
mp.prec = 400


def clear(x):
    """Far enough from zero for 400 bits to tell its sign."""
    assume(abs(x) > mp.mpf(10) ** -60)
    return x


def floor(x):
    clear(x - mp.nint(x))
    return mp.floor(x)


def median(*xs):
    return sorted(xs)[1]


def eigenvalue(a, b, c):
    return max(mp.eigsy(mp.matrix([[a, b, 1], [b, c, 0], [1, 0, 2]]), eigvals_only=True))


# Each is the text of an operation, with {0}, {1} and {2} for operands, and its meaning.
OPERATIONS = {
    "({0} + {1})": lambda a, b, c: a + b,
    "({0} - {1} * {2})": lambda a, b, c: a - b * c,
    "({0} / (1 + {1} ** 2))": lambda a, b, c: a / (1 + b**2),
    "pow(1 + abs({0}), math.sin({1}))": lambda a, b, c: (1 + abs(a)) ** mp.sin(b),
    "float(abs({0}) + 1) ** (1 / 3)": lambda a, b, c: mp.cbrt(abs(a) + 1),
    "math.sqrt(1 + abs({0}))": lambda a, b, c: mp.sqrt(1 + abs(a)),
    "math.log(2 + abs({0}), 3)": lambda a, b, c: mp.log(2 + abs(a), 3),
    "np.exp(np.tanh({0}))": lambda a, b, c: mp.exp(mp.tanh(a)),
    "math.atan({0})": lambda a, b, c: mp.atan(a),
    "math.erf(math.cos({0}))": lambda a, b, c: mp.erf(mp.cos(a)),
    "math.floor({0} + 0.1234)": lambda a, b, c: floor(a + mp.mpf("0.1234")),
    "({0} if {1} < {2} + 0.01 else 7)": lambda a, b, c: (
        a if clear(c + 1 / mp.mpf(100) - b) > 0 else 7
    ),
    "statistics.fmean([{0}, {1}, {2}])": lambda a, b, c: (a + b + c) / mp.mpf(3),
    "np.var([{0}, {1}])": lambda a, b, c: (a - b) ** 2 / mp.mpf(4),
    "np.sort([{0}, {1} + 0.013, {2} + 0.029])[1]": lambda a, b, c: median(
        a, b + mp.mpf("0.013"), c + mp.mpf("0.029")
    ),
    "(np.cumsum([{0}, {1}]) @ np.linspace(0.1, 1, 2))": lambda a, b, c: a / mp.mpf(10) + a + b,
    "np.linalg.norm(np.array([{0}, {1}, 1])[::-1])": lambda a, b, c: mp.sqrt(a * a + b * b + 1),
    "np.linalg.det([[{0}, {1}], [{2}, 0.5]])": lambda a, b, c: a / mp.mpf(2) - b * c,
    "np.linalg.solve([[1 + {0} ** 2, 1], [0, 4]], [{1}, {2}])[0]": lambda a, b, c: (
        (b - c / mp.mpf(4)) / (1 + a**2)
    ),
    "np.linalg.eigvalsh([[{0}, 0, 0], [{1}, {2}, 0], [1, 0, 2]])[-1]": eigenvalue,
}
LEAVES = ["x", "n", "0.1", "3", "2.5e-3", "-7"]


@st.composite
def programs(draw):
    names, lines = list(LEAVES), []
    for line in range(draw(st.integers(1, 6))):
        operands = [draw(st.sampled_from(names[::-1])) for _ in range(3)]
        lines.append((f"t{line}", draw(st.sampled_from(list(OPERATIONS))), operands))
        names.append(f"t{line}")
    return lines


@settings(
    max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(programs(), st.integers(-4000, 4000), st.integers(-9, 9), st.booleans())
def test_a_program_gives_its_value_over_the_reals(lines, thousandths, n, has_source):
    values = {text: mp.mpf(text) for text in LEAVES[2:]} | {"x": mp.mpf(thousandths) / 1000}
    values["n"] = mp.mpf(n)
    source = "def f(x, n):\n    " + "; ".join(f"c{i} = {x}" for i, x in enumerate(LEAVES)) + "\n"
    for name, text, operands in lines:
        values[name] = mp.mpf(OPERATIONS[text](*(values[each] for each in operands)))
        named = (f"c{LEAVES.index(each)}" if each in LEAVES else each for each in operands)
        source += f"    {name} = {text.format(*named)}\n"
    source += f"    return {name}\n"
    file = f"<program {hash(source)} {has_source}>"
    if has_source:
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    scope = {"math": math, "np": np, "statistics": statistics}
    exec(compile(source, file, "exec"), scope)
    found = ball(Executor().call(scope["f"], thousandths / 1000, n), 400)
    mantissa, exponent = map(int, found.mid().man_exp())
    assert abs(mp.ldexp(mantissa, exponent) - values[name]) < 1e-70 * (1 + abs(values[name]))
