"""A run as JUnit XML, for CI servers. A claim is a test, which passes on its expected verdict."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from checks.deciding.results import Verdict
from checks.display.printing import printable
from checks.report.model import Report
from checks.report.text import explanation


def render(report: Report) -> str:
    run, root = report.run, Element("testsuites")
    suite = SubElement(root, "testsuite")
    properties = SubElement(suite, "properties")
    for name in ("profile", "seed"):
        SubElement(properties, "property", name=name, value=str(getattr(run.settings, name)))
    for entry in report.entries:
        claim, result = entry.claim, entry.result
        case = SubElement(suite, "testcase", name=claim.id, classname=claim.id.partition(".")[0])
        case.set("time", f"{result.seconds:.3f}")
        if entry.expected:
            told = SubElement(case, "system-out")
        else:
            kind = "error" if result.verdict == Verdict.ERROR else "failure"
            told = SubElement(case, kind, type=result.verdict.value, message=entry.verdict)
        told.text = explanation(claim, result, run.settings)
    totals = {f"{kind}s": len(suite.findall(f"*/{kind}")) for kind in ("failure", "error")}
    totals = {"tests": len(report.entries)} | totals
    for element in (root, suite):
        element.attrib = {"name": "dispersion", "time": f"{run.seconds:.3f}"}
        element.attrib |= {name: str(total) for name, total in totals.items()}
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{printable(tostring(root, "unicode"))}\n'
