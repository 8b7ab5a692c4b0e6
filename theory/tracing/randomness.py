"""The sources of randomness that a run meets. One that it has not seeded differs in a repeat."""

import pickle
import random
from bisect import bisect_right
from fractions import Fraction
from itertools import accumulate
from typing import Any

import numpy as np

from theory.symbolic.arrays import array, unboxed
from theory.symbolic.operators import add, mul
from theory.tracing.values import Varying

_GLOBAL = (random.random.__self__, np.random.random.__self__)  # type: ignore[attr-defined]


class Sources:
    """`states` has each source as the run first found it."""

    def __init__(self) -> None:
        self.states: dict[Any, Any] = {}
        self._watched: tuple[Any, ...] | None = None

    def note(self, generator: Any) -> None:
        self.settle()
        if generator not in self.states:
            self.states[generator] = pickle.dumps(generator)

    def watch(self) -> None:
        """A library is about to run, which may draw from the global generators."""
        self._watched = self._watched or _global_states()

    def settle(self) -> bool:
        """Ends the watch. Whether a library has drawn meanwhile."""
        before, self._watched = self._watched, None
        if not before:
            return False
        changes = zip(_GLOBAL, before, _global_states(), strict=True)
        drawn = {generator: old for generator, old, new in changes if old != new}
        self.states |= drawn | self.states
        return bool(drawn)


def weighted_choice(method: Any, args: Any, named: Any) -> Any:
    """A draw by weights that depend on ρ, as the generator makes it. None for any other draw.

    It takes one uniform number for each item that it draws, and inverts the distribution function.
    """
    generator = method.__self__
    if method.__name__ == "choices":
        given = dict(zip(("population", "weights"), args, strict=False)) | named
        items, weights = given.get("population"), given.get("weights")
    elif method.__name__ == "choice":
        given = dict(zip(("a", "size", "replace", "p"), args, strict=False)) | named
        items, weights = given.get("a"), given.get("p") if given.get("replace", True) else None
    else:
        return None
    if weights is None or Varying not in map(type, weights) or "axis" in given:
        return None
    sums = list(accumulate(weights, add))
    pool: Any = np.arange(items) if isinstance(items, int | np.integer) else items
    if len(pool) != len(sums) or any(x < 0 for x in weights):
        raise ValueError("there must be a weight for each item, and none may be negative")

    def place(uniform: float) -> int:
        return bisect_right(sums, mul(Fraction(uniform), sums[-1]), 0, len(sums) - 1)

    if isinstance(generator, random.Random):
        return [pool[place(generator.random())] for _ in range(given.get("k", 1))]
    if sums[-1] != 1:
        raise ValueError("probabilities do not sum to 1")
    return unboxed(array(pool)[np.vectorize(place, [int])(generator.random(given.get("size")))])


def _global_states() -> tuple[Any, Any]:
    _, words, *place = np.random.get_state()
    return random.getstate(), (words.tobytes(), *place)  # type: ignore[attr-defined]
