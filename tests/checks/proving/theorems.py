"""True claims, one for each thing that the prover must be able to follow."""

import math
from dataclasses import dataclass
from fractions import Fraction as F

import numpy as np
from hypothesis import assume, note
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from checks import (
    all_of,
    at_least,
    at_most,
    by,
    claim,
    equal,
    invariant,
    probability_vectors,
    rationals,
    vectors,
)

UNIT, POSITIVE, WHOLE = rationals(0, 1), rationals(0, 1, exclude_min=True), st.integers(0, None)
UNITS = st.lists(UNIT)
THEOREMS = []


def theorem(**given):
    def declare(function):
        THEOREMS.append(claim(f"theorem.{function.__name__}", given)(function))
        return THEOREMS[-1]

    return declare


@theorem(x=st.floats(0, 1, exclude_min=True), y=st.fractions(1, 2))
def asserts(x, y):
    note(f"x is {x:.3f}")
    assert math.log(x) <= x - 1, f"at {x}"
    assert y * y >= y


@theorem(x=UNIT)
def guarded_division(x):
    try:
        return 1 / x >= 1
    except ZeroDivisionError:
        return x == 0


@theorem(n=WHOLE, d=st.integers(1, 7))
def remainder(n, d):
    return all_of(equal(n // d * d + n % d, n), n % d < d, isinstance(n, int))


@theorem(n=st.integers(1, 200))
def finite_range(n):
    return at_most(math.comb(2 * n, n), 4**n / math.sqrt(math.pi * n))


@theorem(
    d=st.fixed_dictionaries({"a": UNIT | st.none(), "b": st.sampled_from([0.1, 0.2])}),
    p=st.tuples(st.booleans(), st.just(2)),
)
def containers(d, p):
    return at_most((d["a"] or 0) + d["b"] + p[0], 0.2 + p[1])


@st.composite
def ordered_pairs(draw):
    a, b = draw(UNIT), draw(UNIT)
    assume(a <= b)
    return a, b


@dataclass
class Job:
    size: F


@theorem(
    x=UNIT.map(lambda x: x + 1),
    y=st.floats(-1, 1).filter(lambda y: y != 0),
    k=st.integers(1, 9).map(lambda k: F(k, 10)),
    pair=ordered_pairs(),
    job=st.builds(Job, POSITIVE),
)
def derived_strategies(x, y, k, pair, job):
    return all_of(at_least(x / abs(y), k), pair[0] <= pair[1], job.size > 0)


@theorem(a=arrays(float, (2, 2), elements=st.floats(-5, 5)), p=probability_vectors(2))
def numpy_arrays(a, p):
    x = np.clip(a[0], 0, 1)
    x -= p
    return all_of(at_most(p @ a, a.max(axis=0)), at_most(np.abs(x), 1), np.trace(a @ a.T) >= 0)


@theorem(xs=st.integers(1, 3).flatmap(lambda n: st.lists(UNIT, min_size=n, max_size=n)))
def sorting(xs):
    return equal(sorted(xs)[-1], max(xs))


@theorem(x=UNIT)
def evaluated_text(x):
    return eval("x * (1 - x) <= 1 / 4")


@theorem(s=rationals(0, None), x=POSITIVE)
def step(s, x):
    return at_most(x / math.sqrt(s + x), 2 * (math.sqrt(s + x) - math.sqrt(s)))


@theorem(xs=st.lists(POSITIVE))
def lemma_in_a_loop(xs):
    s = paid = 0
    for x in xs:
        by(step, s=s, x=x)
        s += x
        paid += x / math.sqrt(s)
        invariant(at_least(s, 0), at_most(paid, 2 * math.sqrt(s)))
    return at_most(paid, 2 * math.sqrt(s))


@theorem(xs=UNITS)
def conclusion_as_invariant(xs):
    product = 1
    for x in xs:
        product *= 1 - x
    bound = 1 - sum(xs)
    return at_least(product, bound) & at_most(product, 1) & at_least(product, 0)


@theorem(n=WHOLE)
def gauss(n):
    s = 0
    for t in range(1, n + 1):
        s += t
    return s == n * (n + 1) / 2


@theorem(n=WHOLE)
def while_loop(n):
    t = s = 0
    while t < n:
        t, s = t + 1, s + 2
        invariant(t <= n, s == 2 * t)
    return s == 2 * n


@theorem(jobs=st.lists(POSITIVE, min_size=1))
def two_machines(jobs):
    loads = [0, 0]
    for job in jobs:
        loads[loads.index(min(loads))] += job
    return at_most(abs(loads[0] - loads[1]), max(jobs)) & equal(sum(loads), sum(jobs))


@theorem(xs=st.lists(UNIT, min_size=1))
def running_minimum(xs):
    best = math.inf
    for x in xs:
        if x < best:
            best = x
    return equal(best, min(xs))


@theorem(xs=UNITS)
def early_exit(xs):
    s = 0
    for x in xs:
        if s + x > 3:
            break
        s += x
        invariant(s <= 3)
    return s <= 3


@theorem(xs=st.lists(rationals(-1, 1), min_size=1))
def sums(xs):
    n = len(xs)
    return all_of(
        at_most(sum(xs) ** 2, n * sum(x * x for x in xs)),
        at_most(sum(x for x in xs if x > 0), sum(abs(x) for x in xs)),
        at_most(sum(xs) / n, max(xs)),
    )


@theorem(xs=UNITS)
def assumed_of_all(xs):
    assume(all(x <= 0.5 for x in xs))
    return at_most(2 * sum(xs), len(xs))


@theorem(x=vectors(rationals(-9, 9)))
def log_sum_exp(x):
    return at_least(np.log(np.exp(x).sum()), x.max())


@theorem(rows=st.lists(st.lists(UNIT)))
def nested_loops(rows):
    total = count = 0
    for row in rows:
        for x in row:
            total, count = total + x, count + 1
            invariant(total <= count)
        invariant(total <= count)
    return total <= count


@theorem(rows=st.lists(st.lists(UNIT, min_size=2, max_size=2)))
def rows_of_two(rows):
    totals, paid = np.zeros(2), 0
    for row in rows:
        totals += row
        paid += row[np.argmin(totals)]
    return at_most(paid, totals.min())


@theorem(T=st.integers(1, None))
def sum_by_induction(T):
    return sum(1 / math.sqrt(t) for t in range(1, T + 1)) <= 2 * math.sqrt(T)
