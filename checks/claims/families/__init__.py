"""Claims on the families besides knapsack."""
