"""The maximum or minimum of affine functions, kept as one value until a comparison needs it.

A dynamic program takes a maximum in each entry of its table, and most entries never matter. So
`max` does not ask which side wins: only the entries that the program then compares end a cell.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import add, le, mul, neg
from typing import Any, TypeAlias

# An affine function with rational coefficients: its value at 0, and then its slopes.
Line: TypeAlias = tuple[Any, ...]

MAX_LINES = 200
_LONGEST = 1 << 160  # with longer denominators, many lines cost more than the runs that they save


@dataclass(eq=False, slots=True)
class Envelope:
    """side · max(lines), where the side is 1 or −1."""

    side: int
    lines: tuple[Line, ...]
    line = value = None

    @property
    def members(self) -> list[Line]:
        return [x if self.side > 0 else tuple(map(neg, x)) for x in self.lines]

    def __str__(self) -> str:
        return f"the {'greatest' if self.side > 0 else 'least'} of {len(self.lines)} lines"


def operate(name: str, operands: Sequence[Envelope], corners: Sequence[Line]) -> Envelope | None:
    """The result, if it is an envelope on the box with these corners. One line has either side."""
    if name in ("min", "max"):
        side = 1 if name == "max" else -1
        parts = [_on(side, x) for x in operands]
        if not all(parts):
            return None
        return _pruned(side, {line for part in parts for line in part}, corners)
    f, g = operands[0], operands[-1]
    if name in ("add", "sub"):
        g = g if name == "add" else Envelope(-g.side, g.lines)
        side = f.side if len(f.lines) > 1 else g.side
        left, right = _on(side, f), _on(side, g)
        if not 0 < len(left) * len(right) <= 4 * MAX_LINES:
            return None
        lines = tuple([tuple(map(add, a, b)) for a in left for b in right])
        is_shift = len(left) == 1 or len(right) == 1
        return Envelope(side, lines) if is_shift else _pruned(side, set(lines), corners)
    if name == "mul" and len(f.lines) == 1:
        f, g = g, f
    if name not in ("mul", "truediv") or len(g.lines) > 1 or any(g.lines[0][1:]):
        return None
    factor = g.side * g.lines[0][0]
    factor = factor if name == "mul" else 1 / Fraction(factor)
    lines = tuple(dict.fromkeys(as_line(abs(factor) * a for a in x) for x in f.lines))
    return Envelope(f.side if factor > 0 else -f.side, lines) if is_short(lines[0]) else None


def is_short(line: Sequence[Any]) -> bool:
    return all(isinstance(a, int | Fraction) and a.denominator < _LONGEST for a in line)


def as_line(coefficients: Iterable[Any]) -> Line:
    """Whole numbers become ints, which are many times faster."""
    return tuple(a.numerator if a.denominator == 1 else a for a in coefficients)


def _on(side: int, f: Envelope) -> Sequence[Line]:
    """The lines of f as an envelope of this side, or none if it is not one."""
    if f.side == side:
        return f.lines
    return [tuple(map(neg, f.lines[0]))] if len(f.lines) == 1 else ()


def _pruned(side: int, lines: set[Line], corners: Sequence[Line]) -> Envelope | None:
    kept = _upper_hull(lines, corners) if len(corners) == 2 else _undominated(lines, corners)
    return Envelope(side, tuple(kept)) if len(kept) <= MAX_LINES else None


def _upper_hull(lines: set[Line], ends: Sequence[Line]) -> list[Line]:
    """The lines that are highest somewhere between the ends, by rising slope."""
    (unit, lo), (_, hi) = ends
    hull: list[Line] = []
    for b, a in sorted([(b, a) for a, b in lines]):
        while hull:
            c, d = hull[-1]
            if len(hull) == 1:
                is_hidden = (a - c) * unit + (b - d) * lo >= 0
            else:
                e, f = hull[-2]
                is_hidden = (a - c) * (d - f) >= (c - e) * (b - d)
            if not is_hidden:
                break
            hull.pop()
        if not hull or (a - c) * unit + (b - d) * hi > 0:
            hull.append((a, b))
    return hull


def _undominated(lines: set[Line], corners: Sequence[Line]) -> list[Line]:
    """Without the lines that lie below another one on the whole box."""
    heights = sorted((([sum(map(mul, x, c)) for c in corners], x) for x in lines), reverse=True)
    kept: list[tuple[list[Any], Line]] = []
    for own, line in heights:
        if not any(all(map(le, own, other)) for other, _ in reversed(kept)):
            kept.append((own, line))
    return [line for _, line in kept]
