"""Many knapsack instances of one length, held in arrays."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from theory.errors import InvalidInput
from theory.families.amounts import are_amounts
from theory.families.knapsack.exact import Knapsack


class KnapsackBatch(Sequence[Knapsack]):
    """Values and sizes of shape rounds × items, and one capacity, or one for each round."""

    def __init__(self, values: ArrayLike, sizes: ArrayLike, capacity: ArrayLike) -> None:
        self.values, self.sizes = np.asarray(values), np.asarray(sizes)
        if self.values.ndim != 2 or self.values.shape != self.sizes.shape:
            raise InvalidInput(
                "values and sizes must both have the shape rounds × items, "
                f"not {self.values.shape} and {self.sizes.shape}"
            )
        capacities = np.ravel(capacity)
        if len(capacities) not in (1, len(self)):
            raise InvalidInput(f"there are {len(self)} rounds but {len(capacities)} capacities")
        self.capacity = np.broadcast_to(capacities, len(self))
        _check(self.values, "value")
        _check(self.sizes, "size")
        _check(self.capacity, "capacity")

    def __len__(self) -> int:
        return len(self.values)

    @overload
    def __getitem__(self, index: int) -> Knapsack: ...
    @overload
    def __getitem__(self, index: slice) -> KnapsackBatch: ...
    def __getitem__(self, index: int | slice) -> Knapsack | KnapsackBatch:
        if isinstance(index, slice):
            return KnapsackBatch(self.values[index], self.sizes[index], self.capacity[index])
        return Knapsack(self.values[index], self.sizes[index], self.capacity[index].item())


def _check(array: NDArray[Any], name: str) -> None:
    if array.dtype.kind not in "iuf":
        raise InvalidInput(f"a {name} must be an integer or a float, not of type {array.dtype}")
    if not are_amounts(array):
        index = tuple(np.argwhere(~((array >= 0) & (array < np.inf)))[0])
        place = ", ".join(
            f"{axis} {i + 1}" for axis, i in zip(("round", "item"), index, strict=False)
        )
        raise InvalidInput(
            f"{place}: a {name} must be a finite number that is not negative, not {array[index]}"
        )
