"""Linkage clustering between single linkage (ρ = 0) and complete linkage (ρ = 1), in NumPy.

dispersion pieces examples/data/distances.jsonl --algorithm examples/linkage.py:accuracy \
    --plot p.svg
dispersion regret examples/data/distances.jsonl --algorithm examples/linkage.py:accuracy
dispersion verify --claims examples/linkage.py
"""

import math
from itertools import combinations, combinations_with_replacement

import numpy as np

from checks import family_claims


def two_clusters(distances, rho):
    """Merges the pair of clusters with the least (1 − ρ) · nearest + ρ · farthest distance."""
    near, far = np.array(distances), np.array(distances)
    clusters = [[i] for i in range(len(near))]
    while len(clusters) > 2:
        pairs = np.triu_indices(len(clusters), 1)
        best = np.argmin((1 - rho) * near[pairs] + rho * far[pairs])
        a, b = pairs[0][best], pairs[1][best]
        near[a] = near[:, a] = np.minimum(near[a], near[b])
        far[a] = far[:, a] = np.maximum(far[a], far[b])
        near = np.delete(np.delete(near, b, 0), b, 1)
        far = np.delete(np.delete(far, b, 0), b, 1)
        clusters[a] += clusters.pop(b)
    return clusters


def accuracy(instance, rho):
    """The share of points that the clusters label rightly, under the better naming of the two."""
    labels = instance["labels"]
    first, second = two_clusters(instance["distances"], rho)
    right = sum(labels[i] == 0 for i in first) + sum(labels[i] == 1 for i in second)
    return max(right, len(labels) - right) / len(labels)


def instance(rng, n):
    """Independent uniform distances, and labels that alternate."""
    upper = np.triu(rng.random((n, n)), 1)
    return {"distances": (upper + upper.T).tolist(), "labels": [i % 2 for i in range(n)]}


def breakpoints(instance):
    """Two pairs of clusters swap only if the distances of one, c ≤ d, lie between the other's."""
    ordered = sorted(x for i, row in enumerate(instance["distances"]) for x in row[:i])
    for (i, a), (j, b) in combinations(enumerate(ordered), 2):
        for c, d in combinations_with_replacement(ordered[i + 1 : j], 2):
            yield (c - a) / (c - a + b - d)


def bound(T, eps, n):
    """Each set of three or four distances gives one candidate, a ratio of spacings: it is uniform.

    A ball lies in one of ⌈1/ε⌉ intervals of width 3ε, and Bernstein's bound covers the fullest.
    """
    mean = 3 * eps * T * math.comb(math.comb(n, 2) + 1, 4)
    log_intervals = math.log(math.ceil(1 / eps))
    return mean + math.sqrt(2 * mean * log_intervals) + log_intervals / 3


CLAIMS = family_claims(
    "linkage", accuracy, instance, scale=1, breakpoints=breakpoints, dispersion=bound, items=[4, 5]
)
