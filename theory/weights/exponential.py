"""Continuous exponential weights, exactly: no grid, no rounding and no overflow."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import starmap
from math import prod
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from flint import arb, ctx

from theory.balls import START_BITS, precision
from theory.errors import InvalidInput
from theory.numbers import ZERO, Number, Scalar, accurate_ball, ball, enclosed, exact, exp, total
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, interval
from theory.planar import Planar
from theory.rounding import dyadic_grid
from theory.weights import tree
from theory.weights.grid import Grid
from theory.weights.integrals import (
    DRAW_BITS,
    BallCells,
    BallStrips,
    settled,
    tilted_length,
    tilted_point,
    working_bits,
)

if TYPE_CHECKING:  # one parameter is the default, which Python 3.11 cannot say at run time
    import typing_extensions

    Utility = typing_extensions.TypeVar("Utility", bound=Piecewise | Planar, default=Piecewise)
    Point = typing_extensions.TypeVar("Point", default=Fraction)
else:
    Utility, Point = TypeVar("Utility"), TypeVar("Point")


class ExponentialWeights(Generic[Utility, Point]):
    """The density ∝ exp(rate · U / scale), where U sums the utilities observed so far.

    Utilities are `Piecewise`, or `Planar` on the square of the domain, where a draw is a pair.
    Unless it is given, the dimension is that of the first utility, or 1 if a draw comes before it.
    Payoffs and regret are in units of utility / scale.
    """

    def __init__(
        self,
        rate: Scalar,
        scale: Scalar = 1,
        domain: Sequence[Scalar] = UNIT_INTERVAL,
        dimension: int | None = None,
    ) -> None:
        if dimension not in (None, 1, 2):
            raise InvalidInput(f"the dimension is 1 or 2, not {dimension}")
        self.rate, self.scale = rate_and_scale(rate, scale)
        self.domain, self.dimension = interval(domain), dimension
        self.utilities: list[Utility] = []
        self._total: Any = None
        self._rounds_in_total = 0
        # The weight tree serves step functions on the line. Any others are drawn from a grid.
        self._trees: dict[int, Any] = {}
        self._grid = self._new_grid() if dimension == 2 else None

    def observe(self, utility: Utility) -> Self:
        """Ends a round. Returns the learner itself."""
        if utility.domain != self.domain:
            raise InvalidInput("a utility must be a function on the learner's domain")
        if self.dimension not in (None, utility.dimension):
            raise InvalidInput(f"this utility needs a learner with dimension={utility.dimension}")
        self.dimension = utility.dimension
        if self._grid is None and (isinstance(utility, Planar) or any(utility.slopes)):
            self._grid, self._trees = self._new_grid(), {}
        self.utilities.append(utility)
        return self

    def observe_all(self, utilities: Iterable[Utility]) -> Self:
        for utility in utilities:
            self.observe(utility)
        return self

    def total_utility(self) -> Utility:
        """U, not scaled."""
        kind = Planar if self.dimension == 2 else Piecewise
        if not self._rounds_in_total:
            self._total = kind.constant(0, self.domain)
        fresh: list[Any] = self.utilities[self._rounds_in_total :]
        if fresh:
            self._total = kind.sum([self._total, *fresh])
            self._rounds_in_total += len(fresh)
        return cast(Utility, self._total)

    def piece_weights(self) -> list[Number]:
        """∫ exp(rate · U / scale) over each piece, or cell, of U."""
        slope, utility = self.rate / self.scale, self.total_utility()
        if isinstance(utility, Piecewise) and not any(utility.slopes):
            return [(p.hi - p.lo) * exp(slope * p.value) for p in utility.pieces]
        weights = []
        for sides, value, slopes in utility.cells:
            axes = ((*side, slope * own) for side, own in zip(sides, slopes, strict=True))
            weights.append(prod(starmap(tilted_length, axes), start=exp(slope * value)))
        return weights

    def total_weight(self) -> Number:
        """W_t, the integral of the weights. W_0 is the volume of the domain."""
        return total(*self.piece_weights())

    def density(self) -> Piecewise:
        """The density of the next draw, if U is a step function of one parameter."""
        utility, weight = self.total_utility(), self.total_weight()
        if not isinstance(utility, Piecewise) or any(utility.slopes):
            raise InvalidInput("the density is a Piecewise only if U is a step function")
        heights = [exp(self.rate / self.scale * value) / weight for value in utility.values]
        return Piecewise(utility.edges, heights)

    def expected_payoff(self, start: int = 0, stop: int | None = None) -> Number:
        """Σ P_t over the rounds [start:stop], each played before its utility was seen."""
        rounds = range(len(self.utilities))[start:stop]
        utilities = self.utilities[start:stop]
        payoff = total(*map(_baseline, utilities))
        if any(isinstance(u, Planar) or u.breakpoints or u.slopes[0] for u in utilities):
            payoff += enclosed(
                lambda: sum(self._tree(ctx.prec).gains[rounds.start : rounds.stop], arb(0))
            )
        return payoff / self.scale

    def expected_regret(self) -> Number:
        """The supremum of the total utility, less the expected payoff."""
        return self.total_utility().maximum() / self.scale - self.expected_payoff()

    def catch_up(self, progress: Callable[[int], object]) -> None:
        """Plays now the rounds that `expected_payoff` would play, and reports each."""
        self._tree(START_BITS, progress)

    def settle(self, prefix: int, length: int) -> Interval | None:
        """The cell drawn by every uniform number that starts with these `length` bits, if known.

        Cells lie between neighbouring breakpoints of the rounds, so U is affine on each. In the
        plane this is a cell's first side. The answer is certified; None asks for more bits.
        """
        if grid := self._current_grid():
            places = grid.settle(prefix, length)
            return None if places is None else grid.sides(places)[0]
        with precision(bits := working_bits(length)):
            weights: _BallTree = self._tree(bits)
            return weights.cell(*(arb(n) / 2**length for n in (prefix, prefix + 1)))

    def draw_cell(self, random: Random) -> Interval:
        """A cell, with exactly its probability: bits are drawn until the outcome is settled."""
        return settled(self.settle, random)

    def draw(self, random: Random) -> Point:
        """A parameter: an exactly drawn cell, then one of over 2^64 evenly spaced points in it."""
        self.dimension = self.dimension or 1
        if not (grid := self._current_grid()):
            return cast(Point, uniform_point(*self.draw_cell(random), random))
        places = settled(grid.settle, random)
        point = tuple(
            tilted_point(*side, tilt, random) if tilt else uniform_point(*side, random)
            for side, tilt in zip(grid.sides(places), grid.tilts(places), strict=True)
        )
        return cast(Point, point if self.dimension == 2 else point[0])

    def _new_grid(self) -> Grid:
        return Grid(self.rate / self.scale, self.domain, self.dimension or 1)

    def _current_grid(self) -> Grid | None:
        if self._grid:
            for utility in self.utilities[self._grid.rounds :]:
                self._grid.observe(utility.corners())
        return self._grid

    def _tree(self, bits: int, progress: Callable[[int], object] = int) -> Any:
        """The weights at this precision, brought up to date by replaying the rounds they lack."""
        with precision(bits):
            if bits not in self._trees and self._grid:
                kind = BallStrips if self.dimension == 2 else BallCells
                self._trees[bits] = kind(self.rate / self.scale, self.domain)
            elif bits not in self._trees:
                self._trees[bits] = _BallTree(self.rate / self.scale, self.domain, bits)
            weights = self._trees[bits]
            for utility in self.utilities[len(weights.gains) :]:
                weights.observe(utility)
                progress(1)
        return weights


def _baseline(utility: Piecewise | Planar) -> Number:
    """The part of a round's payoff that is kept out of its `gains`, and so stays exact."""
    return utility.values[0] if isinstance(utility, Piecewise) else ZERO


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
        # From right to left, so that no cut splits a leaf that an earlier cut returned.
        steps = [(self._cut(e), ball(jump, self.bits)) for e, jump, _ in utility.changes()[::-1]]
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

    def _cut(self, edge: Number) -> int:
        """The leaf that starts at this edge, which is made if it is new."""
        leaf, after = tree.find(self.nodes, edge)
        lo, hi = self.nodes[leaf].key, self.end if after == tree.NONE else self.nodes[after].key
        if lo != edge:
            free = len(self.nodes)
            self.nodes += [tree.Node(), tree.Node()]
            widths = self._width(lo, edge), self._width(edge, hi)
            leaf = tree.split(self.nodes, leaf, free, edge, widths, arb(0), self.rate)
        return leaf

    def _width(self, lo: Number, hi: Number) -> arb:
        return accurate_ball(hi - lo, self.bits // 2)
