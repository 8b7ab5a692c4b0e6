"""What a run of exponential weights tells its user: which ρ to use, and what learning it cost."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import count
from math import floor, isqrt
from typing import Any

from checks.cli.printing import digits_to_separate, point, rounded, short, spelled, table
from theory.numbers import Number, Scalar, exact, simplify
from theory.piecewise import Interval
from theory.rounding import between, decimal
from theory.sequences.hindsight import Hindsight


class Advice:
    """With `priced`, parameters are reserves, and a piece's right end earns its limit there."""

    def __init__(self, outcome: Hindsight, draws: Sequence[Any], *, priced: bool = False) -> None:
        self.outcome, self.priced = outcome, priced
        self.draws = [[*map(point, x)] if isinstance(x, tuple) else point(x) for x in draws]
        self.guarantee = outcome.guarantee()
        self.domain = outcome.jumps.box[0]
        choices = list(map(self._choose, outcome.cell, outcome.slopes))
        # Bids equal to the lowest reserve win there and nowhere else, so it can beat every piece.
        self.at_start = (
            priced
            and outcome.end_totals[0] > outcome.best_total
            and "/" not in spelled(self.domain[0], 0)
        )
        if self.at_start:
            choices = [(spelled(self.domain[0], 0), True)] * len(choices)
        self.choices = [text for text, _ in choices]
        self.choice, self.attained = _joined(self.choices), all(best for _, best in choices)
        length = self.domain[1] - self.domain[0]
        radii = [length / parts for parts in sorted({isqrt(outcome.rounds), outcome.rounds})]
        self.counts = [(radius, outcome.jumps.count(radius)) for radius in radii]

    def fields(self, digits: int) -> dict[str, Any]:
        outcome, guarantee = self.outcome, self.guarantee
        lows, highs = zip(*self._best_ends(digits, 6), strict=True)
        lo, hi, rho = (
            [*map(Decimal, texts)] if len(texts) > 1 else Decimal(texts[0])
            for texts in (lows, highs, self.choices)
        )
        totals = outcome.best_total, *outcome.end_totals, outcome.learner_total
        names = "best", "domain_lo", "domain_hi", "learner"
        return {
            "rounds": outcome.rounds,
            "domain": {
                "lo": rounded(self.domain[0], digits),
                "hi": rounded(self.domain[1], digits),
            },
            "rate": rounded(outcome.rate, digits),
            "scale": rounded(outcome.scale, digits),
            "lipschitz": rounded(outcome.lipschitz, digits),
            "expected_regret": rounded(outcome.expected_regret, digits),
            "error": outcome.error,
            "bound": rounded(guarantee.bound, digits),
            "ball": {"radius": rounded(guarantee.radius), "jumping": guarantee.jumping},
            "best": {"lo": lo, "hi": hi, "rho": rho, "attained": self.attained},
            "totals": {name: rounded(x, digits) for name, x in zip(names, totals, strict=True)},
            "dispersion": [{"radius": rounded(r), "count": n} for r, n in self.counts],
            "draws": self.draws,
        }

    def text(self, name: str) -> str:
        outcome, guarantee = self.outcome, self.guarantee
        ends = zip(self.domain, outcome.end_totals, strict=True)
        chosen = f"ρ {'=' if self.attained else '≈'} {self.choice}"
        totals = [
            ["", "total utility", "behind the best"],
            self._row("the best piece" if self.at_start else chosen, outcome.best_total),
            *(self._row(f"ρ = {_joined([short(end)] * len(self.choices))}", x) for end, x in ends),
            self._row("learning online", outcome.learner_total),
        ]
        span = f", for reserves from {short(self.domain[0], 12)} to {short(self.domain[1], 12)}"
        error = f" ± {outcome.error:.1g}" if outcome.error else ""
        slope = f", and L = {short(outcome.lipschitz, 4)}" if outcome.lipschitz else ""
        crowds = ", ".join(f"{n:,} at ε = {short(radius, 3)}" for radius, n in self.counts)
        lines = [
            f"{outcome.rounds:,} round{'s' * (outcome.rounds > 1)} of {name}{span * self.priced}.",
            f"Use ρ = {self.choice}. {self._reason()}",
            "",
            table(totals),
            "",
            f"Expected regret  {short(outcome.expected_regret)}{error}, "
            f"in units of {short(outcome.scale)}, at the rate {short(outcome.rate, 4)}",
            f"Its bound        {short(guarantee.bound)} for this sequence, from a ball of radius "
            f"{short(guarantee.radius, 3)} where {guarantee.jumping:,} of the rounds jump{slope}",
            f"Dispersion       the most rounds that jump in one ball: {crowds}",
        ]
        if self.draws:
            drawn = (_joined([*map(str, x)]) if isinstance(x, list) else str(x) for x in self.draws)
            lines.append(f"Draws            {' '.join(drawn)}")
        return "\n".join(lines)

    def _choose(self, side: Interval, slope: Number) -> tuple[str, bool]:
        """A decimal in one side of the best cell, and whether it earns the supremum."""
        lo, hi = side
        if not slope:
            return _short_decimal(lo, hi), True
        peak = simplify(hi if slope > 0 else lo)
        belongs = peak in self.domain or (self.priced and slope > 0)
        if belongs and isinstance(peak, Fraction) and "/" not in (text := spelled(peak, 0)):
            return text, True
        step = (hi - lo) / 10**6  # the peak itself may belong to the next piece
        return _short_decimal(*((hi - step, hi) if slope > 0 else (lo, lo + step))), False

    def _best_ends(self, digits: int, spare: int) -> list[tuple[str, ...]]:
        return [
            tuple(decimal(end, max(digits, digits_to_separate(*side, spare))) for end in side)
            for side in self.outcome.cell
        ]

    def _reason(self) -> str:
        sides = []
        for (lo, hi), (start, end) in zip(self._best_ends(0, 5), self.outcome.cell, strict=True):
            opening = "(" if self.priced and start > 0 else "["
            sides.append(
                f"{opening}{lo}, {hi}{']' if self.priced or end == self.domain[1] else ')'}"
            )
        kind = "interval" if len(sides) == 1 else "cell"
        best = f"The best {kind} in hindsight is {' × '.join(sides)}"
        if self.at_start:
            return f"{best}, but bids equal to the lowest reserve make that better still."
        if not any(self.outcome.slopes):
            return f"{best}."
        if self.priced and self.attained:
            return f"{best}, at its upper end: a bid equal to the reserve wins."
        which = "upper" if max(self.outcome.slopes) > 0 else "lower"
        return f"{best}, {'at' if self.attained else 'as near as can be to'} its {which} end."

    def _row(self, label: str, total: Scalar) -> list[str]:
        best, own = (Fraction(rounded(x)) for x in (self.outcome.best_total, total))
        share = f" ({float((best - own) / abs(best)):.2%})" if abs(best - own) < 99 * best else ""
        return [label, short(own, 8), short(best - own, 4) + share if own != best else "0"]


def _joined(numbers: Sequence[str]) -> str:
    return numbers[0] if len(numbers) == 1 else f"({', '.join(numbers)})"


def _short_decimal(lo: Number, hi: Number) -> str:
    """A decimal with few digits in the middle half of an interval."""
    middle, reach = between((3 * lo + hi) / 4, (lo + 3 * hi) / 4), (hi - lo) / 4
    start = max(0, digits_to_separate(lo, hi, -2))
    nearest = (Fraction(floor(middle * 10**n + Fraction(1, 2)), 10**n) for n in count(start))
    return spelled(next(x for x in nearest if lo + reach <= exact(x) <= hi - reach), 0)
