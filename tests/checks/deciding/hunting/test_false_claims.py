"""The benchmark's claims are false: each has a counterexample that was worked out, not searched."""

from fractions import Fraction as F
from pathlib import Path
from types import MappingProxyType

import pytest

from checks.catalogue import load_claims
from checks.strategies.densities import Sizes
from checks.strategies.scenarios import Scenario
from checks.strategies.sequences import trailing_half
from theory import Piecewise

FILE = Path(__file__).parents[4] / "benchmarks" / "false_claims.py"
CLAIMS = MappingProxyType(load_claims(FILE))  # pytest would run each claim of a plain dict
HALVES = [Piecewise([0, F(1, 2), 1], values) for values in ([0, 1], [1, 0], [0, 1])]
ENDS = Sizes(F(2), F(1), F(2))
RIVALS = [(101, 510), (120, 620), (139, 745), (155, 870), (166, 999)]


def top(b):
    return [Piecewise([0, 1 - 1 / F(b), 1], [0, b])] * 2


COUNTEREXAMPLES = {
    "constant.regret": [
        Scenario(trailing_half(8, 70, 0, 30), F(1, 6), F(1, 16), F(1023, 16384)),
    ],
    "constant.hoeffding": [HALVES, F(1, 64)],
    "constant.sharp-density": [*top(3), ENDS],
    "constant.density": [*top(F(11, 10)), ENDS],
    "constant.tuned-rate": [800, F(1), F(1, 10)],
    "constant.coin": [F(5, 12), F(1)],
    "dropped.range": [[Piecewise([0, F(1, 1000), 1], [1, 0])] * 3, F(1), F(21, 20)],
    "dropped.least-size": [*top(2), ENDS, F(19, 20)],
    "dropped.best-item": [[(2, 1), (2, 1), (2, 1), (1000, 1000)], 1000],
    "dropped.monotone": [[(100, 900), (99, 101), *[(98, 1)] * 6], 1000, 1],
    "off-by-one.critical-values": [[(v, v * v + v % 5) for v in (2, 5, 8, 13, 17, 23, 31)]],
    "off-by-one.pieces": [RIVALS],
    "tie.half": [(11, 11), (22, 44)],
    "tie.three-items": [[(1, 1), (2, 4), (4, 16)]],
    "tie.open-ball": [[1, 2001], 1000],
    "tie.strict-fit": [[100_000, 60_000, 1000], 160_000],
    "large.digit-sum": [2**23 - 1],
    "large.soft-o": [22026],
    "large.leader": [[True, False] * 30],
    "large.float-thresholds": [[True] * 70],
    "large.fixed-rate": [[True, False] * 40],
    "large.crowd": [list(range(10**5, 10**5 + 40))],
    "window.rounded-parameter": [[(2, 600), (3, 1000), (1, 1000), (1, 1000)], 1000, F(794, 1000)],
    "window.sliver": [[(500, 600), (700, 999), (566, 724)]],
}


@pytest.mark.filterwarnings("ignore:Using `assume` outside")
@pytest.mark.parametrize("id", CLAIMS)
def test_a_benchmark_claim_is_false(id):
    assert not CLAIMS[id](*COUNTEREXAMPLES[id])
