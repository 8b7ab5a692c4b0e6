"""A run as files. `model` arranges it once, and one module for each format writes it out."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from checks.results import Run


def write_reports(run: Run) -> None:
    """Writes every format into the run's folder. The verdicts are safe before a figure starts."""
    from checks.report import data, errata, junit, markdown, page
    from checks.report.model import Report
    from checks.storage import write_atomically

    formats = {
        "report.json": data.render,
        "junit.xml": junit.render,
        "report.md": markdown.render,
        "report.html": page.render,
        "errata.tex": errata.render,
    }

    def write(report: Report) -> None:
        for name, render in formats.items():
            write_atomically(run.settings.out / name, render(report))

    report = Report.of(run)
    write(report)
    if report.subjects:
        print("The verdicts are written. Drawing the figures.", file=sys.stderr)
        report = report.with_growth().with_figures()
        write(report)
    for omission in report.omissions:
        print(omission, file=sys.stderr)
