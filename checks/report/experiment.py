"""The runs behind the growth table, and behind the figures of regret and of count(ε)."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from checks.deciding.findings import derive_seed
from checks.language.profiles import Profile
from theory import growth
from theory.bounds.theorem2 import HALF_DISPERSED, KAPPA, KNAPSACK_REGRET, ONE_DISPERSED
from theory.families.knapsack.batch import KnapsackBatch
from theory.families.knapsack.smoothing import aimed
from theory.piecewise.jumps import Floats
from theory.sequences import play
from theory.sequences.ranges import default_rate

# Few items, and values that make ρ matter, so that a learner who never learns breaks the bound.
ITEMS, CAPACITY, DENSITY, TARGET = 4, 2, 4, 0.25
SCALE = min(ITEMS, CAPACITY)
SOURCE = f"smoothed knapsack with n = {ITEMS}, C = {CAPACITY} and b = {DENSITY}"
_SYMBOLS = {"n": ITEMS, "C": CAPACITY, "b": DENSITY}
_KAPPA = KAPPA(**_SYMBOLS)
_BETAS = np.arange(8, 1, -1) / 8  # the radii are T^−β
_FITTED = _BETAS <= 1 / 2  # in smaller balls, the logarithmic terms take over
# For each series: what it measures, its instances, its variable, and the theory's exponent.
_FITS = {
    "regret": ("regret", "smoothed", "T", "at most ½"),
    "non-learner regret": ("regret at rate 0", "smoothed", "T", "1"),
    "adversary regret": ("regret", "adversary", "T", "1"),
    "count": ("count(1/√T)", "smoothed", "T", "½"),
    "adversary count": ("count(1/√T)", "adversary", "T", "1"),
    "count by radius": ("count(ε)", "smoothed", "ε", "1"),
    "adversary count by radius": ("count(ε)", "adversary", "ε", "0"),
}


def generator(seed: int, purpose: str) -> np.random.Generator:
    return np.random.default_rng(derive_seed(seed, "report", purpose))


def smoothed_instances(rounds: int, random: np.random.Generator) -> KnapsackBatch:
    return aimed(rounds, ITEMS, CAPACITY, density=DENSITY, target=TARGET, seed=random)


@dataclass(frozen=True)
class Experiment:
    """Each series has a row for each run, and a column for each horizon or for each radius.

    Regret is in units of utility / H, at the rate √(8 ln T / T). The counts by horizon are at
    ε = 1/√T, and those by radius at the longest horizon.
    """

    horizons: list[int]
    radii: Floats
    series: dict[str, Floats]

    @property
    def runs(self) -> int:
        return len(self.series["regret"])

    def regret_bounds(self) -> list[float]:
        return [float(KNAPSACK_REGRET(H=1, T=T, kappa=_KAPPA)) for T in self.horizons]

    def count_bounds(self) -> tuple[list[float], list[float]]:
        """By radius: Theorem 2's bound, and the sharper one."""
        symbols = {"T": self.horizons[-1], "kappa": _KAPPA, **_SYMBOLS}
        half, one = (
            [float(bound(eps=radius, **symbols)) for radius in self.radii]
            for bound in (HALF_DISPERSED, ONE_DISPERSED)
        )
        return half, one

    def growth(self) -> dict[str, Any]:
        """The fitted exponents and their method, as report.json has them."""
        fits = []
        for name, (quantity, instances, variable, theory) in _FITS.items():
            x, runs = np.array(self.horizons), self.series[name]
            if variable == "ε":
                x, runs = self.radii[_FITTED], runs[:, _FITTED]
            fit = {"quantity": quantity, "instances": instances, "variable": variable}
            fit |= growth.exponent(x, runs)._asdict()
            fits.append(fit | {"range": x[[0, -1]].tolist(), "theory": theory})
        method = (
            f"Each of {self.runs} independent runs gives one least-squares slope on log axes. The "
            "estimate is their median, and the interval lies between two of their order "
            "statistics, so its confidence holds for any distribution. It covers chance, and not "
            "the bend that lower-order terms give over a finite range, so it may miss the theory's "
            f"exponent in the limit. The instances are {SOURCE}, or the adversary's. The rate "
            f"is √(8 ln T / T), and count(ε) is taken at T = {self.horizons[-1]:,}. These are "
            "estimates, and decide no verdict."
        )
        return {"method": method, "runs": self.runs, "fits": fits}


@cache
def experiment(profile: Profile, seed: int) -> Experiment:
    halves = range(4, profile.pick(8, 10, 12) + 1)
    horizons = [round(10 ** (half / 2)) for half in halves]
    radii = horizons[-1] ** -_BETAS
    runs = [
        _run(horizons, radii, generator(seed, f"run {i}")) for i in range(profile.pick(6, 6, 9))
    ]
    series = {name: np.array([run[name] for run in runs], np.float64) for name in runs[0]}
    return Experiment(horizons, radii, series)


def _run(horizons: list[int], radii: Floats, random: np.random.Generator) -> dict[str, list[Any]]:
    """One sequence of each kind. A horizon plays its start afresh, at that horizon's rate."""

    batch, coins = smoothed_instances(horizons[-1], random), random.random(horizons[-1]) < 1 / 2
    rows = []
    for T in horizons:
        rate = default_rate(T)
        non_learner = play(batch[:T], 0, SCALE, compiled=True).expected_regret
        learner = play(batch[:T], rate, SCALE, compiled=True)
        rows.append(
            {
                "regret": float(learner.expected_regret),
                "non-learner regret": float(non_learner),
                "adversary regret": growth.adversary_regret(coins[:T], float(rate)),
                "count": learner.jumps.count(T**-0.5),
                "adversary count": growth.adversary_count(coins[:T], T**-0.5),
            }
        )
    return {name: [row[name] for row in rows] for name in rows[0]} | {
        "count by radius": [learner.jumps.count(radius) for radius in radii],
        "adversary count by radius": [growth.adversary_count(coins, radius) for radius in radii],
    }
