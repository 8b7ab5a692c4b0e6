"""Evaluation, search, hunting and proof, and the verdict that they reach together."""
