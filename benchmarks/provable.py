"""Forty true lemmas of learning theory and online algorithms, as a user's claim file.

A third each are algebra, exp and log, and programs. None uses `by`, and the prover was not tuned
on them.
"""

from collections.abc import Callable
from itertools import combinations, product
from math import exp, floor, log, sqrt
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from checks import Claim, all_of, at_least, at_most, claim, equal, invariant, rationals

REAL, UNIT, SIGNED = rationals(), rationals(0, 1), rationals(-1, 1)
POSITIVE, NOT_NEGATIVE = rationals(0, None, exclude_min=True), rationals(0, None)
INSIDE, SIZE = (
    rationals(0, 1, exclude_min=True, exclude_max=True),
    rationals(0, 1, exclude_min=True),
)
LEMMAS: list[Claim] = []


def lemma(kind: str, **given: Any) -> Callable[[Any], None]:
    def declare(function: Any) -> None:
        LEMMAS.append(claim(f"{kind}.{function.__name__.replace('_', '-')}", given)(function))

    return declare


# Algebra


@lemma("algebra", a=REAL, b=REAL, eta=POSITIVE)
def young(a: Any, b: Any, eta: Any) -> Any:
    return at_most(a * b, eta * a**2 / 2 + b**2 / (2 * eta))


@lemma("algebra", x=NOT_NEGATIVE, a=NOT_NEGATIVE, b=NOT_NEGATIVE)
def self_bounding(x: Any, a: Any, b: Any) -> Any:
    assume(x <= a + b * sqrt(x))
    return at_most(x, a + b**2 + b * sqrt(a))


@lemma("algebra", x=REAL, u=SIGNED, g=REAL, eta=POSITIVE)
def projected_step(x: Any, u: Any, g: Any, eta: Any) -> Any:
    y = min(1, max(-1, x - eta * g))
    return at_most(g * (x - u), ((x - u) ** 2 - (y - u) ** 2) / (2 * eta) + eta * g**2 / 2)


@lemma("algebra", t=st.integers(1, None))
def inverse_root(t: Any) -> Any:
    return at_most(1 / sqrt(t), 2 * (sqrt(t) - sqrt(t - 1)))


@lemma("algebra", a=POSITIVE, b=POSITIVE, eta=POSITIVE)
def tuned_rate(a: Any, b: Any, eta: Any) -> Any:
    return at_least(a / eta + b * eta, 2 * sqrt(a * b))


@lemma("algebra", p=UNIT, q=UNIT)
def hellinger(p: Any, q: Any) -> Any:
    return at_most((sqrt(p) - sqrt(q)) ** 2 + (sqrt(1 - p) - sqrt(1 - q)) ** 2, 2 * abs(p - q))


@lemma("algebra", a=REAL, b=REAL, c=REAL, p=POSITIVE, q=POSITIVE, r=POSITIVE)
def titu(a: Any, b: Any, c: Any, p: Any, q: Any, r: Any) -> Any:
    return at_least(a**2 / p + b**2 / q + c**2 / r, (a + b + c) ** 2 / (p + q + r))


@lemma("algebra", x=NOT_NEGATIVE, y=NOT_NEGATIVE)
def selfish_routing(x: Any, y: Any) -> Any:
    return at_most(x**2 * y, y**3 + 2 / (3 * sqrt(3)) * x**3)


@lemma("algebra", m=st.integers(0, None), n=st.integers(0, None))
def congestion(m: Any, n: Any) -> Any:
    return at_most(3 * m * (n + 1), 5 * m**2 + n**2)


@lemma("algebra", x=REAL, y=REAL, s=NOT_NEGATIVE)
def soft_threshold(x: Any, y: Any, s: Any) -> Any:
    shrunk = [max(z - s, 0) + min(z + s, 0) for z in (x, y)]
    return at_most((shrunk[0] - shrunk[1]) ** 2, (x - y) * (shrunk[0] - shrunk[1]))


@lemma("algebra", x=UNIT, y=UNIT, p=UNIT)
def bhatia_davis(x: Any, y: Any, p: Any) -> Any:
    mean = p * x + (1 - p) * y
    return at_most(p * (x - mean) ** 2 + (1 - p) * (y - mean) ** 2, mean * (1 - mean))


