"""The plain-text layouts of published knapsack collections, told apart by their first lines."""

import re
from collections.abc import Iterator, Sequence

from checks.readers.limits import check_item_count
from checks.readers.numerals import Number, parse_amount, parse_count
from checks.readers.options import Options
from checks.readers.sources import UNKNOWN_FORMAT, Position, Row, Source, quoted
from theory.families.knapsack.exact import Knapsack

_COUNT_FIRST = re.compile(
    r"\s*+([#%].*+\s*+)*+[+-]?[0-9][0-9.]*+"
    r"(([ \t]++|[ \t]*+[,;][ \t]*+)[+-]?([0-9.]|nan|inf)[^\s,;|]*+)?[ \t,;]*+(\n|$)",
    re.I,
)
_BLOCK_FIRST = re.compile(r"\s*+(.*+\n\s*+)?n[ \t]++[+-]?[0-9].*+\n\s*+c[ \t]")
_OR_ELSE = (
    "If the first line is not a count, give --columns value,size for a table of items, or "
    "--family independent-set for a list of edges"
)


def starts_with_block(source: Source) -> bool:
    return _BLOCK_FIRST.match(source.text) is not None


def starts_with_count(source: Source, options: Options) -> bool:
    """Whether the file opens with a count of items, and not with a table's first row."""
    if options.first_line == "data" or not _COUNT_FIRST.match(source.text):
        return False
    order, (line, first) = options.order, source.fields[0]
    if options.columns and not (order and {"round", "capacity"}.isdisjoint(order)):
        return False
    if options.first_line == "count":
        return True
    if not order:  # a table does not say which column is which, so it needs --columns
        named = source.path.suffix.lower() in (".csv", ".tsv") and "\t" in source.text
        return not (named or source.separator or _is_title(source))
    if len(first) < len(order):
        return not _is_title(source)
    if (stated := stated_capacity(source)) is None:
        return False
    if options.capacity is not None and stated.strip() != str(options.capacity):
        raise source.at(line).error(
            "this line could be an item, or the count of items and their capacity; "
            "give --first-line data or --first-line count"
        )
    return True


def stated_capacity(source: Source) -> str | None:
    """The other number of a first line of two, if one of them counts the lines below."""
    (_, first), *rest = source.fields
    ordered = _count_first(first, rest) if len(first) == 2 else None
    return ordered[1] if ordered else None


def read_counted(source: Source, options: Options) -> Knapsack:
    """`n` and `C` in either order on one line or two, then the items; or `C` comes last."""
    (line, head), *rows = source.fields
    head_lines, form = [line] * len(head), options.order or ["value", "size"]
    if len(head) == 1 and rows and not options.order and len(rows[0][1]) == 3:
        form = ["id", *form]
    if len(head) == 1 and rows and 1 in (len(rows[0][1]), len(rows[-1][1])):
        other, fields = rows.pop(0 if len(rows[0][1]) == 1 else -1)
        head, head_lines = head + fields, [line, other]
    if rows and sum(len(fields) == len(form) for _, fields in rows) < len(rows) / 2:
        raise source.at(line).error(UNKNOWN_FORMAT)
    if len(head) == 2 and _count_first(head, rows) == head[::-1]:
        head, head_lines = head[::-1], head_lines[::-1]
    count = _count(source.at(head_lines[0]), head[0])
    stated = _amount(source.at(head_lines[1]), head[1], "capacity") if head[1:] else None
    values, sizes = _items(source, rows, count, form)
    last = source.at(source.fields[-1][0])
    if len(values) < count:
        raise last.error(
            f"the file is truncated before item {len(values) + 1} of {count}. {_OR_ELSE}"
        )
    if (surplus := rows[count:]) and not _is_solution(surplus, count):
        raise source.at(surplus[0][0]).error(f"{_surplus(count, surplus[0])}. {_OR_ELSE}")
    if (capacity := stated if options.capacity is None else options.capacity) is None:
        raise last.error("the file is truncated, or has no capacity; give --capacity C")
    return Knapsack(values, sizes, capacity)


def read_blocks(source: Source, capacity: Number | None) -> Iterator[Knapsack]:
    """Pisinger's blocks: a name, `n`, `c`, `z` and `time` lines, the items, and dashes."""
    stated: dict[str, tuple[Position, str]] = {}
    rows: list[Row] = []
    for position, line in source.lines():
        key, *rest = line.split()
        if line.strip("-") and "," not in line and not rows:
            stated[key] = position, " ".join(rest)
        elif line.strip("-"):
            rows.append((position.line or 0, line.split(",")))
        else:
            if not {"n", "c"} <= stated.keys():
                raise position.error("the block that ends here lacks 'n count' or 'c capacity'")
            count, own = _count(*stated["n"]), _amount(*stated["c"], "capacity")
            values, sizes = _items(source, rows, count, ["index", "value", "size", "x"])
            if len(rows) < count:
                raise position.error(f"the block ends before item {len(rows) + 1} of {count}")
            if len(rows) > count:
                raise source.at(rows[count][0]).error(_surplus(count, rows[count]))
            yield Knapsack(values, sizes, own if capacity is None else capacity)
            stated, rows = {}, []
    if stated or rows:
        raise position.error("the file is truncated: expected '-----'")


def _count_first(pair: list[str], rows: Sequence[Row]) -> list[str] | None:
    """The two numbers with the one that counts the rows first, if there is one."""
    for count, other in pair, pair[::-1]:
        n = int(count) if count.strip().isdecimal() else 0
        if n and (n == len(rows) or (n == len(rows) - 1 and _is_solution(rows[-1:], n))):
            return [count, other]
    return None


def _is_solution(rows: Sequence[Row], count: int) -> bool:
    return len(rows) == 1 and len(rows[0][1]) == count and set(rows[0][1]) <= {"0", "1"}


def _is_title(source: Source) -> bool:
    """Whether the first line, though a number, stands above a header."""
    return any(all(field[:1].isalpha() for field in row) for _, row in source.fields[1:2])


def _items(
    source: Source, rows: Sequence[Row], count: int, form: list[str]
) -> tuple[list[Number], list[Number]]:
    if not {"value", "size"} <= set(form):
        raise source.at(1).error("--columns must place both the value and the size")
    values, sizes = [], []
    for item, (line, fields) in enumerate(rows[:count], 1):
        if len(fields) != len(form):
            raise source.at(line).error(
                f"expected '{' '.join(form)}' for item {item} of {count}, "
                f"found {quoted(' '.join(fields))}"
            )
        with source.at(line):
            values.append(parse_amount(fields[form.index("value")], "value"))
            sizes.append(parse_amount(fields[form.index("size")], "size"))
    return values, sizes


def _count(position: Position, text: str) -> int:
    with position:
        check_item_count(count := parse_count(text, "item count"))
    return count


def _amount(position: Position, text: str, name: str) -> Number:
    with position:
        return parse_amount(text, name)


def _surplus(count: int, row: Row) -> str:
    return f"the item count is {count}, but {quoted(' '.join(row[1]))} follows them"
