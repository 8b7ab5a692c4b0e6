"""The sources of randomness that a run meets. One that it has not seeded differs in a repeat."""

import pickle
import random
from typing import Any

import numpy as np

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


def _global_states() -> tuple[Any, Any]:
    _, words, *place = np.random.get_state()
    return random.getstate(), (words.tobytes(), *place)  # type: ignore[attr-defined]
