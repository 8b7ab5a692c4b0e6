"""From a solver's model to a simple case on which the claim really fails."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from hypothesis.errors import UnsatisfiedAssumption

from checks.deciding.engine import Choices, in_test_case
from checks.deciding.evaluation import evaluate
from checks.language.declaration import Claim, Strategies
from checks.proving.drawing import Replay
from theory.errors import Undecided

_MOST_TRIES = 300
_DENOMINATORS = (1, 2, 3, 4, 5, 8, *(10**k for k in (1, 2, 3, 4, 6, 9, 12)))


def failing(claim: Claim, strategies: Strategies, choices: Choices) -> Choices | None:
    """Simpler choices for `Replay` on which the claim fails or crashes as it does on these."""

    def result(tried: Choices) -> type | None:
        try:
            case = Replay(tried).case(strategies)
        except Exception:
            return None
        try:
            return None if evaluate(claim, case).holds else bool
        except (UnsatisfiedAssumption, Undecided):
            return None
        except Exception as error:
            return type(error)

    def shrunk() -> Choices | None:
        if (fault := result(choices)) is None:
            return None
        best, tries = choices, 0
        for _ in range(2):
            for i in range(len(best)):
                for x in _simpler(best[i]):
                    # Equal numbers move together first, since a tie may be what matters.
                    together = tuple(x if _same(each, best[i]) else each for each in best)
                    options = dict.fromkeys([together, (*best[:i], x, *best[i + 1 :])])
                    if (tries := tries + len(options)) > _MOST_TRIES:
                        return best
                    if found := next((each for each in options if result(each) is fault), None):
                        best = found
                        break
        return best

    return in_test_case(shrunk)


def _same(a: Any, b: Any) -> bool:
    return type(a) is type(b) and a == b


def _simpler(x: Any) -> Iterator[Any]:
    if not isinstance(x, int | float | Fraction) or (type(x) is float and not math.isfinite(x)):
        return
    value = Fraction(str(x) if type(x) is float else x)
    near = [Fraction(n) for n in (0, 1, -1, 2, *(math.trunc(value / d) for d in (1000, 10, 2)))]
    for d in _DENOMINATORS:
        near += [Fraction(math.floor(value * d), d), Fraction(math.ceil(value * d), d)]
    for each in dict.fromkeys(near):
        is_simpler = (each.denominator, abs(each)) < (value.denominator, abs(value))
        if is_simpler and (type(x) is not float or Fraction(str(float(each))) == each):
            yield type(x)(each)
