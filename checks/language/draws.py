"""`st.data()` as data: the values that a claim drew, so that a witness can hand them out again."""

import copy
from dataclasses import dataclass, field
from typing import Any

from hypothesis import strategies as st
from hypothesis.errors import HypothesisException

from checks.language.declaration import Claim
from checks.language.statistics import Trial


@dataclass
class Draws:
    """Stands in for the object that `st.data()` gives."""

    values: list[Any]
    _used: int = field(default=0, init=False)

    def draw(self, strategy: st.SearchStrategy[Any], label: object = None) -> Any:
        self._used += 1
        return self.values[self._used - 1]


@dataclass
class _Recorder:
    source: st.DataObject
    values: list[Any] = field(default_factory=list)

    def draw(self, strategy: st.SearchStrategy[Any], label: object = None) -> Any:
        self.values.append(self.source.draw(strategy))
        return copy.deepcopy(self.values[-1])


def with_draws_made(claim: Claim, case: dict[str, Any]) -> dict[str, Any]:
    """The case with each `st.data()` replaced by its draws, found by rehearsing the claim."""
    live = {name: _Recorder(v) for name, v in case.items() if isinstance(v, st.DataObject)}
    if not live:
        return case
    others = copy.deepcopy({name: value for name, value in case.items() if name not in live})
    try:
        claim.check(**others, **live, **({"trial": Trial(0)} if claim.statistical else {}))
    except HypothesisException:
        raise
    except Exception:  # the evaluation will meet it again, and report it with its case
        pass
    return case | {name: Draws(recorder.values) for name, recorder in live.items()}
