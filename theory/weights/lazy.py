"""Exp3-SET and fixed share without rounding. They decide claims, and stand in where floats fail."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

from flint import arb, ctx

from theory.errors import InvalidInput, Undecided
from theory.numbers import ZERO, Number, Scalar, accurate_ball, ball, enclosed, exact
from theory.numbers.balls import MAX_BITS, START_BITS, precision, to_fraction
from theory.piecewise import UNIT_INTERVAL, Interval, Piecewise, interval
from theory.weights import lazy_tree, tree
from theory.weights.base import Weights, rate_and_scale
from theory.weights.losses import estimate, loss_of
from theory.weights.sampling import settled, uniform_point, working_bits

_ACCURACY = 80  # bits of the total weight, below which a draw would often need more random bits
_NEGLIGIBLE = 1e-300

Step = Callable[["_Balls"], arb]


class LazyWeights(Weights):
    """A density that starts uniform. Its steps are kept, to be replayed at a higher precision."""

    def __init__(self, domain: Sequence[Scalar] = UNIT_INTERVAL) -> None:
        self.domain = interval(domain)
        self._steps: list[Step] = []
        self._balls = _Balls(self.domain, START_BITS)

    def weight(self, lo: Number, hi: Number) -> Number:
        """The integral over [lo, hi) of the weights, which start at 1."""
        return self._take(lambda weights: weights.multiply(lo, hi, arb(1)))

    def chance(self, lo: Number, hi: Number) -> Number:
        """The probability that the next draw lies in [lo, hi)."""
        return self._take(lambda weights: weights.chance(lo, hi))

    def draw_cell(self, random: Random) -> Interval:
        """An interval of constant density, with exactly its probability."""

        def settle(prefix: int, length: int) -> Interval | None:
            weights = self._accurate(working_bits(length))
            with precision(weights.bits):
                return weights.cell(*(arb(n) / 2**length for n in (prefix, prefix + 1)))

        return settled(settle, random)

    def draw(self, random: Random) -> Fraction:
        return uniform_point(*self.draw_cell(random), random)

    def density(self) -> Piecewise:
        """The density of the next draw, with its heights rounded."""
        nodes, edges, heights, stack = self._accurate(START_BITS).nodes, [], [], [tree.ROOT]
        with precision(self._balls.bits):
            while stack:
                if (node := nodes[at := stack.pop()]).height:
                    lazy_tree.push(nodes, at)
                    stack += [node.right, node.left]
                else:
                    edges.append(node.key)
                    height = (node.weight / node.mass / self._balls.total).mid()
                    heights.append(to_fraction(height) if height > _NEGLIGIBLE else ZERO)
        return Piecewise([*edges, self.domain[1]], heights)

    def multiply(self, lo: Number, hi: Number, factor: Number) -> None:
        self._steps.append(lambda weights: weights.multiply(lo, hi, ball(factor, weights.bits)))

    def _take(self, step: Step) -> Number:
        index = len(self._steps)
        self._steps.append(step)
        return enclosed(lambda: self._replayed(ctx.prec).results[index])

    def _accurate(self, bits: int) -> _Balls:
        weights = self._replayed(bits)
        while weights.total.rel_accuracy_bits() < _ACCURACY:
            weights = self._replayed(2 * weights.bits)
        return weights

    def _replayed(self, bits: int) -> _Balls:
        if bits > MAX_BITS:
            raise Undecided(f"{MAX_BITS} bits cannot follow the weights any further")
        if bits > self._balls.bits:
            self._balls = _Balls(self.domain, bits)
        weights = self._balls
        with precision(weights.bits):
            for step in self._steps[len(weights.results) :]:
                weights.results.append(step(weights))
        return weights


class ExactExp3Set(LazyWeights):
    """Continuous Exp3-SET. On equal cells that never change, it is Exp3."""

    def __init__(self, rate: Scalar, domain: Sequence[Scalar] = UNIT_INTERVAL) -> None:
        super().__init__(domain)
        self.rate, _ = rate_and_scale(rate, 1)

    def observe(self, lo: Number, hi: Number, utility: Scalar) -> Number:
        """Takes the cell played and its utility, at most 1. Returns the probability that it had."""
        loss = loss_of(exact(utility), 1)

        def step(weights: _Balls) -> arb:
            chance = weights.chance(lo, hi)
            guess = estimate(ball(loss, weights.bits), chance)
            weights.multiply(lo, hi, (-ball(self.rate, weights.bits) * guess).exp())
            return chance

        return self._take(step)


class ExactFixedShare(LazyWeights):
    """Exponential weights that spread a share of their weight evenly after each round."""

    def observe(self, utility: Piecewise, slope: Scalar, share: Scalar) -> Number:
        """Multiplies by exp(slope · utility), and shares. Returns the round's expected utility."""
        if utility.domain != self.domain or not utility.is_step:
            raise InvalidInput("a utility must be a step function on the learner's domain")

        def step(weights: _Balls) -> arb:
            before, earned, rise = weights.total, arb(0), ball(slope, weights.bits)
            for lo, hi, value, _ in utility.pieces:
                level = ball(value, weights.bits)
                earned += level * weights.multiply(lo, hi, (rise * level).exp())
            lazy_tree.mix(weights.nodes, ball(share, weights.bits))
            return earned / before

        return self._take(step)


class _Balls:
    """The lazy tree at one precision, and the result of each step so far."""

    def __init__(self, domain: Interval, bits: int) -> None:
        self.end, self.bits = domain[1], bits
        self.results: list[arb] = []
        self.nodes = [root := lazy_tree.Node()]
        tree.make_leaf(root, tree.NONE, domain[0], arb(0), self._width(*domain))
        root.weight, root.times, root.plus = root.mass, 1, 0

    @property
    def total(self) -> arb:
        weight: arb = self.nodes[tree.ROOT].weight
        return weight

    def chance(self, lo: Number, hi: Number) -> arb:
        return self.multiply(lo, hi, arb(1)) / self.total

    def multiply(self, lo: Number, hi: Number, factor: arb) -> arb:
        after = tree.NONE if hi == self.end else self._cut(hi)
        first = self._cut(lo)
        had: arb = lazy_tree.multiply(
            self.nodes, first, lazy_tree.leaf_before(self.nodes, after), factor
        )
        return had

    def cell(self, low: arb, high: arb) -> Interval | None:
        """The leaf to which the inverse distribution function surely maps all of [low, high)."""
        at, end, passed, whole = tree.ROOT, self.end, arb(0), self.total
        while (node := self.nodes[at]).height:
            lazy_tree.push(self.nodes, at)
            middle = passed + self.nodes[node.left].weight
            if high * whole <= middle:
                at, end = node.left, self.nodes[node.right].key
            elif low * whole >= middle:
                at, passed = node.right, middle
            else:
                return None
        return node.key, end

    def _cut(self, edge: Number) -> int:
        """The leaf that starts at this edge."""
        nodes = self.nodes
        leaf, after = tree.find(nodes, edge)
        lo, hi = nodes[leaf].key, self.end if after == tree.NONE else nodes[after].key
        if lo == edge:
            return leaf
        free, density = len(nodes), lazy_tree.before_split(nodes, leaf)
        nodes += [lazy_tree.Node(), lazy_tree.Node()]
        tree.split(
            nodes, leaf, free, edge, (self._width(lo, edge), self._width(edge, hi)), arb(0), 0
        )
        lazy_tree.after_split(nodes, free, density)
        return free + 1

    def _width(self, lo: Number, hi: Number) -> arb:
        return accurate_ball(hi - lo, self.bits * 3 // 4)
