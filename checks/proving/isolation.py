"""The attempt at a proof, in a process of its own: a crash or a hang there costs only the proof."""

from __future__ import annotations

import multiprocessing
from importlib import import_module

from checks.language.declaration import Claim
from checks.language.profiles import Profile
from checks.proving.record import Found, ProofRecord, allowance
from checks.workers.pool import Heartbeat, Lost, ProcessPool, excused

_GRACE = 2  # seconds of its own, beyond thrice its allowance, after which the prover has hung


def load_prover() -> None:
    """So that forks need not."""
    import_module("checks.proving.attempts")


def try_to_prove(claim: Claim, profile: Profile, seconds: float | None = None) -> Found:
    if claim.statistical or claim.floats:
        return Found(ProofRecord(f"it is {'about floats' if claim.floats else 'statistical'}"))
    seconds = seconds or allowance(claim, profile)
    process = multiprocessing.current_process()
    was_daemon, process.daemon = process.daemon, False  # a cluster's worker may have no children
    try:
        with excused():
            ((_, answer),) = ProcessPool(1, _GRACE + 3 * seconds).map(
                _work, [(claim, profile, seconds)]
            )
    except Exception as error:
        answer = Lost(str(error))
    finally:
        process.daemon = was_daemon
    if isinstance(answer, Lost):
        return Found(ProofRecord(f"the prover failed: {answer.reason.partition(' (see')[0]}"))
    return answer


def _work(task: tuple[Claim, Profile, float], beat: Heartbeat) -> Found | Lost:
    with excused():
        from checks.proving.attempts import Attempts

    claim, profile, seconds = task
    try:
        return Attempts(profile, seconds, beat).at(claim)
    except Exception as error:
        return Lost(f"{type(error).__name__} ({error})")
