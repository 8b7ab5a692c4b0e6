"""Knapsack instances, built so that ties, near-ties and exact fits are common."""

from fractions import Fraction
from typing import NamedTuple

from hypothesis import strategies as st

from theory.errors import InvalidInput
from theory.families.knapsack.exact import Knapsack

# Multiplying an item's value by p and its size by q gives one that crosses it at ln p / ln q.
_STEPS = (
    (Fraction(2), Fraction(3)),  # taken twice, it gives ln 4 / ln 9
    (Fraction(2), Fraction(4)),  # crosses at ½
    (Fraction(3, 2), Fraction(2)),
    (Fraction(4, 3), Fraction(3, 2)),
    (Fraction(3, 2), Fraction(9, 4)),  # at ½
    (Fraction(9, 4), Fraction(27, 8)),  # at ⅔
    (Fraction(1), Fraction(2)),  # at 0
    (Fraction(2), Fraction(2)),  # at 1
)
_UNITS = (*[Fraction(1)] * 5, Fraction(1, 10), Fraction(1, 3), Fraction(1, 64), Fraction(10**6))
_SPARE_ROOM = tuple(Fraction(halves, 2) for halves in (0, 0, 0, 2, 4, 1))
_HAIRS = tuple(sign * Fraction(1, 2**bits) for bits in (60, 35, 52, 100) for sign in (-1, 1))
_RUNGS = (1, 2, -1, -2)
_THEMES = (("rival",) * 18 + ("step",) * 2, ("rival",) * 4 + ("step",) * 16)
_ODDITIES = ("any", "duplicate", "same size", "oversize")
_ZEROS = ("no value", "no size")
_NEAR_TIES = ("near step", "near step", "near twin")


class _Recipe(NamedTuple):
    """How to make one item, perhaps from the last rival before it."""

    kind: str
    size: int
    worth: int
    counted: bool  # whether its size is a part of the capacity


@st.composite
def knapsacks(
    draw: st.DrawFn,
    *,
    min_items: int = 1,
    max_items: int = 10,
    zeros: bool = True,
    near_ties: bool = True,
) -> Knapsack:
    """Instances with rational data, whose utility on [0, 1] usually has several pieces.

    They reach three items that cross at one point, rational critical values, crossings at exactly
    0 and 1, exact fits, equal sizes, duplicates and items larger than the knapsack. They shrink to
    few items with small whole numbers.

    Args:
        min_items: The fewest items.
        max_items: The most items.
        zeros: Whether a value or a size may be zero.
        near_ties: Whether crossings and fits may be missed by as little as 2^−100 of their size.
    """
    if not 0 <= min_items <= max_items:
        raise InvalidInput(f"cannot have between {min_items} and {max_items} items")
    kinds = draw(st.sampled_from(_THEMES)) + _ODDITIES + _ZEROS * zeros + _NEAR_TIES * near_ties
    recipe = st.tuples(
        st.sampled_from(kinds), st.integers(0, 15), st.integers(1, 16), st.booleans()
    )
    # The larger of two draws makes long instances common, and still shrinks to the shortest.
    length = max(draw(st.integers(min_items, max_items)) for _ in range(2))
    # Sizes are offset by place, so that the repeated draws of Hypothesis give distinct items.
    drawn = (draw(recipe) for _ in range(length))
    recipes = [
        _Recipe(kind, 1 + (size + place) % 16, worth, not left_out)
        for place, (kind, size, worth, left_out) in enumerate(drawn)
    ]
    step = draw(st.sampled_from(_STEPS))
    hair = draw(st.sampled_from(_HAIRS)) if near_ties else Fraction(0)

    items, parent = [], (Fraction(2), Fraction(1))
    for each in recipes:
        items.append(_item(each, parent, step, hair))
        parent = items[-1] if each.kind == "rival" else parent
    values, sizes = [v for v, _ in items], [s for _, s in items]

    capacity = _capacity(sizes, [each.counted for each in recipes])
    capacity += draw(st.sampled_from((*_SPARE_ROOM, hair, -abs(hair))))
    sizes = [
        size + capacity if each.kind == "oversize" else size
        for size, each in zip(sizes, recipes, strict=True)
    ]
    value_unit, size_unit = draw(st.sampled_from(_UNITS)), draw(st.sampled_from(_UNITS))
    return Knapsack(
        [v * value_unit for v in values], [s * size_unit for s in sizes], capacity * size_unit
    )


def _item(
    recipe: _Recipe,
    parent: tuple[Fraction, Fraction],
    step: tuple[Fraction, Fraction],
    hair: Fraction,
) -> tuple[Fraction, Fraction]:
    value, size = parent
    new_value, new_size = Fraction(recipe.worth), Fraction(recipe.size)
    match recipe.kind:
        case "step" | "near step":
            rung = _RUNGS[(recipe.size + recipe.worth - 2) % len(_RUNGS)]
            miss = 1 + hair if recipe.kind == "near step" else 1
            return value * step[0] ** rung * miss, size * step[1] ** rung
        case "near twin":  # crosses its parent next to worth / size
            return value * (1 + hair * new_value), size * (1 + hair * new_size)
        case "duplicate":
            return parent
        case "same size":
            return new_value, size
        case "no value":
            return Fraction(0), new_size
        case "no size":
            return new_value, Fraction(0)
        case "any":
            return new_value, new_size
        case _:  # value grows with size, but more slowly, so rivals mostly cross inside (0, 1)
            return new_size + 1 + recipe.worth // 8, new_size


def _capacity(sizes: list[Fraction], counted: list[bool]) -> Fraction:
    """The total size of some items: room for the largest, but not for much more than half."""
    largest, half = max(sizes, default=Fraction(0)), sum(sizes) / 2
    capacity = Fraction(0)
    for size, counts in zip(sizes, counted, strict=True):
        if counts and capacity < half:
            capacity += size
    return max(capacity, largest) or Fraction(1)
