"""Each covered function agrees with the library's own, and leaves no float behind."""

import math
import statistics
from fractions import Fraction

import numpy as np
import pytest

from theory.symbolic import Executor, Rounded
from theory.symbolic.elementary import MATH

DATA = {
    "x": 0.3,
    "y": -1.7,
    "n": 5,
    "xs": [0.5, 0.25, 2.0, 1.5, 0.125],
    "v": np.array([0.5, -1.25, 2.0]),
    "p": np.array([0.25, 0.0, 0.75]),
    "k": np.array([3, 1, 2]),
    "A": np.array([[2.0, 0.5, 0.1], [0.5, 3.0, -0.4], [0.1, -0.4, 1.5]]),
    "B": np.array([[1.0, 2.0, 0.5], [-0.5, 0.25, 4.0]]),
}
EXPRESSIONS = """
[f(x) for f in (math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.atanh)]
[f(y) for f in (math.sin, math.cos, math.atan, math.sinh, math.cosh, math.tanh, math.asinh)]
[f(t) for f in (math.erf, math.erfc, math.gamma, math.lgamma, math.cbrt) for t in (x, y, n, 2.5)]
[f(x) for f in (math.exp2, math.expm1, math.log1p, math.log2, math.log10, math.degrees)]
math.acosh(n), math.radians(n), math.log(n, 3), math.log(x, x / 2), math.pow(n, y), math.tau
[math.atan2(a, b) for a in (x, y, 0) for b in (x, y, 0)], math.hypot(x, y, n), math.dist(v, p)
math.fmod(y, x), math.remainder(y, x), math.modf(y), math.frexp(y), math.ldexp(x, n), math.fabs(y)
math.copysign(x, y), math.fsum(xs), math.prod(xs), math.isclose(x, x + 1e-12), math.isfinite(x)
math.floor(y), math.ceil(y), math.trunc(y), int(y), round(y), round(x / 7, 3), round(2.5)
divmod(y, x), y // x, y % x, pow(x, y), pow(n, 3, 7), pow(2, -n), float(n) / 3, float("1e-3")
math.sqrt(n) // x, math.sqrt(n) % 1, round(math.sqrt(n), 2), int(math.exp(n)), abs(-math.e)
math.exp(-math.inf), math.atan(math.inf), 1 / math.inf, x - math.inf, math.sqrt(2) * math.inf
min(math.inf, math.sqrt(2)), max(xs, key=math.sin), sum(map(math.log, xs)), sorted(xs, key=float)
list(itertools.accumulate(xs, operator.truediv)), functools.reduce(operator.pow, xs)
f"{x / 7:.4f} {math.sqrt(n):.3f}", "{:.2f}".format(x), "%.2f" % x, format(y, "06.2f")
isinstance(x, float), isinstance(n, float), np.isscalar(x), (x * 10).is_integer()
[f(xs) for f in (statistics.mean, statistics.fmean, statistics.geometric_mean, statistics.median)]
[f(xs) for f in (statistics.stdev, statistics.pstdev, statistics.variance, statistics.pvariance)]
statistics.harmonic_mean(xs), statistics.quantiles(xs), statistics.median_grouped(xs)
statistics.median([1, 2]), statistics.fmean(v, p), statistics.mode(xs), statistics.median_low(xs)
statistics.correlation(v, p), statistics.covariance(v, p), statistics.linear_regression(v, p)
statistics.NormalDist(x, 2).cdf(y), statistics.NormalDist().pdf(x)
np.zeros(3), np.ones((2, 2), dtype=int), np.full(2, x), np.eye(2), np.identity(2), np.tri(2)
np.zeros_like(v), np.ones_like(k), np.full_like(v, 2), np.full_like(k, 2.7), np.eye(2, k=1)
np.arange(n), np.arange(0, 1, 0.25), np.arange(1.0, n), np.arange(n, 0, -2), np.arange(3.5)
np.linspace(0, 1, n), np.linspace(x, y, 3, endpoint=False), np.logspace(0, 1, 3)
np.geomspace(1, n, 4), np.fromiter(xs, float), np.array([1, x]), np.array(xs, dtype=int)
np.asarray(k, dtype=float) / 2, v.astype(int), k.astype(float), (v > 0).astype(float), np.float64(n)
v + k, v - 1, 2 * v, k / 2, k // 2, k % 2, v // 0.3, v ** 2, 2 ** v, k ** 0.5, 2.0 ** -k, -v, abs(v)
v < p, v == v, k >= 2, ~(v > 0), (v > 0) & (k > 1), ~(v[0] > 0), 1 - (v > 0), (v > 0) * v
np.exp(v), np.log(p), np.log1p(p), np.expm1(v), np.sqrt(k), np.cbrt(v), np.log2(k), np.log10(k)
np.sqrt(v), np.log(v), 1 / p, p / p, p * np.log(p), np.where(p > 0, p * np.log(p), 0), p[0] / p[1]
np.sin(v), np.tanh(v), np.arctan(v), np.arccos(p), np.arctan2(v, p), np.hypot(v, k), np.sign(v)
np.floor(v), np.ceil(v), np.rint(v), np.round(v / 3, 2), v.round(1), np.square(k), np.power(k, 2)
np.maximum(v, 0), np.minimum(v, k), np.clip(v, 0, 1), v.clip(min=0), np.clip(x, 0, 0.1), np.abs(y)
np.logaddexp(v, p), np.logaddexp.reduce(v), np.maximum.accumulate(v), np.add.outer(v, k)
np.divide(v, p, out=np.zeros(3), where=p > 0), np.log(p, out=np.zeros(3), where=p > 0)
np.nan_to_num(p / p), np.isnan(p / p), np.isfinite(1 / p), np.nansum(p * np.log(p))
B.sum(), B.sum(axis=0), B.sum(1, keepdims=True), k.sum(), np.sum(xs), np.sum(v > 0), k.prod()
B.mean(), B.mean(axis=1), k.mean(), B.var(), B.std(axis=0, ddof=1), np.average(v, weights=k)
B.max(), B.min(axis=1), k.max(), np.ptp(v), np.max(v, initial=9), np.sum(v, where=v > 0), np.sum([])
np.median(B), np.quantile(xs, [0.1, 0.5]), np.percentile(B, 30, axis=1), np.average(B, 1, k)
v.cumsum(), np.cumsum(B, axis=1), np.cumprod(k), np.diff(v), np.diff(k, prepend=0), np.cumsum(v > 0)
np.cov(B), np.cov(v, p), np.cov(B.T, rowvar=False), np.corrcoef(v, p), np.trace(A), A.trace()
np.sort(v), np.argsort(-v), v.argmax(), B.argmin(axis=0), np.searchsorted(np.sort(v), x)
np.unique(B), np.partition(v, 1)[1], np.lexsort((v, k)), np.digitize(v, [0, 1]), np.nonzero(p)
np.count_nonzero(p), np.all(v > y), (v > 0).any(), np.any(p), np.array_equal(v, v), np.isin(v, xs)
np.allclose(v, v + 1e-9), np.isclose(v, p + 0.25), np.where(v > 0)[0], np.argwhere(B > 1)
np.concatenate([v, [1]]), np.append(v, x), np.vstack([v, k]), np.stack([v, p], axis=1), np.r_[v, 1]
B.T, B.reshape(3, 2)[::-1], B[:, None, 0], A[np.ix_(k - 1, [0])], np.diag(v), np.diag(A), np.triu(A)
np.tile(v, 2), np.repeat(v, k), np.roll(v, 1), np.flip(v), np.delete(A, 1, 0), np.pad(v, 1)
np.append(np.array([]), x), np.insert(v, 0, x), v.tolist(), v.copy(), v[0].item(), v.dtype == float
v @ p, A @ v, B @ A, k @ k, np.dot(v, k), v.dot(v), np.outer(v, k), np.inner(v, p), np.cross(v, p)
np.einsum("ij,j->i", B, v), np.einsum("ii", A), np.kron(v, k), np.convolve(v, p), np.dot(x, v)
np.tensordot(B, A, 1), np.vdot(B, B), np.polyval(v, p), np.interp([x, 9], [0, 1, 2], v)
np.trapezoid(v, k), np.bincount(k), np.bincount(k, weights=v), np.vectorize(math.exp)(v)
np.apply_along_axis(lambda row: row / row.sum(), 1, B), np.meshgrid(v, k), np.finfo(float).eps
np.full(2, np.inf) @ np.sqrt(k[:2]), np.diff([np.sqrt(2), np.inf]), np.isposinf(1 / p), np.fix(v)
np.nanmedian(p / p), np.nanstd(v), np.ediff1d(v), np.linalg.vector_norm(B), np.linalg.matrix_norm(B)
str(x), f"{x * 10} {n} {v[0]}", np.sort(np.linalg.eig(A)[0]), np.linalg.matmul(A, v)
math.sqrt(2) == pytest.approx(1.414214), np.sqrt(k) == pytest.approx(k**0.5), x == pytest.approx(0)
[np.linalg.norm(v, order) for order in (None, 0, 1, 2, 3, 1.5, np.inf, -np.inf)]
[np.linalg.norm(B, order) for order in (None, "fro", "nuc", 1, 2, -1, -2, np.inf)]
np.linalg.norm(B, axis=1), np.linalg.norm(B, 1, axis=0, keepdims=True), np.linalg.cond(A)
np.linalg.solve(A, v), np.linalg.inv(A), np.linalg.det(A), np.linalg.slogdet(-A)
np.linalg.solve(np.exp(A), B.T), np.linalg.det(np.exp(A)), np.linalg.det(np.exp(np.eye(5)))
np.linalg.eigvalsh(A), np.linalg.eigvalsh(np.exp(A)), np.linalg.eigvalsh(np.sqrt(A[:2, :2]))
np.sort(np.linalg.eigvals(A)), np.linalg.eigh(A)[0], np.linalg.svd(B, compute_uv=False)
np.linalg.cholesky(A), np.linalg.pinv(B), np.linalg.matrix_rank(B), np.linalg.lstsq(B.T, v)
np.linalg.matrix_power(A, 5), np.linalg.matrix_power(A, -1), np.linalg.multi_dot([B, A, v])
np.linalg.det(np.stack([A, 2 * A])), np.linalg.inv(np.diag(k)), np.linalg.slogdet(A * 0)
special.comb(n, 2), special.gammaln(k), special.logsumexp(v), special.softmax(v), special.expit(v)
special.xlogy(p, p), special.rel_entr(p, k), special.entr(p), stats.entropy(p), stats.entropy(p, k)
stats.binom.cdf(2, n, x), stats.binom.sf(2, n, x), stats.binom.pmf(k, n, x), stats.norm.sf(x, 1, 2)
np.random.default_rng(1).normal(x, size=3), random.Random(1).uniform(x, n)
np.random.default_rng(1).choice(xs, p=np.ones(5) / 5), np.random.default_rng(1).dirichlet(k)
""".strip().splitlines()


