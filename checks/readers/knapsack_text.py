"""The plain-text layouts of published knapsack collections, told apart by their first lines."""

import re
from collections.abc import Iterator

from checks.readers.limits import check_item_count
from checks.readers.numerals import Number, parse_amount, parse_count
from checks.readers.sources import Source, quoted
from theory.families.knapsack.exact import Knapsack

_COUNT_FIRST = re.compile(
    r"\s*+[+-]?[0-9][0-9.]*+([ \t]++[+-]?([0-9.]|nan|inf)[^\s;|]*+)?[ \t]*+(\n|$)", re.I
)
_BLOCK_FIRST = re.compile(r"\s*+(.*+\n\s*+)?n[ \t]++[+-]?[0-9].*+\n\s*+c[ \t]")


def starts_with_count(source: Source) -> bool:
    return _COUNT_FIRST.match(source.text) is not None


def starts_with_block(source: Source) -> bool:
    return _BLOCK_FIRST.match(source.text) is not None


class _Lines:
    """The lines of a file that are not blank, with one line of lookahead."""

    def __init__(self, source: Source) -> None:
        self._rest = source.lines()
        self.position = source.at(1)  # of the line last taken
        self._upcoming = next(self._rest, None)

    def peek(self) -> str:
        return self._upcoming[1] if self._upcoming else ""

    def take(self, form: str, context: str = "") -> list[str]:
        """The fields of the next line, which must be as many as `form` has."""
        if self._upcoming is None:
            raise self.position.error(f"the file is truncated: expected '{form}'{context}")
        (self.position, line), self._upcoming = self._upcoming, next(self._rest, None)
        separator = "," if "," in form else None
        fields = line.split(separator)
        if len(fields) != len(form.split(separator)):
            raise self.position.error(f"expected '{form}'{context}, found {quoted(line)}")
        return fields

    def skip(self) -> None:
        self.take(self.peek())

    def count(self, text: str) -> int:
        with self.position:
            count = parse_count(text, "item count")
            check_item_count(count)
        return count

    def amount(self, text: str, name: str) -> Number:
        with self.position:
            return parse_amount(text, name)

    def items(self, count: int, form: str) -> tuple[list[Number], list[Number]]:
        column = re.split("[ ,]", form).index("value")
        values, sizes = [], []
        for item in range(1, count + 1):
            fields = self.take(form, f" for item {item} of {count}")
            values.append(self.amount(fields[column], "value"))
            sizes.append(self.amount(fields[column + 1], "size"))
        return values, sizes

    def surplus(self, count: int) -> Exception:
        line = self.peek()
        self.skip()
        return self.position.error(f"the item count is {count}, but {quoted(line)} follows them")


def read_counted(source: Source, capacity: Number | None) -> Iterator[Knapsack]:
    """One instance: `n C` and the items; or `n`, `C` and the items; or `n`, the items and `C`."""
    lines = _Lines(source)
    first = lines.take("n capacity" if len(lines.peek().split()) > 1 else "n")
    count = lines.count(first[0])
    if len(first) == 1 and len(lines.peek().split()) == 3:
        values, sizes = lines.items(count, "id value size")
        stated = lines.amount(lines.take("capacity", f" after {count} items")[0], "capacity")
    else:
        stated = lines.amount((first[1:] or lines.take("capacity"))[0], "capacity")
        values, sizes = lines.items(count, "value size")
        solution = lines.peek().split()
        if solution and len(solution) == count and set(solution) <= {"0", "1"}:
            lines.skip()
    if lines.peek():
        raise lines.surplus(count)
    yield Knapsack(values, sizes, stated if capacity is None else capacity)


def read_blocks(source: Source, capacity: Number | None) -> Iterator[Knapsack]:
    """Pisinger's blocks: a name, `n`, `c`, `z` and `time` lines, the items, and dashes."""
    lines = _Lines(source)

    def keyed(key: str, name: str) -> str:
        found, text = lines.take(f"{key} {name}")
        if found != key:
            raise lines.position.error(f"expected '{key} {name}', found {quoted(found)}")
        return text

    while lines.peek():
        if lines.peek().split()[0] != "n":
            lines.skip()  # the name
        count = lines.count(keyed("n", "count"))
        stated = lines.amount(keyed("c", "capacity"), "capacity")
        while lines.peek().startswith(("z", "time")):
            lines.skip()
        values, sizes = lines.items(count, "index,value,size,x")
        if lines.peek().strip("-"):
            raise lines.surplus(count)
        lines.take("-----")
        yield Knapsack(values, sizes, stated if capacity is None else capacity)