@lemma("algebra", v=POSITIVE, eps=INSIDE, top=POSITIVE, n=st.integers(1, None))
def rounded_value(v: Any, eps: Any, top: Any, n: Any) -> Any:
    unit = eps * top / n
    return at_most(n * (v - unit * floor(v / unit)), eps * top)


@lemma("algebra", gamma=rationals(0, 0.5))
def boosting_edge(gamma: Any) -> Any:
    return at_most(2 * sqrt((1 / 2 - gamma) * (1 / 2 + gamma)), 1 - 2 * gamma**2)


# exp and log


@lemma("analysis", x=rationals(None, 1))
def second_order(x: Any) -> Any:
    return at_most(exp(x), 1 + x + (exp(1) - 2) * x**2)


@lemma("analysis", u=NOT_NEGATIVE)
def bennett_to_bernstein(u: Any) -> Any:
    return at_least((1 + u) * log(1 + u) - u, u**2 / (2 + 2 * u / 3))


@lemma("analysis", p=INSIDE, q=INSIDE)
def pinsker(p: Any, q: Any) -> Any:
    return at_least(p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)), 2 * (p - q) ** 2)


@lemma("analysis", p=INSIDE, q=INSIDE)
def divergence_below_chi_square(p: Any, q: Any) -> Any:
    return at_most(p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)), (p - q) ** 2 / (q * (1 - q)))


@lemma("analysis", x=REAL)
def rademacher(x: Any) -> Any:
    return at_most((exp(x) + exp(-x)) / 2, exp(x**2 / 2))


@lemma("analysis", delta=rationals(0, 1, exclude_max=True))
def lower_tail(delta: Any) -> Any:
    return at_most(-delta - (1 - delta) * log(1 - delta), -(delta**2) / 2)


@lemma("analysis", x=UNIT)
def elliptical_step(x: Any) -> Any:
    return at_most(x, 2 * log(1 + x))


@lemma("analysis", beta=INSIDE, x=UNIT)
def weighted_majority(beta: Any, x: Any) -> Any:
    return at_most(beta**x, 1 - (1 - beta) * x)


@lemma("analysis", x=POSITIVE, y=REAL)
def fenchel(x: Any, y: Any) -> Any:
    return at_most(x * y, x * log(x) - x + exp(y))


@lemma("analysis", z=REAL)
def logistic_above_hinge(z: Any) -> Any:
    return all_of(
        at_least(log(1 + exp(z)), max(z, 0)), at_most(log(1 + exp(z)), max(z, 0) + log(2))
    )


@lemma("analysis", k=st.integers(1, None))
def greedy_coverage(k: Any) -> Any:
    return at_least(1 - (1 - 1 / k) ** k, 1 - exp(-1))


@lemma("analysis", x=NOT_NEGATIVE, gamma=POSITIVE)
def implicit_exploration(x: Any, gamma: Any) -> Any:
    return at_most(x / (1 + gamma * x), log(1 + 2 * gamma * x) / (2 * gamma))


@lemma("analysis", p=INSIDE)
def binary_entropy(p: Any) -> Any:
    return at_least(-p * log(p) - (1 - p) * log(1 - p), 4 * log(2) * p * (1 - p))


# Programs


def makespan(jobs: Any, machines: int) -> Any:
    loads = [0] * machines
    for job in jobs:
        loads[loads.index(min(loads))] += job
    return max(loads)


def best_of_two(jobs: Any) -> Any:
    splits = product((0, 1), repeat=len(jobs))
    firsts = (sum(job * side for job, side in zip(jobs, each, strict=True)) for each in splits)
    return min(max(first, sum(jobs) - first) for first in firsts)


@lemma("program", price=st.integers(1, None), days=st.integers(1, None))
def ski_rental(price: Any, days: Any) -> Any:
    paid = days if days < price else 2 * price - 1
    return at_most(paid, (2 - 1 / price) * min(days, price))


@lemma("program", jobs=st.lists(POSITIVE, min_size=1, max_size=5))
def list_scheduling(jobs: Any) -> Any:
    return at_most(makespan(jobs, 3), 5 / 3 * max(sum(jobs) / 3, max(jobs)))


