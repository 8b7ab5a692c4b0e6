"""The table of fault against claim, as JSON and as text."""

import json
from collections import Counter

from checks.faults import FORMAT
from checks.faults.measure import Finding, Measurement
from checks.profiles import Profile

_CAUGHT, _UNJUDGED, _SURVIVED = "caught", "noticed without a verdict", "survived"


def as_json(measurement: Measurement, seed: int) -> str:
    faults = [
        {
            "name": finding.fault.name,
            "description": finding.fault.description,
            "module": finding.fault.module,
            "caught": finding.caught,
            "claims": [{"id": id, "verdict": v} for id, v in sorted(finding.verdicts.items())],
        }
        for finding in measurement.findings
    ]
    head = {**FORMAT.header, "profile": Profile.CI, "seed": seed}
    return json.dumps(head | {"faults": faults}, indent=2) + "\n"


def fate(finding: Finding) -> str:
    return _CAUGHT if finding.caught else _UNJUDGED if finding.verdicts else _SURVIVED


def summary(measurement: Measurement) -> str:
    findings = measurement.findings
    width = max(len(finding.fault.name) for finding in findings)
    lines = [
        f"{' ' if finding.caught else '!'} {finding.fault.name:{width}}  {fate(finding)}"
        + (f": {_listed(finding.verdicts)}" if finding.verdicts else "")
        for finding in findings
    ]
    fates = Counter(map(fate, findings))
    counts = (f"{fates[each]} {each}" for each in (_CAUGHT, _UNJUDGED, _SURVIVED) if fates[each])
    lines += ["", f"{len(findings)} planted: {', '.join(counts)}."]
    if measurement.unsound:
        lines.append(f"Left out, as unexpected without a fault: {_listed(measurement.unsound)}.")
    return "\n".join(lines)


def _listed(verdicts: dict[str, str]) -> str:
    return ", ".join(f"{id} ({verdict})" for id, verdict in sorted(verdicts.items()))
