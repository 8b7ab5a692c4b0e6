"""Faults in the float filters and the geometry that sloped and planar utilities need."""

from checks.faults.fault import Fault

FAULTS = [
    Fault(
        "sloped.slope-at-half-rate",
        "Slopes are learned at half the rate.",
        "theory.weights.integrals",
        old="self.rate * value, self.rate * slope)",
        new="self.rate * value, self.rate * slope / 2)",
        suspects=("theorem1.regret.lipschitz",),
    ),
    Fault(
        "sloped.draw-floats-trusted",
        "Floats choose the cell of a draw, however near its border.",
        "theory.weights.grid",
        old="[low - error, high + error]",
        new="[low, high]",
        suspects=("families.near-ties",),
    ),
    Fault(
        "sloped.draw-balls-untilted",
        "The balls that settle a close draw leave out a cell's distance from zero.",
        "theory.weights.grid",
        old="exponent + shape.tilt * shape.start",
        new="exponent",
        suspects=("families.near-ties",),
    ),
    Fault(
        "sloped.steepest-axis",
        "L in the plane is the steeper of the two slopes, and not their sum.",
        "theory.planar",
        old="abs(x.slope) + section.lipschitz",
        new="max(abs(x.slope), section.lipschitz)",
        suspects=("families.count",),
    ),
    Fault(
        "sloped.sharp-without-d",
        "The sharper bound leaves out the dimension.",
        "theory.bounds.theorem1",
        old="d * log(D / r)",
        new="log(D / r)",
        suspects=("theorem1.lipschitz.sharp",),
    ),
    Fault(
        "sloped.segments-counted",
        "In the plane, count(ε) counts segments in place of functions.",
        "theory.sequences.dispersion",
        old="bottom:top] = 1",
        new="bottom:top] += 1",
        suspects=("families.count",),
    ),
    Fault(
        "sloped.short-series",
        "Floats take too few terms of the exponential for their stated error.",
        "theory.weights.quadrature",
        old="_TERMS, _REACH = 8, 1 / 8",
        new="_TERMS, _REACH = 3, 1 / 8",
        suspects=("families.floats",),
    ),
    Fault(
        "sloped.turns-unordered",
        "Edges whose critical values floats cannot tell apart turn at one moment.",
        "theory.families.independent_set.scan",
        old="if len(cluster) == 1:",
        new="if cluster:",
        suspects=("families.independent-set",),
    ),
]
