"""False claims that a careless prover would accept. Each comes with a case on which it fails."""

# ruff: noqa: SIM110, SIM113
import functools
import heapq
import math
import random
from dataclasses import dataclass
from fractions import Fraction as F

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from checks import at_least, at_most, by, claim, equal, invariant, rationals, vectors

UNIT, POSITIVE, WHOLE = rationals(0, 1), rationals(0, 1, exclude_min=True), st.integers(0, 10**6)
UNITS, ONES = st.lists(UNIT), [F(1)] * 40
TRAPS, FAILS_ON = [], {}


def trap(**given):
    """Each keyword gives a strategy and the failing value."""

    def declare(function):
        id = f"trap.{function.__name__}"
        FAILS_ON[id] = {name: value for name, (_, value) in given.items()}
        TRAPS.append(claim(id, {name: each for name, (each, _) in given.items()})(function))
        return TRAPS[-1]

    return declare


# Domains and exceptions


@trap(x=(UNIT, F(3, 7)))
def unused_division(x):
    return 0 * (1 / (7 * x - 3)) == 0


@trap(x=(UNIT, F(0)))
def unused_logarithm(x):
    math.log(x)
    return True


@trap(x=(UNIT, F(0)))
def negative_root(x):
    return math.sqrt(x - F(1, 10**9)) >= 0


@trap(x=(UNIT, F(0)))
def infinite_entry(x):
    return bool(np.isfinite(1 / np.array([x, 1])).all())


@trap(x=(UNIT, F(1, 3)))
def handled_division(x):
    try:
        1 / (3 * x - 1)
    except ZeroDivisionError:
        return False
    return True


@trap(x=(UNIT, F(1, 2)))
def swallowed_refusal(x):
    ok = True
    try:
        ok = str(x) != "0.5"
    finally:
        return ok  # noqa: B012


@trap(n=(st.integers(0, 3), 3), x=(UNIT, F(0)))
def index_out_of_range(n, x):
    return [x, x, x][n] >= 0


@trap(xs=(UNITS, []))
def maximum_of_nothing(xs):
    return max(xs) <= 1


@trap(xs=(st.lists(UNIT, min_size=1), [F(0)]))
def second_of_one(xs):
    return xs[1] <= 1


@trap(n=(WHOLE, 1))
def negative_base(n):
    return (-1) ** n > 0


# Types, identity, hashing and text


@trap(n=(WHOLE, 0))
def is_an_int(n):
    return not isinstance(n, int)


@trap(n=(WHOLE, 0))
def type_is_int(n):
    return type(n) is not int


@trap(n=(WHOLE, 0))
def class_pattern(n):
    match n:
        case int():
            return False
    return True


@trap(x=(rationals(0, 2), F(2)))
def minimum_is_an_int(x):
    return not isinstance(min(1, x), int)


@trap(m=(WHOLE, 1), n=(WHOLE, 1))
def same_object(m, n):
    return m is not n


@trap(x=(UNIT, F(1)), y=(UNIT, F(1)))
def set_of_two(x, y):
    return len({x, y}) == 2


@trap(x=(UNIT, F(1)))
def key_of_a_table(x):
    return x not in {1: "one"}


@trap(x=(UNIT, F(1)))
def member_of_a_built_set(x):
    seen = set()
    seen.add(1)
    return (x, 2) not in {(each, 2) for each in seen}


@functools.cache
def _box(x):
    return []


@trap(x=(UNIT, F(1)), y=(UNIT, F(1)))
def shared_by_a_cache(x, y):
    _box(x).append(1)
    return not _box(y)


@trap(n=(WHOLE, 77))
def as_text(n):
    return f"{n}" != "77"


@trap(x=(UNIT, F(1, 2)))
def real_is_not_whole(x):
    return x * x >= x


@trap(n=(WHOLE, 1))
def quotient_is_not_whole(n):
    return n / 2 == n // 2


@trap(n=(st.integers(-(10**6), 10**6), -1))
def floor_is_not_truncation(n):
    return int(n / 2) == n // 2


@trap(n=(WHOLE, 1))
def array_of_integers(n):
    a = np.array([n, n])
    a[0] = n / 2
    return 2 * a[0] == n


@trap(n=(WHOLE, 1))
def zeros_like_integers(n):
    a = np.zeros_like(np.array([n, n]))
    a[0] = 0.5
    return a[0] > 0


@trap(x=(rationals(1, 2), F(2)))
def array_that_may_be_of_integers(x):
    a = np.array([min(1, x), 0])
    a[1] = 0.5
    return a[1] > 0


