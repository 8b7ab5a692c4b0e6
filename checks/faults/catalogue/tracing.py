"""Faults in the tracer."""

from checks.faults.fault import Fault

_LINE, _CELLS = ("differential.traced-families",), ("differential.traced-cells",)

FAULTS = [
    Fault(
        "tracing.slope-ignored",
        "Of two scores that cross, the first is always taken to rise faster.",
        "theory.tracing.signs",
        old="(1 if slope > 0 else -1), [point]",
        new="1, [point]",
        suspects=("differential.traced",),
    ),
    Fault(
        "tracing.cell-ends-late",
        "A cell ends at the last change that a run has noted, and not at the first.",
        "theory.tracing.sweeping",
        old="min(point for point in self._ends if point.low <= self.horizon)",
        new="max(self._ends)",
        suspects=("differential.traced",),
    ),
    Fault(
        "tracing.maximum-never-changes",
        "The winner of a maximum of lines is taken to win on the rest of the cell.",
        "theory.tracing.paths",
        old="self.sign(best, each)",
        new="self.sign(best, best)",
        suspects=_LINE,
    ),
    Fault(
        "tracing.losers-forgotten",
        "A minimum by a key does not note where another key overtakes the winner.",
        "theory.tracing.ordering",
        old="if path.comparisons != before:",
        new="if path.comparisons < before:",
        suspects=_LINE,
    ),
    Fault(
        "tracing.every-swap-skipped",
        "A swap in a greedy order is passed over even if the loop's state changes.",
        "theory.tracing.skipping",
        old="place > k and all(map(_is_same, state, states[place + 1]))",
        new="place > k",
        suspects=_LINE,
    ),
    Fault(
        "tracing.argmin-looks-at-one-end",
        "The least entry of an array is checked at the start of the cell only.",
        "theory.tracing.arrays",
        old="for at in (start, end)]",
        new="for at in (start, start)]",
        suspects=_LINE,
    ),
    Fault(
        "tracing.hull-too-thin",
        "A maximum of lines drops those that win only near the right end of the domain.",
        "theory.tracing.envelopes",
        old="(a - c) * unit + (b - d) * hi > 0",
        new="(a - c) * unit + (b - d) * lo > 0",
        suspects=_LINE,
    ),
    Fault(
        "tracing.sum-without-roots",
        "Any sum of powers is taken to keep its sign for positive ρ.",
        "theory.tracing.roots",
        old="(lo >= 0 and not _alternations(accumulate(falling)))",
        new="lo >= 0",
        suspects=_LINE,
    ),
    Fault(
        "tracing.halfspace-dropped",
        "The last comparison of a run does not bound its convex cell.",
        "theory.tracing.covering",
        old="self.box.within(self._condition)",
        new="self.box.within(list(self._condition)[:-1])",
        suspects=_CELLS,
    ),
    Fault(
        "tracing.union-not-convex",
        "Convex cells of one utility are joined although their union is not convex.",
        "theory.piecewise.polytopes",
        old="return None if rest else hull",
        new="return hull",
        suspects=_CELLS,
    ),
]
