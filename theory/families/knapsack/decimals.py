"""Many knapsack instances of any lengths, held in arrays of exact decimals."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from theory.families.knapsack.exact import Knapsack

_MAX_EXPONENT = 100  # before trailing zeros raise it, by at most 19
NOISE = 2.0**-51  # bounds the relative error of `near`, which rounds three times
_POWERS = np.array([float(10**power) for power in range(2 * _MAX_EXPONENT)])


class Decimals:
    """The numbers digits × 10^exponent. Equal numbers have equal digits."""

    def __init__(self, digits: NDArray[np.uint64], exponents: NDArray[np.int8]) -> None:
        self.digits, self.exponents = digits, exponents

    @classmethod
    def of(cls, digits: NDArray[np.uint64], exponents: NDArray[Any]) -> Decimals:
        """Drops trailing zeros. Raises OverflowError if an exponent is out of range."""
        if np.abs(exponents).max(initial=0) > _MAX_EXPONENT:
            raise OverflowError("an exponent is out of range")
        digits, exponents = digits.copy(), np.where(digits, exponents, 0)
        places = np.flatnonzero((digits // 10 * 10 == digits) & (digits > 0))
        while len(places):
            digits[places] //= 10
            exponents[places] += 1
            places = places[digits[places] % 10 == 0]
        return cls(digits, exponents.astype(np.int8))

    @classmethod
    def joined(cls, parts: Sequence[Decimals]) -> Decimals:
        digits, exponents = zip(*((part.digits, part.exponents) for part in parts), strict=True)
        return cls(np.concatenate(digits), np.concatenate(exponents))

    def __len__(self) -> int:
        return len(self.digits)

    def __getitem__(self, index: Any) -> Decimals:
        return Decimals(self.digits[index], self.exponents[index])

    def differ(self, other: Decimals) -> Any:
        return (self.digits != other.digits) | (self.exponents != other.exponents)

    def tolist(self) -> list[int | Decimal]:
        pairs = zip(self.digits.tolist(), self.exponents.tolist(), strict=True)
        return [d * 10**e if e >= 0 else Decimal(f"{d}e{e}") for d, e in pairs]

    def near(self) -> Any:
        powers = _POWERS[np.abs(self.exponents)]
        return np.where(self.exponents < 0, self.digits / powers, self.digits * powers)

    def whole(self) -> tuple[Any, float] | None:
        """Exact floats and the unit that they count, if the decimals are short enough."""
        places = -int(self.exponents.min(initial=0))
        if places > 22 or self.digits.max(initial=0) >= 2**50:
            return None
        multiples = self.digits * _POWERS[self.exponents + np.int16(places)]
        return (multiples, 10.0**-places) if multiples.max(initial=0) < 2**50 else None


class DecimalBatch(Sequence[Knapsack]):
    """Round t has the items from `starts[t]` to `starts[t + 1]`, and `capacities[t]`."""

    def __init__(
        self, values: Decimals, sizes: Decimals, capacities: Decimals, starts: NDArray[np.int64]
    ) -> None:
        self.values, self.sizes, self.capacities, self.starts = values, sizes, capacities, starts

    def __len__(self) -> int:
        return len(self.capacities)

    @overload
    def __getitem__(self, index: int) -> Knapsack: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Knapsack]: ...
    def __getitem__(self, index: int | slice) -> Knapsack | Sequence[Knapsack]:
        rounds = range(len(self))[index]
        if isinstance(rounds, int):
            items = slice(*self.starts[rounds : rounds + 2])
            (capacity,) = self.capacities[rounds : rounds + 1].tolist()
            return Knapsack(self.values[items].tolist(), self.sizes[items].tolist(), capacity)
        if rounds.step != 1 or not rounds:
            return [self[t] for t in rounds]
        starts = self.starts[rounds.start : rounds.stop + 1]
        items, capacities = slice(starts[0], starts[-1]), self.capacities[index]
        return DecimalBatch(self.values[items], self.sizes[items], capacities, starts - starts[0])
