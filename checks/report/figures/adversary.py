"""The adversary's shrinking interval, beside the breakpoints of smoothed instances."""

from pathlib import Path

import numpy as np

from checks.display.style import BLUE, ORANGE, RED, drawing
from checks.language.profiles import Profile
from checks.report.experiment import SOURCE, generator, smoothed_instances
from checks.report.figures import Drawn
from theory.families.knapsack.exact import utility
from theory.lecture.adversary import thresholds

_ROUNDS = 20


def draw(path: Path, profile: Profile, seed: int) -> Drawn:
    random, rounds = generator(seed, "adversary"), np.arange(1, _ROUNDS + 1)
    coins = (random.random(_ROUNDS) < 1 / 2).tolist()
    places, reach = np.array(thresholds(coins), np.float64), 0.5**rounds
    utilities = map(utility, smoothed_instances(_ROUNDS, random))
    breakpoints = [list(map(float, each.breakpoints)) for each in utilities]
    with drawing(path, columns=2, sharey=True) as (adversary, smoothed):
        adversary.barh(rounds, 2 * reach, 0.8, places - reach, color=ORANGE, alpha=0.4)
        adversary.plot(places, rounds, "o", color=RED)
        adversary.set(title="The adversary", xlabel="ρ", ylabel="round", xlim=(0, 1))
        adversary.set(ylim=(_ROUNDS + 1, 0), yticks=[1, *rounds[4::5]])
        owners = rounds.repeat(list(map(len, breakpoints)))
        smoothed.plot(np.concatenate(breakpoints), owners, "o", color=BLUE)
        smoothed.set(title="Smoothed instances", xlabel="ρ", xlim=(0, 1))
    caption = (
        "A dot is a jump of one round's utility. Left: the adversary puts each in the middle of "
        "the interval that has won every round so far (shaded), so they crowd into one point. "
        f"Right: on {SOURCE}, they spread out."
    )
    return caption, {"coins": coins, "thresholds": places, "smoothed breakpoints": breakpoints}
