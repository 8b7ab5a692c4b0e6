"""Forty textbook lemmas in floats and NumPy, as a user's claim file. Half are subtly false.

They come in pairs: the lemma, and a misquotation of it with a wrong constant, a dropped hypothesis
or a wrong sign. An id that starts with `true` holds over the reals, and one with `false` does not.
"""

import itertools
import math
from typing import Any

import numpy as np
from hypothesis import strategies as st

from checks import (
    Outcome,
    at_least,
    at_most,
    claim,
    positive_definite_matrices,
    probability_vectors,
    unit_vectors,
)


def rows(width: int, low: float, high: float, most: int) -> st.SearchStrategy[Any]:
    row = st.lists(st.floats(low, high), min_size=width, max_size=width)
    return st.lists(row, min_size=1, max_size=most)


# Prediction with experts

EXPERTS = {"losses": rows(3, 0, 1, 12), "eta": st.floats(0.05, 2)}


def hedge_regret(losses: Any, eta: float) -> Any:
    losses = np.array(losses)
    weights, paid = np.ones(losses.shape[1]), 0.0
    for loss in losses:
        paid += weights @ loss / weights.sum()
        weights = weights * np.exp(-eta * loss)
    return paid - losses.sum(axis=0).min()


@claim("true.hedge", EXPERTS)
def hedge(losses: Any, eta: float) -> Outcome:
    """Hedge's regret is at most ln(N)/η + ηT/8."""
    return at_most(hedge_regret(losses, eta), np.log(3) / eta + eta * len(losses) / 8)


@claim("false.hedge", EXPERTS)
def hedge_without_variance(losses: Any, eta: float) -> Outcome:
    """Hedge's regret is at most ln(N)/η + ηT/16."""
    return at_most(hedge_regret(losses, eta), np.log(3) / eta + eta * len(losses) / 16)


def leader_loss(losses: Any, *, clairvoyant: bool) -> Any:
    losses = np.array(losses)
    totals = np.cumsum(losses, axis=0)
    leaders = np.argmin(totals if clairvoyant else totals - losses, axis=1)
    return sum(loss[i] for loss, i in zip(losses, leaders, strict=True)), totals[-1].min()


@claim("true.be-the-leader", {"losses": rows(2, 0, 1, 12)})
def be_the_leader(losses: Any) -> Outcome:
    """Playing the leader of the next round has no regret."""
    return at_most(*leader_loss(losses, clairvoyant=True))


@claim("false.follow-the-leader", {"losses": rows(2, 0, 1, 12)})
def follow_the_leader(losses: Any) -> Outcome:
    """Following the leader has a regret of at most 1 + √T."""
    paid, best = leader_loss(losses, clairvoyant=False)
    return at_most(paid - best, 1 + math.sqrt(len(losses)))


# Online convex optimisation, on [−1, 1] with gradients in [−1, 1]: D = 2 and G = 1

GRADIENTS = {"gradients": st.lists(st.floats(-1, 1), min_size=1, max_size=30)}


def descent_regret(gradients: list[float]) -> float:
    x, paid = 1.0, 0.0
    for t, g in enumerate(gradients, 1):
        paid += g * x
        x = min(1.0, max(-1.0, x - 2 / math.sqrt(t) * g))
    return paid + abs(sum(gradients))


@claim("true.ogd", GRADIENTS)
def ogd(gradients: list[float]) -> Outcome:
    """With steps D/(G√t), the regret of online gradient descent is at most 1.5 GD√T."""
    return at_most(descent_regret(gradients), 1.5 * 2 * math.sqrt(len(gradients)))


@claim("false.ogd", GRADIENTS)
def ogd_without_constant(gradients: list[float]) -> Outcome:
    """With steps D/(G√t), the regret of online gradient descent is at most GD√T."""
    return at_most(descent_regret(gradients), 2 * math.sqrt(len(gradients)))


INCREMENTS = {"a": st.lists(st.floats(0.001, 10), min_size=1, max_size=25)}


@claim("true.adagrad", INCREMENTS)
def adagrad(a: list[float]) -> Outcome:
    """Σ a_t / √(a_1 + … + a_t) ≤ 2 √(Σ a_t)."""
    return at_most(np.sum(np.array(a) / np.sqrt(np.cumsum(a))), 2 * np.sqrt(np.sum(a)))


