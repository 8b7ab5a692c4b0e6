"""Faults in counting the functions that jump in a ball."""

from checks.faults.fault import Fault

FAULTS = [
    Fault(
        "dispersion.breakpoints-counted",
        "count(ε) counts breakpoints in place of functions.",
        "theory.piecewise.jumps",
        old="np.where(same_round, np.roll(self.edge_of, 1), -1)",
        new="np.full(len(same_round), -1)",
        suspects=("dispersion.zero", "differential.count"),
    ),
    Fault(
        "dispersion.radius-for-diameter",
        "A ball of radius ε is taken to be ε wide.",
        "theory.piecewise.jumps",
        old="width = 2 * checked_radius(radius)",
        new="width = checked_radius(radius)",
        suspects=("dispersion.deterministic",),
    ),
    Fault(
        "dispersion.both-ends-count",
        "Two jumps exactly 2ε apart share a ball.",
        "theory.piecewise.jumps",
        old="first[edge] = bisect_right(",
        new="first[edge] = bisect_left(",
        suspects=("differential.count",),
    ),
    Fault(
        "dispersion.right-end-missed",
        "A jump at the right end of a closed ball is not counted in k.",
        "theory.piecewise.jumps",
        old="(bisect_right(self.edges, end) for",
        new="(bisect_left(self.edges, end) for",
        suspects=("differential.count",),
    ),
    Fault(
        "dispersion.floats-trusted",
        "Distances between jumps are judged in floats alone.",
        "theory.piecewise.jumps",
        old="np.flatnonzero(unsure).tolist()",
        new="[]",
        suspects=("differential.count",),
    ),
]
