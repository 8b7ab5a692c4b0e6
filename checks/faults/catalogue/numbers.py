"""Faults in exact numbers and in piecewise functions."""

from checks.faults.fault import Fault

FAULTS = [
    Fault(
        "numbers.near-tie-is-tie",
        "Numbers that 128 bits cannot tell apart are taken to be equal.",
        "theory.numbers",
        old="    settled = next(b for b in _enclosures(x) if b > 0 or b < 0 or b.is_zero())",
        new="    settled = x._ball",
        suspects=("sampler.near-ties",),
    ),
    Fault(
        "numbers.compared-as-floats",
        "Irrational numbers are compared as floats.",
        "theory.numbers",
        old="    if left < right:",
        new="    if float(a) == float(b):\n        return 0\n    if left < right:",
        suspects=("differential.utility",),
    ),
    Fault(
        "numbers.pieces-closed-right",
        "A breakpoint belongs to the piece on its left.",
        "theory.piecewise.line",
        old="i = bisect_right(self.edges, rho, 1, len(self.values)) - 1",
        new="i = sum(edge < rho for edge in self.breakpoints)",
        suspects=("differential.greedy",),
    ),
    Fault(
        "numbers.neighbours-unmerged",
        "Equal neighbouring pieces stay apart, so a function seems to jump there.",
        "theory.piecewise.line",
        old="if levels[i] != levels[i - 1] or",
        new="if levels[i] is not levels[i - 1] or",
        suspects=("differential.utility",),
    ),
    Fault(
        "numbers.shared-jump-lost",
        "Where two rounds jump at one point, their sum keeps only one jump.",
        "theory.piecewise.line",
        old="total(values[-1], *rises)",
        new="total(values[-1], rises[0])",
        suspects=("differential.weights",),
    ),
    Fault(
        "numbers.last-best",
        "The best piece in hindsight is the last of the best, and not the first.",
        "theory.piecewise.line",
        old="max(self.pieces, key=",
        new="max(reversed(self.pieces), key=",
        suspects=("differential.weights", "differential.fast.regret"),
    ),
]
