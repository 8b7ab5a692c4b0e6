"""`numpy.linalg`, without rounding. FLINT takes rational matrices, and elimination the others."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial, reduce, wraps
from typing import Any, NamedTuple

import numpy as np
from flint import arb, ctx, fmpq, fmpq_mat

from theory import numbers
from theory.numbers.balls import to_fraction
from theory.numbers.roots import Root
from theory.symbolic.arrays import Array, array, as_objects, converted, each, matmul, operate
from theory.symbolic.elementary import dot, hypot, log, product, sign, sqrt, total
from theory.symbolic.numbers import Symbolic
from theory.symbolic.operators import add, divide, mul, power, sub
from theory.symbolic.reductions import along, max_, min_, sum_
from theory.symbolic.runs import current

Rows = list[list[Any]]
Function = Callable[..., Any]


class Slogdet(NamedTuple):
    sign: Any
    logabsdet: Any


class Eigh(NamedTuple):
    eigenvalues: Any
    eigenvectors: Any


def _stacked(function: Function) -> Function:
    """A function of one square matrix, as one of a stack of them."""

    @wraps(function)
    def stacked(a: Any, *args: Any, **options: Any) -> Any:
        a = array(a)
        if a.ndim < 2 or a.shape[-1] != a.shape[-2]:
            raise np.linalg.LinAlgError("Last 2 dimensions of the array must be square")
        if a.ndim > 2:
            return array([stacked(matrix, *args, **options) for matrix in a])
        current.steps += 10 + len(a) ** 3
        return function(a, *args, **options)

    return stacked


def _rational(a: Array) -> fmpq_mat | None:
    entries = a.ravel().tolist()
    if not set(map(type, entries)) <= {int, bool, Fraction}:
        return None
    return fmpq_mat(a.shape[0], a.shape[1], [fmpq(*x.as_integer_ratio()) for x in entries])


def _fraction(x: fmpq) -> Fraction:
    return Fraction(int(x.p), int(x.q))


def _reduced(rows: Rows, columns: int) -> tuple[Rows, list[Any]]:
    """Gauss–Jordan on the first columns. The pivots, with a sign for each swap, give the det."""
    pivots: list[Any] = []
    for column in range(columns):
        top = len(pivots)
        found = next((i for i in range(top, len(rows)) if rows[i][column] != 0), None)
        if found is None:
            continue
        rows[top], rows[found] = rows[found], rows[top]
        pivot = rows[top][column]
        pivots.append(pivot if found == top else -pivot)
        rows[top] = [divide(x, pivot) for x in rows[top]]
        for i, row in enumerate(rows):
            if i != top:
                rows[i] = [sub(x, mul(row[column], y)) for x, y in zip(row, rows[top], strict=True)]
                rows[i][column] = 0
    return rows, pivots


@_stacked
def det(a: Array) -> Any:
    if (matrix := _rational(a)) is not None:
        return _fraction(matrix.det())
    if len(a) == 1:
        return a[0, 0]
    if len(a) <= 4:  # by minors, which needs no comparison
        minors = (det(np.delete(a[1:], j, 1)) * (-1) ** j for j in range(len(a)))
        return dot(a[0], minors)
    pivots = _reduced(a.tolist(), len(a))[1]
    return product(pivots) if len(pivots) == len(a) else Fraction(0)


def _slogdet(a: Any) -> Slogdet:
    found = det(a)
    return Slogdet(each(sign, found), each(lambda x: log(abs(x)) if x else -math.inf, found))


def solve(a: Any, b: Any) -> Any:
    a, b = array(a), array(b)
    if a.ndim > 2 or b.ndim > 2:
        return matmul(inv(a), b)
    right = b.reshape(len(b), -1)
    if a.shape != (len(b), len(b)):
        raise np.linalg.LinAlgError(f"cannot solve a system of shapes {a.shape} and {b.shape}")
    current.steps += 10 + len(a) ** 2 * (len(a) + right.shape[1])
    matrix, sides = _rational(a), _rational(right)
    if matrix is not None and sides is not None and matrix.det() != 0:
        return array(list(map(_fraction, matrix.solve(sides).entries()))).reshape(b.shape)
    rows, pivots = _reduced(np.hstack([as_objects(a), right]).tolist(), len(a))
    if len(pivots) < len(a):
        raise np.linalg.LinAlgError("Singular matrix")
    return np.array(rows, object)[:, len(a) :].reshape(b.shape)


@_stacked
def inv(a: Array) -> Any:
    return solve(a, np.eye(len(a), dtype=int))


def _pinv(a: Any, rcond: Any = None, hermitian: bool = False) -> Any:
    """From a = left · right, both of full rank."""
    a = converted(array(a), float)
    rows, pivots = _reduced(a.tolist(), a.shape[1])
    if not pivots:
        return a.T.copy()
    right = np.array(rows[: len(pivots)], object)
    left = a[:, [next(j for j, x in enumerate(row) if x != 0) for row in right]]
    return matmul(right.T, solve(matmul(matmul(left.T, a), right.T), left.T))


def _matrix_rank(a: Any, tol: Any = None, hermitian: bool = False) -> int:
    a = np.atleast_2d(array(a))
    if tol is not None:
        return sum(bool(x > tol) for x in _svdvals(a))
    return len(_reduced(a.tolist(), a.shape[1])[1])


def _lstsq(a: Any, b: Any, rcond: Any = None) -> tuple[Any, Any, int, Any]:
    a, rank = array(a), _matrix_rank(a)
    solution = matmul(_pinv(a), b)
    squares = sum_(operate("pow", operate("sub", matmul(a, solution), b), 2), 0)
    residuals = array([squares]).ravel() if rank == a.shape[1] < len(a) else array([])
    return solution, residuals, rank, _svdvals(a)


@_stacked
def _matrix_power(a: Array, n: int) -> Any:
    if n < 0:
        return _matrix_power(inv(a), -n)
    if n < 2:
        return a.copy() if n else converted(np.eye(len(a), dtype=int), a.dtype)
    half = _matrix_power(matmul(a, a), n // 2)
    return matmul(half, a) if n % 2 else half


@_stacked
def _cholesky(a: Array) -> Any:
    lower = np.full(a.shape, Fraction(0), object)
    for i, j in zip(*np.tril_indices(len(a)), strict=True):
        rest = sub(a[i, j], dot(lower[i, :j], lower[j, :j]))
        if i == j and not rest > 0:
            raise np.linalg.LinAlgError("Matrix is not positive definite")
        lower[i, j] = sqrt(rest) if i == j else divide(rest, lower[j, j])
    return lower


@_stacked
def eigvalsh(a: Array, UPLO: str = "L") -> Any:
    a = as_objects(a if UPLO == "L" else a.T)
    a = np.where(np.tri(len(a), dtype=bool), a, a.T)
    if (matrix := _rational(a)) is not None:
        return array(_rational_eigenvalues(matrix))
    if len(a) == 2:
        centre, radius = divide(add(a[0, 0], a[1, 1]), 2), divide(sub(a[0, 0], a[1, 1]), 2)
        return array([add(centre, mul(side, hypot(radius, a[0, 1]))) for side in (-1, 1)])
    if all(x == 0 for x in a[np.tril_indices(len(a), -1)]):
        return array(sorted(a.diagonal()))
    if any(isinstance(x, Symbolic) for x in a.flat):
        return current.executor.foreign(np.linalg.eigvalsh, a)
    enclosures = lru_cache(maxsize=None)(partial(_eigenvalue_balls, a))
    return array([numbers.enclosed(partial(_pick, enclosures, i)) for i in range(len(a))])


def _rational_eigenvalues(matrix: fmpq_mat) -> list[Any]:
    found: list[Any] = []
    for factor, times in matrix.charpoly().numer().factor()[1]:
        match coefficients := tuple(map(int, factor.coeffs())):
            case c, b:
                roots = [Fraction(-c, b)]
            case c, b, a:
                roots = [(side * sqrt(b * b - 4 * a * c) - b) / (2 * a) for side in (-1, 1)]
            case _:
                roots = [numbers.enclosed(Root(coefficients, i)) for i in range(factor.degree())]  # type: ignore[misc]
        found += roots * times
    return sorted(found)


def _eigenvalue_balls(a: Array, bits: int) -> list[arb]:
    """By Weyl's inequality, they lie within the entries' total error of the midpoints' own."""
    balls = [numbers.ball(x, bits) for x in a.flat]
    if not all(x.is_finite() for x in balls):
        return [arb("nan")] * len(a)
    middle = _rational(np.array([to_fraction(x.mid()) for x in balls], object).reshape(a.shape))
    error = arb(0, total(x.rad() for x in balls).upper())
    assert middle is not None
    return [numbers.ball(x, bits) + error for x in _rational_eigenvalues(middle)]


