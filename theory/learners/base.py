"""What the bandit, semi-bandit and fixed-share learners have in common: defaults and saving."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any, ClassVar, Self

from theory.errors import InvalidInput
from theory.learners import saving
from theory.numbers import ONE, Number, Scalar
from theory.piecewise import Piecewise, interval
from theory.weights import rate_and_scale

LARGEST = 1e100  # of a rate, a scale, a utility or an end of the domain, and of their reciprocals


class TunedLearner(ABC):
    """Keeps a default rate in step with the horizon, and a default scale with the utilities."""

    kind: ClassVar[str]

    def __init__(
        self, rate: Scalar | None, horizon: int | None, scale: Scalar | None,
        domain: Sequence[Scalar], seed: int | None, **options: Any,
    ) -> None:  # fmt: skip
        self.domain, self.rounds = interval(domain), 0
        self.rate, self.scale = rate_and_scale(rate or 0, ONE if scale is None else scale)
        lo, hi = self.domain
        if max(self.rate, self.scale, 1 / self.scale, -lo, hi, 1 / (hi - lo)) > LARGEST:
            raise InvalidInput(f"the rate, the scale or the domain is past the limit of {LARGEST}")
        self._options: dict[str, Any] = dict(
            options, rate=rate, horizon=horizon, scale=scale, domain=self.domain
        )
        self._random = Random(seed)
        self._horizon = 2 if horizon is None else whole(horizon, "the horizon")
        # The largest utility that the scale is known to cover.
        self._top = 0.0 if rate is None and scale is None else float(self.scale)

    @abstractmethod
    def density(self) -> Piecewise:
        """The density from which the next suggestion is drawn. Its heights are rounded."""

    def state(self) -> dict[str, Any]:
        """JSON data from which `resume` goes on exactly as this learner would."""
        return saving.state_of(self.kind, self._random, history=self._history(), **self._options)

    @classmethod
    def resume(cls, state: dict[str, Any]) -> Self:
        with saving.opened(cls.kind, state) as (fields, random):
            history = fields.pop("history")
            learner = cls(seed=None, **fields)
            learner._replay(history)
        learner._random = random
        return learner

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).resume, (self.state(),)

    @abstractmethod
    def _history(self) -> Sequence[Any]: ...

    @abstractmethod
    def _replay(self, history: Sequence[Any]) -> None: ...

    @abstractmethod
    def _default_rate(self) -> Number:
        """The best rate for `_horizon` rounds."""

    @abstractmethod
    def _set_slope(self, slope: Number) -> None: ...

    def _tune(self) -> None:
        if self._options["rate"] is None:
            self.rate = Fraction(float(self._default_rate()))
        self._set_slope(self.rate / self.scale)

    def _count(self, rounds: int) -> None:
        """Past the horizon, the learner is tuned for the next power of two."""
        self.rounds += rounds
        if self.rounds >= self._horizon:
            self._horizon = 1 << self.rounds.bit_length()
            self._tune()

    def _cover(self, size: float) -> None:
        """Raises a default scale to the least power of two that is at least this size."""
        if not size <= LARGEST:
            raise InvalidInput(f"a utility must be a number of at most {LARGEST} in size")
        if self._options["scale"] is None and size > self._top:
            mantissa, exponent = math.frexp(max(size, 1 / LARGEST))
            self._top = math.ldexp(1.0, exponent - (mantissa == 0.5))
            self.scale = Fraction(self._top)
            self._set_slope(self.rate / self.scale)


def whole(number: Any, name: str, most: float = 2**62) -> int:
    if not (1 <= number <= most and number == int(number)):
        raise InvalidInput(f"{name} must be a whole number from 1 to {most:,}, not {number}")
    return int(number)
