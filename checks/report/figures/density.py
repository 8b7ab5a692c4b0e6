"""The density of a critical value against the lecture's bound and the sharper one."""

from fractions import Fraction
from pathlib import Path

import numpy as np

from checks.display.style import BLUE, GREEN, INK, SKY, drawing
from checks.language.profiles import Profile
from checks.report.experiment import generator
from checks.report.figures import Drawn
from theory.bounds.theorem2 import DENSITY, SHARP_DENSITY
from theory.lecture.densities import ValueRatio
from theory.piecewise import Piecewise

_CAPACITY, _SHOWN, _BOUNDS = 2, 3, range(1, 9)


def _worst(b: int) -> ValueRatio:
    """Two values that are uniform on [1 − 1/b, 1]."""
    top = Piecewise([1 - Fraction(1, b), 1], [b])
    return ValueRatio(top, top)


def draw(path: Path, profile: Profile, seed: int) -> Drawn:
    rho, draws = np.linspace(-0.7, 0.7, 141), profile.pick(10**4, 10**5, 10**6)
    ratios, pair = map(Fraction, _CAPACITY**rho), _worst(_SHOWN)
    exact = np.log(_CAPACITY) * np.array([float(pair.log_density(r)) for r in ratios])
    first, second = 1 - generator(seed, "density").random((2, draws)) / _SHOWN
    critical = np.log(first / second) / np.log(_CAPACITY)
    sampled, bins = np.histogram(critical, rho[::4], density=True)
    peaks = [float(_worst(b).critical_peak(_CAPACITY)) for b in _BOUNDS]
    printed = {b: float(DENSITY(b=b, C=_CAPACITY)) for b in _BOUNDS}
    sharp = {b: float(SHARP_DENSITY(b=b, C=_CAPACITY)) for b in _BOUNDS}
    with drawing(path, columns=2) as (one, every):
        one.stairs(sampled, bins, fill=True, color=SKY, alpha=0.5)
        one.plot(rho, exact, color=BLUE)
        for bound, colour, name in ((printed, INK, "b² ln(C)/2"), (sharp, GREEN, "(b − ½) ln C")):
            one.axhline(bound[_SHOWN], color=colour, linestyle="--")
            every.plot(_BOUNDS, list(bound.values()), "--", color=colour, label=name)
        one.set(title=f"At b = {_SHOWN}", xlabel="critical value", ylabel="density", xmargin=0)
        every.plot(_BOUNDS, peaks, "o", color=BLUE, label="computed peak")
        every.set(title="Its peak, as b grows", xlabel="b", ylim=(0, None))
        every.legend(loc="upper left")
    caption = (
        f"Two values are uniform on [1 − 1/b, 1], and their sizes are C = {_CAPACITY} and 1. The "
        f"line is the exact density, and the histogram has {draws:,} draws. The peak meets the "
        "sharper bound at every b, while the lecture's bound grows as b²."
    )
    return caption, {
        "critical value": rho,
        "density": exact,
        "histogram": {"edges": bins, "density": sampled},
        "peak by b": dict(zip(_BOUNDS, peaks, strict=True)),
        "lecture's bound by b": printed,
        "sharper bound by b": sharp,
    }