def flat(value):
    if isinstance(value, np.ndarray):
        return [value.shape, *(x for each in value.ravel().tolist() for x in flat(each))]
    if isinstance(value, list | tuple):
        return [x for each in value for x in flat(each)]
    return [value]


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_it_agrees_with_floats(module, expression):
    imports = "from scipy import special, stats" if "special." in expression else ""
    imports = "from scipy import special, stats" if "stats." in expression else imports
    f = module(f"{imports}\ndef f({', '.join(DATA)}):\n    return {expression}").f
    executor = Executor()
    with executor.running(f) as run:
        ours = flat(executor.callee(f)(**executor.data(DATA)))
    with np.errstate(all="ignore"):
        theirs = flat(f(**DATA))
    assert run.unfollowed is None
    for mine, plain in zip(ours, theirs, strict=True):
        if isinstance(plain, float):
            assert not isinstance(mine, Rounded)
            assert not (isinstance(mine, float) and math.isfinite(mine))
            assert float(mine) == pytest.approx(plain, rel=1e-9, abs=1e-12, nan_ok=True)
        else:
            assert mine == plain


def test_all_of_math_and_statistics_is_covered():
    about_floats = {"nextafter", "ulp"}
    functions = {name for name in dir(math) if callable(getattr(math, name)) and name[0] != "_"}
    assert functions - about_floats <= MATH.keys()
    covered = Executor().stand_ins
    left = {name for name in statistics.__all__ if getattr(statistics, name) not in covered}
    assert left <= {"StatisticsError", "kde", "kde_random"}


