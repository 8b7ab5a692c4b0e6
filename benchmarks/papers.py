"""Families as papers write them, for the tracer's benchmark."""

from typing import Any

import numpy as np


def points(random: np.random.Generator, n: int) -> dict[str, Any]:
    """Two overlapping Gaussian clouds."""
    labels = np.arange(n) % 2
    x = random.normal(size=(n, 2)) + 1.2 * labels[:, None]
    return {"distances": np.linalg.norm(x[:, None] - x, axis=2), "labels": labels}


def linkage(instance: Any, rho: Any) -> Any:
    """The accuracy of two clusters."""
    predicted = np.zeros(len(instance["labels"]), int)
    predicted[_clustered(instance, rho)[0]] = 1
    right = np.mean(predicted == instance["labels"])
    return max(right, 1 - right)


def merge_order(instance: Any, rho: Any) -> int:
    """It has a piece for each distinct run."""
    return hash(tuple(_clustered(instance, rho)[1]))


def _clustered(instance: Any, rho: Any) -> tuple[list[int], list[Any]]:
    """One of two clusters, between single and complete linkage, and the pairs that were merged."""
    near, far = instance["distances"].copy(), instance["distances"].copy()
    clusters, merges = [[i] for i in range(len(near))], []
    while len(clusters) > 2:
        pairs = np.triu_indices(len(clusters), 1)
        merges.append(best := np.argmin((1 - rho) * near[pairs] + rho * far[pairs]))
        a, b = pairs[0][best], pairs[1][best]
        near[a] = near[:, a] = np.minimum(near[a], near[b])
        far[a] = far[:, a] = np.maximum(far[a], far[b])
        near, far = (np.delete(np.delete(each, b, 0), b, 1) for each in (near, far))
        clusters[a] += clusters.pop(b)
    return clusters[1], merges


def strings(random: np.random.Generator, n: int) -> dict[str, Any]:
    """A string and a mutation of it, with the places that correspond."""
    s, t, truth = random.integers(4, size=n), list[int](), set()
    for i in np.flatnonzero(random.random(n) > 0.15).tolist():
        t += random.integers(4, size=int(random.random() < 0.18)).tolist()
        truth.add((i, len(t)))
        t.append(int(s[i] if random.random() < 0.7 else random.integers(4)))
    s_text, t_text = ("".join("ACGT"[k] for k in each) for each in (s, t))
    return {"s": s_text, "t": t_text, "truth": sorted(truth)}


def penalties(instance: Any, rho: Any) -> Any:
    """The number of true pairs in the alignment of Needleman and Wunsch."""
    (mismatch, gap), s, t = rho, instance["s"], instance["t"]
    score = [
        [-gap * (i + j) if not i * j else 0 for j in range(len(t) + 1)] for i in range(len(s) + 1)
    ]
    for i in range(1, len(s) + 1):
        for j in range(1, len(t) + 1):
            paired = score[i - 1][j - 1] + (1 if s[i - 1] == t[j - 1] else -mismatch)
            score[i][j] = max(paired, score[i - 1][j] - gap, score[i][j - 1] - gap)
    i, j, found = len(s), len(t), 0
    while i and j:
        if score[i][j] == score[i - 1][j - 1] + (1 if s[i - 1] == t[j - 1] else -mismatch):
            i, j = i - 1, j - 1
            found += (i, j) in instance["truth"]
        elif score[i][j] == score[i - 1][j] - gap:
            i -= 1
        else:
            j -= 1
    return found


def gaps(instance: Any, rho: Any) -> Any:
    return penalties(instance, (1, rho))
