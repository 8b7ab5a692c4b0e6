"""Whether a stored witness still refutes its claim.

A lemma is often repaired by narrowing `given`. An old witness then still fails, but no longer
counts. So it must be a case that today's strategies can give.
"""

from __future__ import annotations

import contextlib
import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from hypothesis import strategies as st

from checks.deciding import evaluation
from checks.deciding.engine import Choices, Stop, collected_notes, drawer, in_test_case, run_test
from checks.deciding.hunting.backend import BACKEND, Backend, Plan
from checks.deciding.results import Evidence
from checks.language.declaration import Case, Claim, Strategies
from checks.language.draws import with_draws_made
from checks.language.profiles import Profile
from checks.proving.drawing import Replay
from checks.storage.encoding import encode
from checks.storage.witness import Witness
from checks.strategies.sets import set_of

OUT_OF_RANGE = "the strategies have changed, and no longer give its case"
UNCONFIRMED = "the file does not show that today's strategies give its case"


def replay(claim: Claim, witness: Witness, level: float) -> tuple[bool, Evidence]:
    """Whether the claim fails on the stored case, and what it computes and notes there."""

    def run() -> tuple[bool, Evidence]:
        with collected_notes() as notes:
            refutes, evidence = evaluation.replay(claim, witness, level)
        noted = {"note": "; ".join(dict.fromkeys(notes))} if notes else {}
        return refutes, replace(evidence, quantities=evidence.quantities | noted)

    return in_test_case(run)


def objection(claim: Claim, witness: Witness) -> str | None:
    """Why the witness may not count, or None if the claim's examples or strategies give its case.

    Each argument must lie in its strategy's set or, where that is unknown, be drawn again from the
    stored choices. Without those, the numbers of the case itself are tried as choices.
    """
    case, reason = witness.case(claim), OUT_OF_RANGE
    if any(_agree(each, witness, list(each)) for each in claim.examples):
        return None
    for profile in Profile if callable(claim.given) else [Profile.CI]:
        strategies = claim.strategies(profile)
        if witness.is_from_a_model and _agree(
            _rebuilt(strategies, witness), witness, [*strategies]
        ):
            return None
        sets = {name: set_of(each) for name, each in strategies.items()}
        if any(each and case.get(name) not in each for name, each in sets.items()):
            continue
        unknown = [name for name, each in sets.items() if each is None]
        if not unknown:
            return None
        if witness.choices is None:
            reason = UNCONFIRMED
        elif _agree(_drawn(claim, strategies, witness.choices), witness, unknown):
            return None
        numbers = tuple(_numbers([case.get(name) for name in strategies]))
        if _agree(_drawn(claim, strategies, numbers), witness, unknown):
            return None
    return reason


def _rebuilt(strategies: Strategies, witness: Witness) -> Case:
    with contextlib.suppress(Exception):
        return in_test_case(lambda: Replay((witness.choices or ())[1:]).case(strategies))
    return {}


def _drawn(claim: Claim, strategies: Strategies, choices: Choices) -> Case:
    """The case that these choices give, which is empty if they give none."""
    case: dict[str, Any] = {}
    tried = False

    def test(data: st.DataObject) -> None:
        nonlocal tried
        if not Backend.live:  # Hypothesis makes the first test case itself
            data.draw(st.booleans())
            return
        if not tried:
            tried = True
            Backend.live.follow(Plan(choices=choices))
            with contextlib.suppress(Exception):
                case.update(with_draws_made(claim, drawer(strategies)(data)))
        raise Stop

    run_test(test, 2, backend=BACKEND)
    return case


def _agree(case: Case, witness: Witness, names: list[str]) -> bool:
    with contextlib.suppress(Exception):  # an argument is missing, or is not data
        drawn = [encode(case[name]) for name in names]
        return json.dumps(drawn) == json.dumps([witness.arguments[name] for name in names])
    return False


def _numbers(value: Any) -> Iterator[Any]:
    """The choices from which plain strategies would build a value."""
    if type(value) is list:
        for each in value:
            yield from _numbers(each)
    elif type(value) is tuple:
        yield from _numbers(list(value))
    elif type(value) in (bool, int, float, str, bytes):
        yield value
