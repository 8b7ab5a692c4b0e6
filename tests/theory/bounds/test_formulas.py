"""Each bound is the stated one. A claim notices a bound that is too small, but not too large."""

from math import ceil, e, exp, log, pi, sqrt

import pytest

from theory.bounds import dispersed, theorem1, theorem2

VALUES = {
    "T": 97, "lam": 0.3, "eps": 0.07, "A": 2.3, "k": 5, "L": 1.7, "S": 6.1, "d": 3, "D": 1.9,
    "delta": 0.11, "n": 13, "b": 2.6, "C": 7.5, "H": 4.5, "kappa": 8.2, "mu": 3.4, "N": 41,
    "M": 9.3, "K": 6, "sigma": 0.4, "x": 0.9, "m": 1.3, "beta": 0.6, "c": 2.9,
}  # fmt: skip


def phi(mu, N):
    return mu + sqrt(2 * mu * log(N)) + log(N) / 3


def stated(
    T, lam, eps, A, k, L, S, d, D, delta, n, b, C, H, kappa, mu, N, M, K, sigma, x, m, beta, c
):
    interval, peak = eps * T * n**2 * b**2 * log(C), 1 / sqrt(2 * pi * sigma**2)
    return {
        theorem1.GROWTH: exp(lam) - 1,
        theorem1.HOEFFDING: lam**2 * T / 8,
        theorem1.BALL_SHARE: (eps / D) ** d,
        theorem1.SLACK: k + L * eps * (T - k),
        theorem1.REGRET: lam * T / 8 + A / lam + S,
        theorem1.BEST_RATE: sqrt(8 * A / T),
        theorem1.TUNED_REGRET: sqrt(T * A / 2) + S,
        theorem1.REALISED_EXCESS: sqrt(T * log(1 / delta) / 2),
        theorem2.PAIRS: n * (n - 1) / 2,
        theorem2.GAUSSIAN: peak * exp(-(((x - m) / sigma) ** 2) / 2),
        theorem2.GAUSSIAN_BOUND: peak,
        theorem2.TRUNCATED_GAUSSIAN_BOUND: 2 * peak + 1,
        theorem2.DENSITY: b**2 * log(C) / 2,
        theorem2.SHARP_DENSITY: (b - 0.5) * log(C),
        theorem2.KAPPA: n * (n - 1) * (b - 0.5) * log(C) / 2,
        theorem2.PHI: phi(mu, N),
        theorem2.INTERVAL: interval,
        theorem2.SHARP_INTERVAL: 2 * eps * kappa * T,
        theorem2.LEMMA2: M + 1 + sqrt(T * log(2 * T * K) / 2),
        theorem2.LEMMA2_BERNSTEIN: phi(M + 1, 2 * T * K),
        theorem2.HALF_DISPERSED: interval + 1 + sqrt(T * log(T * n**2) / 2),
        theorem2.ONE_DISPERSED: phi(3 * eps * kappa * T, ceil(1 / eps)),
        theorem2.KNAPSACK_REGRET: H * (sqrt(T * log(T) / 2) + phi(3 * kappa, T)),
        dispersed.DISPERSED_REGRET: (
            sqrt(T * d * beta * log(T) / 2) + (c * log(T) ** m + L) * T ** (1 - beta)
        ),
        dispersed.POWER_ENVELOPE: (
            sqrt(d * beta / e) * T**0.75
            + c * (2 * m / (e * beta)) ** m * T ** (1 - beta / 2)
            + L * T ** (1 - beta)
        ),
    }


@pytest.mark.parametrize(("formula", "value"), stated(**VALUES).items())
def test_a_bound_at_a_point_where_no_two_symbols_agree(formula, value):
    assert float(formula(**VALUES)) == pytest.approx(value, rel=1e-12)


def test_symbols_are_typeset_as_in_the_lecture():
    assert theorem1.HOEFFDING.latex == r"\frac{T \lambda^{2}}{8}"
    assert r"\ln" in theorem2.DENSITY.latex
