"""Continuous exponential weights, exactly: no grid, no rounding and no overflow."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from random import Random

from flint import arb, ctx

from theory import tree
from theory.balls import precision
from theory.errors import InvalidInput
from theory.numbers import Number, Scalar, accurate_ball, ball, enclosed, exact, exp, total
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, interval
from theory.rounding import dyadic_grid
from theory.slopes import DRAW_BITS, BallCells, piece_weight, settled, tilted_point, working_bits


class ExponentialWeights:
    """The density ∝ exp(rate · U / scale), where U sums the utilities observed so far.

    Utilities are piecewise affine. Payoffs and regret are in units of utility / scale.
    """

    def __init__(
        self, rate: Scalar, scale: Scalar = 1, domain: Sequence[Scalar] = UNIT_INTERVAL
    ) -> None:
        self.rate, self.scale = rate_and_scale(rate, scale)
        self.domain = interval(domain)
        self.utilities: list[Piecewise] = []
        self._total, self._rounds_in_total = Piecewise.constant(0, self.domain), 0
        self._trees: dict[int, _BallTree | BallCells] = {}
        self._sloped = False

    def observe(self, utility: Piecewise) -> ExponentialWeights:
        """Ends a round. Returns the learner itself."""
        if utility.domain != self.domain:
            raise InvalidInput("a utility must be a function on the learner's domain")
        if not self._sloped and any(utility.slopes):
            self._sloped, self._trees = True, {}
        self.utilities.append(utility)
        return self

    def observe_all(self, utilities: Iterable[Piecewise]) -> ExponentialWeights:
        for utility in utilities:
            self.observe(utility)
        return self

    def total_utility(self) -> Piecewise:
        """U, not scaled."""
        if fresh := self.utilities[self._rounds_in_total :]:
            self._total = Piecewise.sum([self._total, *fresh])
            self._rounds_in_total += len(fresh)
        return self._total

    def piece_weights(self) -> list[Number]:
        """∫ exp(rate · U / scale) over each piece of U."""
        slope = self.rate / self.scale
        return [
            piece_weight(p, slope) if p.slope and slope else (p.hi - p.lo) * exp(slope * p.value)
            for p in self.total_utility().pieces
        ]

    def total_weight(self) -> Number:
        """W_t, the integral of the weights. W_0 is the length of the domain."""
        return total(*self.piece_weights())

    def density(self) -> Piecewise:
        """The density of the next draw, if U is a step function."""
        utility, weight = self.total_utility(), self.total_weight()
        if any(utility.slopes):
            raise InvalidInput("the density is not piecewise affine where the utility slopes")
        heights = [exp(self.rate / self.scale * value) / weight for value in utility.values]
        return Piecewise(utility.edges, heights)

    def expected_payoff(self, start: int = 0, stop: int | None = None) -> Number:
        """Σ P_t over the rounds [start:stop], each played before its utility was seen."""
        rounds = range(len(self.utilities))[start:stop]
        utilities = self.utilities[start:stop]
        payoff = total(*(utility.values[0] for utility in utilities))
        if any(utility.breakpoints or utility.slopes[0] for utility in utilities):
            payoff += enclosed(
                lambda: sum(self._tree(ctx.prec).gains[rounds.start : rounds.stop], arb(0))
            )
        return payoff / self.scale

    def expected_regret(self) -> Number:
        """The total of the best piece in hindsight, less the expected payoff."""
        return self.total_utility().maximum() / self.scale - self.expected_payoff()

    def settle(self, prefix: int, length: int) -> Interval | None:
        """The cell drawn by every uniform number that starts with these `length` bits, if known.

        Cells lie between neighbouring breakpoints of the rounds, so U is affine on each.
        The answer is certified; None asks for more bits.
        """
        with precision(bits := working_bits(length)):
            return self._tree(bits).cell(*(arb(n) / 2**length for n in (prefix, prefix + 1)))

    def draw_cell(self, random: Random) -> Interval:
        """A cell, with exactly its probability: bits are drawn until the outcome is settled."""
        return settled(self.settle, random)

    def draw(self, random: Random) -> Fraction:
        """A parameter: an exactly drawn cell, then one of over 2^64 evenly spaced points in it."""
        lo, hi = self.draw_cell(random)
        if self._sloped and (tilt := self.rate / self.scale * self._slope_at(lo)):
            return tilted_point(lo, hi, tilt, random)
        return uniform_point(lo, hi, random)

    def _slope_at(self, rho: Number) -> Number:
        return self.total_utility().piece_at(rho).slope

    def _tree(self, bits: int) -> _BallTree | BallCells:
        """The weights at this precision, brought up to date by replaying the rounds they lack."""
        with precision(bits):
            if bits not in self._trees:
                self._trees[bits] = (
                    BallCells(self.rate / self.scale, self.domain)
                    if self._sloped
                    else _BallTree(self.rate / self.scale, self.domain, bits)
                )
            weights = self._trees[bits]
            for utility in self.utilities[len(weights.gains) :]:
                weights.observe(utility)
        return weights


def rate_and_scale(rate: Scalar, scale: Scalar) -> tuple[Number, Number]:
    """The two as exact numbers, once they are known to make sense."""
    rate, scale = exact(rate), exact(scale)
    if rate < 0 or scale <= 0:
        raise InvalidInput("the rate must not be negative, and the scale must be positive")
    return rate, scale


def uniform_point(lo: Number, hi: Number, random: Random) -> Fraction:
    """One of over 2^64 evenly spaced rationals in [lo, hi), however narrow that is."""
    multiples, step = dyadic_grid(lo, hi, DRAW_BITS)
    return random.randrange(multiples.start, multiples.stop) * step


class _BallTree:
    """The weight tree over balls. `gains` has each round's payoff above its first piece."""

    def __init__(self, rate: Number, domain: Interval, bits: int) -> None:
        self.rate, self.end, self.bits = ball(rate, bits), domain[1], bits
        self.nodes = [tree.Node()]
        self.gains: list[arb] = []
        tree.make_leaf(self.nodes[0], tree.NONE, domain[0], arb(0), self._width(*domain))

    def observe(self, utility: Piecewise) -> None:
        changes = utility.changes()
        for edge, _, _ in changes:
            self._cut(edge)
        steps = [(tree.find(self.nodes, e)[0], ball(jump, self.bits)) for e, jump, _ in changes]
        gains = (jump * tree.probability_from(self.nodes, leaf, arb(1)) for leaf, jump in steps)
        self.gains.append(sum(gains, arb(0)))
        for leaf, jump in steps:
            tree.add_jump(self.nodes, leaf, jump, self.rate)

    def cell(self, low: arb, high: arb) -> Interval | None:
        """The cell to which the inverse distribution function surely maps all of [low, high)."""
        node, end = self.nodes[tree.ROOT], self.end
        start, size = arb(0), arb(1)
        while node.height:
            left_size = size * node.share
            if high <= start + left_size:
                node, end, size = self.nodes[node.left], self.nodes[node.right].key, left_size
            elif low >= start + left_size:
                node, start, size = self.nodes[node.right], start + left_size, size - left_size
            else:
                return None
        return node.key, end

    def _cut(self, edge: Number) -> None:
        leaf, after = tree.find(self.nodes, edge)
        lo, hi = self.nodes[leaf].key, self.end if after == tree.NONE else self.nodes[after].key
        if lo != edge:
            free = len(self.nodes)
            self.nodes += [tree.Node(), tree.Node()]
            widths = self._width(lo, edge), self._width(edge, hi)
            tree.split(self.nodes, leaf, free, edge, widths, arb(0), self.rate)

    def _width(self, lo: Number, hi: Number) -> arb:
        return accurate_ball(hi - lo, self.bits // 2)
