import json
import re
import shlex
from pathlib import Path

import pytest

from checks.cli import main
from checks.storage.ownership import refuse_foreign
from theory import InvalidInput

ROOT = Path(__file__).parents[3]
FALSE = "a = claim('a', {'n': st.integers(0, 3)})(lambda n: n < 2)"
VERIFY = ["verify", "--claims", "my.py", "--out", "."]
PAGES = ["report.md", "report.html", "errata.tex", "junit.xml"]


@pytest.mark.parametrize(
    ("argv", "name"),
    [
        *((VERIFY, name) for name in (*PAGES, "report.json", "witnesses/a.json")),
        (["hunt", *VERIFY[1:]], "report.md"),
        (["faults", "--out", "."], "faults.json"),
        (["verify", "lemma1", "--out", "."], "figures/lemma1.svg"),
    ],
)
def test_a_users_file_stops_the_run_before_any_work(claims_file, capfd, argv, name):
    claims_file("a = claim('a', {})(lambda: open('ran', 'w').close() is None)")
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("# Verification report\n\nMine.")
    assert main(argv) == 2
    assert f"{name}: dispersion did not write this" in capfd.readouterr().err
    assert Path(name).read_text().endswith("Mine.") and not Path("ran").exists()


def test_our_pages_are_ours_until_they_are_edited(claims_file):
    claims_file(FALSE)
    assert main(VERIFY) == main(VERIFY) == 1
    for path in map(Path, PAGES):
        text = path.read_text(encoding="utf-8")
        unsealed = re.sub(".* written by dispersion.*", "", text)  # as version 0.1.0 wrote it
        for same in (text.replace("\n", "\r\n"), unsealed):
            path.write_bytes(same.encode())
            refuse_foreign([path])
        for edited in (text + "A note.", text.replace("a", "b", 1)):
            path.write_bytes(edited.encode())
            with pytest.raises(InvalidInput):
                refuse_foreign([path])


def test_the_published_reports_are_ours():
    files = [path for path in (ROOT / "reports").glob("*.*") if path.is_file()]
    files += [*(ROOT / "reports/figures").iterdir(), *(ROOT / "reports/witnesses").iterdir()]
    assert len(files) > 20
    refuse_foreign(files)


def test_a_file_that_comes_during_the_run_is_kept(claims_file, capfd):
    claims_file("""
        @claim("a", {})
        def a():
            for name in ("report.md", "witnesses/a.json"):
                with open(name, "w") as file:
                    file.write("mine")
            return False
    """)
    assert main(VERIFY) == 2 and "a: refuted" in capfd.readouterr().out
    assert Path("report.md").read_text() == Path("witnesses/a.json").read_text() == "mine"


@pytest.mark.parametrize("local", [["verify"], ["hunt", "--jobs", "1"]])
def test_the_workflow_replays_what_a_local_run_stored(claims_file, local):
    workflow = (ROOT / "examples/github-workflow.yml").read_text()
    assert not re.search(r"\b(vars|secrets)\.", workflow)  # which a fork's pull request lacks
    claims_file(FALSE, "claims.py")
    assert main([*local, "--claims", "claims.py"]) == 1
    assert main(shlex.split(re.search("run: dispersion (.*)", workflow)[1])) == 1
    report = Path(re.search(r"cat (\S+)", workflow)[1]).with_suffix(".json")
    assert json.loads(report.read_text())["claims"][0]["detail"] == "by the stored witness"
