"""Regret against its bound, for the learner, a non-learner and the adversary."""

from pathlib import Path

import numpy as np

from checks.display.style import BLUE, INK, ORANGE, RED, draw_runs, drawing, logarithmic
from checks.language.profiles import Profile
from checks.report.experiment import SOURCE, experiment
from checks.report.figures import Drawn
from theory.growth import ADVERSARY_SCALE


def draw(path: Path, profile: Profile, seed: int) -> Drawn:
    measured = experiment(profile, seed)
    T, bound = measured.horizons, measured.regret_bounds()
    floor = np.array(T) / 2 / ADVERSARY_SCALE
    runs = {name: series for name, series in measured.series.items() if "regret" in name}
    with drawing(path, columns=2, height=3.7, sharey=True) as (smoothed, adversary):
        logarithmic(smoothed)
        draw_runs(smoothed, T, runs["non-learner regret"], ORANGE, "a non-learner (rate 0)")
        smoothed.plot(T, bound, "--", color=INK, label="upper bound")
        draw_runs(smoothed, T, runs["regret"], BLUE, "exponential weights")
        smoothed.set(title="Smoothed instances", xlabel="rounds T", ylabel="expected regret / H")
        smoothed.legend(loc="upper left")
        logarithmic(adversary)
        draw_runs(adversary, T, runs["adversary regret"], RED, "exponential weights")
        adversary.plot(T, floor, ":", color=INK, label="lower bound TΔ/2")
        adversary.set(title="The adversary", xlabel="rounds T")
        adversary.legend(loc="upper left")
    caption = (
        f"On {SOURCE}, the learner stays under √(T ln T / 2) + Φ(3κ, T), while the regret of a "
        "non-learner grows in proportion to T. So does the learner's own against the adversary. "
        "Each T has its own rate √(8 ln T / T), and H is the range of the utility. Points are "
        f"means of {measured.runs} runs, and bands their range."
    )
    return caption, {"rounds": T, "upper bound": bound, "adversary lower bound": floor} | runs
