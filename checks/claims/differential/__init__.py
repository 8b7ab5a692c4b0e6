"""Claims that the exact, reference and fast layers agree."""
