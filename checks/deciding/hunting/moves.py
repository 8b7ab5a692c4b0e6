"""Ways to edit a tree at one stroke. A move gives no edits if the tree has nothing to suit it."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any

from checks.deciding.hunting.backend import Edits
from checks.deciding.hunting.choices import Choice, ChoiceTree, Coordinate, Span
from checks.deciding.hunting.values import within

Move = Callable[[ChoiceTree, Random], Edits]


def some_of(group: list[Any], random: Random) -> list[Any]:
    """All, every other one, a run, or a sample."""
    match random.randrange(5):
        case 0:
            return group[random.randrange(2) :: 2] or group
        case 1:
            start = random.randrange(len(group))
            return group[start : random.randint(start + 1, len(group))]
        case 2:
            return random.sample(group, random.randint(1, len(group)))
    return group


def _peers(tree: ChoiceTree, random: Random) -> list[Choice]:
    return tree.by_slot[random.choice(tree.free).slot]


def _another(choice: Choice, random: Random) -> Any:
    """A value that differs, or None for any fresh one."""
    value = choice.value
    if type(value) is bool:
        return not value
    if type(value) in (str, bytes) and value:
        start, end = sorted(random.randint(0, len(value)) for _ in range(2))
        return value[:start] + value[start:end] * random.choice((0, 2)) + value[end:]
    return (
        Coordinate(choice).plus(Coordinate(choice).any_step(random)) if choice.is_number else None
    )


def nudge(tree: ChoiceTree, random: Random) -> Edits:
    choices = random.choices(tree.free, k=random.choice((1, 1, 1, 2, 3)))
    return {each: _another(each, random) for each in choices}


def redraw(tree: ChoiceTree, random: Random) -> Edits:
    return {random.choice(tree.spans if random.random() < 0.5 else tree.free): None}


def to_edge(tree: ChoiceTree, random: Random) -> Edits:
    """One choice, or many of a kind, to an end of their range or to a round number."""
    peers = _peers(tree, random)
    one = random.choice(peers)
    options = [one.low, one.high, one.low, one.high]
    if one.is_number:
        kind, power = type(one.value), 2 ** int(abs(one.value)).bit_length()
        options += [kind(0), kind(random.choice((power, power - 1, power // 2, -one.value)))]
        options.append(round(one.value, random.randint(-2, 3)))
    chosen = some_of(peers, random) if random.random() < 0.4 else [one]
    return dict.fromkeys(chosen, random.choice(options))


def to_corner(tree: ChoiceTree, random: Random) -> Edits:
    """Many numbers of a kind, to the ends in turn, to one end, or each by the half that it is in.

    A convex score is largest at a corner.
    """
    peers = _peers(tree, random)
    low, high = peers[0].low, peers[0].high
    if not peers[0].is_number or low is None or high is None or high - low > 1e18:
        return {}
    ends, way = random.choice(((low, high), (high, low))), random.randrange(3)
    return {
        each: ends[(place % 2, 0, each.value > low + (high - low) / 2)[way]]
        for place, each in enumerate(some_of(peers, random))
    }


def tie(tree: ChoiceTree, random: Random) -> Edits:
    """Make choices equal, or next to each other, or evenly spaced."""
    peers = _peers(tree, random)
    model = random.choice(peers if len(peers) > 1 and random.random() < 0.8 else tree.free)
    chosen = some_of(peers, random) if random.random() < 0.4 else [random.choice(peers)]
    if not model.is_number or random.random() < 0.5:
        return dict.fromkeys(chosen, model.value)
    step = Coordinate(model).any_step(random) / len(chosen)
    step = random.choice((-1, 1)) if abs(step) < 1 and type(model.value) is int else step
    return {each: Coordinate(model).plus(place * step) for place, each in enumerate(chosen, 1)}


def combine(tree: ChoiceTree, random: Random) -> Edits:
    """Make a whole number the sum, difference or product of others, as an exact fit needs."""
    whole = [coordinate.choice for coordinate in tree.coordinates.values() if coordinate.is_whole]
    if len(whole) < 2:
        return {}
    target = random.choice(random.choice(list(tree.by_slot.values())))
    others = [each.value for each in whole if each is not target]
    a, b = random.choices(others, k=2)
    total = sum(some_of(others, random))
    options = [a + b, a - b, 2 * a, a // 2, a * b, (a + b) // 2, total, total, 2 * a - total]
    fitting = [x for x in options if within(x, target.low, target.high) == x and abs(x) < 2**256]
    return {target: random.choice(fitting)} if fitting and target in whole else {}


def reorder(tree: ChoiceTree, random: Random) -> Edits:
    peers = _peers(tree, random)
    if random.random() < 0.6:
        a, b = random.choices(peers, k=2)
        return {a: b.value, b: a.value}
    values = sorted((each.value for each in peers), reverse=random.random() < 0.5)
    return dict(zip(peers, values, strict=True))


def copy(tree: ChoiceTree, random: Random) -> Edits:
    """Put what one strategy drew in the place of others like it."""
    model = random.choice(tree.spans)
    others = [each for each in tree.by_label[model.label] if each is not model]
    if not others or not (model.children or model.choices) or model.is_stop:
        return {}
    chosen = some_of(others, random) if random.random() < 0.3 else [random.choice(others)]
    return dict.fromkeys((each for each in chosen if not each.is_stop), model)


def _on_a_list(edit: Callable[[list[Span], int, int, Random], list[Span]]) -> Move:
    """A move that edits a list's elements, given a run of them. Short runs are the likeliest."""

    def move(tree: ChoiceTree, random: Random) -> Edits:
        if not tree.lists:
            return {}
        span = random.choice(tree.lists)
        elements = span.children[:-1]
        if not elements:
            return {span: None}
        length = int((len(elements) + 1) ** random.random() ** 1.5)
        start = random.randint(0, len(elements) - length)
        return {span: span.with_elements(edit(elements, start, start + length, random))}

    return move


