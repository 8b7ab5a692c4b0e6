"""Fresh choices. Each case has a style of its own, so that rare things happen together."""

from __future__ import annotations

import math
import sys
from dataclasses import dataclass
from random import Random
from typing import Any

_LARGEST = sys.float_info.max
_ODD_FLOATS = (0.0, -0.0, 1.0, -1.0, 0.5, math.inf, -math.inf, math.nan, 5e-324, _LARGEST)


@dataclass(frozen=True, slots=True)
class Style:
    edges: float = 0.1  # the chance of an end of the range, or of a constant of the claim's file
    repeats: float = 0.05  # the chance of repeating an earlier value of the case
    scaled: float = 0.3  # the chance of a number whose logarithm is uniform
    bits: int | None = None  # if given, numbers are this simple
    stretch: float = 1  # how much longer than usual lists are
    heads: float = 0.5  # the chance of True, where the strategy has no preference

    @staticmethod
    def pick(random: Random) -> Style:
        choice = random.choice
        if random.random() < 0.2:
            return Style(edges=0, repeats=0, scaled=0)
        return Style(
            choice((0, 0, 0.05, 0.1, 0.3, 0.8)),
            choice((0, 0, 0, 0.1, 0.3, 0.8)),
            choice((0, 0, 0.3, 1)),
            choice((None, None, None, None, None, None, 2, 3, 4, 6)),
            # A case that is k times as long costs k times as much, so it is k times as rare.
            min(0.6 / (1 - random.random()), 500),
            choice((0.5, 0.5, 0.5, 0.1, 0.9)),
        )


@dataclass(frozen=True)
class Values:
    """Numbers come out near their range. The backend then puts them inside it."""

    random: Random
    constants: tuple[Any, ...] = ()
    digits: int | None = None  # to which floats are rounded

    def integer(self, low: int | None, high: int | None, style: Style) -> int:
        random = self.random
        if random.random() < style.edges:
            edge: float = self._edge(low, high, 1)
            return round(edge)
        simplest = within(0, low, high)
        if low is None or high is None:
            bits = style.bits or random.choice((3, 6, 8, 8, 12, 16, 32, 64, 128))
        elif high - low < 4 or not (style.bits or random.random() < style.scaled):
            return random.randint(low, high)
        else:
            bits = (high - low).bit_length()
            bits = min(bits, style.bits) if style.bits else random.randint(1, bits)
            if not style.bits and random.random() < 0.2:
                simplest = high
        least, most = (within(simplest + sign * 2**bits, low, high) for sign in (-1, 1))
        return random.randint(least, most)

    def real(self, low: float, high: float, style: Style) -> float:
        random = self.random
        if random.random() < style.edges:
            odd = random.random() < 0.3
            return random.choice(_ODD_FLOATS) if odd else self._edge(low, high, 0)
        simplest, width = within(0.0, low, high), high - low
        if width > 1e300 or (width > 1e6 and random.random() < 0.5):
            width = 10 ** random.choice((0, 0, 1, 1, 2, 3, 6, random.uniform(-300, 300)))
        elif random.random() < style.scaled:
            width *= 2 ** -random.expovariate(1 / 8)
        least, most = max(low, simplest - width), min(high, simplest + width)
        share = random.random()
        if style.bits:
            share = round(share * 2**style.bits) / 2**style.bits
        return float(least + share * (most - least))

    def length(self, least: int, most: int, style: Style) -> int:
        return min(most, least + int(self.random.expovariate(1 / (4 * style.stretch))))

    def word(self, kind: type, style: Style) -> Any:
        """Now and then, text or bytes from the claim's file."""
        words = [each for each in self.constants if type(each) is kind]
        return self.random.choice(words) if words and self.random.random() < style.edges else None

    def _edge(self, low: Any, high: Any, step: int) -> Any:
        random = self.random
        if self.constants and random.random() < 0.35:
            value = random.choice(self.constants)
            if type(value) in (int, float) and abs(value) < 1e300:
                value += step * random.choice((0, 0, 0, -1, 1))
                if within(value, low, high) == value:
                    return value
        ends = [end for end in (low, high) if end is not None and abs(end) < math.inf]
        return random.choice([*ends, *ends, 0]) + step * random.choice((0, 0, 0, 0, -1, 1))


def within(value: Any, low: Any, high: Any) -> Any:
    if low is not None and value < low:
        return low
    return high if high is not None and value > high else value


def permitted_float(value: float, low: float, high: float, nan: bool, smallest: float) -> float:
    """The nearest float that Hypothesis allows. It puts −0 below +0, and leaves a gap around 0."""
    if math.isnan(value):
        if nan:
            return value
        value = 0.0
    if 0 < abs(value) < smallest:
        value = math.copysign(smallest, value)
    value = min(max(value, low, key=_signed), high, key=_signed)
    if 0 < abs(value) < smallest:  # an end lies in the gap
        options = (0.0, -0.0, smallest, -smallest)
        return next(x for x in options if _signed(low) <= _signed(x) <= _signed(high))
    return value


def _signed(value: float) -> tuple[float, float]:
    return value, math.copysign(1, value)
