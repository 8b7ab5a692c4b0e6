"""The claims against each fault, with every claim in a process of its own."""

from __future__ import annotations

import importlib
import os
import shutil
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numba
from hypothesis.configuration import set_hypothesis_home_dir

from checks.catalogue import load_claims
from checks.deciding.results import Result, Verdict
from checks.faults.fault import Fault, plant
from checks.language.profiles import Profile
from checks.workers.pool import Heartbeat, Lost, Pool

# A claim that crashes or cannot decide has noticed a fault, but has not judged it.
_NO_JUDGEMENT = (Verdict.ERROR, Verdict.INCONCLUSIVE)


class Check(NamedTuple):
    """A claim, with its search alone or with its proof too."""

    id: str
    proving: bool


Task = TypeVar("Task", bound=tuple[Fault | None, Check])


@dataclass
class Finding:
    """The claims that end as expected on the sound code and otherwise with the fault."""

    fault: Fault
    verdicts: dict[str, str] = field(default_factory=dict)

    def note(self, id: str, unexpected: str | None) -> None:
        if unexpected:
            self.verdicts[id] = unexpected

    @property
    def caught(self) -> bool:
        return any(verdict not in _NO_JUDGEMENT for verdict in self.verdicts.values())

    @property
    def slack(self) -> bool:
        """Whether this is a change to a formula that no check constrains."""
        return self.fault.generated and not self.verdicts


@dataclass
class Measurement:
    findings: list[Finding]
    unsound: dict[str, str]  # claims that are not as expected even without a fault
    profile: Profile
    seed: int


def measure(
    faults: Sequence[Fault],
    pool: Pool,
    profile: Profile,
    seed: int,
    on_finding: Callable[[Finding], object],
    on_sound: Callable[[str], object],  # told each claim that has been decided without a fault
) -> Measurement:
    """Tries the claims on each fault, its suspects first, until one catches it."""
    for fault in faults:
        fault.source()  # one that no longer fits stops the run before it starts
    for module in ("checks.deciding.runner", "checks.proving.attempts"):
        importlib.import_module(module)  # each fork then finds their libraries loaded
    findings = {fault: Finding(fault) for fault in faults}
    waiting = {fault: deque(_checks(fault)) for fault in faults}
    with tempfile.TemporaryDirectory(prefix="dispersion-") as scratch:
        trials = _Trials(pool, partial(_decide, profile, seed, Path(scratch)), on_sound)
        while waiting:
            tasks = [(fault, queue.popleft()) for fault, queue in waiting.items() if queue]
            sound = trials.sound(check for _, check in tasks)
            for (fault, check), verdict in trials.run([x for x in tasks if x[1] in sound]):
                findings[fault].note(check.id, verdict)
                if findings[fault].caught:
                    del waiting[fault]
                    on_finding(findings[fault])
            for fault in [fault for fault, queue in waiting.items() if not queue]:
                del waiting[fault]
                on_finding(findings[fault])
    unsound = {check.id: verdict for check, verdict in trials.baseline.items() if verdict}
    return Measurement(list(findings.values()), unsound, profile, seed)


def _checks(fault: Fault) -> list[Check]:
    """In the order to try them. A proof that fails spends its whole budget, so few are tried."""
    claims = load_claims()
    if fault.generated:
        proofs = [Check(id, True) for id in fault.suspects if claims[id].expect == "proved"]
        return [Check(id, False) for id in fault.suspects] + proofs[:1]
    others = [Check(id, False) for id in claims if id not in fault.suspects]
    return [Check(id, True) for id in fault.suspects] + others


class _Trials:
    """Decides claims. An answer is the verdict if that is unexpected, and otherwise None."""

    def __init__(
        self, pool: Pool, work: Callable[..., str | None], on_sound: Callable[[str], object]
    ) -> None:
        self._pool, self._work, self._on_sound = pool, work, on_sound
        self.baseline: dict[Check, str | None] = {}

    def run(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, str | None]]:
        for task, answer in self._pool.map(self._work, tasks):
            yield task, Verdict.ERROR.value if isinstance(answer, Lost) else answer

    def sound(self, checks: Iterable[Check]) -> list[Check]:
        """Those that end as expected without a fault. Each is decided only once."""
        checks = list(dict.fromkeys(checks))
        fresh = [(None, check) for check in checks if check not in self.baseline]
        for (_, check), verdict in self.run(fresh):
            self.baseline[check] = verdict
            self._on_sound(check.id)
        return [check for check in checks if not self.baseline[check]]


def _decide(profile: Profile, seed: int, scratch: Path, task: Task, beat: Heartbeat) -> str | None:
    fault, (id, proving) = task
    home = load_claims()[id].namespace["__name__"]
    _use_private_caches(scratch, fault)
    if fault:
        plant(fault)
    try:
        from checks import catalogue
        from checks.deciding import runner

        claim = catalogue.claims_in([importlib.import_module(home)])[id]
    except Exception:  # the fault breaks an import
        return Verdict.ERROR.value
    try:
        result = runner.decide(
            claim, profile, seed, on_case=beat, on_witness=_stop, proving=proving
        )
    except _Refuted as refuted:
        (result,) = refuted.args
    if claim.expect == "proved" and not proving and result.verdict in ("supported", "inconclusive"):
        return None  # its proof would settle either
    return None if result.meets(claim) else result.verdict.value


class _Refuted(BaseException):
    """Ends a search at its first witness, which nobody needs shrunk."""


def _stop(result: Result) -> None:
    raise _Refuted(result)


def _use_private_caches(scratch: Path, fault: Fault | None) -> None:
    """Machine code with a fault in it must never reach a cache that sound code reads."""
    set_hypothesis_home_dir(scratch / "hypothesis")
    cache = sound = scratch / "sound"
    if fault:
        cache = Path(tempfile.mkdtemp(dir=scratch), "faulty")
        if sound.exists() and not fault.compiled:
            shutil.copytree(sound, cache)
    os.environ["NUMBA_CACHE_DIR"] = str(cache)
    numba.config.reload_config()
