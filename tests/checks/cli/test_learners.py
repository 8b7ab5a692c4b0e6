import json
import re
from pathlib import Path

import pytest

import theory
from checks import read_knapsacks
from checks.cli import main

ORDERS = Path(__file__).parents[3] / "examples" / "data" / "orders.jsonl"
PRIVATE = "private", "--scale", 200
OTHERS = ["semi-bandit", "bandit", "fixed-share"]
ALGORITHMS = """
def threshold(instance, rho):
    print("secret", instance)
    return -1 if rho < instance["at"] else instance["pay"]

def sloped(instance, rho):
    return rho if rho < instance["at"] else 0

def failing(instance, rho):
    raise ValueError(f"secret {instance}")
"""


@pytest.fixture
def command(capfd):
    return lambda *words: (main(list(map(str, words))), *capfd.readouterr())


@pytest.fixture
def answer(command):
    def run(*words):
        code, out, err = command(*words, "--json")
        assert code == 0, err
        return json.loads(out)

    return run


@pytest.fixture
def own(tmp_path):
    """The words that run one of the algorithms above."""
    (tmp_path / "my.py").write_text(ALGORITHMS)
    rounds = (json.dumps({"at": (20 + t % 7) / 100, "pay": 2}) for t in range(60))
    (tmp_path / "rounds.jsonl").write_text("\n".join(rounds))
    return lambda name: (tmp_path / "rounds.jsonl", "--algorithm", f"{tmp_path / 'my.py'}:{name}")


@pytest.mark.parametrize("learner", OTHERS)
def test_each_learner_answers_alike_on_both_layers(answer, learner):
    words = "regret", ORDERS, "--learner", learner, "--draws", 3, "--rate", "1/2", "--scale", 100
    fast, exact, full = answer(*words), answer(*words, "--exact"), answer("regret", ORDERS)
    for found in (fast, exact):
        assert (found["rounds"], found["rate"], found["scale"]) == (40, 0.5, 100)
        assert found["best"]["lo"] == full["best"]["lo"]
        assert found["kind"] == ("expected" if learner == "fixed-share" else "realised")
        best = found.get("segments_total", found["best"]["total"])
        assert found["expected_regret"] == pytest.approx((best - found["total"]) / 100)
        assert len(found["draws"]) == 3 and all(0 <= rho <= 1 for rho in found["draws"])
    assert fast["bound"] == pytest.approx(exact["bound"])
    assert fast == answer(*words) != answer(*words, "--seed", 1)
    if learner == "fixed-share":
        assert fast["expected_regret"] == pytest.approx(exact["expected_regret"], rel=1e-11)


def test_a_run_is_that_of_the_learner_in_python(answer):
    found = answer("regret", ORDERS, "--learner", "semi-bandit", "--rate", 1, "--seed", 7)
    learner = theory.SemiBanditLearner(1, scale=found["scale"], seed=7)
    assert learner.play(read_knapsacks(ORDERS)).sum() == found["total"]


@pytest.mark.parametrize("learner", OTHERS)
def test_where_learning_matters_regret_lies_just_below_its_bound(answer, tmp_path, learner):
    duel = {"capacity": 10**6, "values": [1000, 1], "sizes": [10**6, 1]}  # 1,000 below ½, else 1
    (tmp_path / "duels.jsonl").write_text((json.dumps(duel) + "\n") * 400)
    own = {"fixed-share": ["--segments", 1], "bandit": ["--points", 2]}.get(learner, [])
    runs = [] if learner == "fixed-share" else ["--runs", 30]
    found = answer(
        "regret", tmp_path / "duels.jsonl", "--learner", learner, "--rate", 0.01, *own, *runs
    )
    assert 0.8 * found["bound"] < found["expected_regret"] < found["bound"]


def test_one_segment_is_full_information(answer, tmp_path):
    words = "regret", ORDERS, "--learner", "fixed-share", "--segments", 1
    found, full = answer(*words, "--plot", tmp_path / "a.svg"), answer("regret", ORDERS)
    assert found["expected_regret"] == pytest.approx(full["expected_regret"])
    assert found["bound"] == pytest.approx(full["bound"])


def test_the_text_and_the_plot_say_that_a_regret_is_realised(command, tmp_path):
    _, out, _ = command("regret", ORDERS, "--learner", "bandit", "--plot", tmp_path / "a.svg")
    assert "Realised regret" in out and "Expected regret" not in out
    assert "Realised regret" in (tmp_path / "a.svg").read_text()


def test_compare_repeats_each_learners_own_run(answer, command, tmp_path):
    rows = answer("compare", ORDERS, "--plot", tmp_path / "a.svg")["learners"]
    assert [row["learner"] for row in rows] == ["full", *OTHERS]
    for row in rows:
        alone = answer("regret", ORDERS, "--learner", row["learner"])
        assert row["expected_regret"] == pytest.approx(alone["expected_regret"])
        assert row["seconds"] > 0 and row["learner"] in (tmp_path / "a.svg").read_text()
    assert "4 segments" in command("compare", ORDERS)[1]


def test_a_traced_algorithm_gives_its_own_cells(answer, command, own):
    rows = answer("compare", *own("threshold"))["learners"]
    assert rows[1]["cells"] == 2
    assert all(0 <= row["expected_regret"] <= row["bound"] for row in rows)
    assert len(answer("compare", *own("sloped"))["learners"]) == 2
    code, _, err = command("regret", *own("sloped"), "--learner", "semi-bandit")
    assert code == 2 and "step functions" in err


def test_an_option_of_another_learner_is_refused(command):
    code, _, err = command("regret", ORDERS, "--learner", "bandit", "--segments", 2)
    assert code == 2 and "--learner fixed-share" in err


def test_private_prints_one_number_in_one_form(command, answer, own):
    outputs = [command(*PRIVATE, ORDERS, "--digits", 12) for _ in range(2)]
    outputs.append(command(*PRIVATE, *own("threshold"), "--digits", 12))
    assert all(re.fullmatch(r"[01]\.\d{12}\n", out) and not err for _, out, err in outputs)
    assert outputs[0] != outputs[1]
    assert command(*PRIVATE, ORDERS, "--seed", 1) == command(*PRIVATE, ORDERS, "--seed", 1)
    assert answer(*PRIVATE, *own("threshold"), "--eta", 50).keys() == {"rho"}
    assert command(*PRIVATE, *own("sloped"), "--eta", 10**6, "--digits", 1)[1] == "0.2\n"


def test_private_takes_no_domain_from_the_data(answer, tmp_path):
    (tmp_path / "bids.jsonl").write_text('{"bids": [500, 300]}\n' * 5)
    assert 0 <= answer(*PRIVATE, tmp_path / "bids.jsonl")["rho"] <= 1


def test_private_gives_no_reason_that_could_quote_the_data(command, own, tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"capacity": 1, "values": [-4321], "sizes": [1]}\n')
    refusals = {command(*PRIVATE, tmp_path / "bad.jsonl"), command(*PRIVATE, *own("failing"))}
    ((code, out, err),) = refusals
    assert (code, out) == (2, "") and "4321" not in err and "secret" not in err
    assert "must be positive" in command(*PRIVATE, ORDERS, "--eta", 0)[2]
    assert "absent" in command(*PRIVATE, tmp_path / "absent")[2]
