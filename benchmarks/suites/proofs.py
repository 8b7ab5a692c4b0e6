"""The prover: on forty true lemmas beside plain z3 and CrossHair, and what it costs when it fails.

`python -m benchmarks.suites.proofs [ours|z3|CrossHair|overhead]` prints each CPU time.
"""

import signal
import sys
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from benchmarks import lemmas, peers, provable
from benchmarks.measuring import Row, processor_time
from checks import Claim, Profile
from checks.catalogue import load_claims
from checks.deciding.runner import decide
from checks.deciding.verification import warm_hypothesis
from checks.proving.isolation import try_to_prove
from checks.workers.pool import Heartbeat, Lost, ProcessPool

CAP = 3  # seconds of CPU time for each lemma
_PROVERS: dict[str, Callable[[Claim], bool]] = {
    "ours": lambda claim: decide(claim).verdict == "proved",
    "z3": peers.by_z3,
    "CrossHair": peers.by_crosshair,
}


def _timed(task: tuple[str, int], beat: Heartbeat) -> float | None:
    prover, number = task
    signal.setitimer(signal.ITIMER_PROF, CAP)
    start = processor_time()
    try:
        proved = _PROVERS[prover](provable.LEMMAS[number])
    except Exception:  # a peer cannot take the function
        return None
    return spent if proved and (spent := processor_time() - start) <= CAP else None


def proved_by(prover: str) -> dict[str, float]:
    """The CPU time of each lemma that it proves. Ours includes the search that must agree."""
    tasks = [(prover, number) for number in range(len(provable.LEMMAS))]
    with warm_hypothesis():
        answers = list(ProcessPool(1, patience=120).map(_timed, tasks))
    return {provable.LEMMAS[n].id: x for (_, n), x in answers if not isinstance(x, Lost | None)}


def overheads(profile: Profile) -> dict[str, float]:
    """The CPU time of the attempt, for each true claim of `lemmas.py` that it does not prove."""
    found = {}
    with warm_hypothesis():
        for claim in load_claims(Path(lemmas.__file__)).values():
            start = processor_time()
            if claim.id.startswith("true") and try_to_prove(claim, profile).record.gap:
                found[claim.id] = processor_time() - start
    return found


def rows() -> Iterator[Row]:
    ours, count = proved_by("ours"), len(provable.LEMMAS)
    missed = ", ".join(each.id for each in provable.LEMMAS if each.id not in ours)
    yield Row("all lemmas, against those proved", len(ours), count, "", 0.9, f"not: {missed}")
    yield Row("median CPU time, against 1 s", 1, median(ours.values()), "s", 1)
    for peer in ("z3", "CrossHair") if find_spec("crosshair") else ("z3",):
        theirs = len(proved_by(peer))
        yield Row(
            f"lemmas proved, ours against {peer}'s",
            len(ours),
            max(theirs, 1),
            "",
            2,
            f"{theirs} by {peer}",
        )
    for profile, limit in (Profile.CI, 5), (Profile.QUICK, 1):
        spent = list(overheads(profile).values())
        note = f"{len(spent)} claims, median {median(spent):.2f} s"
        yield Row(
            f"longest failed attempt in {profile}, against {limit} s",
            limit,
            max(spent),
            "s",
            1,
            note,
        )


if __name__ == "__main__":
    for name in sys.argv[1:] or ["ours"]:
        tables = (
            map(overheads, (Profile.CI, Profile.QUICK)) if name == "overhead" else [proved_by(name)]
        )
        for table in tables:
            print(*(f"{id:40} {seconds:5.2f} s" for id, seconds in table.items()), sep="\n")
            print(
                f"{name}: {len(table)}, median {median(table.values() or [0]):.2f} s\n", flush=True
            )
