"""Faults planted in the theory on purpose, to show that the claims can fail."""
