"""`dispersion faults` tells a caught fault from a crash and from a survivor."""

import json
from dataclasses import replace

import pytest

from checks.catalogue import load_claims
from checks.cli import main
from checks.faults import catalogue, measure
from checks.faults.fault import Fault

RATE = catalogue.load_faults()["bounds.best-rate-halved"]
HARMLESS = replace(RATE, name="harmless", new="sqrt(A * 8 / T)")
CRASHING = replace(RATE, name="crashing", new="sqrt(8 * A / T) * delta")
MISJUDGED = replace(RATE, name="misjudged", suspects=("theorem1.initial-weight",))


@pytest.fixture
def faults(monkeypatch, tmp_path, capsys):
    """Runs the command on the given faults, in a profile of two claims."""
    claims = {id: load_claims()[id] for id in ("theorem1.initial-weight", "theorem1.rate")}
    monkeypatch.setattr(measure, "load_claims", lambda: claims)

    def run(planted, *options):
        monkeypatch.setattr(catalogue, "load_faults", lambda: {f.name: f for f in planted})
        code = main(["faults", "--jobs", "1", "--out", str(tmp_path), *options])
        return code, capsys.readouterr()

    return run


def test_a_caught_fault_in_json(faults, tmp_path):
    before = RATE.path.read_bytes()
    code, printed = faults([RATE, HARMLESS], "bounds", "--json", "--seed", "3")
    entry = {"name": RATE.name, "description": RATE.description, "module": RATE.module}
    entry["generated"] = False
    entry |= {"caught": True, "claims": [{"id": "theorem1.rate", "verdict": "refuted"}]}
    head = {"format": "dispersion-faults", "version": 1, "profile": "ci", "seed": 3}
    assert (code, json.loads(printed.out)) == (0, head | {"faults": [entry]})
    assert (tmp_path / "faults.json").read_text() == printed.out
    assert RATE.path.read_bytes() == before


def test_only_a_verdict_catches_and_any_claim_may_give_it(faults):
    code, printed = faults([HARMLESS, CRASHING, MISJUDGED])
    assert code == 1
    assert printed.out.splitlines()[:3] == [
        "! harmless   survived",
        "! crashing   noticed without a verdict: theorem1.rate (error)",
        "  misjudged  caught: theorem1.rate (refuted)",
    ]


def test_a_claim_that_fails_without_the_fault_catches_nothing(faults, monkeypatch):
    monkeypatch.setattr(measure, "_decide", lambda *_: "refuted")
    code, printed = faults([RATE])
    assert code == 1
    assert "1 planted: 1 survived." in printed.out
    assert "unexpected without a fault: theorem1.initial-weight (refuted)" in printed.out


@pytest.mark.parametrize(
    ("planted", "name", "cause"),
    [
        (RATE, "nonesuch", "no fault's name starts with 'nonesuch'"),
        (
            Fault("stale", "", "theory.weights.tree", "no such text", "", ()),
            "stale",
            "fits 0 places",
        ),
    ],
)
def test_bad_input(faults, planted, name, cause):
    code, printed = faults([planted], name)
    assert code == 2
    assert cause in printed.err
