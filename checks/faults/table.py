"""The table of fault against claim, as JSON and as text."""

import json
from collections import Counter

from checks.faults import FORMAT
from checks.faults.measure import Finding, Measurement

_FATES = _CAUGHT, _SLACK, _UNJUDGED, _SURVIVED = (
    "caught", "slack", "noticed without a verdict", "survived",
)  # fmt: skip


def as_json(measurement: Measurement) -> str:
    faults = [
        {
            "name": finding.fault.name,
            "description": finding.fault.description,
            "module": finding.fault.module,
            "generated": finding.fault.generated,
            "caught": finding.caught,
            "claims": [{"id": id, "verdict": v} for id, v in sorted(finding.verdicts.items())],
        }
        for finding in measurement.findings
    ]
    head = {**FORMAT.header, "profile": measurement.profile, "seed": measurement.seed}
    return json.dumps(head | {"faults": faults}, indent=2) + "\n"


def fate(finding: Finding) -> str:
    if finding.verdicts:
        return _CAUGHT if finding.caught else _UNJUDGED
    return _SLACK if finding.slack else _SURVIVED


def summary(measurement: Measurement) -> str:
    findings = measurement.findings
    width = max(len(finding.fault.name) for finding in findings)
    lines = [
        f"{' ' if finding.caught or finding.fault.generated else '!'} "
        f"{finding.fault.name:{width}}  {fate(finding)}"
        + (f": {_listed(finding.verdicts)}" if finding.verdicts else "")
        for finding in findings
    ]
    fates = Counter(map(fate, findings))
    counts = (f"{fates[each]} {each}" for each in _FATES if fates[each])
    lines += ["", f"{len(findings)} planted: {', '.join(counts)}."]
    if measurement.unsound:
        lines.append(f"Left out, as unexpected without a fault: {_listed(measurement.unsound)}.")
    return "\n".join(lines)


def _listed(verdicts: dict[str, str]) -> str:
    return ", ".join(f"{id} ({verdict})" for id, verdict in sorted(verdicts.items()))
