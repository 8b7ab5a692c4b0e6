"""The faults that are generated from the formulas of the bounds."""

import importlib
import json
import pkgutil

import theory.bounds
from checks.cli import main
from checks.faults.formulas import formula_faults
from theory.numbers.formula import Formula


def described(name):
    return {
        f.description.partition(": ")[2]: f for f in formula_faults() if f.old.split()[0] == name
    }


def test_every_formula_has_faults_that_fit_and_claims_that_use_it():
    modules = pkgutil.iter_modules(theory.bounds.__path__, "theory.bounds.")
    for module in (importlib.import_module(each.name) for each in modules):
        for name, value in vars(module).items():
            if isinstance(value, Formula):
                faults = described(name).values()
                assert faults, name
                assert all(each.suspects for each in faults) or name == "NET_SIZE", name
    for fault in formula_faults():
        compile(fault.source(), fault.name, "exec")


def test_terms_and_factors_are_dropped_and_constants_only_tightened():
    changed = described("LEMMA2")
    assert {
        "M + 1",
        "M + sqrt(T * log(2 * T * K) / 2)",
        "M + 1 + sqrt(T * log(2 * K) / 2)",
        "M + 1 + (9/10) * sqrt(T * log(2 * T * K) / 2)",
        "M + 1 + sqrt(T * log(2 * T * K) / ((10/9) * 2))",
    } <= changed.keys()
    assert not any(text.startswith("(10/9)") for text in changed)
    assert "(10/9) * (eps / D)^d" in described("BALL_SHARE")


def test_a_fault_meets_the_claims_on_the_formulas_built_from_its_own():
    assert "theorem2.regret" in described("PHI")["mu + log(N) / 3"].suspects


def test_a_generated_fault_is_caught_or_is_slack(tmp_path, capsys):
    caught, slack = (
        described("REALISED_EXCESS")["sqrt(T / 2)"],
        next(iter(described("NET_SIZE").values())),
    )
    options = "--profile", "quick", "--jobs", "1", "--out", str(tmp_path)
    assert main(["faults", caught.name, slack.name, *options]) == 0
    assert "2 planted: 1 caught, 1 slack." in capsys.readouterr().out
    assert json.loads((tmp_path / "faults.json").read_text())["profile"] == "quick"
