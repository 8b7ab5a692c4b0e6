"""Ten claims that fail only on a sliver, or by a hair, as a user's claim file."""

from math import exp, log, sqrt
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from benchmarks.provable import INSIDE, UNIT, best_of_two, makespan
from checks import Outcome, at_least, at_most, claim, rationals

_TEN, _JOB = rationals(0, 10), rationals(0, 10, exclude_min=True)


@claim("thin.longest-first", {"jobs": st.lists(_JOB, min_size=1, max_size=5)})
def longest_first(jobs: Any) -> Outcome:
    return at_most(makespan(sorted(jobs, reverse=True), 2), 1.16666 * best_of_two(jobs))


@claim("thin.list-scheduling", {"jobs": st.lists(_JOB, min_size=1, max_size=4)})
def list_scheduling(jobs: Any) -> Outcome:
    return at_most(makespan(jobs, 2), 1.49999 * best_of_two(jobs))


@claim("thin.hoeffding", {"p": UNIT, "s": rationals(-8, 8)})
def hoeffding(p: Any, s: Any) -> Outcome:
    return at_most(log(1 - p + p * exp(s)) - s * p, 0.124999 * s**2)


@claim("thin.pinsker", {"p": INSIDE, "q": INSIDE})
def pinsker(p: Any, q: Any) -> Outcome:
    return at_least(p * log(p / q) + (1 - p) * log((1 - p) / (1 - q)), 2.00001 * (p - q) ** 2)


@claim("thin.routing", {"x": _TEN, "y": _TEN})
def routing(x: Any, y: Any) -> Outcome:
    return at_most(x**2 * y, y**3 + 0.384900 * x**3)


@claim("thin.valley", {"x": rationals(-3, 3), "y": rationals(-3, 9)})
def valley(x: Any, y: Any) -> Outcome:
    return at_least((x - 1.2345) ** 2 + 10**4 * (y - x**2) ** 2, 1e-10)


@claim("thin.entropy", {"x": rationals(0, 5, exclude_min=True)})
def entropy(x: Any) -> Outcome:
    return at_most(-x * log(x), 0.367879)


@claim("thin.self-bounding", {"x": _TEN, "a": _TEN, "b": _TEN})
def self_bounding(x: Any, a: Any, b: Any) -> Outcome:
    assume(x <= a + b * sqrt(x))
    return at_most(x, 1.5 * a + 1.12499 * b**2)


@claim("thin.ski-rental", {"price": st.integers(1, 10**6), "days": st.integers(1, 10**6)})
def ski_rental(price: Any, days: Any) -> Outcome:
    return at_most(days if days < price else 2 * price - 1, 1.999998 * min(days, price))


@claim("thin.product", {"x": _JOB, "y": _JOB, "z": _JOB})
def product(x: Any, y: Any, z: Any) -> Outcome:
    return at_most(x * y**2 * z**3, 0.00231481 * (x + y + z) ** 6)