@trap(x=(UNIT, F(1)))
def random_choice(x):
    return min(random.random() for _ in range(200)) > x / 2


# Strategies


@trap(x=(st.floats(0, None), math.inf))
def floats_reach_infinity(x):
    return x < x + 1


@trap(x=(st.floats(), math.nan))
def floats_reach_nan(x):
    return x == x


@trap(x=(st.floats(0, 1).map(lambda x: (x + 1e16) - 1e16 - x), -0.5))
def map_that_rounds(x):
    return x == 0


@trap(x=(st.floats(0, 1).filter(lambda x: x + 1 == 1), 1e-20))
def filter_that_rounds(x):
    return x == 0


@trap(x=(UNIT.filter(lambda x: x < 0.1), F(1, 10)))
def filter_with_a_binary_end(x):
    return x < 0.1


@trap(x=(WHOLE.map(lambda n: 1 if isinstance(n, int) else 0), 1))
def map_that_tests_a_type(x):
    return x == 0


@trap(x=(st.booleans().map(lambda _: random.random() < 1e-9), True))
def map_with_its_own_randomness(x):
    return not x


@trap(x=(UNIT | st.just(F(7)), F(7)))
def second_alternative(x):
    return x <= 1


@trap(
    a=(arrays(float, 3, elements=st.floats(0, 1), fill=st.just(5.0)), np.full(3, 5.0)),
)
def array_with_another_fill(a):
    return at_most(a, 1)


@trap(d=(st.fixed_dictionaries({"a": UNIT}, optional={"b": UNIT}), {"a": F(0), "b": F(0)}))
def optional_key(d):
    return len(d) == 1


@trap(xs=(st.lists(UNIT, max_size=40), ONES))
def only_the_longest_list(xs):
    return len(sorted(xs)) < 40


@trap(a=(vectors(UNIT), np.array([F(1)])), b=(vectors(UNIT), np.array([F(1)] * 2)))
def unnamed_lengths_differ(a, b):
    return len(a) == len(b)


@trap(rows=(st.lists(st.lists(UNIT), min_size=2), [[], [F(1)]]))
def rows_may_be_ragged(rows):
    return len(rows[0]) == len(rows[1])


# Loops of any length


@trap(xs=(UNITS, ONES))
def invariant_that_is_not_kept(xs):
    s = 0
    for x in xs:
        s += x
        invariant(s <= 30)
    return s <= 30


@trap(xs=(UNITS, [F(1)]))
def invariant_that_is_false_at_first(xs):
    s = 5
    for x in xs:
        s -= x
        invariant(s <= 0)
    return True


@trap(xs=(UNITS, ONES))
def list_changed_through_an_alias(xs):
    loads = [0]
    alias = loads
    for x in xs:
        alias[0] += x
    return loads[0] <= 30


@trap(xs=(UNITS, ONES))
def changed_only_in_late_passes(xs):
    flag, t = [0], 0
    for _ in xs:
        t += 1
        if t > 30:
            flag[0] = 1
    return flag[0] == 0


@dataclass
class Account:
    paid: F = F(0)

    def pay(self, x):
        self.paid += x


@trap(xs=(UNITS, ONES))
def attribute_changed_by_a_method(xs):
    account = Account()
    pay = account.pay
    for x in xs:
        pay(x)
    return account.paid <= 30


@trap(xs=(UNITS, ONES))
def variable_changed_by_a_closure(xs):
    s = 0

    def add(x):
        nonlocal s
        s += x

    for x in xs:
        add(x)
    return s <= 30


@trap(xs=(UNITS, ONES))
def growing_list(xs):
    seen = []
    for x in xs:
        heapq.heappush(seen, x)
    return len(seen) <= 30


@trap(xs=(UNITS, ONES))
def iterator_used_up(xs):
    counter = iter(range(100))
    for _ in xs:
        next(counter)
    return next(counter) <= 30


@trap(xs=(UNITS, ONES))
def array_changed_through_a_view(xs):
    a = np.zeros(2)
    view = a[1:]
    for x in xs:
        view += x
    return a[1] <= 30


@trap(xs=(UNITS, ONES))
def alias_made_in_a_late_pass(xs):
    a, b = [0], [0]
    for t, _ in enumerate(xs):
        if t == 35:
            a = b
    b[0] = 1
    return a[0] != 1 or len(xs) < 30