@lemma("program", jobs=st.lists(POSITIVE, min_size=1, max_size=4))
def longest_first(jobs: Any) -> Any:
    return at_most(makespan(sorted(jobs, reverse=True), 2), 7 / 6 * best_of_two(jobs))


@lemma("program", sizes=st.lists(SIZE, min_size=1, max_size=5))
def first_fit(sizes: Any) -> Any:
    bins: list[Any] = []
    for size in sizes:
        for i, load in enumerate(bins):
            if load + size <= 1:
                bins[i] += size
                break
        else:
            bins.append(size)
    return at_most(len(bins), 2 * sum(sizes) + 1)


@lemma("program", sizes=st.lists(SIZE))
def next_fit(sizes: Any) -> Any:
    closed = load = total = 0
    for size in sizes:
        if load + size > 1:
            closed, load = closed + 1, 0
        load, total = load + size, total + size
        invariant(at_most(closed + load, 2 * total))
    return at_most(closed, 2 * sum(sizes))


@lemma("program", items=st.lists(st.tuples(POSITIVE, SIZE), min_size=1, max_size=3))
def half_knapsack(items: Any) -> Any:
    room, value = 1, 0
    for v, s in sorted(items, key=lambda item: item[0] / item[1], reverse=True):
        if s <= room:
            room, value = room - s, value + v
    subsets = (each for k in range(len(items) + 1) for each in combinations(items, k))
    best = max(sum(v for v, _ in each) for each in subsets if sum(s for _, s in each) <= 1)
    return at_least(max(value, *(v for v, _ in items)), best / 2)


@lemma("program", value=UNIT, bid=UNIT, others=st.lists(UNIT, min_size=1, max_size=4))
def second_price(value: Any, bid: Any, others: Any) -> Any:
    def utility(offer: Any) -> Any:
        return value - max(others) if offer > max(others) else 0

    return at_most(utility(bid), utility(value))


@lemma("program", losses=st.lists(st.tuples(UNIT, UNIT, UNIT), min_size=1, max_size=4))
def be_the_leader(losses: Any) -> Any:
    totals, paid = [0, 0, 0], 0
    for loss in losses:
        totals = [a + b for a, b in zip(totals, loss, strict=True)]
        paid += loss[totals.index(min(totals))]
    return at_most(paid, min(totals))


@lemma("program", gradients=st.lists(SIGNED), u=SIGNED, eta=POSITIVE)
def gradient_descent(gradients: Any, u: Any, eta: Any) -> Any:
    x = regret = 0
    for t, g in enumerate(gradients, 1):
        regret += g * (x - u)
        x = min(1, max(-1, x - eta * g))
        invariant(at_most(regret, (u**2 - (x - u) ** 2) / (2 * eta) + eta * t / 2))
    return at_most(regret, 1 / (2 * eta) + eta * len(gradients) / 2)


@lemma("program", xs=st.lists(REAL, min_size=1))
def running_mean(xs: Any) -> Any:
    mean = 0
    for t, x in enumerate(xs, 1):
        mean += (x - mean) / t
    return equal(mean, sum(xs) / len(xs))


@lemma("program", chances=st.lists(UNIT))
def union_bound(chances: Any) -> Any:
    none = 1
    for p in chances:
        none *= 1 - p
    return all_of(at_most(1 - none, sum(chances)), at_most(none, 1))


@lemma("program", n=st.integers(1, 2000))
def harmonic(n: Any) -> Any:
    total = 0.0
    for t in range(1, n + 1):
        total += 1 / t
    return at_most(total, 1 + log(n))


@lemma("program", target=rationals(1, 1000))
def doubling(target: Any) -> Any:
    bid = paid = 1
    while bid < target:
        bid *= 2
        paid += bid
    return at_most(paid, 4 * target)


@lemma("program", prices=st.lists(rationals(1, 4), min_size=1, max_size=5))
def reservation_price(prices: Any) -> Any:
    taken = next((price for price in prices if price >= 2), prices[-1])
    return at_most(max(prices), 2 * taken)