@claim("false.adagrad", INCREMENTS)
def adagrad_smaller(a: list[float]) -> Outcome:
    """Σ a_t / √(a_1 + … + a_t) ≤ 1.8 √(Σ a_t)."""
    return at_most(np.sum(np.array(a) / np.sqrt(np.cumsum(a))), 1.8 * np.sqrt(np.sum(a)))


def potential(xs: Any) -> tuple[list[Any], Any]:
    """Each ‖x_t‖² in the inverse of the design matrix so far, and the last log-determinant."""
    design, widths = np.eye(2), []
    for x in np.array(xs):
        widths.append(x @ np.linalg.solve(design, x))
        design = design + np.outer(x, x)
    return widths, np.linalg.slogdet(design)[1]


@claim("true.elliptical-potential", {"xs": rows(2, -1.5, 1.5, 6)})
def elliptical_potential(xs: Any) -> Outcome:
    """Σ min(1, ‖x_t‖²) ≤ 2 ln det V_T."""
    widths, logdet = potential(xs)
    return at_most(sum(min(1, each) for each in widths), 2 * logdet)


@claim("false.elliptical-potential", {"xs": rows(2, -1.5, 1.5, 6)})
def unclipped_potential(xs: Any) -> Outcome:
    """Σ ‖x_t‖² ≤ 2 ln det V_T, without the minimum."""
    widths, logdet = potential(xs)
    return at_most(sum(widths), 2 * logdet)


# Information

TWO_LAWS = {"p": probability_vectors(3, positive=True), "q": probability_vectors(3, positive=True)}


def kl(p: Any, q: Any) -> Any:
    return np.sum(p * np.log(p / q))


@claim("true.pinsker", TWO_LAWS)
def pinsker(p: Any, q: Any) -> Outcome:
    """‖p − q‖₁² ≤ 2 KL(p, q)."""
    return at_most(np.linalg.norm(p - q, 1) ** 2, 2 * kl(p, q))


@claim("false.pinsker", TWO_LAWS)
def pinsker_smaller(p: Any, q: Any) -> Outcome:
    """‖p − q‖₁² ≤ 1.99 KL(p, q)."""
    return at_most(np.linalg.norm(p - q, 1) ** 2, 1.99 * kl(p, q))


@claim("true.chi-square", TWO_LAWS)
def chi_square(p: Any, q: Any) -> Outcome:
    """KL(p, q) ≤ ln(1 + χ²(p, q))."""
    return at_most(kl(p, q), np.log1p(np.sum((p - q) ** 2 / q)))


@claim("false.chi-square", TWO_LAWS)
def chi_square_reversed(p: Any, q: Any) -> Outcome:
    """KL(p, q) ≤ χ²(q, p), with the arguments swapped."""
    return at_most(kl(p, q), np.sum((p - q) ** 2 / p))


SCORES = {"x": st.lists(st.floats(-1000, 1000), min_size=2, max_size=6)}


@claim("true.log-sum-exp", SCORES)
def log_sum_exp(x: list[float]) -> Outcome:
    """ln Σ exp(x_i) ≤ max x + ln n."""
    return at_most(np.log(np.sum(np.exp(x))), max(x) + np.log(len(x)))


@claim("false.log-sum-exp", SCORES)
def log_sum_exp_smaller(x: list[float]) -> Outcome:
    """ln Σ exp(x_i) ≤ max x + √n − 2/3."""
    return at_most(np.log(np.sum(np.exp(x))), max(x) + np.sqrt(len(x)) - 2 / 3)


# Concentration

COIN = {"p": st.floats(0.01, 0.99), "s": st.floats(-8, 8)}


@claim("true.hoeffding-lemma", COIN)
def hoeffding_lemma(p: float, s: float) -> Outcome:
    """A centred coin has ln E exp(sX) ≤ s²/8."""
    return at_most(math.log(1 - p + p * math.exp(s)) - s * p, s**2 / 8)


@claim("false.hoeffding-lemma", COIN)
def hoeffding_by_variance(p: float, s: float) -> Outcome:
    """A centred coin has ln E exp(sX) ≤ s²/8.01."""
    return at_most(math.log(1 - p + p * math.exp(s)) - s * p, s**2 / 8.01)


TAIL = {"n": st.integers(1000, 10**6), "delta": st.floats(0.01, 3)}


def chernoff(mean: float, delta: float) -> float:
    return math.exp(mean * (delta - (1 + delta) * math.log(1 + delta)))