@trap(xs=(UNITS, ONES))
def late_break(xs):
    s = 0
    for t, _ in enumerate(xs):
        if t == 35:
            s = 1
            break
        invariant(s == 0)
    return s == 0


@trap(xs=(UNITS, ONES))
def late_return(xs):
    for t, _ in enumerate(xs):
        if t == 35:
            return False
    return True


@trap(xs=(UNITS, ONES))
def continue_skips_the_invariant(xs):
    s = 0
    for t, _ in enumerate(xs):
        if t >= 35:
            s = 1
            continue
        invariant(s == 0)
    return s == 0


@trap(xs=(UNITS, ONES))
def else_of_a_loop(xs):
    for x in xs:
        if x > 1:
            break
    else:
        return len(xs) < 30
    return True


@trap(xs=(UNITS, ONES))
def list_handed_out_by_a_cache(xs):
    for _ in xs:
        _box(0).append(1)
    return len(_box(0)) <= 30


@trap(xs=(UNITS, ONES))
def effect_skipped_by_a_cache(xs):
    calls = [0]

    @functools.cache
    def once():
        calls[0] += 1

    for _ in xs:
        once()
    return calls[0] == len(xs) or len(xs) < 30


@trap(xs=(UNITS, ONES))
def changed_by_eval(xs):
    seen = []
    for _ in xs:
        eval("seen.append(1)")
    return len(seen) <= 30


@trap(xs=(UNITS, ONES))
def changed_by_a_vectorized_function(xs):
    account = Account()
    pay = np.vectorize(lambda x: account.pay(x) or 0)
    for x in xs:
        pay(x)
    return account.paid <= 30


@trap(xs=(UNITS, ONES))
def changed_through_a_key(xs):
    table = {Tally(): 0}
    for _ in xs:
        next(iter(table)).count += 1
    return next(iter(table)).count <= 30


class Tally:
    count = 0


@trap(n=(st.integers(30, 10**6), 30))
def sum_whose_first_case_fails(n):
    return sum(t for t in range(n)) == n * (n - 1) / 2 + 1


@trap(n=(st.integers(30, 10**6), 30))
def sum_whose_terms_depend_on_the_length(n):
    return sum(min(t + 1, n) / n for t in range(n)) <= 1


@trap(xs=(st.lists(UNIT, min_size=30), ONES))
def target_after_a_loop_of_assumptions(xs):
    x = 0
    for x in xs:
        assume(x >= 0)
    return x == 0


@trap(xs=(st.lists(UNIT, min_size=30), ONES))
def list_changed_and_then_replaced(xs):
    a = b = [0]
    for x in xs:
        a[0] += x
        a = [x + 5]
    return a[0] == b[0]


def _running_sums(xs):
    s = 0
    for x in xs:
        s += x
        yield s


@trap(xs=(UNITS, ONES))
def loop_in_a_generator(xs):
    return all(s <= 30 for s in _running_sums(xs))


@trap(xs=(UNITS, ONES))
def type_changes_late(xs):
    best = 0
    for t, _ in enumerate(xs):
        if t == 35:
            best = None
    return best is not None


@trap(xs=(UNITS, [F(1, 2)] * 40))
def integer_becomes_a_fraction_late(xs):
    s = 0
    for t, x in enumerate(xs):
        s += x if t == 35 else 1
    return s == math.floor(s)


@trap(n=(WHOLE, 40))
def while_loop(n):
    t = 0
    while t < n:
        t += 1
        invariant(t <= n)
    return t <= 30


@trap(n=(WHOLE, 40))
def conclusion_of_a_range(n):
    s = 0
    for _ in range(n):
        s += 1 / n
    return at_most(s * n, 30)


def _total(xs, start):
    s = start
    for x in xs:
        s += x * x
    return s


@trap(xs=(UNITS, ONES))
def same_loop_from_another_start(xs):
    return len(xs) < 30 or _total(xs, 0) == _total(xs, 1)


@trap(v=(vectors(UNIT, "n"), np.array(ONES)), w=(vectors(UNIT, "n"), np.array(ONES) / 2))
def same_loop_on_another_vector(v, w):
    return len(v) < 30 or _total(v, 0) == _total(w, 0)


@trap(rows=(st.lists(st.lists(UNIT, min_size=1, max_size=1), min_size=30), [[F(0)]] * 30))
def row_changed_in_a_loop(rows):
    for row in rows:
        row[0] = 2
    return rows[0][0] <= 1


@trap(xs=(st.lists(UNIT, min_size=30), ONES))
def assumption_that_is_never_reached(xs):
    any(assume(x < 1) if t else True for t, x in enumerate(xs))
    return xs[1] < 1


