"""The lecture's lemmas and theorems, as printed and as repaired."""
