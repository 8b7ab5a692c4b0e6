"""The learner's density as it gathers on the best parameters."""

from pathlib import Path

import numpy as np

from checks.display.style import BLUE, GREY, INK, SKY, drawing
from checks.language.profiles import Profile
from checks.report.experiment import SCALE, SOURCE, generator, smoothed_instances
from checks.report.figures import Drawn
from checks.report.plots import mean_curve
from theory.families.knapsack.exact import utility
from theory.sequences.ranges import default_rate

_CELLS, _SNAPSHOTS = 400, 50
_LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)


def draw(path: Path, profile: Profile, seed: int) -> Drawn:
    T = profile.pick(300, 1000, 3000)
    rate, rho = float(default_rate(T)), (np.arange(_CELLS) + 0.5) / _CELLS
    utilities = map(utility, smoothed_instances(T, generator(seed, "weights")))
    totals = np.cumsum([0 * rho, *(np.interp(rho, *mean_curve([u])) for u in utilities)], axis=0)
    weights = np.exp(rate / SCALE * (totals - totals.max(axis=1, keepdims=True)))
    densities = weights / weights.mean(axis=1, keepdims=True)
    rounds = np.arange(0, T + 1, T // _SNAPSHOTS)
    below = densities[rounds].cumsum(axis=1) / _CELLS
    quantiles = np.array([rho[np.searchsorted(row, _LEVELS)] for row in below]).T
    shown = {0: GREY, T // 10: SKY, 3 * T // 10: BLUE, T: INK}
    with drawing(path, columns=2) as (snapshots, bands):
        for t, colour in shown.items():
            snapshots.plot(rho, densities[t], color=colour, linewidth=1.2, label=f"t = {t:,}")
        snapshots.set(title="The density after t rounds", xlabel="ρ", xlim=(0, 1))
        snapshots.legend(loc="upper left")
        for outer, alpha in ((0, 0.2), (1, 0.4)):
            band = quantiles[outer], quantiles[-1 - outer]
            bands.fill_between(rounds, *band, color=BLUE, alpha=alpha, linewidth=0)
        bands.plot(rounds, quantiles[2], color=INK, linewidth=1.2)
        bands.set(title="Where the draws fall", xlabel="round", ylabel="ρ", ylim=(0, 1), xmargin=0)
    caption = (
        f"Exponential weights on {SOURCE}, at the rate {rate:.2g}, evaluated at {_CELLS} points. "
        "Right: the median draw, and the bands that hold 50% and 90% of the weight."
    )
    return caption, {
        "rho": rho,
        "density after round": {t: densities[t] for t in shown},
        "rounds": rounds,
        "quantiles": dict(zip(_LEVELS, quantiles, strict=True)),
    }
