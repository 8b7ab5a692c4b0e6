"""Right learners in several styles pass, and each planted fault is caught by the claim for it."""

import math
import random
from bisect import bisect_right
from collections import deque
from itertools import accumulate, pairwise

import numpy as np
import pytest

from checks import Profile, learner_claims
from checks.cli import main
from checks.conformance import learner as kit
from checks.deciding.runner import decide
from theory import InvalidInput


class Plain:
    """Pure Python, with work in proportion to the pieces. Its parts are there to be broken."""

    discount = 1

    def __init__(self, rate, seed):
        self.rate, self.random = rate, random.Random(seed)
        self.edges, self.totals = [0.0, 1.0], [0.0]

    def observe(self, edges, values):
        cuts = sorted({*self.edges, *edges})
        old = [self.totals[bisect_right(self.edges, lo) - 1] * self.discount for lo in cuts[:-1]]
        new = [values[bisect_right(edges, lo) - 1] for lo in cuts[:-1]]
        self.edges, self.totals = cuts, self.kept([a + b for a, b in zip(old, new, strict=True)])

    def kept(self, totals):
        return totals

    def heights(self):
        top = max(self.totals)
        return [math.exp(self.rate * (total - top)) for total in self.totals]

    def width(self, lo, hi):
        return hi - lo

    def place(self):
        return self.random.random()

    def suggest(self):
        pieces = list(pairwise(self.edges))
        weights = [self.width(*p) * h for p, h in zip(pieces, self.heights(), strict=True)]
        lo, hi = self.random.choices(pieces, weights)[0]
        return lo + (hi - lo) * self.place()


class Gumbel:
    """NumPy, with logarithms throughout."""

    def __init__(self, rate, seed):
        self.rate, self.rng = rate, np.random.default_rng(seed)
        self.edges, self.logs = np.array([0.0, 1.0]), np.zeros(1)

    def observe(self, edges, values):
        cuts = np.union1d(self.edges, edges)
        middles = (cuts[1:] + cuts[:-1]) / 2
        gains = np.array(values)[np.searchsorted(edges, middles) - 1]
        self.logs = self.logs[np.searchsorted(self.edges, middles) - 1] + self.rate * gains
        self.edges = cuts

    def suggest(self):
        noise = self.rng.gumbel(size=len(self.logs))
        i = np.argmax(self.logs + np.log(np.diff(self.edges)) + noise)
        return self.rng.uniform(self.edges[i], self.edges[i + 1])


class Jumps:
    """Keeps the jumps only, inverts the distribution function, and insists on a rate up to 1."""

    def __init__(self, rate, seed):
        assert 0 < rate <= 1
        self.rate, self.random, self.jumps = rate, random.Random(seed), {0.0: 0.0}

    def observe(self, edges, values):
        edges.pop()
        for edge, before, after in zip(edges, [0, *values], values, strict=False):
            self.jumps[edge] = self.jumps.get(edge, 0) + after - before

    def suggest(self):
        starts = sorted(self.jumps)
        totals = list(accumulate(self.jumps[x] for x in starts))
        top = max(totals)
        heights = [math.exp(self.rate * (total - top)) for total in totals]
        widths = [hi - lo for lo, hi in pairwise([*starts, 1.0])]
        sums = [0, *accumulate(map(math.prod, zip(widths, heights, strict=True)))]
        target = self.random.random() * sums[-1]
        i = bisect_right(sums, target) - 1
        return min(1.0, starts[i] + (target - sums[i]) / heights[i])


def verdicts(learner, names=None, profile=Profile.CI):
    claims = [c for c in learner_claims(learner) if not names or c.id.partition(".")[2] in names]
    return {claim.id: decide(claim, profile) for claim in claims}


@pytest.mark.parametrize("learner", [Plain, Gumbel, Jumps])
def test_a_right_learner_passes(learner):
    results = verdicts(learner, profile=Profile.QUICK)
    assert {id: r for id, r in results.items() if r.verdict != "supported"} == {}


def broken(**parts):
    return type("Broken", (Plain,), parts)


def at_rate(factor):
    return broken(__init__=lambda self, rate, seed: Plain.__init__(self, rate * factor, seed))


def on_grid(points, jitter):
    """Behaves as a grid does, without its cost: a piece counts by the grid points in it."""

    def snapped(x):
        return math.ceil(x * points - 0.5) / points

    def observe(self, edges, values):
        cells = dict(zip(map(snapped, edges), values, strict=False))
        cells.pop(1.0, None)
        Plain.observe(self, [*cells, 1.0], list(cells.values()))

    def suggest(self):
        x = Plain.suggest(self)
        return x if jitter else (math.floor(x * points) + 0.5) / points

    return broken(observe=observe, suggest=suggest)


def windowed(length):
    def observe(self, edges, values):
        past = vars(self).setdefault("past", deque())
        past.append((edges, [-value for value in values]))
        Plain.observe(self, edges, values)
        if len(past) > length:
            Plain.observe(self, *past.popleft())

    return broken(observe=observe)


def floored(gap):
    return broken(kept=lambda self, xs: [max(x, max(xs) - gap / self.rate) for x in xs])


