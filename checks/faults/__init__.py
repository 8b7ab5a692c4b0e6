"""Faults planted in the theory on purpose, to show that the claims can fail."""

from theory.formats import Format

FORMAT = Format("dispersion-faults", "a table of faults")