@_on_a_list
def shorten(elements: list[Span], start: int, end: int, random: Random) -> list[Span]:
    return elements[:start] + elements[end:]


@_on_a_list
def repeat(elements: list[Span], start: int, end: int, random: Random) -> list[Span]:
    run = elements[start:end]
    times = int((2 * len(elements) / len(run) + 1) ** random.random())
    place = random.choice((0, end, end, len(elements)))
    return elements[:place] + run * times + elements[place:]


@_on_a_list
def lengthen(elements: list[Span], start: int, end: int, random: Random) -> list[Span]:
    fresh = Span(elements[0].label, [Choice(True)], [])
    place = random.choice((start, len(elements)))
    return elements[:place] + [fresh] * (end - start) + elements[place:]


@_on_a_list
def rearrange(elements: list[Span], start: int, end: int, random: Random) -> list[Span]:
    run, rest = elements[start:end], elements[:start] + elements[end:]
    if random.random() < 0.3:  # the run becomes the period of the whole list
        return (run * len(elements))[: len(elements)]
    place = random.randint(0, len(rest))
    return rest[:place] + run[:: random.choice((1, -1))] + rest[place:]


# Each with its share of the tries, before any has shown its worth.
MOVES: dict[Move, float] = {
    nudge: 2, redraw: 2, to_edge: 2, to_corner: 1.5, tie: 1.5, combine: 0.7, reorder: 0.5,
    copy: 1.5, shorten: 1, repeat: 1.5, lengthen: 0.7, rearrange: 0.5,
}  # fmt: skip


def edits_by(move: Move, tree: ChoiceTree, random: Random) -> Edits:
    edits = move(tree, random) if tree.free else dict.fromkeys(tree.root.children)
    return changes(edits)


def changes(edits: Edits) -> Edits:
    return {k: v for k, v in edits.items() if type(k) is Span or v is None or v != k.value}
