"""Tune the exponent of greedy independent set, which ranks vertices by weight / (1 + degree)^ρ."""

from random import Random

from theory import decimal, families
from theory.families import Graph, independent_set

# The hub of this star is heavier than any leaf, and lighter than the three together.
star = Graph(weights=[3, 2, 2, 2], edges=[(0, 1), (0, 2), (0, 3)])
for piece in independent_set.utility(star).pieces:
    print(f"From ρ = {decimal(piece.lo, 6)} greedy takes a weight of {piece.value}.")

random = Random(0)
graphs = [
    Graph(
        [random.uniform(1, 2) for _ in range(30)], [random.sample(range(30), 2) for _ in range(60)]
    )
    for _ in range(50)
]
outcome = families.play(graphs, domain=(0, 2))
print("On random graphs the best ρ lies in [{:.4f}, {:.4f}).".format(*map(float, outcome.best)))
regret, bound = float(outcome.expected_regret), float(outcome.guarantee().bound)
print(f"The expected regret is {regret:.3f}, and Theorem 1 allows {bound:.3f}.")