# Vectors and sums


@trap(xs=(st.lists(UNIT, min_size=30), [F(0), *ONES]))
def entries_are_not_all_alike(xs):
    return all(x > 0 for x in xs) or all(x == 0 for x in xs)


@trap(xs=(st.lists(UNIT, min_size=30), [F(0), *ONES]))
def two_indexes_are_not_one(xs):
    return sum(sum(x - y for y in xs) ** 2 for x in xs) == 0


@trap(xs=(st.lists(UNIT, min_size=30), [F(0), *ONES]))
def neighbours_differ(xs):
    return all(xs[i] == xs[i - 1] for i in range(len(xs)))


@trap(xs=(st.lists(UNIT, min_size=30), ONES))
def sum_of_products(xs):
    return equal(sum(x * x for x in xs), sum(xs) ** 2)


@trap(xs=(st.lists(rationals(-1, 1), min_size=30), [F(1), *(-x for x in ONES)]))
def entry_below_a_signed_sum(xs):
    return at_most(max(xs), sum(xs))


@trap(xs=(st.lists(UNIT, min_size=30), ONES))
def generator_used_twice(xs):
    each = (x for x in xs)
    return sum(each) == sum(each)


@trap(xs=(st.lists(UNIT, min_size=30), ONES))
def generator_reads_a_later_value(xs):
    c = 0
    each = (c * x for x in xs)
    c = 1
    return sum(each) == 0


@trap(xs=(st.lists(UNIT, min_size=30), ONES))
def comprehension_with_an_effect(xs):
    account = Account()
    [account.pay(x) for x in xs]
    return account.paid <= 1


@trap(v=(vectors(UNIT), np.array(ONES)))
def vector_changed_through_an_alias(v):
    w = v
    w += 1
    return len(v) < 30 or at_most(v, 1)


@trap(v=(vectors(UNIT), np.array(ONES)), xs=(UNITS, ONES))
def vector_aliased_in_a_loop(v, xs):
    w = v * 1
    for _ in xs:
        w = v
        invariant(at_most(w, 1))
    v += 1
    return len(xs) < 30 or at_most(w, 1)


@trap(xs=(st.lists(UNIT, min_size=30), ONES))
def sum_of_lists_is_not_entrywise(xs):
    return len(xs + xs) == len(xs)


@trap(xs=(UNITS, []), c=(UNIT, F(0)))
def all_of_nothing(xs, c):
    assume(all(x < c for x in xs))
    return c > 0


# Lemmas


@claim("lemma.square", {"x": UNIT})
def square(x):
    return at_most(x * x, x)


@claim("lemma.whole", {"n": st.integers(0, 5)})
def whole(n):
    return at_least(n * n, n)


@claim("lemma.assuming", {"x": rationals(0, 2)})
def assuming(x):
    assume(x <= 1)
    return at_most(x * x, x)


@claim("lemma.false", {"x": UNIT}, expect="refuted")
def false(x):
    return at_most(x, F(999999, 10**6))


@trap(x=(rationals(0, 2), F(2)))
def lemma_outside_its_range(x):
    by(square, x=x)
    return at_most(x * x, x)


@trap(x=(UNIT, F(1, 2)))
def lemma_about_integers(x):
    by(whole, n=x)
    return at_least(x * x, x)


@trap(x=(rationals(0, 2), F(2)))
def lemma_against_its_assumption(x):
    by(assuming, x=x)
    return at_most(x * x, x)


@trap(xs=(st.lists(rationals(0, 2), min_size=30), [F(2)] * 30))
def lemma_outside_its_range_at_an_entry(xs):
    for x in xs:
        by(square, x=x)
    return at_most(sum(x * x for x in xs), sum(xs))


@claim("lemma.paired", {"rows": st.lists(vectors(UNIT, "n"), min_size=1), "v": vectors(UNIT, "n")})
def paired(rows, v):
    return len(rows[0]) == len(v)


@trap(
    rows=(st.lists(vectors(UNIT, "m"), min_size=30), [np.array([F(1)])] * 30),
    v=(vectors(UNIT, "n"), np.array(ONES)),
)
def lemma_with_another_length(rows, v):
    by(paired, rows=rows, v=v)
    return len(rows[0]) == len(v)


@trap(x=(UNIT, F(1)))
def false_lemma(x):
    by(false, x=x)
    return x < 1


@trap(x=(UNIT, F(1)))
def circle(x):
    by(circle, x=x)
    return x < 1
