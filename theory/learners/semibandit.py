"""Continuous Exp3-SET, for a program that sees the cell around the parameter that it played."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from theory.bounds.feedback import SEMIBANDIT_REGRET
from theory.errors import InvalidInput
from theory.families.family import on_line
from theory.learners.baseline import Baseline
from theory.learners.partial import PartialLearner
from theory.learners.settings import CELLS, semibandit_rate
from theory.numbers import Number, Real, Scalar, exact
from theory.piecewise import UNIT_INTERVAL, Piece, Piecewise
from theory.weights.exp3set import Exp3Set


class SemiBanditLearner(PartialLearner):
    """Multiplies the cell Q that it played by exp(−rate · loss / p(Q)); loss = 1 − utility / scale.

        learner = SemiBanditLearner(seed=0)
        for instance in instances:
            rho = learner.suggest()
            learner.observe(instance)  # one run of greedy, at rho

    Args:
        rate: λ. The default is √(2 ln T / (TM)).
        horizon: T. Without it, or past it, T is the next power of two; nothing is forgotten.
        cells: M, the mean number of cells in a round. Only the default rate depends on it.
        scale: No utility is larger. Without it and a rate, losses are measured from the highest
            utility so far, and divided by the range so far.
        domain: The two ends of the range of ρ.
        minimise: The rounds give costs. With a rate or a scale, they must not be negative.
        seed: Makes the suggestions repeatable.
    """

    kind = "semi-bandit"

    def __init__(
        self,
        rate: Scalar | None = None,
        *,
        horizon: int | None = None,
        cells: Scalar = CELLS,
        scale: Scalar | None = None,
        domain: Sequence[Scalar] = UNIT_INTERVAL,
        minimise: bool = False,
        seed: int | None = None,
    ) -> None:
        if not exact(cells) >= 1:
            raise InvalidInput(f"a round has at least one cell, not {cells}")
        super().__init__(rate, horizon, scale, domain, seed, minimise, cells=cells)
        self._weights = Exp3Set(self.domain)
        self._plain_domain = tuple(map(_plain, self.domain))
        self._tune()

    def observe(self, round: object) -> None:
        """Ends a round, given its instance, its utility, or the cell that holds the suggestion.

        A cell is `Piece(lo, hi, utility)`. Every ρ in it must lead to that same cell.
        """
        rho = self._played()
        if isinstance(round, Piece):
            return self._observe_cell(round, rho)
        if kernel := self._kernel(round):
            utility, settled = self._weights.run(kernel, round, rho)
            if settled:
                return self._learn(utility)
        family = self._family(round)
        cell = family.cell(round, exact(rho), self.domain)
        cell = cell or on_line(family.utility(round, self.domain)).piece_at(rho)
        return self._observe_cell(cell, rho)

    @staticmethod
    def bound(baseline: Baseline, rate: Number, cells: Number) -> Number:
        """`cells` is the mean number of cells in a round."""
        count, loss = len(baseline.rounds), baseline.largest_loss
        if not rate:
            return loss * count
        ball = replace(baseline.hindsight, rate=rate).guarantee()
        terms = {"M": cells, "A": ball.log_ratio}
        return loss * SEMIBANDIT_REGRET(lam=rate * loss, T=count, S=ball.jumping, **terms)

    def _guarantee(self, baseline: Baseline) -> Number:
        baseline.require_steps(self.kind)
        cells = Fraction(baseline.rounds.count_cells(), len(baseline.rounds))
        return self.bound(baseline, self.rate, cells)

    def density(self) -> Piecewise:
        return self._weights.density()

    def _observe_cell(self, piece: Piece, rho: float | Fraction) -> None:
        if piece.slope:
            raise InvalidInput("the semi-bandit learner takes step functions only")
        (lo, hi), (start, end) = map(_plain, piece[:2]), self._plain_domain
        if not start <= lo <= rho < hi <= end:
            raise InvalidInput("the cell must lie in the domain, and hold the latest suggestion")
        self._weights.set_edge(0, None if lo == start else lo)
        self._weights.set_edge(1, None if hi == end else hi)
        self._learn(piece.value)

    def _default_rate(self) -> Number:
        return semibandit_rate(self._horizon, self._options["cells"])

    def _history(self) -> Sequence[Any]:
        edge = self._weights.edge
        return self._drawn, [(edge(t, 0), edge(t, 1), u) for t, u in enumerate(self.utilities)]

    def _replay(self, history: Sequence[Any]) -> None:
        drawn, rounds = history
        for lo, hi, utility in rounds:
            self._weights.set_edge(0, lo)
            self._weights.set_edge(1, hi)
            self._learn(utility)
        self._drawn = drawn


def _plain(x: Scalar) -> float | Number:
    """A float where that is exact, since floats compare much sooner."""
    if isinstance(x, float) or isinstance(x := exact(x), Real):
        return x
    return float(x) if x.denominator.bit_count() == 1 and _is_short(x) else x


def _is_short(x: Fraction) -> bool:
    return x.numerator.bit_length() <= 53 and x.denominator.bit_length() < 1000
