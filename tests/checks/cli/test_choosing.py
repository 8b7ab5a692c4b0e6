"""Every ρ that `regret` prints earns its printed total under a plain run."""

import json
import runpy
from fractions import Fraction
from types import SimpleNamespace

import numpy as np
import pytest

from checks.cli import main

ALGORITHMS = """
def greedy(instance, rho):
    room, worth = instance.capacity, 0
    items = zip(instance.values, instance.sizes)
    for v, s in sorted(items, key=lambda i: i[0] - rho * i[1], reverse=True):
        if s <= room:
            room, worth = room - s, worth + v
    return worth

def below(instance, rho):
    return rho if 7 * rho < instance.values[0] else 0

def up_to(instance, rho):
    return rho if 8 * rho <= instance.values[0] else 0
"""


@pytest.fixture
def regret(tmp_path, capsys):
    (file := tmp_path / "mine.py").write_text(ALGORITHMS)

    def run(name, rounds, *flags):
        (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rounds)))
        words = [str(tmp_path / "a.jsonl"), "--algorithm", f"{file}:{name}", "--json", *flags]
        assert main(["regret", *words]) == 0
        function = runpy.run_path(str(file))[name]
        found = json.loads(capsys.readouterr().out, parse_float=Fraction)
        return found, lambda rho: sum(function(SimpleNamespace(**each), rho) for each in rounds)

    return run


@pytest.mark.parametrize("flags", [(), ("--minimise",)])
def test_ties_inside_a_piece_and_at_the_ends(regret, flags):
    sequences = [[([2, 6, 3, 4], [2, 10, 4, 6], 14)], [([3, 6, 2], [4, 7, 5], 8)]]
    drawn = np.random.default_rng(0).integers(1, 11, (25, 3, 2, 4)).tolist()
    for sequence in sequences + [[(*items, 12) for items in each] for each in drawn]:
        rounds = [{"values": v, "sizes": s, "capacity": c} for v, s, c in sequence]
        found, earned = regret("greedy", rounds, *flags)
        rho, totals = found["best"]["rho"], found["totals"]
        assert earned(rho) == earned(float(rho)) == totals["best"] == found["rho_total"]
        assert (earned(0), earned(1)) == (totals["domain_lo"], totals["domain_hi"])
        others = [earned(Fraction(k, 101)) for k in range(1, 101)]
        assert totals["best"] <= min(others) if flags else totals["best"] >= max(others)


@pytest.mark.parametrize(("name", "value"), [("below", 3), ("below", 7), ("up_to", 3)])
def test_a_peak_is_printed_only_if_it_is_earned(regret, name, value):
    found, earned = regret(name, [{"values": [value]}])
    best = found["best"]
    assert earned(best["rho"]) == found["rho_total"] > 0.9999 * found["totals"]["best"]
    assert best["attained"] == (name == "up_to") == (found["rho_total"] == found["totals"]["best"])


@pytest.mark.parametrize("learner", ["full", "semi-bandit", "bandit", "fixed-share"])
def test_every_learner_minimises_and_reports_regret_as_a_cost(regret, learner):
    rounds = [{"values": [9, 6], "sizes": [8, 2], "capacity": 8}] * 60
    found, _ = regret("greedy", rounds, "--minimise", "--learner", learner)
    spent = found["total"] if "total" in found else found["totals"]["learner"]
    assert (found["best"]["lo"], found["best"].get("total") or found["rho_total"]) == (0.5, 360)
    assert 0 < found["utility_regret"] == pytest.approx(spent - 360) and spent < 450


def test_own_arrays_reach_the_algorithm_and_a_child_process_spares_the_json(tmp_path, capfd):
    np.savez(tmp_path / "jobs.npz", jobs=[[1, 5], [2, 7]], limit=4)
    np.savez(tmp_path / "pack.npz", values=[1, 2], sizes=[3, 4], capacity=[5])
    (tmp_path / "loud.py").write_text(
        "import subprocess\n"
        "def jobs(instance, rho):\n"
        "    subprocess.run(['echo', 'log'])\n"
        "    return instance.jobs.sum() + instance.limit\n"
        "def pack(instance, rho):\n"
        "    return sum(instance.values + [instance.capacity])\n"
    )
    for name, total in ("jobs", 23), ("pack", 8):
        words = [f"{tmp_path}/{name}.npz", "--algorithm", f"{tmp_path}/loud.py:{name}", "--json"]
        assert main(["regret", *words]) == 0
        assert json.loads(capfd.readouterr().out)["totals"]["best"] == total
