"""A run as JSON."""

import json
from dataclasses import asdict
from typing import Any

from checks.deciding.results import Run
from checks.language.declaration import Claim
from checks.report.entries import Entry, method
from checks.report.lecture import GRADE_OF
from checks.report.model import Report, section_of, versions
from checks.storage.witness import witness_path
from theory.formats import Format

__all__ = ["as_json", "declared", "method", "render"]

FORMAT = Format("dispersion-report", "a report")


def declared(claim: Claim) -> dict[str, Any]:
    """What is known of a claim before it runs."""
    names = ("id", "statement", "latex", "place", "finding", "repair", "expect")
    return {name: getattr(claim, name) for name in names} | {"method": method(claim)}


def as_json(run: Run) -> str:
    """The text of the run's report.json."""
    return render(Report(run).with_growth())


def render(report: Report) -> str:
    run = report.run
    document = {
        **FORMAT.header,
        "as_expected": not run.unexpected,
        "counts": run.counts,
        "profile": run.settings.profile,
        "seed": run.settings.seed,
        "budget": run.settings.seconds,
        "error_rate": run.error_rate,
        "seconds": round(run.seconds, 2),
        "versions": versions(),
        "claims": list(map(_entry, report.entries)),
        "growth": report.growth,
    }
    return json.dumps(document, indent=2, allow_nan=False, default=str) + "\n"


def _entry(entry: Entry) -> dict[str, Any]:
    claim, result, settings = entry.claim, entry.result, entry.run.settings
    return declared(claim) | {
        "verdict": result.verdict,
        "as_expected": entry.expected,
        "section": section_of(entry),
        "part": entry.part,
        "grade": GRADE_OF.get(claim.id) if claim.built_in else None,
        "cases": result.cases,
        "exhausted": result.exhausted,
        "tightness": result.tightness,
        "error_rate": result.error_rate,
        "witness": result.witness and str(witness_path(settings.out, claim.id)),
        "origin": entry.origin,
        "rechecked": entry.rechecked,
        "detail": result.detail,
        "evidence": result.evidence and asdict(result.evidence),
        "proof": entry.proof and asdict(entry.proof),
        "seconds": round(result.seconds, 2),
        "command": settings.verify_command(claim),
    }
