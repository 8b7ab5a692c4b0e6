"""What the learners have in common: defaults, the families of their rounds, and saving."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Self

from theory.errors import InvalidInput
from theory.families import Family, family_of
from theory.fast.kernel import Kernel
from theory.learners import saving
from theory.learners.baseline import Baseline
from theory.learners.tuning import Extremes, SquaredRanges
from theory.numbers import ONE, Number, Scalar, exact, total
from theory.numbers.rounding import magnitude
from theory.piecewise import Piecewise, Utility
from theory.piecewise.domain import as_domain
from theory.sequences.rounds import Rounds
from theory.weights.base import Fallback, rate_and_scale
from theory.weights.history import History

LARGEST = 1e100  # of a rate, a scale, a utility or an end of the domain, and of their reciprocals


class TunedLearner(ABC):
    """Keeps a default rate in step with the horizon, and a default scale with the utilities."""

    kind: ClassVar[str]
    dimension = 1

    def __init__(
        self, rate: Scalar | None, horizon: int | None, scale: Scalar | None,
        domain: Sequence[Any], seed: int | None, minimise: bool, **options: Any,
    ) -> None:  # fmt: skip
        self.domain, self.rounds = as_domain(domain), 0
        self.rate, self.scale = rate_and_scale(rate or 0, ONE if scale is None else scale)
        self._options: dict[str, Any] = dict(
            options, rate=rate, horizon=horizon, scale=scale, domain=self.domain
        )
        self._options["minimise"], self._sign = minimise, -1 if minimise else 1
        self._ranges: SquaredRanges | Extremes | None = None  # what a default rate follows
        self._counted = 0  # the rounds that count towards the horizon
        self._random = Random(seed)
        self._kernels: dict[type, Kernel[Any] | None] = {}
        self._horizon = 2 if horizon is None else whole(horizon, "the horizon")
        # The largest utility that the scale is known to cover.
        self._top = 0.0 if rate is None and scale is None else _quick(self.scale)

    def guarantee(self, instances: Sequence[Any]) -> Number:
        """The most expected regret, in units of the scale, that it has if it plays these rounds.

        It needs a stated scale, and a horizon that covers the rounds, unless the rate and the rest
        are stated too.
        """
        options = self._options
        stated = all(options.get(name, 0) is not None for name in ("rate", "points", "share"))
        if options["scale"] is None or not (stated or len(instances) <= (options["horizon"] or 0)):
            raise InvalidInput(f"a guarantee needs a scale, and a horizon of {len(instances)}")
        self._family(instances[0])
        fresh = type(self)(seed=None, **options)
        rounds = Rounds(instances, self.domain, minimise=options["minimise"])
        return fresh._guarantee(Baseline(rounds, self.scale))

    def state(self) -> dict[str, Any]:
        """JSON data from which `resume` goes on exactly as this learner would."""
        fields = {"history": self._history(), "follows_ranges": self._ranges is not None}
        return saving.state_of(self.kind, self._random, **fields, **self._options)

    @classmethod
    def resume(cls, state: dict[str, Any]) -> Self:
        with saving.opened(cls.kind, state) as (fields, random):
            history, follows_ranges = fields.pop("history"), fields.pop("follows_ranges", False)
            learner = cls(seed=None, **fields)
            if not follows_ranges:  # in version 1 a default rate followed the scale alone
                learner._ranges = None
            learner._replay(history)
        learner._random = random
        return learner

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).resume, (self.state(),)

    @abstractmethod
    def _guarantee(self, baseline: Baseline) -> Number: ...

    @abstractmethod
    def _history(self) -> Sequence[Any]: ...

    @abstractmethod
    def _replay(self, history: Sequence[Any]) -> None: ...

    @abstractmethod
    def _default_rate(self) -> Number:
        """The best rate for `_horizon` rounds."""

    @abstractmethod
    def _set_slope(self, slope: Number) -> None: ...

    def _family(self, round: object) -> Family[Any]:
        """The family of a round that this learner can take."""
        if (family := family_of(round)).dimension != self.dimension:
            raise InvalidInput(f"this round does not fit a learner with dimension={self.dimension}")
        if isinstance(round, Utility) and round.domain != self.domain:
            raise InvalidInput("the utility is not defined on the learner's domain")
        return family

    def _kernel(self, round: object) -> Kernel[Any] | None:
        if type(round) not in self._kernels:
            self._kernels[type(round)] = self._family(round).kernel(self.domain)
        return self._kernels[type(round)]

    def _tune(self) -> None:
        if self._options["rate"] is None:
            self.rate = Fraction(float(self._default_rate()))
            if self._ranges and (slope := self._ranges.slope(self.rate, self._horizon)):
                self.rate = slope * self.scale
        self._set_slope(self.rate / self.scale)

    def _count(self, rounds: int) -> None:
        """Past the horizon, the learner is tuned for the next power of two."""
        self.rounds += rounds
        self._counted += rounds
        if self._counted >= self._horizon:
            self._horizon = 1 << self._counted.bit_length()
            self._tune()

    def _cover(self, size: Scalar) -> None:
        """Raises a default scale to the least power of two that is at least this size."""
        if self._options["scale"] is None and size > self._top:
            self.scale = Fraction(2) ** (magnitude(exact(size)) - 2)
            while self.scale < size:
                self.scale *= 2
            self._top = _quick(self.scale)
            self._tune()


class FullInformationLearner(TunedLearner):
    """A learner that sees whole utilities. A default rate follows the range of each."""

    _weights: Fallback[Any]
    _ranges: SquaredRanges | None

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._seen = History(self.domain, self._kernels)
        self._ranges = SquaredRanges() if self._options["rate"] is None else None

    def _kept(self, round: object) -> Any:
        """A round as `History` keeps it."""
        if self._sign > 0 and self._kernel(round):
            return round
        utility = self._family(round).utility(round, self.domain)
        return utility if self._sign > 0 else utility * -1

    @abstractmethod
    def _learn(self) -> None:
        """Takes in the first round that is waiting."""

    def _restore(self, history: Sequence[Any]) -> None:
        """Makes saved rounds wait. Version 1 listed them all."""
        if history and isinstance(history[0], bytes):
            self._seen.restore(history)
            for round in self._seen.whole.values():
                self._kernel(round)
        else:
            for round in history:
                self._kernel(round)
                self._seen.append(round)

    def _excess(self, ranges: Sequence[Number], after: bool) -> Number:
        """The sum of Hoeffding's terms if a fresh learner meets these ranges, in units of utility.

        Each term has the slope that is tuned `after` its round has been seen, or else before.
        """
        assert self._ranges
        terms = []
        for spread in filter(None, ranges):
            before = self.rate / self.scale if self._ranges.budget else None
            if self._ranges.add(spread):
                self._tune()
            slope = self.rate / self.scale if after else before
            terms.append(spread if slope is None else min(slope * spread * spread / 8, spread))
            self._count(1)
        return total(*terms)


class BoundedLearner(TunedLearner):
    """A learner that holds its settings as floats, and so refuses extreme ones."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        lo, hi = self.domain
        if max(self.rate, self.scale, 1 / self.scale, -lo, hi, 1 / (hi - lo)) > LARGEST:
            raise InvalidInput(f"the rate, the scale or the domain is past the limit of {LARGEST}")

    @abstractmethod
    def density(self) -> Piecewise:
        """The density from which the next suggestion is drawn. Its heights are rounded."""

    def _cover(self, size: Scalar) -> None:
        if not size <= LARGEST:
            raise InvalidInput(f"a utility must be a number of at most {LARGEST} in size")
        if size > self._top:
            super()._cover(max(size, 1 / LARGEST))


def _quick(scale: Number) -> Any:
    """A float, which compares sooner, unless the scale is past their range."""
    return float(scale) if 1e-300 < scale < 1e300 else scale


def whole(number: Any, name: str, most: float = 2**62) -> int:
    if not (1 <= number <= most and number == int(number)):
        raise InvalidInput(f"{name} must be a whole number from 1 to {most:,}, not {number}")
    return int(number)
