"""Files as release 0.1.0 wrote them open whole, wherever their types now live."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

import theory
from checks.cli import main
from checks.deciding.hunting.corpus import Corpus
from checks.report.tables import faults
from checks.storage.encoding import decode, encode
from checks.storage.witness import Witness
from theory.families import Auction, Graph, auction
from theory.formats import Format

FILES = Path(__file__).parent / "fixtures" / "version1"


def test_a_witness_still_refutes():
    assert main(["replay", str(FILES / "witness.json")]) == 0


def test_every_kind_of_stored_type_is_found_and_stored_again_without_its_module():
    stored = Witness.load(FILES / "witness-types.json").arguments
    case = {name: decode(data, {}) for name, data in stored.items()}
    assert case["knapsack"] == theory.Knapsack([1, Fraction(1, 3)], [2, 18], 18)
    assert (case["auction"], case["graph"]) == (Auction([30, 80]), Graph([3, 2], [(0, 1)]))
    assert case["steps"].breakpoints == (theory.log(2) / theory.log(3),)
    assert case["plane"]((9, 6)) == 6 and case["long"] == Fraction(1, 3**2000)
    assert case["schedule"].sequence[0].rounds == 5 and case["stretch"].utilities == [case["steps"]]
    functions = [case[name] for name in ("greedy", "second_opinion", "revenue")]
    assert functions == [theory.greedy, theory.reference.greedy, auction.revenue]
    assert decode(encode(case), {}) == case
    assert encode(case["knapsack"])["object"][0] == "dispersion:Knapsack"


def test_best_cases(tmp_path):
    (folder := tmp_path / "best" / "theorem1.upper").mkdir(parents=True)
    written = json.loads(Path(shutil.copy(FILES / "best-cases.json", folder)).read_bytes())
    assert len(Corpus(tmp_path, "theorem1.upper").cases) == len(written["cases"]) > 0


def test_a_table_of_faults():
    written = json.loads((FILES / "faults.json").read_bytes())
    assert len(faults(FILES / "faults.json")[0].rows) == len(written["faults"])


@pytest.mark.parametrize(
    ("name", "kind", "rounds", "suggestion"),
    [
        ("full", theory.Learner, 7, 0.36077001617039123),
        ("plane", theory.Learner, 2, (7.9934509949756745, 6.901427461091016)),
        ("semi-bandit", theory.SemiBanditLearner, 6, 0.19676591010268563),
        ("bandit", theory.BanditLearner, 6, 0.9375),
        ("fixed-share", theory.FixedShareLearner, 6, 0.05309164621576505),
    ],
)
def test_a_learner_suggests_what_the_release_went_on_to_suggest(name, kind, rounds, suggestion):
    learner = kind.resume(json.loads((FILES / f"learner-{name}.json").read_bytes()))
    assert learner.rounds == rounds
    assert learner.suggest() == pytest.approx(suggestion, rel=1e-15)


def test_a_format_reads_its_earlier_versions_only():
    kind = Format("a", "a thing", version=2)
    kind.check({"format": "a", "version": 1})
    for document in ([], {"format": "b", "version": 1}, {"format": "a", "version": 3}):
        with pytest.raises(theory.InvalidInput, match="a thing"):
            kind.check(document)
