"""Choosing ρ so that no one round can be told from the choice."""

import theory
from theory.privacy import clipped, private_draw

# These are fixed before the data is seen. A utility above the scale counts as the scale.
ETA, SCALE = 1, 6
instances = theory.smoothed(300, items=20, capacity=10, seed=1)

rho = theory.private_choice(instances, ETA, scale=SCALE)
print(f"One {ETA}-private choice: ρ = {float(rho):.6f}")

# A parameter for each round, (η, δ)-private all together.
rate = theory.private_rate(ETA, delta=1e-6, rounds=len(instances))
weights = theory.ExponentialWeights(rate, SCALE)
for instance in instances:
    rho = private_draw(weights)
    weights.observe(clipped(theory.utility(instance), SCALE))
print(f"The last of {len(instances)} choices, at the rate {float(rate):.4f}: ρ = {float(rho):.6f}")
