"""Learn the reserve price of a second-price auction, one sale at a time."""

from pathlib import Path
from random import Random

from checks.readers import read_instances
from theory import ExponentialWeights, families
from theory.families import auction

_, sales = read_instances(Path(__file__).parent / "data" / "auctions.csv")
prices = (0, 100)

learner, random, earned = ExponentialWeights(rate=1, scale=100, domain=prices), Random(0), 0
for sale in sales:
    reserve = learner.draw(random)
    earned += auction.revenue(sale, reserve)
    learner.observe(auction.utility(sale, prices))
print(f"Learning earned {float(earned):.2f} in {len(sales)} sales.")

# The revenue rises to the right end of the best piece, and a bid equal to the reserve wins.
outcome = families.play(sales, rate=1, scale=100, domain=prices)
best = outcome.best[1]
print(
    f"The best reserve, {float(best)}, earns {float(sum(auction.revenue(s, best) for s in sales))}."
)
print(
    f"Expected regret {float(outcome.expected_regret):.3f}, of at most {float(outcome.guarantee().bound):.3f}."
)
