"""The lecture's constructions: its adversary, its densities and its smaller examples."""
