"""The weight tree stays balanced, and its sums are those of a plain list."""

import math
from itertools import accumulate, pairwise
from random import Random

import pytest
from flint import arb

from theory.weights import tree

RATE = 0.5


@pytest.mark.parametrize("arrange", [list, sorted, lambda keys: sorted(keys, reverse=True)])
def test_against_a_list(arrange):
    random, nodes = Random(0), [tree.Node()]
    tree.make_leaf(nodes[0], tree.NONE, 0, arb(0), arb(1000))
    jumps = {0: 0}
    for key in arrange(random.sample(range(1, 1000), 150)):
        leaf, after = tree.find(nodes, key)
        lo, hi = nodes[leaf].key, 1000 if after == tree.NONE else nodes[after].key
        assert (lo, hi) == (
            max(k for k in jumps if k < key),
            min(k for k in [*jumps, 1000] if k > key),
        )
        nodes += [tree.Node(), tree.Node()]
        widths = arb(key - lo), arb(hi - key)
        leaf = tree.split(nodes, leaf, len(nodes) - 2, key, widths, arb(0), RATE)
        jumps[key] = random.randint(-2, 2)
        tree.add_jump(nodes, leaf, arb(jumps[key]), RATE)

    assert all(abs(nodes[n.left].height - nodes[n.right].height) < 2 for n in nodes if n.height)
    keys, root = sorted(jumps), nodes[tree.ROOT]
    totals = list(accumulate(jumps[key] for key in keys))
    pieces = zip(pairwise([*keys, 1000]), totals, strict=True)
    masses = [(hi - lo) * math.exp(RATE * (total - max(totals))) for (lo, hi), total in pieces]
    assert (root.top, root.jump) == (max(totals), totals[-1])
    assert float(root.mass) == pytest.approx(sum(masses))
    for i, key in enumerate(keys):
        chance = tree.probability_from(nodes, tree.find(nodes, key)[0], arb(1))
        assert float(chance) == pytest.approx(sum(masses[i:]) / sum(masses))
