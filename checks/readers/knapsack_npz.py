"""Knapsacks as NumPy arrays in an .npz file."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from checks.readers.limits import MAX_ARRAY_BYTES, check_item_count
from checks.readers.numerals import Number
from checks.readers.sources import Position
from theory.errors import InvalidInput
from theory.families.knapsack.batch import KnapsackBatch
from theory.families.knapsack.exact import Knapsack


def read_npz(path: Path, capacity: Number | None) -> Sequence[Knapsack]:
    with Position(path):
        arrays = _load(path)
        for name in ("values", "sizes"):
            if name not in arrays:
                raise InvalidInput(f"there is no array named '{name}'")
        if capacity is None and "capacity" not in arrays:
            raise InvalidInput("there is no array named 'capacity'; add one, or give --capacity C")
        values, sizes = np.atleast_2d(arrays["values"], arrays["sizes"])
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


def _load(path: Path) -> dict[str, NDArray[Any]]:
    arrays = {}
    try:
        with ZipFile(path) as archive:
            for member in archive.infolist():
                name = member.filename.removesuffix(".npy")
                if name not in ("values", "sizes", "capacity"):
                    continue
                if member.file_size > MAX_ARRAY_BYTES:
                    raise InvalidInput(f"'{name}' is past the limit of {MAX_ARRAY_BYTES >> 30} GiB")
                with archive.open(member) as stream:
                    arrays[name] = np.lib.format.read_array(stream, allow_pickle=False)
                if arrays[name].dtype.kind not in "iuf":
                    raise InvalidInput(f"'{name}' holds {arrays[name].dtype}, not real numbers")
    except (InvalidInput, OSError):
        raise
    except Exception as error:  # zipfile, its codecs and NumPy's parser share no error type
        raise InvalidInput(f"this is not a complete .npz file of numbers: {error}") from None
    return arrays
