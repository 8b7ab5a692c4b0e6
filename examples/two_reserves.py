"""Choose two reserves at once, for two items sold in turn to bidders who each want one."""

from pathlib import Path
from random import Random

from checks.readers import read_instances
from theory import families
from theory.families import TwoItems, two_reserves

# The first reserve decides whether the keen bidder is still there for the second item.
sale = TwoItems([(8, 9), (3, 4)])
for reserves in [(5, 6), (9, 6)]:
    print(f"The reserves {reserves} earn {two_reserves.revenue(sale, reserves)}.")

_, sales = read_instances(Path(__file__).parent / "data" / "two_items.csv")
outcome = families.play(sales)
best = [hi for _, hi in outcome.cell]
print(f"The best reserves, {best[0]} and {best[1]}, earn {outcome.best_total} in all.")
regret, bound = float(outcome.expected_regret), float(outcome.guarantee().bound)
print(f"The expected regret is {regret:.3f}, and Theorem 1 allows {bound:.3f}.")
print("The learner would next try {:.2f} and {:.2f}.".format(*map(float, outcome.draw(Random(0)))))