def _pick(enclosures: Callable[[int], list[arb]], rank: int) -> arb:
    return enclosures(ctx.prec)[rank]


def _eigh(a: Any, UPLO: str = "L") -> Eigh:
    """Only the eigenvalues are exact."""
    return Eigh(eigvalsh(a, UPLO), current.executor.foreign(np.linalg.eigh, a, UPLO)[1])


def _eig(a: Any) -> Any:
    """NumPy promises no order, so those of a symmetric matrix may as well ascend."""
    return _eigh(a) if _is_symmetric(a) else current.executor.foreign(np.linalg.eig, a)


def _is_symmetric(a: Any) -> bool:
    a = array(a)
    return a.ndim == 2 and a.shape == a.T.shape and bool(operate("eq", a, a.T).all())


def _svdvals(a: Any) -> Any:
    a = array(a)
    gram = matmul(a, a.T) if len(a) < a.shape[1] else matmul(a.T, a)
    return each(sqrt, eigvalsh(gram))[::-1]


def _svd(a: Any, full_matrices: bool = True, compute_uv: bool = True) -> Any:
    if not compute_uv:
        return _svdvals(a)
    left, _, right = current.executor.foreign(np.linalg.svd, a, full_matrices)
    return left, _svdvals(a), right


def _vector_norm(xs: list[Any], order: Any) -> Any:
    if order is None or order in (2, "fro"):
        return hypot(*xs)
    sizes = list(map(abs, xs))
    if order in (math.inf, -math.inf):
        return (max_ if order > 0 else min_)(sizes)
    if order == 0:
        return sum(bool(x) for x in xs)
    return power(total(power(x, order) for x in sizes), divide(1, order))


