"""What a run found, as plain data. Every report and summary is made from it."""

from __future__ import annotations

import math
import shlex
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from checks.display.printing import counted, printable
from checks.display.values import show, show_sides
from checks.language.declaration import Case, Claim
from checks.language.outcomes import Comparison, Outcome
from checks.language.profiles import Profile
from checks.proving.record import ProofRecord
from checks.storage.witness import Witness, witness_path

_SHOWN_COMPARISONS = 4


class Verdict(StrEnum):
    PROVED = "proved"
    SUPPORTED = "supported"
    REFUTED = "refuted"
    INCONCLUSIVE = "inconclusive"
    ERROR = (
        "error"  # the absence of a verdict: the claim crashed, hung or contradicted its re-check
    )


@dataclass(frozen=True)
class Sides:
    """One comparison, as text."""

    label: str
    left: str
    relation: str
    right: str
    holds: bool
    p_value: float | None

    def __str__(self) -> str:
        label = f"{self.label}: " if self.label else ""
        truth = "holds" if self.holds else "is false"
        if self.relation == "is":
            return f"{self.label or 'the statement'} {truth}"
        if self.p_value is not None:
            rejected = f"is rejected (p ≤ {max(self.p_value, 1e-300):.2g})"
            truth = "is not rejected" if self.holds else rejected
        return f"{label}{self.left} {self.relation} {self.right} {truth}"


@dataclass(frozen=True)
class Evidence:
    """A case and what the claim computed on it, as text that can be checked by hand."""

    inputs: dict[str, str]
    comparisons: tuple[Sides, ...]
    quantities: dict[str, str]

    @staticmethod
    def of(case: Case, outcome: Outcome | None = None, level: float = 0) -> Evidence:
        """Keeps the first comparisons that fail, or else the tightest one."""

        def passes(each: Comparison) -> bool:
            return each.holds and (each.p_value is None or each.p_value > level)

        def sides(each: Comparison) -> Sides:
            left, right = show_sides(each.left, each.right)
            return Sides(each.label, left, each.relation, right, passes(each), each.p_value)

        every = () if outcome is None else outcome.comparisons
        shown = [each for each in every if not passes(each)][:_SHOWN_COMPARISONS]
        shown = shown or sorted(every, key=lambda each: each.score()[1] or 0)[-1:]
        quantities = {} if outcome is None else outcome.quantities
        return Evidence(
            {name: show(value) for name, value in case.items()},
            tuple(map(sides, shown)),
            {name: show(value) for name, value in quantities.items()},
        )

    def lines(self) -> list[str]:
        named = [*self.inputs.items(), *self.quantities.items()]
        return [f"{name} = {text}" for name, text in named] + list(map(str, self.comparisons))


@dataclass(frozen=True, repr=False)
class Result:
    """How one claim ended."""

    verdict: Verdict
    cases: int = 0  # valid and distinct
    exhausted: bool = False  # the strategies have no other case
    tightness: float | None = None
    error_rate: float | None = None  # bounds the probability that a true claim ends refuted
    detail: str = ""
    evidence: Evidence | None = None  # the witness, the tightest case, or the case at fault
    witness: Witness | None = None
    seconds: float = 0.0
    proof: ProofRecord | None = None  # the proof, or what stayed open; None if none was tried

    def __repr__(self) -> str:
        ratio = f", tightness {tightness(self)}" if self.tightness is not None else ""
        return printable("\n    ".join([f"{self.verdict}, {cases(self)}{ratio}", *self.lines()]))

    def lines(self) -> list[str]:
        """The detail and the evidence."""
        detail = [self.detail] if self.detail else []
        return detail + (self.evidence.lines() if self.evidence else [])

    def meets(self, claim: Claim) -> bool:
        """Whether this is the verdict that the claim expects. A proof is as good as support."""
        return self.verdict == claim.expect or (self.verdict, claim.expect) == (
            "proved",
            "supported",
        )


@dataclass(frozen=True)
class Settings:
    """What it takes to repeat a run."""

    profile: Profile = Profile.CI
    seed: int = 0
    claims_file: Path | None = None
    out: Path = Path("reports")
    learner: str | None = None  # as in my.py:Name
    seconds: float | None = None  # a hunt's budget for each claim; None for verify
    claims: Mapping[str, Claim] = field(default_factory=dict, compare=False)  # if already loaded

    def verify_command(self, claim: Claim) -> str:
        """The command that repeats the claim's part of the run, be it verify or hunt."""
        if self.seconds is not None:
            effort = () if self.profile == Profile.CI else ("--profile", self.profile)
            budget = ("--seconds", f"{self.seconds:g}")
            return self._command("hunt", claim.id, *budget, *effort, "--seed", self.seed)
        return self._command("verify", claim.id, "--profile", self.profile, "--seed", self.seed)

    def replay_command(self, claim: Claim) -> str:
        return self._command("replay", witness_path(self.out, claim.id))

    def _command(self, *words: object) -> str:
        source: tuple[object, ...] = ("--claims", self.claims_file) if self.claims_file else ()
        source = ("--learner", self.learner) if self.learner else source
        return shlex.join(map(str, ("dispersion", *words, *source)))


@dataclass(frozen=True)
class Run:
    settings: Settings
    results: dict[Claim, Result]
    seconds: float

    @property
    def unexpected(self) -> list[Claim]:
        return [claim for claim, result in self.results.items() if not result.meets(claim)]

    @property
    def counts(self) -> dict[str, int]:
        seen = Counter(result.verdict for result in self.results.values())
        return {verdict.value: seen[verdict] for verdict in Verdict}

    @property
    def error_rate(self) -> float:
        """Bounds the probability that chance refutes any true claim of the run."""
        return sum(result.error_rate or 0 for result in self.results.values())


def cases(result: Result) -> str:
    return "all " * (result.exhausted and result.cases > 1) + counted(result.cases, "case")


def tightness(result: Result) -> str:
    """Rounded down, so that 1 means that the bound was reached."""
    ratio = result.tightness
    if ratio is None:
        return ""
    return f"{math.floor(ratio * 1000) / 1000:g}" if 0.01 <= ratio < 1 else f"{ratio:.3g}"
