"""A run as files, one module for each format."""

from checks.report.data import as_json
from checks.report.markdown import as_markdown
from checks.results import Run
from checks.storage import write_atomically

FORMATS = {"report.json": as_json, "report.md": as_markdown}


def write_reports(run: Run) -> None:
    for name, render in FORMATS.items():
        write_atomically(run.settings.out / name, render(run))