def norm(x: Any, ord: Any = None, axis: Any = None, keepdims: bool = False) -> Any:
    x = array(x)
    if ord in (None, "fro") or x.ndim == 1 or isinstance(axis, int):
        return along(partial(_vector_norm, order=ord), x, axis, keepdims)
    if x.ndim != 2 or axis is not None or keepdims:
        return current.executor.foreign(np.linalg.norm, x, ord, axis, keepdims)
    if ord == "nuc":
        return sum_(_svdvals(x))
    sizes = _svdvals(x) if abs(ord) == 2 else sum_(each(abs, x), int(abs(ord) != 1))
    return (max_ if ord > 0 else min_)(sizes)


def _cond(a: Any, p: Any = 2) -> Any:
    return mul(norm(a, p), norm(inv(a), p)) if p != 2 else divide(norm(a, 2), norm(a, -2))


LINALG: dict[str, Function] = {
    "cholesky": _cholesky,
    "cond": _cond,
    "det": det,
    "eigh": _eigh,
    "eig": _eig,
    "eigvals": lambda a: eigvalsh(a) if _is_symmetric(a) else _eig(a).eigenvalues,
    "eigvalsh": eigvalsh,
    "inv": inv,
    "lstsq": _lstsq,
    "matmul": matmul,
    "matrix_norm": lambda x, ord="fro": norm(x, ord),
    "matrix_power": _matrix_power,
    "matrix_rank": _matrix_rank,
    "multi_dot": partial(reduce, matmul),
    "norm": norm,
    "pinv": _pinv,
    "slogdet": _slogdet,
    "solve": solve,
    "svd": _svd,
    "svdvals": _svdvals,
    "vector_norm": lambda x, axis=None, keepdims=False, ord=2: along(
        partial(_vector_norm, order=ord), x, axis, keepdims
    ),
}
