"""From a claim to a proof: its own body runs on unknown numbers, along every path.

paths, numbers      what is known on a path, and the numbers that fork it
drawing             unknown values that cover all that a strategy gives
entries, vectors    lists and vectors of any length, with their sums
state, loops        a loop of any length, cut at its invariants
statements          outcomes as conditions
rewriting, executor the claim's code, run on all these
attempts, models    the order in which proofs are tried, and witnesses from the solver's models
record, isolation   the result as data, made in a process that can be killed
"""
