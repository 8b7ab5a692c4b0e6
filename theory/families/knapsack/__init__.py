"""Greedy knapsack with the score value / size^ρ. Numba is loaded only for the kernel."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from theory.families.family import Family
from theory.families.knapsack.exact import Knapsack, greedy, utility
from theory.numbers import Number, Scalar
from theory.piecewise import Domain, Piece, Piecewise

if TYPE_CHECKING:
    from theory.fast.kernel import Kernel

_SHORT_WORK = 20_000  # what the exact layer does, in items, while Numba would still be loading


class StoppingKnapsack(Family[Knapsack]):
    name, title, instance = "knapsack", "stopping greedy", Knapsack

    def run(self, instance: Knapsack, rho: Scalar) -> Number:
        return greedy(instance, rho, stop=True)

    def utility(self, instance: Knapsack, domain: Domain) -> Piecewise:
        return utility(instance, domain, stop=True)


class GreedyKnapsack(Family[Knapsack]):
    name, title, instance = "knapsack", "greedy knapsack", Knapsack
    stopping = StoppingKnapsack()
    run, utility = staticmethod(greedy), staticmethod(utility)

    def tied_ends(self, domain: Domain) -> Sequence[int]:
        return (1,)

    def cell(self, instance: Knapsack, rho: Number, domain: Domain) -> Piece:
        from theory.cells import cell

        return cell(instance, rho, domain)

    def cells(self, instance: Knapsack, domain: Domain) -> list[Piece]:
        from theory.cells import packings

        return packings(instance, domain)

    def parts(self, instance: Knapsack) -> Sequence[Any]:
        return instance.given

    def kernel(self, domain: Domain) -> Kernel[Knapsack]:
        from theory.families.knapsack.kernel import KnapsackKernel

        return KnapsackKernel(domain)

    def is_worth_compiling(self, instances: Sequence[Knapsack]) -> bool:
        work = accumulate(4 + len(instance) + len(instance) ** 2 // 100 for instance in instances)
        return any(so_far >= _SHORT_WORK for so_far in work)


FAMILY = GreedyKnapsack()
