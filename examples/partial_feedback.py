"""Tuning greedy knapsack when a round reveals less than its whole utility, or when ρ* drifts."""

import json

import theory
from theory import BanditLearner, FixedShareLearner, Knapsack, Learner, SemiBanditLearner

ROUNDS, SCALE = 4000, 8
instances = theory.smoothed(ROUNDS, items=20, capacity=10, seed=1)
print(f"The best ρ in hindsight earns {float(theory.play(instances).best_total):,.0f}")

# Given an instance, each of these runs greedy once, at the ρ that it suggested.
for kind in (SemiBanditLearner, BanditLearner):
    learner = kind(horizon=ROUNDS, scale=SCALE, seed=0)
    for instance in instances[: ROUNDS // 2]:
        learner.suggest()
        learner.observe(instance)

    # A saved learner goes on as if it had never stopped. `play` is the same loop, compiled.
    learner = kind.resume(json.loads(json.dumps(learner.state())))
    learner.play(instances[ROUNDS // 2 :])
    print(f"{kind.__name__} earned {sum(learner.utilities):,.0f}")

# A bandit needs nothing but a number, so the algorithm can be any program.
learner = BanditLearner(horizon=ROUNDS, scale=1, seed=0)
for _ in range(ROUNDS):
    learner.observe(1 - abs(learner.suggest() - 0.3))
favourite = learner.density().best()
print(f"Around a peak at 0.3, the bandit favours [{favourite.lo}, {favourite.hi})")

# A large item is worth taking for a while, and then four small ones are.
drifting = [Knapsack([2, 1], [4, 1], 4)] * 300 + [
    Knapsack([2, 1, 1, 1, 1], [4, 1, 1, 1, 1], 4)
] * 300
for learner in (Learner(horizon=600), FixedShareLearner(horizon=600, segments=2)):
    for instance in drifting:
        learner.observe(instance)
    print(f"Under drift, {type(learner).__name__} expects {learner.expected_total:,.0f} of 1,800")
