"""A family that is declared here, and nowhere else, works with every learner and command."""

import json
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import theory
from checks.cli import main
from theory import Family, InvalidInput, Piecewise, families
from theory.families import FAMILIES, Auction, Graph, TwoItems
from theory.families.scores import Item, by_score
from theory.families.traced import TracedFamily
from theory.learners.baseline import Baseline
from theory.learners.simulation import SIMULATIONS, Options
from theory.sequences import Rounds

LEARNERS = [
    theory.Learner,
    theory.SemiBanditLearner,
    theory.BanditLearner,
    theory.FixedShareLearner,
]


@dataclass
class Offer:
    limit: Fraction
    prize: Fraction


def accept(offer, rho):
    return offer.prize if rho <= offer.limit else 0


class Thresholds(Family):
    name, title, instance = "threshold", "thresholds", Offer

    def run(self, offer, rho):
        return theory.exact(accept(offer, rho))

    def utility(self, offer, domain):
        return Piecewise.from_candidates(lambda rho: accept(offer, rho), [offer.limit], domain)


OFFERS = [Offer(Fraction(t % 5, 4), Fraction(1 + t % 3, 3)) for t in range(30)]
SEQUENCES = {
    "knapsack": theory.smoothed(12, 4, 3, seed=0),
    "auction": [Auction([t % 3, 2]) for t in range(6)],
    "two-reserves": [TwoItems([(t, 9), (3, 4)]) for t in range(6)],
    "independent-set": [Graph([3 + t, 2, 2, 2], [(0, 1), (0, 2), (0, 3)]) for t in range(4)],
    "threshold": OFFERS,
}


@pytest.fixture(autouse=True)
def registered():
    families.register(Thresholds())
    yield
    del FAMILIES["threshold"]


def test_there_is_one_play():
    assert theory.play is families.play is theory.sequences.play


@pytest.mark.parametrize("name", SEQUENCES)
def test_instances_play_as_their_utilities_do_and_the_ends_are_plain_runs(name):
    family, instances = FAMILIES[name], SEQUENCES[name]
    domain = family.domain(instances)
    found = theory.play(instances, 1)
    given = theory.play([family.utility(each, domain) for each in instances], 1)
    assert (found.cell, found.best_total) == (given.cell, given.best_total)
    assert float(found.expected_regret) == pytest.approx(float(given.expected_regret))
    assert found.expected_regret <= found.guarantee().bound
    if not family.priced:
        runs = (sum(family.run(each, end) for each in instances) for end in domain)
        assert found.end_totals == tuple(runs)


def test_a_traced_function_is_a_family():
    traced, known = theory.play(OFFERS, family=TracedFamily(accept)), theory.play(OFFERS)
    assert (traced.best, traced.end_totals) == (known.best, known.end_totals)
    assert known.end_totals[0] > known.best_total  # the offers whose limit is 0


@pytest.mark.parametrize("kind", LEARNERS)
@pytest.mark.parametrize("name", ["threshold", "independent-set", "knapsack"])
def test_every_learner_takes_every_family_and_gives_the_bound_that_the_command_prints(kind, name):
    instances = SEQUENCES[name]
    learner = kind(Fraction(1, 4), horizon=len(instances), scale=8, seed=0)
    for instance in instances:
        learner.suggest()
        learner.observe(instance)
    assert kind.resume(json.loads(json.dumps(learner.state()))).suggest() == learner.suggest()
    simulated = SIMULATIONS[kind.kind](Baseline(Rounds(instances), 8), Options(Fraction(1, 4)))
    assert float(learner.guarantee(instances)) == pytest.approx(float(simulated.bound))
    if not simulated.totals:
        assert learner.expected_total == pytest.approx(float(simulated.earned))


@pytest.mark.parametrize("options", [{"horizon": 30}, {"scale": 1}, {"scale": 1, "horizon": 29}])
def test_settings_that_change_on_the_way_have_no_guarantee(options):
    with pytest.raises(InvalidInput, match="needs a scale, and a horizon of 30"):
        theory.Learner(**options).guarantee(OFFERS)


def test_the_commands_read_it_from_json(tmp_path, capsys):
    (file := tmp_path / "offers.jsonl").write_text('{"limit": 0.3, "prize": "1/3"}\n' * 3)
    assert main(["compare", str(file), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["best"] == {"lo": 0, "hi": 0.3, "total": 1}
    file.write_text('{"limit": 0.3}')
    assert main(["pieces", str(file), "--family", "threshold"]) == 2
    assert "line 1" in capsys.readouterr().err


@given(st.integers(-3, 3), st.integers(1, 4), st.integers(0, 9))
def test_each_parameter_may_have_its_own_interval(lo, length, seed):
    sides = [(lo, lo + length), (10, 11), (-9, -8)]
    point = theory.ExponentialWeights(1, domain=sides, dimension=3).draw(Random(seed))
    assert all(a <= x < b for x, (a, b) in zip(point, sides, strict=True))


@given(
    st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4), st.integers(-2, 2)), max_size=6),
    st.sampled_from([0, 1, 2, Fraction(1, 2)]),
)
def test_scores_that_floats_cannot_tell_apart_are_ranked_exactly(rows, rho):
    items = [Item(value + Fraction(nudge, 2**70), Fraction(size)) for value, size, nudge in rows]
    ranks = [(size ** int(2 * rho) / value**2, size) for value, size in items]
    assert by_score(items, Fraction(rho)) == sorted(range(len(items)), key=ranks.__getitem__)
