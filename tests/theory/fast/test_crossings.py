import math
from fractions import Fraction
from itertools import combinations, product

from theory.families.scores import Item, critical_value
from theory.fast.crossings import crossing, same_crossing

PAIRS = [
    (*map(float, values), *map(float, sizes))
    for values in product((1, 2, 3, 4, 8, 9), repeat=2)
    for sizes in combinations((1, 2, 4, 6, 9, 27), 2)
    if values[0] != values[1]
]


def exactly(pair):
    v, w, s, t = map(Fraction, pair)
    return critical_value(Item(v, s), Item(w, t))


def test_floats_prove_the_ties_of_small_integers_and_no_others():
    ranked = sorted(PAIRS, key=lambda pair: crossing(pair, 0.0)[0])
    neighbours = [pair for gap in (1, 3) for pair in zip(ranked, ranked[gap:], strict=False)]
    ties = [exactly(a) == exactly(b) for a, b in neighbours]
    assert [same_crossing(a, b) for a, b in neighbours] == ties
    assert 100 < sum(ties) < len(ties) - 100


def test_a_near_tie_is_not_proved():
    assert same_crossing((1.0, 2.0**20, 1.0, 2.0**40), (1.0, 3.0, 1.0, 9.0))
    assert not same_crossing((1.0, 2.0**20, 1.0, 2.0**40 + 1), (1.0, 3.0, 1.0, 9.0))
    assert not same_crossing((math.nan,) * 4, (math.nan,) * 4)
