"""NumPy arrays in an .npz file: knapsacks, or the instances of a user's own algorithm."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from checks.readers.headings import knapsack_keys
from checks.readers.limits import MAX_ARRAY_BYTES, check_item_count
from checks.readers.options import Options
from checks.readers.sources import Position, quoted
from theory.errors import InvalidInput
from theory.families.knapsack.batch import KnapsackBatch
from theory.families.knapsack.exact import Knapsack


def read_npz(path: Path, options: Options) -> Sequence[Knapsack]:
    def wanted(names: Sequence[str]) -> dict[str, str]:
        if not (keys := knapsack_keys(tuple(names), options)):
            lacking = "sizes" if "values" in names else "values"
            raise InvalidInput(
                f"there is no array named '{lacking}'. For other names give --columns "
                "value=NAME,size=NAME, and for another problem --algorithm"
            )
        return {role: name for role, name in keys.items() if role != "round"}

    with Position(path):
        arrays, capacity = _load(path, wanted), options.capacity
        for role, array in arrays.items():
            if array.dtype.kind not in "iuf":
                raise InvalidInput(f"the {role} array holds {array.dtype}, not real numbers")
        if capacity is None and "capacity" not in arrays:
            raise InvalidInput("there is no array named 'capacity'; add one, or give --capacity C")
        values, sizes = np.atleast_2d(arrays["value"], arrays["size"])
        check_item_count(values.shape[-1])
        if values.size == 0:
            raise InvalidInput("the arrays are empty")
        if capacity is None:
            return KnapsackBatch(values, sizes, arrays["capacity"])
        if capacity < 2**63 and capacity == int(capacity):
            return KnapsackBatch(values, sizes, int(capacity))
        if capacity < 2**63 and Fraction(capacity) == float(capacity):
            return KnapsackBatch(values, sizes, float(capacity))
        batch = KnapsackBatch(values, sizes, 0)  # no array holds a capacity like 0.3 exactly
        return [Knapsack(*rows, capacity) for rows in zip(batch.values, batch.sizes, strict=True)]


def array_rounds(path: Path) -> list[dict[str, Any]]:
    """Each round's part of every array.

    The first axis of the arrays with the most dimensions counts the rounds, and an array of another
    length is shared by all of them. If no array has two dimensions, there is one round.
    """
    with Position(path):
        arrays = _load(path, lambda names: {name: name for name in names})
        if not any(array.size for array in arrays.values()):
            raise InvalidInput("the arrays are empty")
        for name, array in arrays.items():
            if array.dtype.kind == "f" and np.isnan(array).any():
                raise InvalidInput(f"the array {quoted(name)} holds NaN")
        most = max(array.ndim for array in arrays.values())
        if most < 2:
            return [{name: _plain(array) for name, array in arrays.items()}]
        lengths = {len(array) for array in arrays.values() if array.ndim == most}
        if len(lengths) > 1:
            raise InvalidInput(
                f"the first axis counts the rounds, but it has the lengths {min(lengths):,} and "
                f"{max(lengths):,}; repeat a shared array for each round"
            )
    (rounds,) = lengths
    return [
        {name: _plain(a[t] if a.shape[:1] == (rounds,) else a) for name, a in arrays.items()}
        for t in range(rounds)
    ]


def _plain(part: Any) -> Any:
    return part if part.ndim else part.item()


def _load(path: Path, wanted: Callable[[Sequence[str]], dict[str, str]]) -> dict[str, NDArray[Any]]:
    """`wanted` gets the names in the file, and gives a key to each array that is to be loaded."""
    arrays = {}
    try:
        with ZipFile(path) as archive:
            members = {each.filename.removesuffix(".npy"): each for each in archive.infolist()}
            for key, name in wanted(list(members)).items():
                if members[name].file_size > MAX_ARRAY_BYTES:
                    limit = MAX_ARRAY_BYTES >> 30
                    raise InvalidInput(f"{quoted(name)} is past the limit of {limit} GiB")
                with archive.open(members[name]) as stream:
                    arrays[key] = np.lib.format.read_array(stream, allow_pickle=False)
    except (InvalidInput, OSError):
        raise
    except Exception as error:  # zipfile, its codecs and NumPy's parser share no error type
        raise InvalidInput(f"this is not a complete .npz file of numbers: {error}") from None
    return arrays
