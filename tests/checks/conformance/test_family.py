"""Each claim on a family holds for the lecture's, and fails on a wrong formula or bound."""

import csv
import json
import math
from dataclasses import dataclass
from itertools import combinations

import pytest

import theory
from checks import Profile, family_claims, knapsacks, sweep
from checks.claims.differential.traced import by_sorting
from checks.cli import main
from checks.deciding.runner import decide
from theory.families.knapsack.smoothing import smoothed


def knapsack(rng, n):
    return smoothed(1, n, 4, seed=rng)[0]


def swaps(instance):
    for (v, s), (w, t) in combinations(zip(instance.values, instance.sizes, strict=True), 2):
        if v and w and s and t and s != t:
            yield math.log(v / w) / math.log(s / t)


@dataclass
class Bids:
    first: float
    second: float


def bids(rng, n):
    return Bids(*sorted(rng.random(n).tolist(), reverse=True)[:2])


def revenue(bids, rho):
    assert isinstance(bids, Bids)  # the generator's class, and not that of a second import
    return max(bids.second, rho) if rho <= bids.first else 0


def top_bid_bound(T, eps, n):
    mean, cells = 3 * eps * T * n, math.log(math.ceil(1 / eps))
    return mean + math.sqrt(2 * mean * cells) + cells / 3


def result(name, algorithm=revenue, generator=bids, **options):
    claims = family_claims("mine", algorithm, generator, **{"scale": 1} | options)
    return decide({claim.id: claim for claim in claims}[f"mine.{name}"], Profile.QUICK)


def test_the_lectures_formula_holds_on_ties_too():
    given = {"breakpoints": swaps, "instances": knapsacks(max_items=5)}
    assert result("breakpoints", by_sorting, knapsack, **given).verdict == "supported"


@pytest.mark.parametrize(
    "formula",
    [
        lambda instance: [-x for x in swaps(instance)],
        lambda instance: [x * (1 + 1e-30) for x in swaps(instance)],
        lambda instance: list(swaps(instance))[:2],
    ],
)
def test_a_wrong_formula_is_refuted(formula):
    found = result("breakpoints", by_sorting, knapsack, breakpoints=formula)
    assert found.verdict == "refuted"
    assert "the formula has this breakpoint is false" in found.evidence.lines()


def test_a_function_that_treats_a_symbolic_parameter_differently_is_refuted():
    def two_faced(bids, rho):
        return revenue(bids, rho) * hasattr(rho, "term")

    found = result("breakpoints", two_faced, breakpoints=lambda b: [b.first, b.second])
    assert found.verdict == "refuted" and "plain and traced run" in found.evidence.lines()[-1]


def test_instances_without_breakpoints_support_nothing():
    found = result("breakpoints", lambda _, rho: 1, fixed, breakpoints=lambda _: [], items=[2])
    assert found.verdict == "inconclusive"


@pytest.mark.parametrize(
    ("bound", "verdict"),
    [
        (top_bid_bound, "supported"),
        (lambda T, eps, n: 2 * eps * T * n, "refuted"),  # the mean of one ball, not the largest
        (lambda T, eps, n: 2 + math.sqrt(T), "refuted"),
    ],
)
def test_dispersion_bounds(bound, verdict):
    assert result("dispersion", dispersion=bound).verdict == verdict


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scale": lambda n: 1 / n}, "largest utility"),
        ({"lipschitz": 0.5}, "steepest slope"),
        ({"algorithm": lambda bids, rho: rho - bids.first}, "least utility"),
    ],
)
def test_theorem1_fails_on_a_wrong_premise(options, cause):
    found = result("theorem1", **options)
    assert found.verdict == "refuted" and cause in found.evidence.lines()[-1]


def test_theorem1_holds_and_would_not_without_learning(monkeypatch):
    assert result("theorem1", lipschitz=1).verdict == "supported"
    monkeypatch.setattr(
        "checks.conformance.family.ExponentialWeights",
        lambda rate, domain: theory.ExponentialWeights(0, domain=domain),
    )
    found = result("theorem1", lambda bids, rho: rho < bids.second)
    assert found.verdict == "refuted" and "regret − S" in found.evidence.lines()[-1]


def fixed(rng, n):
    return Bids(1 / n, 0)


def test_a_sweep_measures_every_combination():
    found = sweep(revenue, fixed, lambda T, eps, n: T * n, rounds=[8, 2], radii=[0.1], items=[2, 4])
    assert [row[:5] for row in found.rows] == [
        (n, T, 0.1, T, T * n) for n in (2, 4) for T in (2, 8)
    ]
    played = theory.play([theory.trace(revenue, fixed(None, 4))] * 8, exact=True)
    assert found.rows[-1].regret == pytest.approx(float(played.expected_regret))
    assert all(0 < row.regret < row.regret_bound for row in found.rows)


def test_the_sweep_command_writes_each_format(tmp_path, capsys):
    words = ["sweep", f"{__file__}:revenue", f"{__file__}:bids", "--rounds", "3", "9"]
    files = ["--csv", str(tmp_path / "a.csv"), "--plot", str(tmp_path / "a.svg")]
    assert main([*words, *files, "--bound", f"{__file__}:top_bid_bound", "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    table = csv.DictReader((tmp_path / "a.csv").read_text().splitlines())
    assert len(rows) == 12 and [{k: float(v) for k, v in row.items()} for row in table] == rows
    assert "n = 8: regret" in (tmp_path / "a.svg").read_text()
    assert main(words) == 0 and "bound" not in capsys.readouterr().out
    assert main([*words, "--items", "1"]) == 2
    assert (
        f"test_family.py:{bids.__code__.co_firstlineno + 1}: TypeError" in capsys.readouterr().err
    )
