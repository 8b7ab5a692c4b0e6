"""The sizes past which a file is refused."""

from theory.errors import InvalidInput

MAX_ITEMS = 1_000_000  # in one instance; also vertices, and bidders
MAX_EDGES = 20_000_000  # in one graph
MAX_DIGITS = 4_000  # in one number, or on one side of a fraction
MAX_EXPONENT = 4_000
MAX_NESTING = 100  # of JSON arrays and objects
MAX_ARRAY_BYTES = 8 * 2**30  # of an .npz file, unpacked


def check_item_count(count: int) -> None:
    if count > MAX_ITEMS:
        raise InvalidInput(f"the instance is past the limit of {MAX_ITEMS:,} items")


def check_graph_size(vertices: int, edges: int) -> None:
    if vertices > MAX_ITEMS or edges > MAX_EDGES:
        raise InvalidInput(
            f"the graph is past the limits of {MAX_ITEMS:,} vertices and {MAX_EDGES:,} edges"
        )
