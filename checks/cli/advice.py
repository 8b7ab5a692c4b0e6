"""What a run of exponential weights tells its user: which ρ to use, and what learning it cost."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from math import isqrt
from typing import Any

from checks.cli.choosing import brackets, choose, knows_ties
from checks.display.printing import digits_to_separate, point, rounded, short, spelled, table
from theory.numbers import Scalar
from theory.numbers.rounding import decimal
from theory.sequences import Rounds
from theory.sequences.hindsight import Hindsight


class Advice:
    """`outcome` is of the rounds' utilities, which are minus the costs if those are minimised."""

    def __init__(self, outcome: Hindsight, rounds: Rounds, draws: Sequence[Any]) -> None:
        self.outcome, self.rounds, self.sign = outcome, rounds, rounds.sign
        self.draws = [[*map(point, x)] if isinstance(x, tuple) else point(x) for x in draws]
        self.guarantee = outcome.guarantee()
        self.domain = outcome.jumps.box[0]
        self.choice = choose(outcome, rounds)
        self.choices = [spelled(x, 0) for x in self.choice.point]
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
            "domain": dict(zip(("lo", "hi"), self._domain_ends(digits), strict=True)),
            "rate": rounded(outcome.rate, digits),
            "scale": rounded(outcome.scale, digits),
            "lipschitz": rounded(outcome.lipschitz, digits),
            "expected_regret": rounded(outcome.expected_regret, digits),
            "error": outcome.error,
            "bound": rounded(guarantee.bound, digits),
            "utility_regret": rounded(outcome.utility_regret, digits),
            "utility_bound": rounded(guarantee.bound * outcome.scale, digits),
            "ball": {"radius": rounded(guarantee.radius), "jumping": guarantee.jumping},
            "best": {
                "lo": lo,
                "hi": hi,
                "rho": rho,
                "attained": self.choice.attained,
            }
            | ({"vertices": self._vertices(digits)} if outcome.convex else {}),
            "rho_total": rounded(self.sign * self.choice.total, digits),
            "totals": {
                name: rounded(self.sign * x, digits) for name, x in zip(names, totals, strict=True)
            },
            "dispersion": [{"radius": rounded(r), "count": n} for r, n in self.counts],
            "draws": self.draws,
        }

    def text(self, name: str) -> str:
        outcome, guarantee = self.outcome, self.guarantee
        noun = "utility" if self.sign > 0 else "cost"
        totals = [["", f"total {noun}", "behind the best"]]
        if self.choice.total != outcome.best_total:
            totals.append(self._row("the best piece", outcome.best_total))
        if not self._beats_pieces:
            totals.append(self._row(f"ρ = {_joined(self.choices)}", self.choice.total))
        for end, corner in enumerate(zip(*outcome.jumps.box, strict=True)):
            at = _joined([spelled(x, 17) for x in corner])
            label = f"ρ {'→' if end in outcome.failed_ends else '='} {at}"
            totals.append(self._row(label, outcome.end_totals[end]))
        totals.append(self._row("learning online", outcome.learner_total))
        span = f", for reserves from {short(self.domain[0], 12)} to {short(self.domain[1], 12)}"
        span = span if self.rounds.family.priced else ""
        error = f" ± {outcome.error:.1g}" if outcome.error else ""
        slope = f", and L = {short(outcome.lipschitz, 4)}" if outcome.lipschitz else ""
        crowds = ", ".join(f"{n:,} at ε = {short(radius, 3)}" for radius, n in self.counts)
        lines = [
            f"{outcome.rounds:,} round{'s' * (outcome.rounds > 1)} of {name}{span}.",
            f"Use ρ = {_joined(self.choices)}. {self._reason()}",
            "",
            table(totals),
            "",
            f"Expected regret  {short(outcome.expected_regret)}{error}, "
            f"in units of {short(outcome.scale)}, at the rate {short(outcome.rate, 4)}",
            f"Its bound        {short(guarantee.bound)} for this sequence, from a ball of radius "
            f"{short(guarantee.radius, 3)} where {guarantee.jumping:,} of the rounds jump{slope}",
            f"In total {noun:8}the regret is {short(outcome.utility_regret)}, "
            f"and its bound {short(guarantee.bound * outcome.scale)}",
            f"Dispersion       the most rounds that jump in one ball: {crowds}",
        ]
        if self.draws:
            drawn = (_joined([*map(str, x)]) if isinstance(x, list) else str(x) for x in self.draws)
            lines.append(f"Draws            {' '.join(drawn)}")
        return "\n".join(lines)

    @property
    def _beats_pieces(self) -> bool:
        return self.choice.total > self.outcome.best_total

    def _best_ends(self, digits: int, spare: int) -> list[tuple[str, ...]]:
        return [
            tuple(decimal(end, max(digits, digits_to_separate(*side, spare))) for end in side)
            for side in self.outcome.cell
        ]

    def _domain_ends(self, digits: int) -> list[Any]:
        ends = [
            [rounded(x, digits) for x in end] for end in zip(*self.outcome.jumps.box, strict=True)
        ]
        return ends if self.outcome.convex else [end[0] for end in ends]

    def _vertices(self, digits: int) -> list[list[Any]]:
        corners = self.outcome.convex.vertices if self.outcome.convex else []
        return [[rounded(x, digits) for x in corner] for corner in corners]

    def _reason(self) -> str:
        if convex := self.outcome.convex:
            corners = ", ".join(
                _joined([short(x, 6) for x in corner]) for corner in convex.vertices
            )
            peak = _joined([short(x, 6) for x in convex.peak])
            towards = f", and it is highest towards {peak}" if any(convex.slopes) else ""
            return f"The best cell in hindsight has the vertices {corners}{towards}."
        sides = []
        boxes = self._best_ends(0, 5), self.outcome.cell, self.outcome.jumps.box
        for (lo, hi), side, domain in zip(*boxes, strict=True):
            opening, closing = brackets(self.outcome, self.rounds, side, domain)
            sides.append(f"{opening}{lo}, {hi}{closing}")
        kind = "interval" if len(sides) == 1 else "cell"
        best = f"The best {kind} in hindsight is {' × '.join(sides)}"
        if not knows_ties(self.rounds):
            best += " (ties aside)"
        if self._beats_pieces and self.rounds.family.priced:
            return f"{best}, but bids equal to the lowest reserve make that better still."
        if not any(self.outcome.slopes):
            return f"{best}."
        if self.rounds.family.priced and self.choice.attained:
            return f"{best}, at its upper end: a bid equal to the reserve wins."
        which = "upper" if max(self.outcome.slopes) > 0 else "lower"
        return (
            f"{best}, {'at' if self.choice.attained else 'as near as can be to'} its {which} end."
        )

    def _row(self, label: str, total: Scalar) -> list[str]:
        best, own = (Fraction(rounded(x)) for x in (self.outcome.best_total, total))
        share = (
            f" ({float((best - own) / abs(best)):.2%})" if abs(best - own) < 99 * abs(best) else ""
        )
        return [
            label,
            short(self.sign * own, 8),
            short(best - own, 4) + share if own != best else "0",
        ]


def _joined(numbers: Sequence[str]) -> str:
    return numbers[0] if len(numbers) == 1 else f"({', '.join(numbers)})"
