import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import mpmath
import numpy as np
import pytest

import theory
from checks import read_knapsacks
from theory import reference

ORDERS = Path(__file__).parents[3] / "examples" / "data" / "orders.jsonl"


def test_a_rational_breakpoint_is_printed_exactly(answer, rounds_file):
    [instance] = answer("pieces", rounds_file((18, (1, 2), (3, 18))))["instances"]
    assert instance["pieces"] == [
        {"lo": "0", "hi": "0.5", "utility": "3"},
        {"lo": "0.5", "hi": "1", "utility": "1"},
    ]


@pytest.mark.parametrize(
    ("round", "utility"),
    [
        ((0.3, (1, 0.1), (1, 0.2)), "2"),
        ((1, ("1/3", 1)), "1/3"),
        ((2, (0.1, 1), (0.2, 1)), "0.3"),
        ((1, (5, 1), (3, 0)), "8"),
    ],
)
def test_utilities_are_exact(answer, rounds_file, round, utility):
    [instance] = answer("pieces", rounds_file(round))["instances"]
    assert instance["pieces"] == [{"lo": "0", "hi": "1", "utility": utility}]


def test_ends_are_correct_to_the_digits_asked(answer, rounds_file):
    path = rounds_file((2, (2**35 + 1, 2), (2**35, 1)))
    end = answer("pieces", path, "--digits", 200)["instances"][0]["pieces"][0]["hi"]
    with mpmath.workdps(250):
        true = mpmath.log1p(mpmath.mpf(2) ** -35) / mpmath.log(2)
        assert abs(mpmath.mpf(end) / true - 1) < mpmath.mpf(10) ** -199


def test_other_domains_and_the_stopping_rule(answer, rounds_file):
    path = rounds_file((3, (8, 2), (7, 2), (1, 1)))
    skipping = answer("pieces", path, "--domain", -1, 5)["instances"][0]["pieces"]
    stopping = answer("pieces", path, "--domain", -1, 5, "--stop")["instances"][0]["pieces"]
    assert skipping == [{"lo": "-1", "hi": "5", "utility": "9"}]
    assert [piece["utility"] for piece in stopping] == ["8", "9"]


def test_regret_agrees_with_the_reference(answer):
    found = answer("regret", ORDERS, "--exact", "--rate", "1/2", "--scale", 100, "--digits", 40)
    steps = [reference.utility(k.values, k.sizes, k.capacity) for k in read_knapsacks(ORDERS)]
    expected = reference.rational(reference.expected_regret(steps, Fraction(1, 200))) / 100
    assert found["rounds"] == 40
    assert abs(Fraction(found["expected_regret"]) - expected) < Fraction(1, 10**38)
    assert found["expected_regret"] < found["bound"]


def test_the_advised_parameter_earns_the_best_total(answer):
    found, instances = answer("regret", ORDERS), read_knapsacks(ORDERS)
    for name, rho in (("best", found["best"]["rho"]), ("domain_lo", 0), ("domain_hi", 1)):
        assert found["totals"][name] == sum(theory.greedy(k, rho) for k in instances)


def test_a_tie_at_the_end_of_the_domain_counts_in_its_total(answer, rounds_file):
    totals = answer("regret", rounds_file((2, (2, 2), (1, 1))))["totals"]
    assert (totals["best"], totals["domain_hi"]) == (2, 1)


@pytest.mark.parametrize("repeats", [100, 3000], ids=["exact layer", "fast layer"])
def test_a_piece_too_narrow_for_floats_survives_printing(answer, rounds_file, repeats):
    hair = f"{2 * 10**30 + 1}/{10**30}"
    rounds = [(4, (2, 4), (1, 1), (1, 1), (1, 1)), (4, (hair, 4), (1, 1))] * repeats
    found = answer("regret", rounds_file(*rounds), "--rate", 8, "--draws", 5)
    lo, hi = found["best"]["lo"], found["best"]["hi"]
    assert lo == Decimal("0.5")
    assert 0 < Fraction(hi) - Fraction(lo) < Fraction(1, 10**30)
    assert all(lo <= rho < hi for rho in [*found["draws"], found["best"]["rho"]])


def test_arrays_give_the_same_regret_on_both_layers(answer, tmp_path):
    batch = theory.smoothed(900, 20, 10, seed=5)
    np.savez(tmp_path / "rounds.npz", values=batch.values, sizes=batch.sizes, capacity=10)
    fast, exact = (answer("regret", tmp_path / "rounds.npz", *more) for more in ((), ["--exact"]))
    assert abs(fast["expected_regret"] - exact["expected_regret"]) <= fast["error"]
    assert fast["error"] > 0
    assert (fast["best"], fast["dispersion"]) == (exact["best"], exact["dispersion"])
    assert answer("regret", "--smoothed", 900, "--seed", 5)["best"] == fast["best"]


@pytest.mark.parametrize("rate", ["0", "1e-400", "1e6", "1e400"])
def test_extreme_rates_stay_finite_and_under_the_bound(answer, command, rate):
    found = answer("regret", ORDERS, "--rate", rate, "--draws", 2)
    assert 0 < found["expected_regret"] <= found["bound"]
    assert "Use ρ = " in command("regret", ORDERS, "--rate", rate)[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["regret"], "either instance files or --smoothed"),
        (["pieces", "missing.jsonl"], "missing.jsonl: No such file"),
        (["pieces", ORDERS, "--domain", 1, 1], "the domain is empty"),
        (["pieces", ORDERS, "--domain", 0, "1e400"], "past the limit"),
        (["pieces", ORDERS, "--digits", 0], "whole number"),
        (["regret", ORDERS, "--rate", "nan"], "not finite"),
        (["regret", ORDERS, "--rate", -1], "must not be negative"),
        (["regret", ORDERS, "--scale", 0], "must be positive"),
        (["regret", "--smoothed", 10**8], "past the limit"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(command, words, cause):
    code, out, err = command(*words)
    assert (code, out) == (2, "")
    assert cause in err
    assert err.count("\n") == 1


def test_a_negative_fraction_is_a_number_and_not_an_option(answer):
    pieces = answer("pieces", ORDERS, "--domain", "-1e1", "-1/2")["instances"][0]["pieces"]
    assert (pieces[0]["lo"], pieces[-1]["hi"]) == ("-10", "-0.5")


@pytest.mark.parametrize("words", [["--help"], ["pieces", str(ORDERS)]])
def test_short_work_loads_no_heavy_library(words):
    script = "import sys, atexit; from checks.cli import main; "
    script += "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    run = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    loaded = set(run.stderr.split())
    assert "checks.cli.pieces" in loaded
    assert not loaded & {"numba", "numpy", "sympy", "hypothesis", "matplotlib"}


def test_a_published_file_is_a_hundred_rounds(answer, data):
    found = answer("regret", data / "pisinger_csv" / "knapPI_1_50_1000.csv", "--exact")
    assert found["rounds"] == 100
    assert found["totals"]["best"] >= found["totals"]["domain_hi"]