@pytest.mark.parametrize(
    "tie",
    """
    math.sqrt(8 + 2 * math.sqrt(7)) == 1 + math.sqrt(7)
    math.cbrt(2 + math.sqrt(5)) + math.cbrt(2 - math.sqrt(5)) == 1
    math.sin(x) ** 2 + math.cos(x) ** 2 == 1 and math.cos(math.pi / 2) == 0
    4 * math.atan(1) == math.pi == math.acos(-1) == math.gamma(0.5) ** 2
    math.cosh(y) ** 2 - math.sinh(y) ** 2 == 1 and math.erf(y) == -math.erf(-y)
    math.lgamma(n + 1) == sum(math.log(i) for i in range(1, n + 1))
    np.log(np.exp(v).sum()) == v.max() + np.log(np.exp(v - v.max()).sum())
    (np.exp(v) / np.exp(v).sum()).sum() == 1 == np.linalg.norm(v / np.linalg.norm(v))
    np.linalg.eigvalsh(A).sum() == np.trace(A) and np.linalg.eigvalsh(A).prod() == np.linalg.det(A)
    np.log(np.linalg.eigvalsh(A)).sum() == np.linalg.slogdet(A)[1]
    np.linalg.norm(B, "fro") ** 2 == (np.linalg.svd(B, compute_uv=False) ** 2).sum()
    (np.linalg.cholesky(A) @ np.linalg.cholesky(A).T == A).all()
    len({math.sqrt(8), 2 * math.sqrt(2), math.sqrt(2) * math.sqrt(8), 4}) == 2
    (np.array([10**9, 3]) ** 4).sum() == 10**36 + 81 == np.array([10**18, 9]) @ [10**18, 9]
    np.cumprod(np.arange(1, 31))[-1] == math.factorial(30) and k[0] ** 100 == 3**100
    np.uint8(200) + np.uint8(100) == 300 and np.array([200], dtype=np.uint8).sum() * 2 == 400
    0 < np.exp(-(10**5)) < 1e-400 < 1e400 < math.exp(10**5) < math.inf
    Decimal("0.1") * 3 == x == Fraction(3, 10) == Fraction(0.3) == np.float32(0.3)
    """.strip().splitlines(),
)
def test_what_holds_over_the_reals_holds(module, tie):
    assert Executor().call(module(f"def f({', '.join(DATA)}):\n    return {tie}").f, **DATA)


def test_views_alias_and_integers_truncate_as_in_numpy(module):
    f = module("""
        def f(v):
            view, whole, same = v[1:], np.zeros(2, dtype=int), np.asarray(v, dtype=float)
            view *= 0.1
            same[0] /= 3
            whole[0] = 2.9
            whole += 1
            np.add.at(v, [0, 0], 1)
            return v.tolist(), whole.tolist()
    """).f
    data = np.array([1.0, 2.0])
    assert Executor().call(f, data) == ([Fraction(7, 3), Fraction(1, 5)], [3, 1])
    assert data.tolist() == [1, 2]


def test_an_array_of_integers_takes_any_integer(module):
    f = module("""
        def f(n):
            row = np.zeros(n + 1, dtype=int)
            row[0] = 1
            for i in range(n):
                for j in range(i + 1, 0, -1):
                    row[j] += row[j - 1]
            return row[n // 2]
    """).f
    assert Executor().call(f, 100) == math.comb(100, 50)


def test_a_long_iteration_does_not_blow_up(module):
    f = module("""
        def f(x):
            for _ in range(300):
                x = 3.5 * x * (1 - x)
            return x
    """).f
    assert float(Executor().call(f, 0.3)) == pytest.approx(f(0.3))
