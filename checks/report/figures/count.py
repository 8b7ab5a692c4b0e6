"""count(ε) against Theorem 2's bound and the sharper one."""

from pathlib import Path

from checks.display.style import BLUE, GREEN, INK, RED, draw_runs, drawing, logarithmic
from checks.language.profiles import Profile
from checks.report.experiment import SOURCE, experiment
from checks.report.figures import Drawn

_CURVES = {
    "adversary count by radius": (RED, "the adversary"),
    "count by radius": (BLUE, "smoothed instances"),
}


def draw(path: Path, profile: Profile, seed: int) -> Drawn:
    measured = experiment(profile, seed)
    radii, (half, one), T = measured.radii, measured.count_bounds(), measured.horizons[-1]
    with drawing(path, height=4) as (axes,):
        logarithmic(axes)
        for name, (colour, label) in _CURVES.items():
            draw_runs(axes, radii, measured.series[name], colour, label)
        axes.plot(radii, half, "--", color=INK, label="Theorem 2's bound: ½-dispersed")
        axes.plot(radii, one, "--", color=GREEN, label="the sharper bound: 1-dispersed")
        axes.set(xlabel="radius ε", ylabel="count(ε)")
        axes.legend(loc="lower right")
    caption = (
        f"The most rounds, of T = {T:,}, that jump in one ball. On {SOURCE} the count falls with ε "
        "all the way to 1/T. Nearly all the adversary's rounds share one ball of any of these "
        f"radii. Points are means of {measured.runs} runs."
    )
    bounds = {"half-dispersed bound": half, "one-dispersed bound": one}
    return caption, {"rounds": T, "radii": radii} | bounds | {
        n: measured.series[n] for n in _CURVES
    }
