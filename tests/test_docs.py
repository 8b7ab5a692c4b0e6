"""The manual's examples run, and its links lead somewhere.

A page's blocks run in order, in a copy of the project's examples and reports. A Python block whose
first line is `# name.py` is saved under that name; the others share one namespace. In a shell
block, each `dispersion` or `pytest` line runs, and exits 0 unless it ends in `# exits N`.
"""

import importlib
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.M | re.S)
PROGRAMS = {
    "dispersion": [sys.executable, "-c", "from checks.cli import main; exit(main())"],
    "pytest": [sys.executable, "-m", "pytest"],
}


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(language, code) for language, code in blocks if language in ("python", "sh")]


def run_shell(code):
    for line in code.replace("\\\n", " ").splitlines():
        program, *words = shlex.split(line, comments=True) or [""]
        if program in PROGRAMS:
            expected = re.search(r"# exits (\d+)", line)
            run = subprocess.run([*PROGRAMS[program], *words], capture_output=True, text=True)
            assert run.returncode == int(expected[1] if expected else 0), run.stdout + run.stderr


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    for folder in ("examples", "reports/witnesses"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "__main__"}
    for language, code in examples(page):
        if language == "sh":
            run_shell(code)
        elif named := re.match(r"# (\w+\.py)\b", code):
            Path(named[1]).write_text(code, encoding="utf-8")
        else:
            exec(compile(code, page.name, "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"\$+.*?\$+|`.*?`", "", BLOCK.sub("", page.read_text(encoding="utf-8")))
    targets = re.findall(r"\]\(([^)#:\s]+)(?:#[^)]*)?\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("package", ["theory", "checks"])
def test_the_api_reference_has_every_exported_name(package):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    names = importlib.import_module(package).__all__
    assert [name for name in names if not re.search(rf"`{name}\b", page)] == []