@claim("true.chernoff", TAIL)
def chernoff_upper(n: int, delta: float) -> Outcome:
    """Chernoff's bound is at most exp(−μδ²/(2 + δ))."""
    return at_most(chernoff(n / 2, delta), math.exp(-n / 2 * delta**2 / (2 + delta)))


@claim("false.chernoff", {"n": st.integers(10**4, 10**6), "delta": st.floats(0.01, 2)})
def chernoff_any_delta(n: int, delta: float) -> Outcome:
    """Chernoff's bound is at most exp(−μδ²/3), also for δ above 1. Floats see 0 ≤ 0 there."""
    return at_most(chernoff(n / 2, delta), math.exp(-n / 2 * delta**2 / 3))


@claim("true.coupon", {"n": st.integers(2, 10**12), "c": st.floats(0, 50)})
def coupon(n: int, c: float) -> Outcome:
    """After n ln n + cn draws, the union bound on a missing coupon is at most exp(−c)."""
    return at_most(n * (1 - 1 / n) ** (n * math.log(n) + c * n), math.exp(-c))


@claim("false.all-miss", {"n": st.integers(10**9, 10**12)})
def all_miss(n: int) -> Outcome:
    """(1 − 1/n)ⁿ ≥ (1 − 1/(2n))/e, which fails in the term of order 1/n²."""
    return at_least((1 - 1 / n) ** n, (1 - 1 / (2 * n)) / math.e)


def stirling(n: int) -> float:
    return n * math.log(n) - n + 0.5 * math.log(2 * math.pi * n)


@claim("true.stirling", {"n": st.integers(1, 3000)})
def robbins(n: int) -> Outcome:
    """ln n! exceeds Stirling's formula by at most 1/(12n)."""
    return at_most(math.log(math.factorial(n)) - stirling(n), 1 / (12 * n))


@claim("false.stirling", {"n": st.integers(1000, 3000)})
def robbins_longer(n: int) -> Outcome:
    """ln n! exceeds Stirling's formula by at most 1/(12n) − 1/(360n³)."""
    return at_most(math.log(math.factorial(n)) - stirling(n), 1 / (12 * n) - 1 / (360 * n**3))


@claim("true.log-bound", {"x": st.floats(-0.5, 10)})
def log_bound(x: float) -> Outcome:
    """ln(1 + x) ≥ x − x² for x ≥ −1/2."""
    return at_least(math.log(1 + x), x - x**2)


@claim("false.log-bound", {"x": st.floats(-0.685, 10)})
def log_bound_wider(x: float) -> Outcome:
    """ln(1 + x) ≥ x − x² for x ≥ −0.685."""
    return at_least(math.log(1 + x), x - x**2)


# Scheduling and packing

JOBS = {"jobs": st.lists(st.floats(0.1, 10), min_size=1, max_size=7)}


def greedy_makespan(jobs: list[float], machines: int) -> float:
    loads = [0.0] * machines
    for job in jobs:
        loads[loads.index(min(loads))] += job
    return max(loads)


def best_makespan(jobs: list[float], machines: int) -> float:
    states = {(0.0,) * machines}
    for job in jobs:
        states = {
            tuple(sorted((*loads[:i], loads[i] + job, *loads[i + 1 :])))
            for loads in states
            for i in range(machines)
        }
    return min(max(loads) for loads in states)


@claim("true.lpt", JOBS)
def lpt(jobs: list[float]) -> Outcome:
    """On three machines, longest first is within 4/3 − 1/9 of the optimum."""
    longest_first = sorted(jobs, reverse=True)
    return at_most(greedy_makespan(longest_first, 3), (4 / 3 - 1 / 9) * best_makespan(jobs, 3))


@claim("false.lpt", JOBS)
def lpt_smaller(jobs: list[float]) -> Outcome:
    """On three machines, longest first is within 1.2 of the optimum."""
    return at_most(greedy_makespan(sorted(jobs, reverse=True), 3), 1.2 * best_makespan(jobs, 3))


@claim("true.list-scheduling", JOBS)
def graham(jobs: list[float]) -> Outcome:
    """List scheduling on three machines is within 2 − 1/3 of the two lower bounds."""
    return at_most(greedy_makespan(jobs, 3), (2 - 1 / 3) * max(sum(jobs) / 3, max(jobs)))


@claim("false.list-scheduling", JOBS)
def graham_smaller(jobs: list[float]) -> Outcome:
    """List scheduling on three machines is within 1.65 of the optimum."""
    return at_most(greedy_makespan(jobs, 3), 1.65 * best_makespan(jobs, 3))


