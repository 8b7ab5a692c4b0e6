"""One claim and its result, in the words that every format uses."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from checks.catalogue import load_claims
from checks.deciding.results import Result, Run, Sides, Verdict, cases, tightness
from checks.language.declaration import Claim, claims_among
from checks.proving.record import ProofRecord
from checks.report.lecture import CONSTRUCTED
from checks.storage.witness import witness_path

_FEW = 5  # in a run of this many claims, there is room for every tightest case


def method(claim: Claim) -> str:
    if claim.expect == "proved":
        return "symbolic"
    return "statistical" if claim.statistical else "exact"


def ending(sides: Sides) -> str:
    """What is said of a comparison after its two sides, such as "is false"."""
    return str(replace(sides, label="", left="", relation="", right="")).strip()


@dataclass(frozen=True)
class Entry:
    claim: Claim
    run: Run

    @property
    def result(self) -> Result:
        return self.run.results[self.claim]

    @property
    def expected(self) -> bool:
        return self.result.meets(self.claim)

    @property
    def holds(self) -> bool:
        return self.result.verdict in (Verdict.PROVED, Verdict.SUPPORTED)

    @property
    def proved(self) -> bool:
        return self.result.verdict == Verdict.PROVED

    @property
    def uses(self) -> tuple[str, ...]:
        """The ids of the lemmas that the claim names in `by`."""
        return self.result.proof.uses if self.result.proof else ()

    @property
    def proof(self) -> ProofRecord | None:
        """The proof of a claim that holds, or what stayed open."""
        return self.result.proof if self.holds else None

    @property
    def proof_title(self) -> str:
        return self.proof.partly.capitalize() if self.proof and self.proof.gap else "Proof"

    @property
    def part(self) -> str | None:
        """Whether a built-in claim is about the "lecture", an "extension" or our "software"."""
        if not self.claim.built_in:
            return None
        from checks.claims.differential.exact import PLACE  # a user's report loads no such claim

        if self.place == PLACE:
            return "software"
        stated = self.claim.file.parent.name == "lecture" and self.claim.finding != "extension"
        return "lecture" if stated else "extension"

    @property
    def place(self) -> str:
        return str(self.claim.place or "")

    @property
    def notes(self) -> list[str]:
        """The paragraphs of the statement after the first."""
        return [part for part in self.claim.statement.split("\n\n")[1:] if part.strip()]

    @property
    def verdict(self) -> str:
        return self.result.verdict + ("" if self.expected else f", expected {self.claim.expect}")

    @property
    def facts(self) -> list[str]:
        """How the verdict was reached."""
        result = self.result
        facts = [f"{'symbolic' if self.proved else method(self.claim)} check", cases(result)]
        if self.origin == "constructed":
            facts.append(f"we built {CONSTRUCTED[self.claim.id]}; the search chose the numbers")
        facts += [f"tightness {tightness(result)}"] if result.tightness is not None else []
        facts += [f"error rate {result.error_rate:.0e}"] if result.error_rate else []
        facts += [result.detail] if result.detail and result.witness else []
        return facts + (["re-checked independently"] if self.rechecked else [])

    @property
    def detail(self) -> str:
        """What the reader must know of a verdict without a witness, such as an error's message."""
        return "" if self.result.witness else self.result.detail

    @property
    def rechecked(self) -> bool:
        return bool(self.result.witness and self.claim.recheck)

    @property
    def origin(self) -> str | None:
        """Whether the witness of a built-in claim was "constructed" or "searched" for."""
        if not (self.result.witness and self.claim.built_in):
            return None
        return "constructed" if self.claim.id in CONSTRUCTED else "searched"

    @property
    def evidence_title(self) -> str:
        if self.result.witness:
            return f"Witness, {self.origin}" if self.origin else "Witness"
        return "Tightest case" if self.holds else "At the case"

    @property
    def evidence_matters(self) -> bool:
        """Whether to show the case unasked. Most tightest cases of a long run are left folded."""
        wanted = len(self.run.results) <= _FEW or self.run.settings.seconds is not None
        return wanted or not self.holds or not self.expected or self.claim.finding == "sharper"

    @property
    def witness_link(self) -> str | None:
        """Where the witness lies, from the report."""
        return witness_path(Path(), self.claim.id).as_posix() if self.result.witness else None

    @property
    def commands(self) -> dict[str, str]:
        settings, claim = self.run.settings, self.claim
        replay = {"Replay": settings.replay_command(claim)} if self.result.witness else {}
        return replay | {"Repeat": settings.verify_command(claim)}

    @property
    def repair(self) -> Claim | None:
        """The claim that replaces this one, which need not be in the run."""
        if not self.claim.repair:
            return None
        id, names = str(self.claim.repair), self.claim.namespace.values()
        beside = (each for value in names for each in claims_among(value))
        known = {each.id: each for each in (*beside, *self.run.results)}
        if id not in known and self.claim.built_in:
            known = load_claims(None, None)
        return known.get(id)

    @property
    def repair_verdict(self) -> str:
        repair = self.repair
        return self.run.results[repair].verdict if repair in self.run.results else "not in this run"
