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
revenue = sum(auction.revenue(sale, best) for sale in sales)
print(f"The best reserve, {float(best):.2f}, earns {float(revenue):.2f}.")
regret, bound = float(outcome.expected_regret), float(outcome.guarantee().bound)
print(f"The expected regret is {regret:.3f}, and Theorem 1 allows {bound:.3f}.")
