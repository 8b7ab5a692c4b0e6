"""Greedy knapsack with the score value / size^ρ, and its compiled kernels."""
