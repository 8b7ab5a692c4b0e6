"""What an attempt to prove a claim may spend, and what comes of it, as plain data."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from checks.language.declaration import Claim
from checks.language.profiles import Profile


@dataclass(frozen=True)
class ProofRecord:
    """A proof if there is no `gap`."""

    gap: str = ""  # the line, path or lemma that stayed open
    up_to: int | None = None  # in spite of the gap, lists of up to this length are covered
    uses: tuple[str, ...] = ()  # the ids of the lemmas that `by` was seen to use
    steps: tuple[str, ...] = ()  # indented lines
    queries: tuple[str, ...] = ()  # SMT-LIB scripts, each unsatisfiable

    @property
    def partly(self) -> str:
        """How far the proof goes, or nothing."""
        if self.up_to is None:
            return ""
        return f"proved up to {self.up_to} item{'s' * (self.up_to != 1)}"


class Found(NamedTuple):
    record: ProofRecord
    counterexample: tuple[Any, ...] | None = None  # the choices from which `Replay` builds it


def allowance(claim: Claim, profile: Profile) -> float:
    """The work for one claim, in about as many seconds."""
    if claim.expect == "proved":
        return profile.pick(10, 10, 60)
    return 0.2 if claim.built_in else profile.pick(0.5, 3, 30)  # ours say if they have a proof
