"""`verify` and `hunt` as Python functions, for scripts, prompts and notebooks."""

from __future__ import annotations

import contextlib
import math
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from checks.catalogue import by_id, refuse_unfit
from checks.deciding import verification
from checks.deciding.hunting import campaign
from checks.deciding.results import Result, Run, Settings
from checks.language.declaration import Claim
from checks.language.profiles import Profile
from checks.loading.discovery import members, unwrapped_claim
from checks.loading.layout import refuse_namesakes
from checks.report import reserve_folder, write_reports
from checks.report.notebook import as_html, as_text
from checks.workers.pool import ProcessPool
from theory.errors import InvalidInput
from theory.fast.cores import available_cores


class Results(Mapping[str, Result]):
    """Each claim's result, by its id. It is true if every verdict is the expected one."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._by_id = {claim.id: result for claim, result in run.results.items()}

    def __getitem__(self, key: str | Claim) -> Result:
        return self._by_id[key.id if isinstance(key, Claim) else key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)

    def __bool__(self) -> bool:
        return not self._run.unexpected

    def __repr__(self) -> str:
        return as_text(self._run)

    def _repr_html_(self) -> str:
        return as_html(self._run)


def verify(
    *claims: object,
    profile: str = "ci",
    seed: int = 0,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Results:
    """Decide claims, as `dispersion verify` does: `verify(am_gm)["mine.am-gm"].verdict`.

    Args:
        claims: Claims, or lists, classes or modules that hold them.
        profile: "quick", "ci" or "deep".
        seed: Chooses the sample of cases.
        out: A folder for the report and the witnesses, which the next call replays first.
            Without it, no file is left behind.
        jobs: How many processes run at once; by default, one for each core.
        timeout: The seconds after which one case has hung; by default, the profile's.
    """
    return _run(verification.verify, claims, profile, seed, out, jobs, timeout, None)


def hunt(
    *claims: object,
    seconds: float = 10,
    profile: str = "ci",
    seed: int = 0,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
) -> Results:
    """Search hard for a counterexample, for `seconds` on each claim. The rest is as in `verify`."""
    if not isinstance(seconds, int | float) or not 0 < seconds < math.inf:
        raise InvalidInput(f"seconds must be positive and finite, not {seconds!r}")
    return _run(campaign.hunt, claims, profile, seed, out, jobs, timeout, seconds)


def _run(
    decide: Callable[..., Run],
    given: Iterable[object],
    profile: str,
    seed: int,
    out: str | os.PathLike[str] | None,
    jobs: int | None,
    timeout: float | None,
    seconds: float | None,
) -> Results:
    if profile not in list(Profile):
        raise InvalidInput(f'profile is "quick", "ci" or "deep", not {profile!r}')
    for name, value in (("jobs", jobs), ("timeout", timeout)):
        if value is not None and not value > 0:
            raise InvalidInput(f"{name} must be positive, not {value!r}")
    claims = by_id(_gathered(given))
    if not claims:
        raise InvalidInput("there is no claim to decide: pass functions that have @claim(...)")
    refuse_unfit(claims.values())
    for file in {each.file for each in claims.values() if not each.built_in}:
        refuse_namesakes(file)
    with contextlib.ExitStack() as stack:
        folder = out or stack.enter_context(tempfile.TemporaryDirectory(prefix="dispersion-"))
        settings = _Call(
            Profile(profile), seed, out=Path(folder), seconds=seconds, claims=claims, kept=bool(out)
        )
        if out:
            reserve_folder(list(claims.values()), settings)
        pool = ProcessPool(jobs or available_cores(), timeout or verification.patience(settings))
        run = decide(list(claims.values()), settings, pool)
    if out:
        write_reports(run)
    return Results(run)


def _gathered(values: Iterable[Any]) -> Iterator[Claim]:
    for value in values:
        if isinstance(value, ModuleType):
            yield from (each.bound() for each in members(vars(value)))
        elif isinstance(value, type):
            names = {"__name__": value.__module__, value.__name__: value}
            yield from (each.bound() for each in members(names))
        elif inner := unwrapped_claim(value):
            for each in members({"claim": value}):
                owner = (inner.owner,) if inner.owner else ()
                yield replace(each, classes=owner).bound()
        elif isinstance(value, Iterable) and not isinstance(value, str | bytes):
            yield from _gathered(value.values() if isinstance(value, Mapping) else value)
        else:
            raise InvalidInput(f"{value!r} is not a claim: @claim(...) must be its top decorator")


@dataclass(frozen=True)
class _Call(Settings):
    """A run that is repeated by a call, since its claims need not be in any file."""

    kept: bool = False  # whether the caller asked for the folder

    def verify_command(self, claim: Claim) -> str:
        budget = "" if self.seconds is None else f", seconds={self.seconds:g}"
        folder = f", out={str(self.out)!r}" if self.kept else ""
        options = f"{budget}, profile={self.profile.value!r}, seed={self.seed}{folder}"
        return f"checks.{'hunt' if budget else 'verify'}({claim.__name__}{options})"

    def replay_command(self, claim: Claim) -> str:
        return self.verify_command(claim)
