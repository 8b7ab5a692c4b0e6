"""Knapsacks from a text that is not JSON, in any known layout."""

from collections.abc import Sequence

from checks.readers.headings import KNAPSACK, Headings
from checks.readers.knapsack_table import knapsacks_of
from checks.readers.knapsack_text import (
    read_blocks,
    read_counted,
    starts_with_block,
    starts_with_count,
)
from checks.readers.options import Options
from checks.readers.sources import Source
from checks.readers.tables import read_table
from theory.families.knapsack.exact import Knapsack


def knapsacks_in(source: Source, options: Options) -> Sequence[Knapsack]:
    headings = Headings(KNAPSACK, ["value", "size"], options)
    if starts_with_block(source):
        return list(read_blocks(source, options.capacity))
    if starts_with_count(source, options):
        return [read_counted(source, options)]
    return list(knapsacks_of(read_table(source, headings, options), options))
