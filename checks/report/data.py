"""A run as JSON."""

import json
import platform
from dataclasses import asdict
from functools import cache
from importlib.metadata import version
from typing import Any

from checks.declaration import Claim
from checks.results import Result, Run, Settings
from checks.witness import witness_path

FORMAT, VERSION = "dispersion-report", 1


@cache
def versions() -> dict[str, str]:
    packages = ("dispersion-checks", "hypothesis", "python-flint", "mpmath", "sympy", "numpy")
    return {"python": platform.python_version()} | {name: version(name) for name in packages}


def method(claim: Claim) -> str:
    return "symbolic" if claim.proof else "statistical" if claim.statistical else "exact"


def declared(claim: Claim) -> dict[str, Any]:
    """What is known of a claim before it runs."""
    names = ("id", "statement", "latex", "place", "finding", "repair", "expect")
    return {name: getattr(claim, name) for name in names} | {"method": method(claim)}


def as_json(run: Run) -> str:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "as_expected": not run.unexpected,
        "counts": run.counts,
        "profile": run.settings.profile,
        "seed": run.settings.seed,
        "error_rate": run.error_rate,
        "seconds": round(run.seconds, 2),
        "versions": versions(),
        "claims": [_entry(claim, result, run.settings) for claim, result in run.results.items()],
    }
    return json.dumps(document, indent=2, allow_nan=False) + "\n"


def _entry(claim: Claim, result: Result, settings: Settings) -> dict[str, Any]:
    return declared(claim) | {
        "verdict": result.verdict,
        "as_expected": result.meets(claim),
        "cases": result.cases,
        "exhausted": result.exhausted,
        "tightness": result.tightness,
        "error_rate": result.error_rate,
        "witness": result.witness and str(witness_path(settings.out, claim.id)),
        "rechecked": bool(result.witness and claim.recheck),
        "detail": result.detail,
        "evidence": result.evidence and asdict(result.evidence),
        "seconds": round(result.seconds, 2),
        "command": settings.verify_command(claim),
    }
