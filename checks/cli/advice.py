"""What a run of exponential weights tells its user: which ρ to use, and what learning it cost."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import count
from math import floor, isqrt
from typing import Any

from checks.cli.printing import digits_to_separate, point, rounded, short, spelled, table
from theory.numbers import Number, Scalar, exact
from theory.regret import Outcome
from theory.rounding import between, decimal


class Advice:
    def __init__(self, outcome: Outcome, draws: Sequence[Fraction | float]) -> None:
        self.outcome, self.draws = outcome, list(map(point, draws))
        self.guarantee = outcome.guarantee()
        self.domain = outcome.jumps.edges[0], outcome.jumps.edges[-1]
        self.choice = _short_decimal(*outcome.best)
        length = self.domain[1] - self.domain[0]
        radii = [length / parts for parts in sorted({isqrt(outcome.rounds), outcome.rounds})]
        self.counts = [(radius, outcome.jumps.count(radius)) for radius in radii]

    def fields(self, digits: int) -> dict[str, Any]:
        outcome, guarantee = self.outcome, self.guarantee
        places = max(digits, digits_to_separate(*outcome.best, 6))
        lo, hi = (Decimal(decimal(end, places)) for end in outcome.best)
        totals = outcome.best_total, *outcome.end_totals, outcome.learner_total
        names = "best", "domain_lo", "domain_hi", "learner"
        return {
            "rounds": outcome.rounds,
            "rate": rounded(outcome.rate, digits),
            "scale": rounded(outcome.scale, digits),
            "expected_regret": rounded(outcome.expected_regret, digits),
            "error": outcome.error,
            "bound": rounded(guarantee.bound, digits),
            "ball": {"radius": rounded(guarantee.radius), "jumping": guarantee.jumping},
            "best": {"lo": lo, "hi": hi, "rho": Decimal(self.choice)},
            "totals": {name: rounded(x, digits) for name, x in zip(names, totals, strict=True)},
            "dispersion": [{"radius": rounded(r), "count": n} for r, n in self.counts],
            "draws": self.draws,
        }

    def text(self, name: str) -> str:
        outcome, guarantee = self.outcome, self.guarantee
        lo, hi = (decimal(end, digits_to_separate(*outcome.best, 5)) for end in outcome.best)
        closing = "]" if outcome.best[1] == self.domain[1] else ")"
        ends = zip(self.domain, outcome.end_totals, strict=True)
        totals = [
            ["", "total utility", "behind the best"],
            self._row(f"ρ = {self.choice}", outcome.best_total),
            *(self._row(f"ρ = {short(end)}", total) for end, total in ends),
            self._row("learning online", outcome.learner_total),
        ]
        error = f" ± {outcome.error:.1g}" if outcome.error else ""
        crowds = ", ".join(f"{n:,} at ε = {short(radius, 3)}" for radius, n in self.counts)
        lines = [
            f"{outcome.rounds:,} round{'s' * (outcome.rounds > 1)} of {name}.",
            f"Use ρ = {self.choice}. The best interval in hindsight is [{lo}, {hi}{closing}.",
            "",
            table(totals),
            "",
            f"Expected regret  {short(outcome.expected_regret)}{error}, "
            f"in units of {short(outcome.scale)}, at the rate {short(outcome.rate, 4)}",
            f"Its bound        {short(guarantee.bound)} for this sequence, from a ball of radius "
            f"{short(guarantee.radius, 3)} where {guarantee.jumping:,} of the rounds jump",
            f"Dispersion       the most rounds that jump in one ball: {crowds}",
        ]
        if self.draws:
            lines.append(f"Draws            {' '.join(map(str, self.draws))}")
        return "\n".join(lines)

    def _row(self, label: str, total: Scalar) -> list[str]:
        best, own = (Fraction(rounded(x)) for x in (self.outcome.best_total, total))
        share = f" ({float((best - own) / abs(best)):.2%})" if abs(best - own) < 99 * best else ""
        return [label, short(own, 8), short(best - own, 4) + share if own != best else "0"]


def _short_decimal(lo: Number, hi: Number) -> str:
    """A decimal with few digits in the middle half of an interval."""
    middle, reach = between((3 * lo + hi) / 4, (lo + 3 * hi) / 4), (hi - lo) / 4
    start = max(0, digits_to_separate(lo, hi, -2))
    nearest = (Fraction(floor(middle * 10**n + Fraction(1, 2)), 10**n) for n in count(start))
    return spelled(next(x for x in nearest if lo + reach <= exact(x) <= hi - reach), 0)