class Underflowing(Plain):
    def kept(self, totals):
        return [x if math.exp(self.rate * (x - max(totals))) else -math.inf for x in totals]


class OncePerRound(Plain):
    def suggest(self):
        if getattr(self, "drawn_for", None) is not self.totals:
            self.drawn_for, self.drawn = self.totals, super().suggest()
        return self.drawn


class StaleTable(Plain):
    def suggest(self):
        frozen = vars(self).setdefault("frozen", Plain(self.rate, self.random.random()))
        return frozen.suggest()


class Lagging(Plain):
    def observe(self, *round):
        super().observe(*getattr(self, "pending", ([0.0, 1.0], [0.0])))
        self.pending = round


class Reseeding(Plain):
    def observe(self, edges, values):
        self.random.seed(1)
        super().observe(edges, values)


class Rotating(Plain):
    def place(self):
        self.angle = (getattr(self, "angle", 0) + math.sqrt(2)) % 1
        return self.angle


class Splitting(Plain):
    def observe(self, edges, values):
        old = dict(zip(self.edges, self.totals, strict=False))
        self.edges = sorted({*self.edges, *edges})
        self.totals = [old.get(edge, 0.0) for edge in self.edges[:-1]]
        super().observe(edges, values)


class Merging(Plain):
    def observe(self, edges, values):
        super().observe(edges, values)
        if len(self.totals) > 512:
            self.edges, self.totals = [*self.edges[:-1:2], 1.0], self.totals[::2]


FAULTS = {
    "rate 10% high": ("rate", at_rate(1.1)),
    "rate 10% low": ("rate", at_rate(0.9)),
    "rate 5% high": ("rate", at_rate(1.05)),
    "no widths": ("widths", broken(width=lambda self, lo, hi: 1)),
    "uneven inside": ("draws", broken(place=lambda self: self.random.random() ** 1.25)),
    "avoids the ends": ("draws", broken(place=lambda self: self.random.uniform(0.03, 0.97))),
    "midpoint": ("draws", broken(place=lambda self: 0.5)),
    "grid of 10^4": ("resolution", on_grid(10**4, jitter=False)),
    "grid of 10^6": ("resolution", on_grid(10**6, jitter=False)),
    "grid of 10^6 with jitter": ("resolution", on_grid(10**6, jitter=True)),
    "grid of 2^20 with jitter": ("resolution", on_grid(2**20, jitter=True)),
    "few pieces": ("pieces", Merging),
    "discount 0.99": ("memory", broken(discount=0.99)),
    "discount 0.99999": ("memory", broken(discount=0.99999)),
    "discount 0.999999": ("long-runs", broken(discount=0.999999)),
    "window 100": ("memory", windowed(100)),
    "window 10,000": ("long-runs", windowed(10_000)),
    "underflow": ("long-runs", Underflowing),
    "floor": ("long-runs", floored(10_000)),
    "ceiling": ("long-runs", broken(kept=lambda self, xs: [min(x, 1000) for x in xs])),
    "one draw a round": ("draws", OncePerRound),
    "reseeded": ("draws", Reseeding),
    "dependent draws": ("draws", Rotating),
    "stale table": ("widths", StaleTable),
    "a round late": ("rate", Lagging),
    "a split piece starts anew": ("mixed", Splitting),
    "NaN": ("draws", broken(place=lambda self: math.nan)),
    "out of range": ("draws", broken(place=lambda self: self.random.uniform(0, 1.01))),
    "no draw": ("draws", broken(suggest=lambda self: None)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_caught_with_its_sequence(fault):
    name, learner = FAULTS[fault]
    (result,) = verdicts(learner, [name]).values()
    assert result.verdict == "refuted"
    assert "sequence=[" in result.evidence.inputs["game"]


def test_an_overflow_names_the_round_and_the_line():
    def heights(self):
        return [math.exp(self.rate * total) for total in self.totals]

    (result,) = verdicts(broken(heights=heights), ["long-runs"]).values()
    line = heights.__code__.co_firstlineno + 1
    assert result.verdict == "refuted"
    assert f"rounds, it raised at test_learner.py:{line}: OverflowError" in str(result.evidence)


def test_only_a_learner_that_is_known_to_be_wrong_is_cut_short(monkeypatch):
    monkeypatch.setattr(kit, "_WRONG_SECONDS", -1)
    results = verdicts(on_grid(100, jitter=True), ["memory", "resolution"])
    assert [result.verdict for result in results.values()] == ["refuted", "inconclusive"]
    assert verdicts(Plain, ["memory"])["learner.memory"].verdict == "supported"


def test_a_class_without_the_protocol_is_bad_input():
    with pytest.raises(InvalidInput, match=r"Broken\.observe\(self, edges, values\) is needed"):
        learner_claims(broken(observe=lambda self, utility: None))


def test_the_command_stores_a_witness_that_replays(tmp_path, capsys):
    address = ["--learner", f"{__file__}:Lagging"]
    assert main(["verify", "learner.rate", *address, "--jobs", "1", "--out", str(tmp_path)]) == 1
    assert "RepeatedRound(edges=" in capsys.readouterr().out
    assert main(["replay", str(tmp_path / "witnesses" / "learner.rate.json"), *address]) == 0