ITEMS = {
    "items": st.lists(st.tuples(st.floats(0.1, 10), st.floats(0.05, 1)), min_size=1, max_size=5)
}


def packings(items: list[tuple[float, float]]) -> tuple[float, float]:
    """The better of greedy by density and the best item, and the optimum, for a capacity of 1."""
    used = value = 0.0
    for v, s in sorted(items, key=lambda item: -item[0] / item[1]):
        if used + s <= 1:
            used, value = used + s, value + v
    subsets = (c for k in range(len(items) + 1) for c in itertools.combinations(items, k))
    best = max(sum(v for v, _ in c) for c in subsets if sum(s for _, s in c) <= 1)
    return max(value, *(v for v, _ in items)), best


@claim("true.knapsack", ITEMS)
def half_of_the_optimum(items: list[tuple[float, float]]) -> Outcome:
    """Greedy or the best item earns half of the optimum."""
    earned, best = packings(items)
    return at_least(earned, 0.5 * best)


@claim("false.knapsack", ITEMS)
def more_than_half(items: list[tuple[float, float]]) -> Outcome:
    """Greedy or the best item earns 55% of the optimum."""
    earned, best = packings(items)
    return at_least(earned, 0.55 * best)


SKIS = {"price": st.integers(1, 10**4), "days": st.integers(1, 10**5)}


@claim("true.ski-rental", SKIS)
def ski_rental(price: int, days: int) -> bool:
    """Buying on the day on which the rent would reach the price is (2 − 1/B)-competitive."""
    paid = days if days < price else 2 * price - 1
    return paid <= (2 - 1 / price) * min(days, price)


@claim("false.ski-rental", SKIS)
def ski_rental_smaller(price: int, days: int) -> bool:
    """Buying on the day on which the rent would reach the price is 1.9998-competitive."""
    paid = days if days < price else 2 * price - 1
    return paid <= 1.9998 * min(days, price)


# Linear algebra and statistics

MATRICES = {"a": positive_definite_matrices(3), "b": positive_definite_matrices(3)}


@claim("true.log-det", MATRICES)
def log_det_is_concave(a: Any, b: Any) -> Outcome:
    """ln det is concave on positive definite matrices."""
    logdets = [np.log(np.linalg.det(each)) for each in (a, b, (a + b) / 2)]
    return at_most((logdets[0] + logdets[1]) / 2, logdets[2])


@claim("false.operator-monotone", MATRICES)
def squaring_is_monotone(a: Any, b: Any) -> Outcome:
    """(A + B)² − A² is positive semidefinite."""
    return at_least(np.linalg.eigvalsh((a + b) @ (a + b) - a @ a)[0], 0)


FORM = {"a": positive_definite_matrices(2, min_eigenvalue=0.1), "x": unit_vectors(2)}


def kantorovich_sides(a: Any, x: Any) -> tuple[Any, Any]:
    low, high = np.linalg.eigvalsh(a)
    return (x @ a @ x) * (x @ np.linalg.inv(a) @ x), high / low


@claim("true.kantorovich", FORM)
def kantorovich(a: Any, x: Any) -> Outcome:
    """(xᵀAx)(xᵀA⁻¹x) ≤ (1 + κ)²/(4κ) for a unit vector x."""
    product, kappa = kantorovich_sides(a, x)
    return at_most(product, (1 + kappa) ** 2 / (4 * kappa))


@claim("false.kantorovich", FORM)
def kantorovich_by_root(a: Any, x: Any) -> Outcome:
    """(xᵀAx)(xᵀA⁻¹x) ≤ √κ for a unit vector x."""
    product, kappa = kantorovich_sides(a, x)
    return at_most(product, np.sqrt(kappa))


SAMPLE = {"x": st.lists(st.floats(0, 1), min_size=2, max_size=12)}


@claim("true.samuelson", SAMPLE)
def samuelson(x: list[float]) -> Outcome:
    """No point lies more than √(n − 1) standard deviations from the mean."""
    return at_most((max(x) - np.mean(x)) ** 2, (len(x) - 1) * np.var(x))


@claim("false.three-sigma", SAMPLE)
def three_sigma(x: list[float]) -> Outcome:
    """None of up to twelve points lies more than three standard deviations from the mean."""
    return at_most(max(x) - np.mean(x), 3 * np.std(x))
