"""Continuous exponential weights, exactly: no grid, no rounding and no overflow."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import starmap
from math import prod
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

from flint import arb, ctx

from theory.errors import InvalidInput
from theory.numbers import Number, Scalar, accurate_ball, ball, enclosed, exp, total
from theory.numbers.balls import START_BITS, precision
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, Utility
from theory.piecewise.domain import as_domain, as_point, sides_of
from theory.piecewise.polyhedral import Polyhedral
from theory.planar import Planar
from theory.progress import Progress, unreported
from theory.weights import tree
from theory.weights.base import Weights, rate_and_scale
from theory.weights.grid import Grid
from theory.weights.integrals import Integrator, integrator, tilted_length
from theory.weights.polygons import PolygonSampler, cell_weight
from theory.weights.sampling import settled, tilted_point, uniform_point, working_bits

if TYPE_CHECKING:  # one parameter is the default, which Python 3.11 cannot say at run time
    import typing_extensions

    U = typing_extensions.TypeVar("U", bound=Utility, default=Piecewise)
    P = typing_extensions.TypeVar("P", default=Fraction)
else:
    U, P = TypeVar("U"), TypeVar("P")


class ExponentialWeights(Weights, Generic[U, P]):
    """The density ∝ exp(rate · U / scale), where U sums the utilities observed so far.

    With several parameters a draw is a tuple, and `domain` is one interval for all, or one each.
    Unless it is given, the dimension is that of the first utility, or 1 if a draw comes before it.
    Payoffs and regret are in units of utility / scale.
    """

    def __init__(
        self,
        rate: Scalar,
        scale: Scalar = 1,
        domain: Sequence[Any] = UNIT_INTERVAL,
        dimension: int | None = None,
    ) -> None:
        if dimension is not None and dimension not in range(1, 4):
            raise InvalidInput(f"the dimension is 1, 2 or 3, not {dimension}")
        self.rate, self.scale = rate_and_scale(rate, scale)
        self.domain, self.dimension = as_domain(domain), dimension
        self.utilities: list[U] = []
        self._total: list[U] = []  # the sum of the first `_summed` rounds, once there is one
        self._summed = 0
        # The weight tree serves step functions on the line. Any others are drawn from a grid.
        self._trees: dict[int, Integrator] = {}
        self._grid = self._new_grid() if (dimension or 1) > 1 else None
        self._polygons: PolygonSampler | None = None  # convex cells are drawn from their sum

    def observe(self, utility: U) -> Self:
        """Ends a round. Returns the learner itself."""
        if utility.domain != self.domain:
            raise InvalidInput("a utility must be a function on the learner's domain")
        if self.dimension not in (None, utility.dimension):
            raise InvalidInput(f"this utility needs a learner with dimension={utility.dimension}")
        self.dimension = utility.dimension
        if self._grid is None and not utility.is_step:
            self._grid, self._trees = self._new_grid(), {}
        self.utilities.append(utility)
        return self

    def observe_all(self, utilities: Iterable[U]) -> Self:
        for utility in utilities:
            self.observe(utility)
        return self

    def total_utility(self) -> U:
        """U, not scaled."""
        if not self.utilities:
            return cast(U, (Planar if self.dimension == 2 else Piecewise).constant(0, self.domain))
        if fresh := self.utilities[self._summed :]:
            self._total, self._summed = [fresh[0].sum([*self._total, *fresh])], len(self.utilities)
        return self._total[0]

    def piece_weights(self) -> list[Number]:
        """∫ exp(rate · U / scale) over each piece, or cell, of U."""
        slope, utility = self.rate / self.scale, self.total_utility()
        if isinstance(utility, Polyhedral):
            return [cell_weight(cell, slope) for cell in utility.cells]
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
        if not (isinstance(utility, Piecewise) and utility.is_step):
            raise InvalidInput("the density is a Piecewise only if U is a step function")
        heights = [exp(self.rate / self.scale * value) / weight for value in utility.values]
        return Piecewise(utility.edges, heights)

    def expected_payoff(self, start: int = 0, stop: int | None = None) -> Number:
        """Σ P_t over the rounds [start:stop], each played before its utility was seen."""
        rounds = range(len(self.utilities))[start:stop]
        utilities = self.utilities[start:stop]
        payoff = total(*(u.baseline for u in utilities))
        if any(not u.is_step or len(u.cells) > 1 for u in utilities):
            payoff += enclosed(
                lambda: sum(self._tree(ctx.prec).gains[rounds.start : rounds.stop], arb(0))
            )
        return payoff / self.scale

    def expected_regret(self) -> Number:
        """The supremum of the total utility, less the expected payoff."""
        return self.total_utility().maximum() / self.scale - self.expected_payoff()

    def catch_up(self, progress: Progress) -> None:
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

    def draw(self, random: Random) -> P:
        """A parameter: an exactly drawn cell, then one of over 2^64 evenly spaced points in it."""
        self.dimension = self.dimension or 1
        if self.utilities and isinstance(self.utilities[0], Polyhedral):
            utility = cast(Polyhedral, self.total_utility())
            if not self._polygons or self._polygons.utility is not utility:
                self._polygons = PolygonSampler(utility, self.rate / self.scale)
            return cast(P, self._polygons.draw(random))
        if not (grid := self._current_grid()):
            return cast(P, uniform_point(*self.draw_cell(random), random))
        places = settled(grid.settle, random)
        point = tuple(
            tilted_point(*side, tilt, random) if tilt else uniform_point(*side, random)
            for side, tilt in zip(grid.sides(places), grid.tilts(places), strict=True)
        )
        return cast(P, as_point(point))

    def _new_grid(self) -> Grid:
        return Grid(self.rate / self.scale, sides_of(self.domain, self.dimension or 1))

    def _current_grid(self) -> Grid | None:
        if self._grid:
            for utility in self.utilities[self._grid.rounds :]:
                self._grid.observe(utility.corners())
        return self._grid

    def _tree(self, bits: int, progress: Progress = unreported) -> Any:
        """The weights at this precision, brought up to date by replaying the rounds they lack."""
        with precision(bits):
            if bits not in self._trees and self._grid:
                self._trees[bits] = integrator(self.utilities[0], self.rate / self.scale)
            elif bits not in self._trees:
                self._trees[bits] = _BallTree(self.rate / self.scale, self.domain, bits)
            weights = self._trees[bits]
            for utility in self.utilities[len(weights.gains) :]:
                weights.observe(utility)
                progress(1)
        return weights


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
