"""A search for counterexamples that mutates the choices from which Hypothesis builds a case."""
