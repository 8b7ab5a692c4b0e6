"""The diagram of the argument, and what else a report on the lecture adds."""

import json
import re
from itertools import combinations
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from checks.report.argument import Argument, Link


def entry(id, uses=(), proved=False):
    return SimpleNamespace(claim=SimpleNamespace(id=id), uses=uses, proved=proved, verdict="proved")


def test_only_a_lemma_in_a_proof_closes_a_link():
    entries = [entry("a"), entry("b", ("a",), True), entry("c", ("a",)), entry("alone")]
    argument = Argument.of(entries, {"b": ("c", "absent")})
    assert argument.links == [Link("a", "b", True), Link("c", "b", False), Link("a", "c", False)]
    chain = [entry("a"), entry("b", ("a",), True), entry("c", ("a", "b"), True)]
    assert Argument.of(chain, {}).links == [Link("a", "b", True), Link("b", "c", True)]
    assert "alone" not in argument.boxes
    assert Argument.of([entry("a")], {}) is None
    assert Argument.of([entry("a", ("b",)), entry("b", ("a",))], {}) is None


@given(st.sets(st.sampled_from(list(combinations("abcdefgh", 2))), min_size=1))
def test_boxes_never_overlap_and_arrows_point_right(links):
    entries = [entry(id, [a for a, b in sorted(links) if b == id]) for id in "abcdefgh"]
    boxes = Argument.of(entries, {}).boxes
    assert all(boxes[a].x + boxes[a].width < boxes[b].x for a, b in links)
    assert all(a.x != b.x or abs(a.y - b.y) > a.height for a, b in combinations(boxes.values(), 2))


def test_the_lectures_report_is_graded_and_parted(lecture):
    page = (lecture / "report.md").read_text(encoding="utf-8")
    assert "3 gaps, 8 slips, 1 loose remark" in page and "```mermaid" in page
    assert page.count("**As printed:**") == 12 and page.count("**Our formalisation:**") == 15
    assert "**Witness, constructed**" in page and "**Witness, searched**" in page
    stated, software = re.split(
        "\n## Tests of our own software", page.split("\n## The lecture's")[1]
    )
    assert "### `theorem1.regret`" in stated and "### `differential." not in stated
    assert "### `sampler.draws`" in software
    claims = {
        each["id"]: each for each in json.loads((lecture / "report.json").read_text())["claims"]
    }
    sizes = claims["theorem2.dependent-sizes"]
    assert (sizes["part"], sizes["grade"], sizes["origin"]) == ("lecture", "gap", "constructed")


def test_slack_is_listed_and_caught_changes_are_counted(written, mine, tmp_path):
    faults = [
        {"name": name, "description": "", "generated": True, "caught": caught, "claims": []}
        for name, caught in (("formula.tight", True), ("formula.loose", False))
    ]
    head = {"format": "dispersion-faults", "version": 1, "profile": "quick", "seed": 0}
    (tmp_path / "faults.json").write_text(json.dumps(head | {"faults": faults}))
    page = (written(mine) / "report.md").read_text(encoding="utf-8")
    assert "Of these 2 changes, 1 refuted" in page
    assert "formula.loose" in page and "formula.tight" not in page
