"""A graph with a weight on each vertex."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from theory.errors import InvalidInput
from theory.families.amounts import amounts
from theory.families.scores import Item, critical_value
from theory.numbers import Number, Scalar, exact


class Graph:
    """Vertices are numbered from 0. Loops and repeated edges are dropped.

    `weights` are exact and `given` has them as they came. `ends` is `edges` as an array.
    """

    __match_args__ = ("weights", "edges")

    def __init__(self, weights: Iterable[Scalar], edges: Iterable[Sequence[int]]) -> None:
        self.given = amounts(weights, "weight")
        self.ends, self.degrees = _simple_edges(edges, len(self.given))

    @cached_property
    def weights(self) -> tuple[Number, ...]:
        return tuple(map(exact, self.given))

    @cached_property
    def edges(self) -> tuple[tuple[int, int], ...]:
        return tuple(map(tuple, self.ends.tolist()))

    @cached_property
    def neighbours(self) -> tuple[frozenset[int], ...]:
        found: list[list[int]] = [[] for _ in self.given]
        for a, b in self.edges:
            found[a].append(b)
            found[b].append(a)
        return tuple(map(frozenset, found))

    def critical_value(self, a: int, b: int) -> Number | None:
        """ln(w_a / w_b) / ln((1 + d_a) / (1 + d_b)), or None if the two never swap order."""
        return critical_value(self.item(a), self.item(b))

    def item(self, vertex: int) -> Item:
        return Item(exact(self.given[vertex]), Fraction(1 + self.degrees[vertex]))

    def __len__(self) -> int:
        return len(self.given)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return (self.weights, self.edges) == (other.weights, other.edges)

    def __repr__(self) -> str:
        return f"Graph(weights=[{', '.join(map(str, self.given))}], edges={list(self.edges)})"


def _simple_edges(edges: Iterable[Sequence[int]], size: int) -> tuple[Any, tuple[int, ...]]:
    """Each edge once, in order and with its smaller end first, and the degrees."""
    import numpy as np

    try:
        ends = np.array(edges if isinstance(edges, np.ndarray) else list(edges))
    except ValueError:
        ends = np.array([None])
    if len(ends) and (ends.dtype.kind not in "iu" or ends.shape[1:] != (2,)):
        raise InvalidInput(f"each edge must be a pair of vertex numbers, from 0 to {size - 1}")
    if len(stray := ends[(ends < 0) | (ends >= size)]):
        raise InvalidInput(f"an edge has the vertex {stray[0]}, not one of 0 to {size - 1}")
    a, b = ends.astype(np.int64).reshape(-1, 2).T
    codes = np.sort((np.minimum(a, b) * size + np.maximum(a, b))[a != b])
    ends = np.column_stack(np.divmod(codes[np.diff(codes, prepend=-1) > 0], size or 1))
    return ends, tuple(np.bincount(ends.ravel(), minlength=size).tolist())
