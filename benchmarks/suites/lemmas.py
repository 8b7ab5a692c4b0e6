"""A default `verify` on the forty lemmas of `benchmarks/lemmas.py`, one process at a time.

`python -m benchmarks.suites.lemmas [PREFIX...]` prints each verdict with its CPU time.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from benchmarks import lemmas
from benchmarks.measuring import Row, processor_time
from checks.catalogue import load_claims
from checks.deciding.results import Result, Verdict
from checks.deciding.runner import decide
from checks.deciding.verification import as_result, warm_hypothesis
from checks.workers.pool import Heartbeat, Lost, ProcessPool

_FILE = Path(lemmas.__file__)
_RIGHT = {"true": (Verdict.SUPPORTED, Verdict.PROVED), "false": (Verdict.REFUTED,)}


def _timed(id: str, beat: Heartbeat) -> tuple[Result, float]:
    start = processor_time()
    return decide(load_claims(_FILE)[id], on_case=beat), processor_time() - start


def verdicts(prefixes: Sequence[str] = ("",)) -> Iterator[tuple[str, Result, float]]:
    ids = [id for id in load_claims(_FILE) if id.startswith(tuple(prefixes))]
    with warm_hypothesis():
        for id, answer in ProcessPool(1, patience=120).map(_timed, ids):
            yield (id, as_result(answer), 120) if isinstance(answer, Lost) else (id, *answer)


def rows() -> Iterator[Row]:
    found = list(verdicts())
    wrong = {id: r.verdict for id, r, _ in found if r.verdict not in _RIGHT[id.partition(".")[0]]}
    if refuted := [id for id, verdict in wrong.items() if verdict == Verdict.REFUTED]:
        raise RuntimeError(f"true lemmas were refuted: {', '.join(refuted)}")
    note = ", ".join(f"{id} is {verdict}" for id, verdict in wrong.items())
    yield Row("right verdicts, against all", len(found) - len(wrong), len(found), "", 0.95, note)
    seconds = [each for _, _, each in found]
    yield Row(
        "mean CPU time, against 5 s", 5, mean(seconds), "s", 1, f"at most {max(seconds):.1f} s"
    )


if __name__ == "__main__":
    for id, result, seconds in verdicts(sys.argv[1:] or ("",)):
        print(f"{id:28} {result.verdict:13} {result.cases:6} {seconds:5.1f} s  {result.detail}")
