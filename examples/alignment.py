"""Sequence alignment with a gap penalty ρ, and with penalties for both mismatches and gaps.

dispersion pieces examples/data/sequences.jsonl --algorithm examples/alignment.py:one --plot p.svg
dispersion pieces examples/data/sequences.jsonl --algorithm examples/alignment.py:two \
    --domain 0 2 --domain 0 2 --digits 4 --plot cells.svg
dispersion regret examples/data/sequences.jsonl --algorithm examples/alignment.py:two \
    --domain 0 2 --domain 0 2 --draws 3
dispersion verify --claims examples/alignment.py
"""

import math
from fractions import Fraction

from checks import family_claims


def aligned(s, t, match, mismatch, gap):
    """The pairs of places in a best alignment, by Needleman and Wunsch's dynamic program."""

    def diagonal(i, j):
        return table[i - 1][j - 1] + (match if s[i - 1] == t[j - 1] else -mismatch)

    table = [[-gap * (i + j) for j in range(len(t) + 1)] for i in range(len(s) + 1)]
    for i in range(1, len(s) + 1):
        for j in range(1, len(t) + 1):
            table[i][j] = max(diagonal(i, j), table[i - 1][j] - gap, table[i][j - 1] - gap)
    i, j, pairs = len(s), len(t), []
    while i and j:
        if table[i][j] == diagonal(i, j):
            i, j = i - 1, j - 1
            pairs.append([i, j])
        elif table[i][j] == table[i - 1][j] - gap:
            i -= 1
        else:
            j -= 1
    return pairs


def two(instance, rho):
    """The share of the true pairs that the alignment finds."""
    mismatch, gap = rho
    found = aligned(instance["s"], instance["t"], instance["match"], mismatch, gap)
    return sum(pair in found for pair in instance["truth"]) / max(len(instance["truth"]), 1)


def one(instance, rho):
    return two(instance, (0, rho))


def instance(rng, n):
    """A string and a mutation of it. The reward for a match is uniform in [1, 2).

    With a fixed reward all rounds would jump at the same few fractions, and never be dispersed.
    """
    s, t, truth = "".join(rng.choice(list("ACGT"), n)), "", []
    for i, letter in enumerate(s):
        if rng.random() < 0.2:
            continue
        t += "".join(rng.choice(list("ACGT"), int(rng.random() < 0.2)))
        truth.append([i, len(t)])
        t += letter if rng.random() < 0.7 else str(rng.choice(list("ACGT")))
    return {"s": s, "t": t, "truth": truth, "match": 1 + rng.random()}


def ratios(n):
    """Two alignments differ by at most n matches, and by an even number of gaps up to 2n."""
    return {Fraction(m, 2 * g) for m in range(1, n + 1) for g in range(1, n + 1)}


def breakpoints(instance):
    return [instance["match"] * ratio for ratio in ratios(len(instance["s"]))]


def bound(T, eps, n):
    """The candidate for a ratio r is uniform on [r, 2r).

    A ball lies in one of ⌈1/ε⌉ intervals of width 3ε, and Bernstein's bound covers the fullest.
    """
    density = max(sum(1 / r for r in ratios(n) if r <= x < 2 * r) for x in ratios(n))
    mean, log_intervals = 3 * eps * T * density, math.log(math.ceil(1 / eps))
    return mean + math.sqrt(2 * mean * log_intervals) + log_intervals / 3


CLAIMS = family_claims(
    "alignment", one, instance, scale=1, breakpoints=breakpoints, dispersion=bound, items=[4, 6]
)
